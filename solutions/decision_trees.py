"""Decision trees, and learning one by ID3 (Quinlan, 1986)."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import prod
from typing import TypeAlias

from solutions.information import Split

Tree: TypeAlias = "str | tuple[str, dict[str, Tree]]"
"""A class, or a feature and the subtree for each of its values."""
Path: TypeAlias = tuple[tuple[str, str], ...]
"""The feature and value of each branch taken from the root."""
Example: TypeAlias = Mapping[str, str]


def paths(tree: Tree, above: Path = ()) -> Iterator[tuple[Path, str]]:
    """The way to each leaf, and its class."""
    if isinstance(tree, str):
        yield above, tree
    else:
        for value, subtree in tree[1].items():
            yield from paths(subtree, (*above, (tree[0], value)))


def classify(tree: Tree, example: Example) -> tuple[Path, str]:
    """The path that an example takes, and the class at its end.

    >>> classify(("Wind", {"weak": "yes", "strong": "no"}), {"Wind": "weak"})
    ((('Wind', 'weak'),), 'yes')
    """
    return next(leaf for leaf in paths(tree) if all(example[name] == value for name, value in leaf[0]))


def disorder(split: Split) -> Fraction:
    """2 to the power of n H(Y | S). It is rational, so splits of the same n examples compare exactly.

    >>> disorder([[2, 2], [4, 0]])
    Fraction(16, 1)
    """
    return Fraction(
        prod(sum(branch) ** sum(branch) for branch in split), prod(n**n for b in split for n in b)
    )


def highest_gain(splits: Mapping[str, Split]) -> str:
    """Of equally good features, the first."""
    return min(splits, key=lambda feature: disorder(splits[feature]))


@dataclass(frozen=True)
class TreeStep:
    """What ID3 found at one node."""

    path: Path
    examples: list[int]
    counts: list[int]
    """How many of them are in each class."""
    splits: dict[str, Split]
    """The split by each feature that is left. A leaf has none."""
    outcome: str
    """The feature chosen, or a leaf's class."""


def id3(
    examples: Sequence[Example],
    labels: Sequence[str],
    features: Mapping[str, Sequence[str]],
    choose: Callable[[Mapping[str, Split]], str] = highest_gain,
) -> tuple[Tree, list[TreeStep]]:
    """The tree, and its nodes from the top down.

    A leaf takes the commonest class of its examples, or of its parent's if it has none. Of equally common
    classes it takes the one that comes first in `labels`.

    >>> rows = [{"A": a, "B": b} for a in "01" for b in "01"]
    >>> id3(rows, "nyny", {"A": "01", "B": "01"})[0]
    ('B', {'0': 'n', '1': 'y'})
    """
    classes = list(dict.fromkeys(labels))
    steps: list[TreeStep] = []

    def tally(rows: Sequence[int]) -> list[int]:
        return [sum(labels[i] == label for i in rows) for label in classes]

    def branches(rows: Sequence[int], feature: str) -> dict[str, list[int]]:
        return {value: [i for i in rows if examples[i][feature] == value] for value in features[feature]}

    def grow(rows: list[int], path: Path, inherited: str) -> Tree:
        counts = tally(rows)
        majority = classes[counts.index(max(counts))] if rows else inherited
        left = [feature for feature in features if feature not in dict(path)]
        if max(counts) == len(rows) or not left:
            steps.append(TreeStep(path, rows, counts, {}, majority))
            return majority
        splits: dict[str, Split] = {name: list(map(tally, branches(rows, name).values())) for name in left}
        best = choose(splits)
        steps.append(TreeStep(path, rows, counts, splits, best))
        return best, {
            v: grow(below, (*path, (best, v)), majority) for v, below in branches(rows, best).items()
        }

    return grow(list(range(len(examples))), (), classes[0]), steps
