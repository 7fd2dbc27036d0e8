"""A picture that is laid out once and then written as SVG, TikZ or Typst."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

from templates.figures.shapes import Shape
from templates.figures.svg import write_svg
from templates.figures.tikz import write_tikz
from templates.figures.typst import write_typst

_MARGIN = 2


@dataclass(frozen=True)
class Figure:
    shapes: tuple[Shape, ...]
    """From the back to the front."""
    alt: str
    """Plain text that says enough to work the question without seeing the picture."""

    @cached_property
    def frame(self) -> tuple[float, float, float, float]:
        """Left, top, width and height, in points."""
        xs, ys = zip(*(point for shape in self.shapes for point in shape.extent()), strict=True)
        left, top = min(xs) - _MARGIN, min(ys) - _MARGIN
        return left, top, max(xs) + _MARGIN - left, max(ys) + _MARGIN - top

    @cached_property
    def name(self) -> str:
        return f"figure-{hashlib.sha256(self._svg.encode()).hexdigest()[:10]}.svg"

    @cached_property
    def _svg(self) -> str:
        return write_svg(self.shapes, self.frame, self.alt)

    def svg(self) -> str:
        return self._svg

    @property
    def content(self) -> bytes:
        """Of the file called `name`."""
        return self._svg.encode()

    def html(self) -> str:
        return self._svg.replace("\n", "")

    def tikz(self) -> str:
        return write_tikz(self.shapes, self.frame)

    def typst(self) -> str:
        return self._typst

    @cached_property
    def _typst(self) -> str:
        return write_typst(self.shapes, self.frame, self.alt)
