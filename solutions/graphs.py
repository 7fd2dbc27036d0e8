"""Graphs, their trails, and separation (Koller and Friedman, sections 3.3 and 4.3)."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter
from itertools import combinations
from typing import Literal, TypeAlias, get_args

from solutions.errors import Refused

Edge: TypeAlias = tuple[str, str]
TripleKind: TypeAlias = Literal["causal", "evidential", "common cause", "common effect"]
Reasoning: TypeAlias = Literal["causal", "evidential", "intercausal"]
REASONING: tuple[Reasoning, ...] = get_args(Reasoning)


def _reached(start: str, step: Mapping[str, Sequence[str]]) -> set[str]:
    found: set[str] = set()
    frontier = [start]
    while frontier:
        new = set(step[frontier.pop()]) - found
        found |= new
        frontier.extend(new)
    return found


class Cycle(Refused):
    def __init__(self, nodes: Sequence[str]) -> None:
        super().__init__(nodes)
        self.nodes = nodes

    def __str__(self) -> str:
        return f"the edges form a cycle: {' → '.join(self.nodes)}"


class Dag:
    """Every list of nodes that it returns has a fixed order, whatever the hash seed."""

    def __init__(self, edges: Iterable[Edge], nodes: Iterable[str] = ()) -> None:
        self.edges = list(dict.fromkeys((parent, child) for parent, child in edges))
        self.nodes = list(dict.fromkeys([*nodes, *(node for edge in self.edges for node in edge)]))
        self.parents: dict[str, list[str]] = {node: [] for node in self.nodes}
        self.children: dict[str, list[str]] = {node: [] for node in self.nodes}
        for parent, child in self.edges:
            self.parents[child].append(parent)
            self.children[parent].append(child)
        self.neighbours = {node: self.parents[node] + self.children[node] for node in self.nodes}
        self._descendants: dict[str, tuple[str, ...]] = {}
        try:
            self.order = list(TopologicalSorter(self.parents).static_order())
        except CycleError as error:
            raise Cycle(error.args[1]) from None

    def descendants(self, node: str) -> list[str]:
        if node not in self._descendants:
            self._descendants[node] = tuple(filter(_reached(node, self.children).__contains__, self.nodes))
        return list(self._descendants[node])

    def ancestors(self, node: str) -> list[str]:
        return list(filter(_reached(node, self.parents).__contains__, self.nodes))

    def non_descendants(self, node: str) -> list[str]:
        below = {node, *self.descendants(node)}
        return [other for other in self.nodes if other not in below]

    def with_ancestors(self, nodes: Iterable[str]) -> list[str]:
        found = {other for node in nodes for other in (node, *_reached(node, self.parents))}
        return list(filter(found.__contains__, self.nodes))

    def among(self, nodes: Collection[str]) -> "Dag":
        """These nodes and the edges between them."""
        edges = [(parent, child) for parent, child in self.edges if parent in nodes and child in nodes]
        return Dag(edges, (node for node in self.nodes if node in nodes))

    def moral_edges(self) -> list[Edge]:
        """The moral graph: the parents of each node are joined, and the arrows are dropped.

        >>> Dag([("D", "G"), ("I", "G")]).moral_edges()
        [('D', 'G'), ('D', 'I'), ('G', 'I')]
        """
        families = (sorted([node, *parents]) for node, parents in self.parents.items())
        return sorted({pair for family in families for pair in combinations(family, 2)})

    def markov_blanket(self, node: str) -> list[str]:
        """Its parents, its children, and their other parents.

        >>> Dag([("D", "G"), ("I", "G"), ("I", "S")]).markov_blanket("D")
        ['G', 'I']
        """
        co_parents = [parent for child in self.children[node] for parent in self.parents[child]]
        return sorted({*self.neighbours[node], *co_parents} - {node})

    def paths(self, start: str, end: str) -> Iterator[tuple[str, ...]]:
        """Every path that repeats no node, following edges either way."""

        def extend(path: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
            if path[-1] == end:
                yield path
                return
            # Only steps that can still arrive, or a dense dead end would take exponential time.
            unvisited = {node: [n for n in near if n not in path] for node, near in self.neighbours.items()}
            can_arrive = _reached(end, unvisited) | {end}
            for node in unvisited[path[-1]]:
                if node in can_arrive:
                    yield from extend((*path, node))

        return extend((start,))


@dataclass(frozen=True)
class Triple:
    """Three consecutive nodes of a trail, and what the evidence does at the middle one."""

    nodes: tuple[str, str, str]
    kind: TripleKind
    observed: bool
    observed_descendants: tuple[str, ...]

    @property
    def middle(self) -> str:
        return self.nodes[1]

    @property
    def is_collider(self) -> bool:
        return self.kind == "common effect"

    @property
    def opens_collider(self) -> bool:
        """Whether the evidence would let a path through, if its arrows met here."""
        return self.observed or bool(self.observed_descendants)

    @property
    def active(self) -> bool:
        return self.opens_collider if self.is_collider else not self.observed


@dataclass(frozen=True)
class Trail:
    nodes: tuple[str, ...]
    forward: tuple[bool, ...]
    """For each step, whether it follows its edge's arrow."""
    triples: tuple[Triple, ...]

    @property
    def active(self) -> bool:
        return all(triple.active for triple in self.triples)


