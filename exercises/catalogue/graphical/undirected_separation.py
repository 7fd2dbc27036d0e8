from exercises import kit
from exercises.kit import Claim, Draw, Mistake, Refused, Steps, YesNo, exercise, given, networks, option
from solutions.graphs import Edge, open_paths

ONE_PATH = "Blocking the shortest path is not enough. Every path must pass through an observed node."
WHY = "Cross out the given nodes, and list all that can still be reached from one side."
YES, NO = ["independent", "separated", "guaranteed"], ["dependent", "connected"]
QUERIES = "Such as {x: A, y: D, given: [B, C]}, where x and y may be lists. They need a pinned graph."


@exercise("undirected-separation", topic="Bayesian networks", title="Separation in an undirected graph")
class UndirectedSeparation:
    """Whether a Markov network's graph guarantees independence."""

    nodes: list[str]
    edges: list[Edge]
    network: networks.NetworkOption = option(
        "random, student or a BIF file's path. A network's moral graph is used.", "random"
    )
    pairs: networks.Edges | None = option(
        "The graph, as pairs of nodes, in place of a network.", called="edges"
    )
    queries: list[networks.Query] = given(QUERIES, written=networks.Queries)
    size: networks.Size = option(networks.SIZE_HELP, 8, called="nodes")
    count: int = option("The number of drawn queries.", 3, ge=1, le=8)

    def draw(self, rng: Draw) -> None:
        if loops := [one for one, other in self.pairs or [] if one == other]:
            raise Refused(f"an edge joins {loops[0]} to itself")
        found = list(self.queries) if kit.pinned("queries") else []
        # Pointing every edge the same way through the names leaves no cycle to be refused.
        arrows, about = _upwards(self.pairs or []), [node for query in found for node in query.named]
        dag = networks.draw_graph(rng, self.network, arrows, self.size, about, extra=3)
        self.nodes = dag.nodes
        self.edges = _upwards(dag.edges) if self.network == "random" else dag.moral_edges()
        for query in found:
            networks.check_nodes(dag.nodes, query.named)
        for separated in [] if found else networks.draw_verdicts(rng, self.count):
            sizes = [rng.choice([2, 2, 3]), 2, 1, 2, 1, 0]
            found.append(networks.first_new((self.find(rng, separated, size) for size in sizes), found))
        self.queries = found

    def find(self, rng: Draw, separated: bool, observed: int) -> networks.Query | None:
        def suits(query: networks.Query) -> bool:
            # Evidence on the shortest path makes both answers plausible at a glance.
            is_plausible = observed < 2 or self.blocks_shortest(query)
            return is_plausible and separated == (not self.open_path(query, query.given))

        return networks.find_query(rng, self.nodes, self.edges, observed, suits)

    def open_path(self, query: networks.Query, seen: list[str]) -> tuple[str, ...]:
        paths = [path for x in query.x for y, path in open_paths(self.edges, x, seen).items() if y in query.y]
        return min(paths, key=len, default=())

    def blocks_shortest(self, query: networks.Query) -> bool:
        return not set(self.open_path(query, [])).isdisjoint(query.given)

    def solve(self) -> Steps:
        paths = [self.open_path(query, query.given) for query in self.queries]
        for number, (query, path) in enumerate(zip(self.queries, paths, strict=True), 1):
            yield YesNo(f"query_{number}", not path, yes=YES, no=NO, alone=True, why=WHY)
            if self.blocks_shortest(query):
                yield Mistake(True, ONE_PATH)
        regions = [sorted({n for x in q.x for n in open_paths(self.edges, x, q.given)}) for q in self.queries]
        yield {"paths": paths, "regions": regions}

    def claims(self, rng: Draw) -> list[Claim]:
        further = [self.find(rng, i % 2 == 0, 1 + i % 3) for i in range(12)]
        return networks.guarantees([*self.queries, *further], lambda q: self.open_path(q, q.given))


def _upwards(edges: list[Edge]) -> list[Edge]:
    return sorted((min(edge), max(edge)) for edge in edges)
