"""A decision tree over features with a few named values.

The stored answer is {"tree": node, "match": "equivalent" or "same"}. An equivalent tree gives every input the
same class. The same tree also tests the same feature at each node, whatever the order of its branches.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import product
from math import prod

from grader.errors import AuthorError
from grader.kinds._tree_grammar import Node, parse
from grader.kinds._tree_words import Vocabulary
from grader.kinds.base import Comparison, Entry, Kind, Reading, Stored

MOST_INPUTS = 4096


@dataclass(frozen=True, kw_only=True)
class TreeKind(Kind[Node]):
    name = "tree"

    features: dict[str, tuple[str, ...]] = field(hash=False)
    classes: tuple[str, ...]
    target: str = ""
    """The name of the class variable, which a leaf may repeat: "Play = yes"."""

    def __post_init__(self) -> None:
        lists = [tuple(self.features), self.classes, *self.features.values()]
        if not all(names and all(map(str.strip, names)) for names in lists):
            raise AuthorError("A tree needs features, their values and classes, each with a name.")
        if prod(map(len, self.features.values())) > MOST_INPUTS:
            raise AuthorError(f"A tree's features may have at most {MOST_INPUTS} combinations of values.")

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary(self.features, self.classes, self.target)

    def hint(self) -> str:
        example = "Fur(thin: fish, thick: Wings(true: bat, false: cat))"
        if all({*names} == {"true", "false"} for names in (self.classes, *self.features.values())):
            x, y, *_ = (letter for letter in "XYUVWZGHJKLMNE" if letter not in self.features)
            example = f"{x}(true: {y}(true: false, false: true), false: false)"
        return f"a tree, written like {example} or with if/then/else"

    def entry(self) -> Entry:
        return Entry(multiline=True)

    def read_bare(self, text: str) -> Reading[Node]:
        tree = parse(text, self._vocabulary)
        return Reading(tree, self._written(tree))

    def compare(self, value: Node, expected: Stored) -> Comparison:
        right = self._stored(expected)
        inputs = [dict(zip(self.features, row, strict=True)) for row in product(*self.features.values())]
        wrong = [row for row in inputs if _classify(value, row) != _classify(right, row)]
        if expected["match"] == "same" and value != right:
            if not wrong:
                return self.short("This tree classifies correctly, but its tests are not those asked for.")
            first, *others = _differences(value, right)
            return self.short(_check(first), nearly=bool(first) and not others)
        if not wrong:
            return Comparison.of(True)
        paths = [_path(value, row) for row in wrong]
        # Giving every input the commonest class must not count as nearly right.
        commonest = max(Counter(_classify(right, row) for row in inputs).values())
        nearly = len(set(paths)) == 1 and 2 * len(wrong) <= len(inputs) - commonest
        return self.short(_check(paths[0]), nearly=nearly)

    def typed(self, expected: Stored) -> str:
        return self._written(self._stored(expected))

    def confusable(self, other: Stored, expected: Stored) -> bool:
        return self.compare(self._stored(other), expected).credit == 1

    def probe(self, value: Node, place: dict[str, str]) -> Fraction:
        return Fraction(self.classes.index(_classify(value, place)))

    def leaves_work(self, value: Node) -> bool:
        return not isinstance(value, str)

    def _written(self, node: Node) -> str:
        if isinstance(node, str):
            return node
        feature, branches = node["feature"], node["branches"]
        return f"{feature}({', '.join(f'{v}: {self._written(branches[v])}' for v in self.features[feature])})"

    def _stored(self, expected: Stored) -> Node:
        if not (
            isinstance(expected, dict)
            and expected.get("match") in ("equivalent", "same")
            and self._is_tree(expected.get("tree"))
        ):
            raise AuthorError(
                f"The stored answer {expected!r} is not a tree over these features and classes."
            )
        return expected["tree"]

    def _is_tree(self, node: Node) -> bool:
        if not isinstance(node, dict):
            return node in self.classes
        values, branches = self.features.get(node.get("feature", "")), node.get("branches", {})
        return bool(values and set(values) == set(branches) and all(map(self._is_tree, branches.values())))


def _path(node: Node, row: Mapping[str, str]) -> tuple[str, ...]:
    """The branches that an input takes."""
    if isinstance(node, str):
        return ()
    feature = node["feature"]
    return f"{feature} = {row[feature]}", *_path(node["branches"][row[feature]], row)


def _differences(node: Node, right: Node, path: tuple[str, ...] = ()) -> Iterator[tuple[str, ...]]:
    """The branches that lead to each place where two trees first part."""
    if isinstance(node, dict) and isinstance(right, dict) and node["feature"] == right["feature"]:
        for value, subtree in right["branches"].items():
            yield from _differences(node["branches"][value], subtree, (*path, f"{node['feature']} = {value}"))
    elif node != right:
        yield path


def _check(path: tuple[str, ...]) -> str:
    return f"Check what follows the branch {', '.join(path)}." if path else "Check the test at the root."


def _classify(node: Node, row: Mapping[str, str]) -> str:
    while not isinstance(node, str):
        node = node["branches"][row[node["feature"]]]
    return node
