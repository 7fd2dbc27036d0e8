from itertools import islice
from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field

from exercises.catalogue.graphical._networks import draw_edges
from exercises.draw import Draw, Redraw
from exercises.exercise import exercise
from exercises.parts import Claim, Mistake, Solution, YesNo
from exercises.printing import independence
from exercises.values import Label, OneOrMore
from grader.errors import suggest
from solutions.errors import Refused
from solutions.graphs import Dag, Edge, Trail, d_separated, trails

MOST_PATHS_SHOWN = 12
_TRIES = 300


class Query(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)

    x: Annotated[OneOrMore[Label], Field(min_length=1)]
    y: Annotated[OneOrMore[Label], Field(min_length=1)]
    given: OneOrMore[Label] = []


@exercise("d-separation", topic="Bayesian networks", title="D-separation")
class DSeparation:
    """Whether a graph guarantees independence, with each path and what blocks or opens it."""

    edges: list[Edge]
    queries: list[Query]

    @classmethod
    def draw(
        cls,
        rng: Draw,
        edges: Annotated[list[tuple[Label, Label]], Field(min_length=1, max_length=150)] | None = None,
        queries: Annotated[list[Query], Field(min_length=1, max_length=26)] | None = None,
        nodes: Annotated[int, Field(ge=5, le=12)] = 7,
        count: Annotated[int, Field(ge=1, le=8)] = 4,
    ) -> Self:
        """
        edges: The graph, as [parent, child] pairs.
        queries: Such as {x: L, y: B, given: [T]}, where x and y may be lists. They need `edges`.
        nodes: The size of a drawn graph.
        count: The number of drawn queries.
        """
        if queries and not edges:
            raise Refused("pinned queries need pinned edges")
        dag = Dag(edges or draw_edges(rng, nodes))
        for query in queries or []:
            _check(dag, query)
        return cls(dag.edges, queries or _draw_queries(rng, dag, count))

    def solve(self) -> Solution:
        dag = Dag(self.edges)
        parts, shown = [], []
        for number, query in enumerate(self.queries, 1):
            paths = list(islice(trails(dag, query.x, query.y, query.given), MOST_PATHS_SHOWN + 1))
            complete = len(paths) <= MOST_PATHS_SHOWN
            shown.append((paths[:MOST_PATHS_SHOWN], complete))
            parts.append(
                YesNo(
                    f"query_{number}",
                    d_separated(dag, query.x, query.y, query.given),
                    yes=["independent", "d-separated", "separated", "guaranteed"],
                    no=["dependent", "d-connected"],
                    mistakes=_mistakes(paths) if complete else [],
                )
            )
        return Solution(parts, working={"shown": shown})

    def claims(self, rng: Draw) -> list[Claim]:
        dag = Dag(self.edges)
        claims = {}
        for query in [*self.queries, *filter(None, (_find(rng, dag, i % 2 == 0, i % 3) for i in range(12)))]:
            statement = independence(query.x, query.y, query.given)
            claims[frozenset(map(tuple, (query.x, query.y))), frozenset(query.given)] = Claim(
                d_separated(dag, query.x, query.y, query.given),
                f"The graph guarantees ${statement}$.",
                f"The graph does not guarantee ${statement}$.",
            )
        return list(claims.values())


def _mistakes(paths: list[Trail]) -> list[Mistake]:
    as_chains = any(all(not t.observed for t in path.triples) for path in paths)
    no_descendants = any(all(t.observed == t.is_collider for t in path.triples) for path in paths)
    return [
        Mistake(not no_descendants, "Look at each collider's descendants: observing one opens the collider."),
        Mistake(
            not as_chains, "A collider works the opposite way to a chain: it blocks until it is observed."
        ),
    ]


def _check(dag: Dag, query: Query) -> None:
    named = query.x + query.y + query.given
    for node in named:
        if node not in dag.nodes:
            raise Refused(f"a query names {node!r}, which is on no edge. {suggest(node, dag.nodes)}")
        if named.count(node) > 1:
            raise Refused(f"a query names {node!r} twice")


def _find(rng: Draw, dag: Dag, separated: bool, observed: int, collider: bool = False) -> Query | None:
    """A query with the wanted answer, on nodes that no edge joins, so that its look gives nothing away."""
    if observed + 2 > len(dag.nodes):
        return None
    for _ in range(_TRIES):
        x, y, *given = rng.sample(dag.nodes, observed + 2)
        if x in dag.parents[y] or y in dag.parents[x] or d_separated(dag, [x], [y], given) != separated:
            continue
        paths = list(islice(trails(dag, [x], [y], given), MOST_PATHS_SHOWN))
        if not collider or any(mistake.answer != separated for mistake in _mistakes(paths)):
            return Query(x=[x], y=[y], given=sorted(given))
    return None


def _draw_queries(rng: Draw, dag: Dag, count: int) -> list[Query]:
    found: dict[object, Query] = {}
    for number in range(count):
        # Each answer is a fair coin, tossed first. Every other query turns on a collider if the graph allows.
        separated, observed = rng.chance(), rng.choice([1, 1, 2, 2, 0])
        for size, collider in [(observed, number % 2 == 0), *((n, False) for n in [observed, 1, 2, 0] * 3)]:
            query = _find(rng, dag, separated, size, collider)
            if query and (asked := (frozenset(query.x + query.y), tuple(query.given))) not in found:
                found[asked] = query
                break
        else:
            raise Redraw(f"the graph is too small for {count} different queries; set a lower count")
    return rng.shuffled(found.values())
