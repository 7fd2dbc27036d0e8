"""What every figure is made of. Lengths are in points, and y grows downwards."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from templates.figures.lettering import Lettering

Point: TypeAlias = tuple[float, float]
Dash: TypeAlias = tuple[float, ...]

BLACK, DARK, SHADE, FAINT, WHITE = 0, 35, 80, 87, 100
"""Greys, as a percentage of white: figures must survive a photocopier."""


@dataclass(frozen=True)
class Line:
    points: tuple[Point, ...]
    curved: bool = False
    """The points are those of a cubic Bézier spline."""
    width: float = 0.7
    grey: int = BLACK
    dash: Dash = ()

    def extent(self) -> Sequence[Point]:
        return self.points


@dataclass(frozen=True)
class Polygon:
    points: tuple[Point, ...]
    fill: int = BLACK

    def extent(self) -> Sequence[Point]:
        return self.points


@dataclass(frozen=True)
class Box:
    """An outlined rectangle. Rounded as far as they go, its corners make it a circle or a pill."""

    centre: Point
    width: float
    height: float
    radius: float = 0
    fill: int = WHITE

    def extent(self) -> Sequence[Point]:
        x, y = self.centre
        return (x - self.width / 2, y - self.height / 2), (x + self.width / 2, y + self.height / 2)

    def covers(self, point: Point, margin: float = 0) -> bool:
        x = abs(point[0] - self.centre[0]) - self.width / 2 + self.radius
        y = abs(point[1] - self.centre[1]) - self.height / 2 + self.radius
        return math.hypot(max(x, 0), max(y, 0)) <= self.radius + margin


@dataclass(frozen=True)
class Inscription:
    text: Lettering
    at: Point
    """The middle of the text's height, at its start, middle or end."""
    size: float = 10
    anchor: Literal["start", "middle", "end"] = "middle"
    upwards: bool = False
    backed: bool = False
    """Set on white, to be read over a line."""

    @property
    def baseline(self) -> Point:
        x, y = self.at
        drop = 0.3 * self.size
        return (x + drop, y) if self.upwards else (x, y + drop)

    def extent(self) -> Sequence[Point]:
        x, y = self.at
        length, half = self.text.width * self.size, 0.56 * self.size
        before = length * {"start": 0, "middle": 0.5, "end": 1}[self.anchor]
        if self.upwards:
            return (x - half, y + before - length), (x + half, y + before)
        return (x - before - 1, y - half), (x - before + length + 1, y + half)


Shape: TypeAlias = Line | Polygon | Box | Inscription


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def overlap(first: Sequence[Point], second: Sequence[Point]) -> float:
    """The area that two extents share."""
    width = min(first[1][0], second[1][0]) - max(first[0][0], second[0][0])
    height = min(first[1][1], second[1][1]) - max(first[0][1], second[0][1])
    return max(width, 0) * max(height, 0)


def edge_of(box: Box, towards: Point) -> Point:
    """Where the line from a box's centre to a point outside it crosses the outline."""
    inside, outside = box.centre, towards
    for _ in range(12):
        middle = between(inside, outside, 0.5)
        inside, outside = (middle, outside) if box.covers(middle, 0.4) else (inside, middle)
    return outside


def arrowhead(tail: Point, tip: Point) -> Polygon:
    length = math.dist(tail, tip) or 1
    dx, dy = (tip[0] - tail[0]) / length, (tip[1] - tail[1]) / length
    x, y = tip[0] - 6.5 * dx, tip[1] - 6.5 * dy
    return Polygon((tip, (x - 2.3 * dy, y + 2.3 * dx), (x + 2.3 * dy, y - 2.3 * dx)))


def arrow(start: Point, tip: Point) -> tuple[Line, Polygon]:
    return Line((start, between(tip, start, 5 / math.dist(start, tip)))), arrowhead(start, tip)
