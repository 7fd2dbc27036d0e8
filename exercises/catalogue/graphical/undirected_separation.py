from typing import Annotated, Self

from pydantic import Field

from exercises.draw import Draw
from exercises.exercise import exercise
from exercises.networks.graphs import (
    Edges,
    Queries,
    Query,
    Size,
    check_nodes,
    draw_graph,
    find_query,
    first_new,
    guarantees,
)
from exercises.networks.sources import NetworkOption
from exercises.parts.basic import Claim, Mistake, Solution, YesNo
from solutions.errors import Refused
from solutions.graphs import Edge, open_paths

ONE_PATH = "Blocking the shortest path is not enough. Every path must pass through an observed node."


@exercise("undirected-separation", topic="Bayesian networks", title="Separation in an undirected graph")
class UndirectedSeparation:
    """Whether a Markov network's graph guarantees independence."""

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
        nodes: Size = 8,
        count: Annotated[int, Field(ge=1, le=8)] = 3,
    ) -> Self:
        """
        network: random, student or a BIF file's path. A network's moral graph is used.
        edges: The graph, as pairs of nodes, in place of a network.
        queries: Such as {x: A, y: D, given: [B, C]}, where x and y may be lists. They need a pinned graph.
        nodes: The size of a random graph, or of the piece that is taken from a large network.
        count: The number of drawn queries.
        """
        for one, other in edges or []:
            if one == other:
                raise Refused(f"an edge joins {one} to itself")
        # Pointing every edge the same way through the names leaves no cycle to be refused.
        pairs = edges and [(min(edge), max(edge)) for edge in edges]
        dag = draw_graph(
            rng, network, pairs, nodes, [n for query in queries or [] for n in query.named], extra=3
        )
        links = (
            sorted((min(edge), max(edge)) for edge in dag.edges) if network == "random" else dag.moral_edges()
        )
        found = list(queries or [])
        for query in found:
            check_nodes(dag.nodes, query.named)
        for _ in range(0 if queries else count):
            separated, sizes = rng.chance(), [rng.choice([2, 2, 3]), 2, 1, 2, 1, 0]
            found.append(first_new((_find(rng, dag.nodes, links, separated, size) for size in sizes), found))
        return cls(dag.nodes, links, found)

    def solve(self) -> Solution:
        parts, paths, regions = [], [], []
        for number, query in enumerate(self.queries, 1):
            paths.append(_open_path(self.edges, query, query.given))
            regions.append(sorted({node for x in query.x for node in open_paths(self.edges, x, query.given)}))
            shortest = _open_path(self.edges, query, [])
            parts.append(
                YesNo(
                    f"query_{number}",
                    not paths[-1],
                    yes=["independent", "separated", "guaranteed"],
                    no=["dependent", "connected"],
                    mistakes=[] if set(shortest).isdisjoint(query.given) else [Mistake(True, ONE_PATH)],
                )
            )
        return Solution(parts, working={"paths": paths, "regions": regions})

    def claims(self, rng: Draw) -> list[Claim]:
        further = [_find(rng, self.nodes, self.edges, i % 2 == 0, 1 + i % 3) for i in range(12)]
        return guarantees([*self.queries, *further], lambda query: _open_path(self.edges, query, query.given))


def _open_path(edges: list[Edge], query: Query, given: list[str]) -> tuple[str, ...]:
    paths = [path for x in query.x for end, path in open_paths(edges, x, given).items() if end in query.y]
    return min(paths, key=len, default=())


def _find(rng: Draw, nodes: list[str], edges: list[Edge], separated: bool, observed: int) -> Query | None:
    def suits(query: Query) -> bool:
        # Evidence on the shortest path makes both answers plausible at a glance.
        is_plausible = observed < 2 or not set(_open_path(edges, query, [])).isdisjoint(query.given)
        return is_plausible and separated == (not _open_path(edges, query, query.given))

    return find_query(rng, nodes, edges, observed, suits)
