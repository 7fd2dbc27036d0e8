from collections.abc import Callable, Collection
from itertools import pairwise, permutations
from typing import Self

from exercises.kit import Draw, FunctionExercise, Mistake, exercise, networks
from solutions import graphs
from solutions.graphs import Dag, Edge, Triple

Query = tuple[list[Edge], str, str, list[str]]


def d_separated(edges: list[tuple[str, str]], x: str, y: str, given: list[str]) -> bool:
    """Return whether `x` and `y` are d-separated by `given` in a Bayesian network.

    `edges` is a list of (parent, child) pairs of names, with no cycle. `x` and `y`
    are the names of two different nodes. `given` is a list of the observed nodes:
    it may be empty, and holds neither `x` nor `y`. Every node is on some edge.
    """
    seen = set()
    frontier = [(x, "from a child")]
    while frontier:
        node, arrival = frontier.pop()
        if node == y:
            return False
        if (node, arrival) in seen:
            continue
        seen.add((node, arrival))
        observed = node in given
        if not observed:
            frontier += [(b, "from a parent") for a, b in edges if a == node]
        if arrival == ("from a parent" if observed else "from a child"):
            frontier += [(a, "from a child") for a, b in edges if b == node]
    return True


def _solved(edges: list[Edge], x: str, y: str, given: Collection[str]) -> bool:
    return graphs.d_separated(Dag(edges), [x], [y], given)


def _by_the_rule(is_active: Callable[[Triple], bool]) -> Callable[..., bool]:
    return lambda edges, x, y, given: (
        not any(all(map(is_active, trail.triples)) for trail in graphs.trails(Dag(edges), [x], [y], given))
    )


def _query(rng: Draw, *paths: str, given: str = "") -> Query:
    """A query on `x` and `y` in a graph drawn as paths ("x>a<y"), with its nodes renamed and reordered."""
    edges = [
        (a, b) if arrow == ">" else (b, a)
        for path in paths
        for (a, b), arrow in zip(pairwise(path[::2]), path[1::2], strict=True)
    ]
    nodes = sorted({node for edge in edges for node in edge})
    names = rng.choice(["ABCDEFGHJKLM", [f"X{n}" for n in range(1, 13)]])
    name = dict(zip(nodes, rng.sample(names, len(nodes)), strict=True))
    x, y = rng.shuffled([name["x"], name["y"]])
    return rng.shuffled((name[a], name[b]) for a, b in edges), x, y, [name[node] for node in given]


def _larger_query(rng: Draw) -> Query:
    dag = Dag(rng.shuffled(networks.draw_edges(rng, 8, extra=2)))
    x, y = rng.choice(
        (a, b) for a, b in permutations(dag.nodes, 2) if a not in dag.parents[b] and b not in dag.parents[a]
    )
    return dag.edges, x, y, rng.sample([node for node in dag.nodes if node not in (x, y)], 2)


# Graphs come in pairs that look alike, with as many observed nodes, where only one is separated.
_GROUPS = {
    "chains and common causes": [
        (["x>a>y", "a>b"], "a"),
        (["x>a>y", "a>b"], "b"),
        (["x<a>y", "b>a"], "a"),
        (["x<a>y", "b>a"], "b"),
        (["x>y"], ""),
        (["x>a", "y>b"], ""),
    ],
    "a collider": [
        (["x>a<y"], ""),
        (["x>a<y"], "a"),
        (["x>a<y", "b>a"], "b"),
        (["x>a<b>c<y"], "a"),
        (["x>a<b>c<y"], "ac"),
        (["x<b>a<y"], "ab"),
    ],
    "an observed descendant of a collider": [
        (["x>a<y", "a>b"], "b"),
        (["x>a<y", "x>b"], "b"),
        (["x>a<y", "a>b>c>d"], "d"),
        (["x>a<y", "a>b<c>d"], "d"),
        (["x>a<c>y", "a>b"], "bc"),
        (["x>a<c>y", "a>b", "d>c"], "bd"),
    ],
    "several paths between x and y": [
        (["x>a>y", "x>b>y"], "a"),
        (["x>a>y", "x>b>y"], "ab"),
        (["x<a>y", "x>b<y"], "a"),
        (["x<a>y", "x>b<y"], "ab"),
        (["x<a>b<c>y", "x<b>y"], "b"),
        (["x<a>b<c>y", "x<b>y"], "bc"),
    ],
}


@exercise("code-d-separated", topic="Functions", title="D-separation in Python")
class CodeDSeparated(FunctionExercise):
    """Write `d_separated(edges, x, y, given)` for a Bayesian network."""

    model = d_separated
    exact = _solved
    examples = (
        ([("A", "B"), ("B", "C")], "A", "C", ["B"]),
        ([("A", "B"), ("C", "B")], "A", "C", []),
        ([("A", "B"), ("C", "B")], "A", "C", ["B"]),
    )
    forbid_calls = ("networkx.is_d_separator", "networkx.d_separated")
    explanation = (
        "This is the Bayes-ball algorithm. An unobserved node passes the ball on to its children, and to its "
        "parents too if it came from a child. An observed node only sends it from a parent back to the "
        "parents, which is how an observed descendant opens a collider."
    )
    mistakes = (
        Mistake(_by_the_rule(lambda t: not t.observed), "It agrees with treating a collider as a chain."),
        Mistake(
            _by_the_rule(lambda t: t.observed == t.is_collider),
            "It agrees with ignoring a collider's descendants.",
        ),
        Mistake(lambda *query: not _solved(*query), "It agrees with True and False swapped."),
    )

    @classmethod
    def draw(cls, rng: Draw) -> Self:
        groups = {
            name: rng.shuffled(_query(rng, *paths, given=given) for paths, given in shapes)
            for name, shapes in _GROUPS.items()
        }
        groups["several paths between x and y"] += [_larger_query(rng), _larger_query(rng)]
        return cls.with_cases(groups)
