from itertools import islice
from typing import Annotated, Self

from pydantic import Field

from exercises.draw import Draw
from exercises.exercise import exercise
from exercises.networks.graphs import (
    COLLIDER_MISTAKES,
    Edges,
    Queries,
    Query,
    Size,
    check_nodes,
    draw_graph,
    find_query,
    first_new,
    guarantees,
    reached_by_mistake,
)
from exercises.networks.sources import NetworkOption
from exercises.parts.basic import Claim, Mistake, Solution, YesNo
from solutions.graphs import Dag, Edge, Trail, d_separated, shortest_trails, trails

MOST_PATHS_SHOWN = 12


@exercise("d-separation", topic="Bayesian networks", title="D-separation")
class DSeparation:
    """Whether a graph guarantees independence, with each path and what blocks or opens it."""

    nodes: list[str]
    edges: list[Edge]
    queries: list[Query]

    @classmethod
    def draw(
        cls,
        rng: Draw,
        network: NetworkOption = "random",
        edges: Edges | None = None,
        queries: Queries | None = None,
        nodes: Size = 7,
        count: Annotated[int, Field(ge=1, le=8)] = 4,
    ) -> Self:
        """
        network: random, student or a BIF file's path. Only its graph is used.
        edges: The graph, as [parent, child] pairs, in place of a network.
        queries: Such as {x: L, y: B, given: [T]}, where x and y may be lists. They need `edges` or `network`.
        nodes: The size of a random graph, or of the piece that is taken from a large network.
        count: The number of drawn queries.
        """
        about = [node for query in queries or [] for node in query.named]
        dag = draw_graph(rng, network, edges, nodes, about, ancestors_suffice=True)
        for query in queries or []:
            check_nodes(dag.nodes, query.named)
        return cls(dag.nodes, dag.edges, queries or _draw_queries(rng, dag, count))

    def solve(self) -> Solution:
        dag = Dag(self.edges, self.nodes)
        parts = [
            YesNo(
                f"query_{number}",
                _separated(dag, query),
                yes=["independent", "d-separated", "separated", "guaranteed"],
                no=["dependent", "d-connected"],
                mistakes=_mistakes(dag, query),
            )
            for number, query in enumerate(self.queries, 1)
        ]
        return Solution(parts, working={"shown": [_shown(dag, query) for query in self.queries]})

    def claims(self, rng: Draw) -> list[Claim]:
        dag = Dag(self.edges, self.nodes)
        further = [_find(rng, dag, i % 2 == 0, i % 3) for i in range(12)]
        return guarantees([*self.queries, *further], lambda query: _active_path(dag, query))


def _active_path(dag: Dag, query: Query) -> tuple[str, ...]:
    found = (shortest_trails(dag, x, query.given) for x in query.x)
    return next((ends[y].nodes for ends in found for y in query.y if y in ends), ())


def _separated(dag: Dag, query: Query) -> bool:
    return d_separated(dag, query.x, query.y, query.given)


def _shown(dag: Dag, query: Query) -> tuple[list[Trail], bool]:
    """The paths for the solution, and whether they are all. Among too many, an active one comes first."""
    paths = list(islice(trails(dag, query.x, query.y, query.given), MOST_PATHS_SHOWN + 1))
    if len(paths) <= MOST_PATHS_SHOWN:
        return paths, True
    active = [t for x in query.x for y, t in shortest_trails(dag, x, query.given).items() if y in query.y]
    return active[:1] or paths[:MOST_PATHS_SHOWN], False


def _mistakes(dag: Dag, query: Query) -> list[Mistake]:
    return [
        Mistake(
            all(reached_by_mistake(dag, x, query.given, advice).isdisjoint(query.y) for x in query.x), advice
        )
        for advice in COLLIDER_MISTAKES
    ]


def _find(rng: Draw, dag: Dag, separated: bool, observed: int, collider: bool = False) -> Query | None:
    def suits(query: Query) -> bool:
        return _separated(dag, query) == separated and (
            not collider or any(mistake.answer != separated for mistake in _mistakes(dag, query))
        )

    return find_query(rng, dag.nodes, dag.edges, observed, suits)


def _draw_queries(rng: Draw, dag: Dag, count: int) -> list[Query]:
    found: list[Query] = []
    for number in range(count):
        # Each answer is a fair coin, tossed first. Every other query turns on a collider if the graph allows.
        separated, observed = rng.chance(), rng.choice([1, 1, 2, 2, 0])
        wishes = [(observed, number % 2 == 0), *((size, False) for size in [observed, 1, 2, 0] * 3)]
        found.append(first_new((_find(rng, dag, separated, *wish) for wish in wishes), found))
    return rng.shuffled(found)
