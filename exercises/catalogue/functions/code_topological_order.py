from collections import Counter
from collections.abc import Callable
from itertools import pairwise
from typing import Self

from exercises.kit import AnyOrder, Draw, FunctionExercise, Mistake, exercise, exposing
from solutions.graphs import Dag, Edge

Graph = tuple[list[str], list[Edge]]


def topological_order(nodes: list[str], edges: list[tuple[str, str]]) -> list[str]:
    """Return a list of all the nodes, in which every parent comes before its children.

    `nodes` is a list of up to 60 different names. `edges` is a list of different
    (parent, child) pairs of them, with no cycle. Both come in any order, and a node
    may be on no edge. Where several orders are valid, any one of them is right.
    """
    waiting = dict.fromkeys(nodes, 0)
    for _, child in edges:
        waiting[child] += 1
    ready = [node for node in nodes if waiting[node] == 0]
    order = []
    while ready:
        order.append(ready.pop())
        for parent, child in edges:
            if parent == order[-1]:
                waiting[child] -= 1
                if waiting[child] == 0:
                    ready.append(child)
    return order


def _solved(nodes: list[str], edges: list[Edge]) -> AnyOrder:
    return AnyOrder(Dag(edges, nodes).order, edges)


def _by_number_of_parents(nodes: list[str], edges: list[Edge]) -> list[str]:
    return sorted(nodes, key=Counter(child for _, child in edges).__getitem__)


def _breadth_first(nodes: list[str], edges: list[Edge]) -> list[str]:
    dag = Dag(edges, nodes)
    order = [node for node in nodes if not dag.parents[node]]
    for node in order:
        order += [child for child in dag.children[node] if child not in order]
    return order


_GUESSES: list[Callable[[list[str], list[Edge]], list[str]]] = [
    lambda nodes, edges: nodes,
    lambda nodes, edges: nodes[::-1],
    lambda nodes, edges: sorted(nodes),
    lambda nodes, edges: list(dict.fromkeys([*(node for edge in edges for node in edge), *nodes])),
    _by_number_of_parents,
]


@exercise("code-topological-order", topic="Functions", title="A topological order in Python")
class CodeTopologicalOrder(FunctionExercise):
    """Write `topological_order(nodes, edges)`. Any valid order is right."""

    model = topological_order
    exact = _solved
    examples = (
        (["A", "B", "C"], [("A", "B"), ("C", "A")]),
        (["A", "B", "C", "D"], [("B", "A"), ("D", "A")]),
    )
    forbid_calls = (
        "graphlib.TopologicalSorter",
        "networkx.topological_sort",
        "networkx.topological_generations",
        "networkx.lexicographical_topological_sort",
        "networkx.all_topological_sorts",
    )
    explanation = (
        "This is Kahn's algorithm. Count each node's parents. A node is ready when all of them have been "
        "placed, and placing it may make its children ready."
    )
    mistakes = (
        Mistake(
            lambda nodes, edges: _solved(nodes, [(child, parent) for parent, child in edges]),
            "It agrees with children put before their parents.",
            credit="1/2",
        ),
        Mistake(
            lambda nodes, edges: _solved([], edges), "It agrees with leaving out nodes that are on no edge."
        ),
        Mistake(_breadth_first, "It agrees with placing a node as soon as one of its parents is placed."),
        Mistake(_by_number_of_parents, "It agrees with sorting the nodes by their number of parents."),
    )

    @classmethod
    def draw(cls, rng: Draw) -> Self:
        def renamed(size: int, edges: list[tuple[int, int]]) -> Graph:
            names = rng.sample("ABCDEFGHJKLM" if size <= 12 else [f"X{n}" for n in range(1, 100)], size)
            return rng.shuffled(names), rng.shuffled((names[a], names[b]) for a, b in edges)

        def drawn(paths: str) -> Graph:
            """A graph written as paths of digits: "012 03" has the edges 0 → 1, 1 → 2 and 0 → 3."""
            edges = [(int(a), int(b)) for path in paths.split() for a, b in pairwise(path)]
            return renamed(int(max(paths)) + 1, edges)

        def large(size: int) -> Graph:
            edges = [(a, b) for b in range(1, size) for a in rng.sample(range(b), min(b, rng.integer(1, 2)))]
            return renamed(size, edges)

        return cls.with_cases(
            {
                "at most one parent to a node": exposing(
                    drawn, ["01", "0123", "0123 14 056"], _solved, _GUESSES
                ),
                "several parents": exposing(
                    drawn, ["02 123", "0123 03", "01234 04 15 356"], _solved, [*_GUESSES, _breadth_first]
                ),
                "parts that are not connected": exposing(
                    drawn, ["0", "0 1 2", "012 3", "0123 456 7"], _solved, _GUESSES
                ),
                "a large graph": [large(25), large(60)],
            }
        )
