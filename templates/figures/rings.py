"""A directed graph round a circle, for when the layers of the usual drawing would give an answer away."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

from templates.figures.figure import Figure
from templates.figures.graphs import NODE, describe, node_box
from templates.figures.lettering import lettering
from templates.figures.shapes import Inscription, Shape, arrow, edge_of


def ring(edges: Iterable[Sequence[Any]], nodes: Iterable[Any]) -> Figure:
    """The nodes run clockwise from the top, in the order given."""
    names = {node: lettering(node) for node in nodes}
    # Wide enough that an arrow between a node's two neighbours clears it.
    radius = max(2.4 * NODE, 0.8 * NODE / (1 - math.cos(math.tau / max(len(names), 3))))
    stretch = max(node_box(name).width for name in names.values()) / NODE
    boxes = {}
    for i, (node, name) in enumerate(names.items()):
        angle = math.tau * i / len(names)
        boxes[node] = node_box(name, (stretch * radius * math.sin(angle), -radius * math.cos(angle)))
    pairs = [(start, end) for start, end in edges]
    shapes: list[Shape] = []
    for start, end in pairs:
        shapes += arrow(edge_of(boxes[start], boxes[end].centre), edge_of(boxes[end], boxes[start].centre))
    for node, name in names.items():
        shapes += [boxes[node], Inscription(name, boxes[node].centre)]
    place = list(names).index
    links = [(place(start), place(end), lettering("")) for start, end in pairs]
    return Figure(tuple(shapes), describe([(name, False) for name in names.values()], links, directed=True))