_KINDS: dict[tuple[bool, ...], TripleKind] = {
    (True, True): "causal",
    (False, False): "evidential",
    (False, True): "common cause",
    (True, False): "common effect",
}


def trail(dag: Dag, path: Sequence[str], given: Collection[str]) -> Trail:
    forward = tuple(path[i + 1] in dag.children[path[i]] for i in range(len(path) - 1))
    triples = tuple(
        Triple(
            (path[i], middle, path[i + 2]),
            _KINDS[forward[i : i + 2]],
            middle in given,
            tuple(node for node in dag.descendants(middle) if node in given),
        )
        for i, middle in enumerate(path[1:-1])
    )
    return Trail(tuple(path), forward, triples)


def trails(dag: Dag, xs: Sequence[str], ys: Sequence[str], given: Collection[str]) -> Iterator[Trail]:
    return (trail(dag, path, given) for x in xs for y in ys for path in dag.paths(x, y))


def shortest_paths(dag: Dag, start: str, passes: Callable[[str, bool], bool]) -> dict[str, tuple[str, ...]]:
    """A shortest way to each node. `passes` judges a middle node, given whether it is a collider there."""
    paths: dict[str, tuple[str, ...]] = {}
    frontier: deque[tuple[str, ...]] = deque((start, node) for node in dag.neighbours[start])
    crossed = set(frontier)
    while frontier:
        path = frontier.popleft()
        previous, node = path[-2:]
        paths.setdefault(node, path)
        parents = dag.parents[node]
        for onward in dag.neighbours[node]:
            is_new = onward not in (start, previous) and (node, onward) not in crossed
            if is_new and passes(node, previous in parents and onward in parents):
                crossed.add((node, onward))
                frontier.append((*path, onward))
    return paths


def active_paths(dag: Dag, start: str, given: Collection[str]) -> dict[str, tuple[str, ...]]:
    """The nodes of each of `shortest_trails`."""
    opened = dag.with_ancestors(given)
    paths = shortest_paths(
        dag, start, lambda node, collider: node in opened if collider else node not in given
    )
    return {node: path for node, path in paths.items() if node not in given}


def shortest_trails(dag: Dag, start: str, given: Collection[str]) -> dict[str, Trail]:
    """A shortest active trail from `start` to each unobserved node that has one.

    >>> shortest_trails(Dag([("L", "T"), ("B", "T")]), "L", given=["T"])["B"].nodes
    ('L', 'T', 'B')
    """
    return {node: trail(dag, path, given) for node, path in active_paths(dag, start, given).items()}


