"""Small neural networks, drawn from left to right."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise, product
from typing import Any

from grader.errors import AuthorError
from templates.figures.figure import Figure
from templates.figures.graphs import NODE, node_box
from templates.figures.lettering import Lettering, lettering
from templates.figures.shapes import Box, Inscription, Point, Shape, arrow, between, edge_of, overlap

_TEXT = 9
_SHARES = sorted((step / 40 for step in range(6, 31)), key=lambda share: abs(share - 0.42))

_Segment = tuple[Point, Point]


def layers(
    names_by_layer: Iterable[Iterable[Any]],
    weights: Mapping[tuple[Any, Any], Any] | None = None,
    biases: Mapping[Any, Any] | None = None,
    labels: Mapping[Any, Any] | None = None,
) -> Figure:
    """A network with the edges in `weights` (a label may be ""), or else fully connected."""
    columns = [list(layer) for layer in names_by_layer]
    if weights is None:
        weights = {pair: "" for left, right in pairwise(columns) for pair in product(left, right)}
    texts = {pair: lettering(weight) for pair, weight in weights.items()}
    offsets = {name: lettering(bias) for name, bias in (biases or {}).items()}
    names = {name: lettering((labels or {}).get(name, name)) for layer in columns for name in layer}
    for name in (*(name for pair in texts for name in pair), *offsets):
        if name not in names:
            raise AuthorError(
                f"The network has a weight or bias for {name!r}, which is in none of its layers."
            )

    boxes = _place(columns, names, texts, bool(offsets))
    segments = {
        (a, b): (edge_of(boxes[a], boxes[b].centre), edge_of(boxes[b], boxes[a].centre)) for a, b in texts
    }
    shapes: list[Shape] = [shape for segment in segments.values() for shape in arrow(*segment)]
    written = []
    for name, box in boxes.items():
        shapes += [box, Inscription(names[name], box.centre)]
        if name in offsets:
            x, y = box.centre
            side = 1 if y > 0 else -1
            shapes += arrow((x, y + side * (NODE / 2 + 14)), (x, y + side * (NODE / 2 + 0.5)))
            written.append(Inscription(offsets[name], (x, y + side * (NODE / 2 + 20)), _TEXT, backed=True))
    for pair, text in texts.items():
        if text.plain:
            others = [segment for other, segment in segments.items() if other != pair]
            written.append(_weight(text, segments[pair], others, written))
    return Figure((*shapes, *written), _describe(columns, names, texts, offsets))


def _place(
    columns: Sequence[Sequence[Any]],
    names: Mapping[Any, Lettering],
    texts: Mapping[tuple[Any, Any], Lettering],
    biased: bool,
) -> dict[Any, Box]:
    longest = max((text.width for text in texts.values()), default=0) * _TEXT
    widest = max(node_box(name).width for name in names.values())
    across = widest + (min(80 + 1.5 * longest, 150) if longest else 50)
    down = 72 if longest or biased else 38
    depth = {name: index for index, layer in enumerate(columns) for name in layer}
    boxes = {}
    for index, layer in enumerate(columns):
        # A unit in the middle would lie on an edge that skips its layer.
        skipped = len(layer) % 2 and any(depth[a] < index < depth[b] for a, b in texts)
        for row, name in enumerate(layer):
            y = (row - (len(layer) - 1) / 2) * down - (0.9 * down if skipped else 0)
            boxes[name] = node_box(names[name], (index * across, y))
    return boxes


def _weight(
    text: Lettering, own: _Segment, others: Sequence[_Segment], written: Sequence[Inscription]
) -> Inscription:
    """The label on its own edge, where no other edge or label could be taken for its owner."""

    def crowding(label: Inscription) -> float:
        reach = text.width * _TEXT / 4 + 11
        near = sum(max(reach - _distance(label.at, segment), 0) ** 2 for segment in others)
        return near + 10 * sum(overlap(label.extent(), other.extent()) for other in written)

    return min(
        (Inscription(text, between(*own, share), _TEXT, backed=True) for share in _SHARES), key=crowding
    )


def _distance(point: Point, segment: _Segment) -> float:
    (x1, y1), (x2, y2) = segment
    share = ((point[0] - x1) * (x2 - x1) + (point[1] - y1) * (y2 - y1)) / math.dist(*segment) ** 2
    return math.dist(point, between(*segment, min(max(share, 0), 1)))


def _describe(
    columns: Sequence[Sequence[Any]],
    names: Mapping[Any, Lettering],
    texts: Mapping[tuple[Any, Any], Lettering],
    biases: Mapping[Any, Lettering],
) -> str:
    units = "; then ".join(", ".join(names[name].plain for name in layer) for layer in columns)
    edges = "; ".join(
        f"{names[a].plain} to {names[b].plain}" + (f", weight {text.plain}" if text.plain else "")
        for (a, b), text in texts.items()
    )
    offsets = "; ".join(f"{names[name].plain} has {bias.plain}" for name, bias in biases.items())
    return f"A network with layers {units}. Edges: {edges}." + (f" Biases: {offsets}." if offsets else "")
