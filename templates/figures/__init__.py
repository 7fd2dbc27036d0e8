"""The pictures that a question's template can draw."""

from collections.abc import Callable
from typing import TypeAlias

from templates.figures.figure import Figure
from templates.figures.graphs import graph
from templates.figures.networks import layers
from templates.figures.picture import Picture
from templates.figures.plots import plot
from templates.figures.rings import ring
from templates.figures.trees import tree

__all__ = ["FIGURES", "Exhibit", "Figure", "Picture"]

Exhibit: TypeAlias = Figure | Picture

FIGURES: dict[str, Callable[..., Figure]] = {
    "graph": graph,
    "ring": ring,
    "tree": tree,
    "layers": layers,
    "plot": plot,
}