def reachable(dag: Dag, start: str, given: Collection[str]) -> list[str]:
    """The unobserved nodes that an active trail joins to `start`, by the Bayes-ball algorithm."""
    visited = _visited(dag, start, frozenset(given))
    return [node for node in dag.nodes if node in visited]


@lru_cache(maxsize=256)
def _visited(dag: Dag, start: str, given: frozenset[str]) -> frozenset[str]:
    seen: set[tuple[str, bool]] = set()
    frontier = [(start, True)]
    while frontier:
        node, from_child = visit = frontier.pop()
        if visit in seen:
            continue
        seen.add(visit)
        if node not in given:
            frontier += [(child, False) for child in dag.children[node]]
        # An observed node bounces the ball from a parent back up, which opens the colliders above it.
        if from_child != (node in given):
            frontier += [(parent, True) for parent in dag.parents[node]]
    return frozenset({node for node, _ in seen} - given - {start})


def d_separated(dag: Dag, xs: Sequence[str], ys: Sequence[str], given: Collection[str]) -> bool:
    """
    >>> rain = Dag([("L", "R"), ("R", "T"), ("B", "T")])
    >>> d_separated(rain, ["L"], ["B"], given=[]), d_separated(rain, ["L"], ["B"], given=["T"])
    (True, False)
    """
    return all(_visited(dag, x, frozenset(given)).isdisjoint(ys) for x in xs)


def reasoning(
    dag: Dag, asked: Sequence[str], observed: Collection[str], latest: str | None
) -> Reasoning | None:
    """The pattern by which the latest observation bears on one variable, unless it is a mixture.

    >>> student = Dag([("D", "G"), ("I", "G"), ("I", "S")])
    >>> reasoning(student, ["I"], ["G", "D"], "D"), reasoning(student, ["S"], ["G"], "G")
    ('intercausal', None)
    """
    if len(asked) != 1 or latest is None:
        return None
    effects, earlier = set(dag.descendants(asked[0])), set(observed) - {latest}
    if set(observed) <= set(dag.ancestors(asked[0])):
        return "causal"
    if set(observed) <= effects:
        return "evidential"
    shares_effects = earlier and earlier <= effects.intersection(dag.descendants(latest))
    return "intercausal" if shares_effects and d_separated(dag, asked, [latest], []) else None


def open_paths(edges: Iterable[Edge], start: str, given: Collection[str]) -> dict[str, tuple[str, ...]]:
    """In an undirected graph, a shortest path from `start` to each node that `given` does not cut off.

    >>> open_paths([("A", "B"), ("B", "C"), ("A", "D"), ("D", "C")], "A", given=["B"])
    {'A': ('A',), 'D': ('A', 'D'), 'C': ('A', 'D', 'C')}
    """
    neighbours: dict[str, list[str]] = {start: []}
    for one, other in edges:
        neighbours.setdefault(one, []).append(other)
        neighbours.setdefault(other, []).append(one)
    paths: dict[str, tuple[str, ...]] = {start: (start,)}
    frontier = deque([start])
    while frontier:
        node = frontier.popleft()
        for onward in neighbours[node]:
            if onward not in paths and onward not in given:
                paths[onward] = (*paths[node], onward)
                frontier.append(onward)
    return paths


def removal_rounds(dag: Dag) -> list[list[str]]:
    """Kahn's algorithm: each round removes the nodes that have no parent left.

    >>> removal_rounds(Dag([("I", "G"), ("D", "G"), ("G", "L")]))
    [['D', 'I'], ['G'], ['L']]
    """
    sorter = TopologicalSorter(dag.parents)
    sorter.prepare()
    rounds = []
    while ready := sorted(sorter.get_ready()):
        rounds.append(ready)
        sorter.done(*ready)
    return rounds
