"""Decision trees, with each node's branches in the order given."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from templates.figures.figure import Figure
from templates.figures.lettering import Lettering, lettering
from templates.figures.shapes import FAINT, Box, Inscription, Line, Point, Shape, between

_LEVEL, _HEIGHT, _GAP, _BRANCH_TEXT = 50, 18, 8, 9


@dataclass(frozen=True)
class _Node:
    text: Lettering
    branches: tuple[tuple[Lettering, float, "_Node"], ...]
    """Each one's value, how far to the right of this node it ends, and its subtree."""
    outline: tuple[tuple[float, float], ...]
    """How far the subtree reaches to the left and right, level by level."""


def tree(nested: Any) -> Figure:
    """A decision tree: a leaf's label, or `(feature, {value: subtree})`."""
    root = _arrange(nested)
    return Figure(tuple(_draw(root, (0, 0))), f"A decision tree. {'. '.join(_rules(root, ()))}.")


def _width(text: Lettering) -> float:
    return max(text.width * 10 + 12, _HEIGHT)


def _arrange(nested: Any) -> _Node:
    name, children = nested if isinstance(nested, tuple | list) else (nested, {})
    text = lettering(name)
    values = [lettering(value) for value in children]
    subtrees = [_arrange(child) for child in children.values()]
    # The labels sit at 0.55 of the way down, where the branches are that much closer together.
    needs = [0, *(((a.width + b.width) * _BRANCH_TEXT / 2 + _GAP) / 0.55 for a, b in pairwise(values))]
    offsets: list[float] = []
    outline: list[tuple[float, float]] = []
    for need, subtree in zip(needs, subtrees, strict=False):
        clear = [placed[1] + _GAP - own[0] for placed, own in zip(outline, subtree.outline, strict=False)]
        offset = max([*clear, offsets[-1] + max(need, 40)]) if offsets else 0
        for level, (left, right) in enumerate(subtree.outline):
            start = outline[level][0] if level < len(outline) else left + offset
            outline[level : level + 1] = [(start, right + offset)]
        offsets.append(offset)
    middle = offsets[-1] / 2 if offsets else 0
    return _Node(
        text,
        tuple(zip(values, (offset - middle for offset in offsets), subtrees, strict=True)),
        (
            (-_width(text) / 2, _width(text) / 2),
            *((left - middle, right - middle) for left, right in outline),
        ),
    )


def _draw(node: _Node, centre: Point) -> Iterator[Shape]:
    x, y = centre
    start = (x, y + _HEIGHT / 2)
    ends = [(x + offset, y + _LEVEL - _HEIGHT / 2) for _, offset, _ in node.branches]
    yield from (Line((start, end)) for end in ends)
    for (value, offset, subtree), end in zip(node.branches, ends, strict=True):
        yield Inscription(value, between(start, end, 0.55), _BRANCH_TEXT, backed=True)
        yield from _draw(subtree, (x + offset, y + _LEVEL))
    width = _width(node.text)
    yield Box(centre, width, _HEIGHT) if node.branches else Box(centre, width, _HEIGHT, _HEIGHT / 2, FAINT)
    yield Inscription(node.text, centre)


def _rules(node: _Node, path: tuple[str, ...]) -> Iterator[str]:
    if not node.branches:
        yield f"{'If ' + ' and '.join(path) if path else 'Always'}: {node.text.plain}"
    for value, _, subtree in node.branches:
        yield from _rules(subtree, (*path, f"{node.text.plain} is {value.plain}"))
