"""The graph of an exercise that needs no tables, and separation queries on it."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from math import perm
from typing import Annotated, TypeAlias

from pydantic import BaseModel, ConfigDict, Field

from exercises.draw import Draw, Redraw, require
from exercises.givens.drafting import prefer
from exercises.networks.drawing import TOO_LARGE, draw_edges, draw_network
from exercises.networks.sources import NetworkOption, NodeName
from exercises.parts.basic import Claim
from exercises.printing import independence, listing, sym
from exercises.values import Label, OneOrMore
from grader.errors import suggest
from solutions.errors import Refused
from solutions.graphs import Dag, Trail, shortest_paths

SMALL = 12
"""A graph of up to so many nodes is always shown whole."""
MOST_NODES = 40
_MOST_EDGES = 150
_MOST_LETTERS = 1_800
"""An answer may name every node and an end of every edge, and must stay within the length that is read."""
_TRIES = 300

Edges: TypeAlias = Annotated[list[tuple[NodeName, NodeName]], Field(min_length=1, max_length=_MOST_EDGES)]
Size: TypeAlias = Annotated[int, Field(ge=5, le=MOST_NODES)]
Names: TypeAlias = Annotated[OneOrMore[Label], Field(max_length=MOST_NODES)]

AS_CHAIN = "A collider works the opposite way to a chain: it blocks until it is observed."
COLLIDER_MISTAKES: dict[str, Callable[[bool, bool], bool]] = {
    "Look at each collider's descendants: observing one opens the collider.": (
        lambda observed, is_collider: observed == is_collider
    ),
    AS_CHAIN: lambda observed, is_collider: not observed,
}
"""What to tell a student, and the rule by which they let a path through a node."""


def reached_by_mistake(dag: Dag, start: str, given: Sequence[str], advice: str) -> frozenset[str]:
    return _reached_by_mistake(dag, start, frozenset(given), advice)


@lru_cache(maxsize=256)
def _reached_by_mistake(dag: Dag, start: str, given: frozenset[str], advice: str) -> frozenset[str]:
    rule = COLLIDER_MISTAKES[advice]
    return frozenset(shortest_paths(dag, start, lambda node, collider: rule(node in given, collider))) - given


def second_look(paths: Sequence[Trail]) -> str:
    """Where someone should look again, who has misjudged whether any of these paths is active."""
    if active := next((path for path in paths if path.active), None):
        return f"Try the path {' - '.join(active.nodes)}. Does anything on it block, given what is observed?"
    if blockers := sorted({triple.middle for path in paths for triple in path.triples if not triple.active}):
        return f"Look again at {listing(blockers)}. Do the path's arrows meet there, and what is observed?"
    return "Start by listing the paths that join the two sides."


def check_nodes(nodes: Sequence[str], named: Sequence[str]) -> None:
    for node in named:
        if node not in nodes:
            raise Refused(f"the graph has no node {node!r}. {suggest(node, nodes)}")
        if named.count(node) > 1:
            raise Refused(f"the options name {node!r} twice")


def piece(rng: Draw, dag: Dag, size: int, start: Sequence[str] = ()) -> list[str]:
    """Up to `size` nodes that hang together, grown from `start`."""
    nodes = list(start) or [rng.choice(dag.nodes)]
    while len(nodes) < size and (
        near := [n for node in nodes for n in dag.neighbours[node] if n not in nodes]
    ):
        nodes.append(rng.choice(near))
    return nodes


def draw_graph(
    rng: Draw,
    network: NetworkOption,
    edges: Edges | None,
    size: int,
    about: Sequence[str] = (),
    *,
    ancestors_suffice: bool = False,
    extra: int = 1,
) -> Dag:
    """A graph with its nodes and edges sorted, so that their order tells nothing.

    Of a large network it is a piece of `size` nodes, unless the question is `about` pinned nodes. Then it is
    all that the answer depends on: the whole graph or, if `ancestors_suffice`, those and their ancestors.
    """
    if edges and network != "random":
        raise Refused("give `network` or `edges`, not both")
    if edges:
        dag = Dag(edges)
    elif network != "random":
        dag = draw_network(rng, network).dag
    elif about:
        raise Refused("pinned nodes need pinned edges or a network")
    elif size > SMALL:
        raise Refused(f"a random graph has at most {SMALL} nodes")
    else:
        dag = Dag(draw_edges(rng, size, extra))
    check_nodes(dag.nodes, list(dict.fromkeys(about)))
    if not edges and len(dag.nodes) > max(size, SMALL):
        if not about:
            dag = dag.among(piece(rng, dag, size))
            require(len(dag.nodes) == size, f"no {size} nodes of the network are connected")
        elif ancestors_suffice:
            dag = dag.among(dag.with_ancestors(about))
    letters = sum(len(name) + 4 for name in [*dag.nodes, *(max(edge, key=len) for edge in dag.edges)])
    if len(dag.nodes) > MOST_NODES or len(dag.edges) > _MOST_EDGES or letters > _MOST_LETTERS:
        raise Refused(f"{TOO_LARGE}: the question needs {len(dag.nodes)} nodes and {len(dag.edges)} edges")
    return Dag(sorted(dag.edges), sorted(dag.nodes))


class Query(BaseModel):
    """Whether `x` is independent of `y` given `given`."""

    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)

    x: Annotated[OneOrMore[Label], Field(min_length=1)]
    y: Annotated[OneOrMore[Label], Field(min_length=1)]
    given: OneOrMore[Label] = []

    def __hash__(self) -> int:
        return hash((*self.x, *self.y, *self.given))

    @property
    def named(self) -> list[str]:
        return self.x + self.y + self.given

    @property
    def meaning(self) -> object:
        return frozenset(map(frozenset, (self.x, self.y))), frozenset(self.given)


Queries: TypeAlias = Annotated[list[Query], Field(min_length=1, max_length=26)]


def find_query(
    rng: Draw,
    nodes: Sequence[str],
    edges: Sequence[tuple[str, str]],
    observed: int,
    suits: Callable[[Query], bool],
) -> Query | None:
    """A query that suits, on nodes that no edge joins, so that its look gives nothing away."""
    tried, joined = set(), {*edges, *((y, x) for x, y in edges)}
    for _ in range(min(_TRIES, 3 * perm(len(nodes), observed + 2))):
        x, y, *given = rng.sample(nodes, observed + 2)
        if (x, y) in joined or (candidate := (x, y, *sorted(given))) in tried:
            continue
        if suits(query := Query(x=[x], y=[y], given=sorted(given))):
            return query
        tried.add(candidate)
    return None


def draw_verdicts(rng: Draw, count: int) -> list[bool]:
    """The answers to so many queries. Tossed before the queries are sought, yes and no are as likely."""
    verdicts = [rng.chance() for _ in range(count)]
    prefer(count < 3 or len(set(verdicts)) > 1, "every query has the same answer")
    return verdicts


def first_new(candidates: Iterable[Query | None], earlier: Sequence[Query]) -> Query:
    for query in candidates:
        if query and all(query.meaning != other.meaning for other in earlier):
            return query
    raise Redraw("the graph is too small for so many different queries; set a lower count, or pin them")


def guarantees(queries: Iterable[Query | None], open_path: Callable[[Query], Sequence[str]]) -> list[Claim]:
    """`open_path` gives the nodes of a path that the evidence leaves open, or none."""
    return [
        Claim(
            not path,
            f"The graph guarantees ${statement}$.",
            f"The graph does not guarantee ${statement}$.",
            f"The path ${' - '.join(map(sym, path))}$ is not blocked." if path else "Every path is blocked.",
        )
        for q in {query.meaning: query for query in queries if query}.values()
        for statement, path in [(independence(q.x, q.y, q.given), open_path(q))]
    ]
