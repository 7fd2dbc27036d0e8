"""Options that are factorisations, independence statements or decision trees."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import product
from typing import Any, TypeAlias

from exercises.choices.family import Family
from exercises.choices.names import Names, toggled
from exercises.draw import Draw

Factors: TypeAlias = tuple[tuple[str, Names], ...]
Sides: TypeAlias = tuple[Names, Names, Names]
Node: TypeAlias = "str | tuple[str, tuple[Node, ...]]"


class Factorisations(Family[Factors]):
    """Factors come in the order of the universe: parents first would show which option is right."""

    part: Any

    def value(self, answer: Any) -> Factors:
        universe = self.part.universe
        return tuple(
            (name, tuple(other for other in universe if other in answer[name]))
            for name in universe
            if name in answer
        )

    def written(self, value: Factors) -> Any:
        return dict(value)

    def varied(self, value: Factors, rng: Draw) -> Factors:
        parents = {name: set(given) for name, given in value}
        edges = [(parent, child) for child, given in value for parent in given]
        if edges and rng.chance(70):
            parent, child = rng.choice(edges)
            parents[child].remove(parent)
            if rng.chance():
                parents.setdefault(parent, set()).add(child)
        elif len(parents) > 1:
            parent, child = rng.sample(parents, 2)
            parents[child].add(parent)
        return self.value(parents)

    def is_possible(self, value: Factors) -> bool:
        try:
            TopologicalSorter(dict(value)).prepare()
        except CycleError:
            return False
        return {name for name, _ in value} == set(self.part.answer)

    def pieces(self, value: Factors) -> Iterable[Hashable]:
        return value

    def measures(self, value: Factors) -> Sequence[float]:
        return [sum(len(given) for _, given in value), sum(not given for _, given in value)]


class Independences(Family[Sides]):
    part: Any

    def value(self, answer: Any) -> Sides:
        x, y, given = (tuple(name for name in self.part.universe if name in side) for side in answer)
        return x, tuple(name for name in y if name not in given), given

    def varied(self, value: Sides, rng: Draw) -> Sides:
        x, y, given = value
        others = [name for name in self.part.universe if name not in x]
        if rng.chance():
            return self.value((x, toggled(y, others, rng), given))
        changed = toggled(given, others, rng)
        return self.value((x, (*y, *given) if rng.chance() else y, changed))

    def is_possible(self, value: Sides) -> bool:
        return bool(value[0] and value[1])

    def pieces(self, value: Sides) -> Iterable[Hashable]:
        return [(i, name) for i, side in enumerate(value) for name in side]

    def measures(self, value: Sides) -> Sequence[float]:
        return [len(value[1]), len(value[2])]


def _paths(node: Node, above: tuple[tuple[str, int], ...] = ()) -> Iterator[tuple[Any, Node]]:
    """Every subtree, after the (feature, branch) pairs that lead to it."""
    yield above, node
    if not isinstance(node, str):
        for i, child in enumerate(node[1]):
            yield from _paths(child, (*above, (node[0], i)))


def _grafted(node: Node, path: Sequence[tuple[str, int]], graft: Node) -> Node:
    if not path or isinstance(node, str):
        return graft
    children = (
        _grafted(child, path[1:], graft) if i == path[0][1] else child for i, child in enumerate(node[1])
    )
    return node[0], tuple(children)


def _renamed(node: Node, names: dict[str, str]) -> Node:
    if isinstance(node, str):
        return node
    return names.get(node[0], node[0]), tuple(_renamed(child, names) for child in node[1])


class Trees(Family[Node]):
    """A node is a class, or a feature with a subtree for each of its values in turn."""

    part: Any

    def __init__(self, part: Any, givens: Any) -> None:
        super().__init__(part, givens)
        self._classes: dict[Node, tuple[str, ...]] = {}

    def value(self, answer: Any) -> Node:
        if isinstance(answer, str):
            return answer
        feature, branches = answer
        return feature, tuple(self.value(branches[value]) for value in self.part.features[feature])

    def written(self, value: Node) -> Any:
        if isinstance(value, str):
            return value
        return value[0], dict(zip(self.part.features[value[0]], map(self.written, value[1]), strict=True))

    def varied(self, value: Node, rng: Draw) -> Node:
        features, classes = self.part.features, self.part.classes
        path, node = rng.choice(_paths(value))
        feature = rng.choice(features)
        if isinstance(node, str):
            split = feature, tuple(rng.choice(classes) for _ in features[feature])
            return _grafted(value, path, split if rng.chance() else rng.choice(classes))
        if rng.chance(40) and len(features[feature]) == len(node[1]):
            return _renamed(value, {feature: node[0], node[0]: feature})
        shuffled = node[0], tuple(rng.shuffled(node[1]))
        return _grafted(value, path, shuffled if rng.chance(65) else rng.choice(classes))

    def is_possible(self, value: Node) -> bool:
        """Nobody draws a bare leaf, a test that decides nothing, or the same test twice on a path."""
        tests = [(path, node) for path, node in _paths(value) if not isinstance(node, str)]
        return bool(tests) and all(
            len(set(node[1])) > 1 and node[0] not in dict(path) for path, node in tests
        )

    def _classified(self, tree: Node) -> tuple[str, ...]:
        if tree not in self._classes:
            features, found = self.part.features, []
            for branches in product(*(range(len(values)) for values in features.values())):
                row, node = dict(zip(features, branches, strict=True)), tree
                while not isinstance(node, str):
                    node = node[1][row[node[0]]]
                found.append(node)
            self._classes[tree] = tuple(found)
        return self._classes[tree]

    def is_among(self, value: Node, others: Sequence[Node]) -> bool:
        # Two options that classify alike would both be seen to be wrong.
        return self._classified(value) in map(self._classified, others)

    def pieces(self, value: Node) -> Iterable[Hashable]:
        return [(path, node if isinstance(node, str) else node[0]) for path, node in _paths(value)]

    def measures(self, value: Node) -> Sequence[float]:
        return [len(list(_paths(value))), self._classified(value).count(self.part.classes[0])]
