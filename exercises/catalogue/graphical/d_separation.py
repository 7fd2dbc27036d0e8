from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from exercises import kit
from exercises.kit import Claim, Draw, Mistake, Steps, YesNo, exercise, given, networks, option
from solutions.graphs import Dag, Trail, active_paths, d_separated, trail, trails

MOST_PATHS_SHOWN = 12
YES, NO = ["independent", "d-separated", "separated", "guaranteed"], ["dependent", "d-connected"]
QUERIES = "Such as {x: L, y: B, given: [T]}, where x and y may be lists. They need `edges` or `network`."


@exercise("d-separation", topic="Bayesian networks", title="D-separation")
class DSeparation(networks.OnAGraph):
    """Whether a graph guarantees independence, with each path and what blocks or opens it."""

    queries: list[networks.Query] = given(QUERIES, written=networks.Queries)
    count: int = option("The number of drawn queries.", 4, ge=1, le=8)

    def draw(self, rng: Draw) -> None:
        found = list(self.queries) if kit.pinned("queries") else []
        dag = self.set_graph(rng, [node for query in found for node in query.named], ancestors_suffice=True)
        for query in found:
            networks.check_nodes(dag.nodes, query.named)
        if found:
            return
        for number, separated in enumerate(networks.draw_verdicts(rng, self.count)):
            # Every other query turns on a collider, if the graph allows.
            sizes = [rng.choice([1, 1, 2, 2, 0]), 1, 2, 0]
            wishes = [(sizes[0], number % 2 == 0, found), *((n, False, found) for n in sizes)]
            wishes += [(n, False, []) for n in sizes * 3]
            found.append(networks.first_new((_find(rng, dag, separated, *wish) for wish in wishes), found))
        self.queries = rng.shuffled(found)
        if self.is_random():
            kit.prefer(len({_cause(dag, q) for q in found}) == self.count, "two answers have one cause")
            kit.prefer(any(any(_misleading(dag, q)) for q in found), "no answer turns on a collider")
            triples = sum(len(path.triples) for q in found for path in _shown(dag, q)[0])
            kit.bound_work(triples, (3 * self.count, self.count * (self.size + 2) // 2), "triples")

    def solve(self) -> Steps:
        dag = self.dag
        shown = [_shown(dag, query) for query in self.queries]
        for number, (query, (paths, _)) in enumerate(zip(self.queries, shown, strict=True), 1):
            separated, why = d_separated(dag, query.x, query.y, query.given), networks.second_look(paths)
            yield YesNo(f"query_{number}", separated, yes=YES, no=NO, alone=True, why=why)
            yield from (Mistake(not separated, advice) for advice in _misleading(dag, query))
        yield {"shown": shown}

    def claims(self, rng: Draw) -> list[Claim]:
        dag = self.dag
        further = [_find(rng, dag, i % 2 == 0, i % 3, False, []) for i in range(12)]
        return networks.guarantees([*self.queries, *further], lambda query: _active(dag, query))


def _active(dag: Dag, query: networks.Query) -> tuple[str, ...]:
    """The nodes of a shortest active path, or none."""
    found = (active_paths(dag, x, query.given) for x in query.x)
    return next((ends[y] for ends in found for y in query.y if y in ends), ())


@lru_cache(maxsize=256)
def _shown(dag: Dag, query: networks.Query) -> tuple[list[Trail], bool]:
    """The paths for the solution, and whether they are all. Among too many, an active one is enough."""
    paths = list(islice(trails(dag, query.x, query.y, query.given), MOST_PATHS_SHOWN + 1))
    if len(paths) <= MOST_PATHS_SHOWN:
        return paths, True
    active = _active(dag, query)
    return [trail(dag, active, query.given)] if active else paths[:MOST_PATHS_SHOWN], False


@lru_cache(maxsize=256)
def _cause(dag: Dag, query: networks.Query) -> frozenset[tuple[str, bool]]:
    """The nodes that let an active path through, or else those that block the paths."""
    if active := _active(dag, query):
        return frozenset((node, True) for node in active[1:-1])
    paths, _ = _shown(dag, query)
    return frozenset((t.middle, False) for path in paths for t in path.triples if not t.active)


def _misleading(dag: Dag, query: networks.Query) -> Iterator[str]:
    """The advice for each wrong idea of colliders that gives the wrong answer here."""
    separated = d_separated(dag, query.x, query.y, query.given)
    for advice in networks.COLLIDER_MISTAKES:
        reached = (networks.reached_by_mistake(dag, x, query.given, advice) for x in query.x)
        if all(nodes.isdisjoint(query.y) for nodes in reached) != separated:
            yield advice


def _find(
    rng: Draw, dag: Dag, separated: bool, observed: int, on_collider: bool, unlike: list[networks.Query]
) -> networks.Query | None:
    causes = [_cause(dag, query) for query in unlike]

    def suits(query: networks.Query) -> bool:
        if d_separated(dag, query.x, query.y, query.given) != separated:
            return False
        if on_collider and not any(_misleading(dag, query)):
            return False
        return not causes or _cause(dag, query) not in causes

    return networks.find_query(rng, dag.nodes, dag.edges, observed, suits)
