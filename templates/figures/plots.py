"""Points and curves on a grid."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Any

from grader.errors import AuthorError
from templates.figures.figure import Figure
from templates.figures.lettering import lettering, plain
from templates.figures.shapes import (
    BLACK,
    DARK,
    FAINT,
    SHADE,
    WHITE,
    Box,
    Dash,
    Inscription,
    Line,
    Point,
    Polygon,
    Shape,
    between,
    overlap,
)

_DASHES: tuple[Dash, ...] = ((), (5, 2.5), (1.2, 2), (6, 2, 1.2, 2), (10, 3))
_TEXT = 9
_MOST_DESCRIBED = 30

_Series = Mapping[Any, Iterable[Sequence[Any]]]


@dataclass(frozen=True)
class _Axis:
    low: float
    high: float
    ticks: tuple[Any, ...]

    @property
    def span(self) -> float:
        return self.high - self.low


def plot(
    points: _Series | None = None,
    lines: _Series | None = None,
    x_label: Any = "",
    y_label: Any = "",
    *,
    x_range: Sequence[Any] | None = None,
    y_range: Sequence[Any] | None = None,
    x_ticks: Iterable[Any] | None = None,
    y_ticks: Iterable[Any] | None = None,
    equal: bool = False,
    width: float = 220,
    height: float = 150,
    alt: str = "",
) -> Figure:
    """Series of points `(x, y)` or `(x, y, label)`, and of lines through `(x, y)`s.

    A series named "" or "_…" stays out of the legend, and one in both `points` and `lines` is a marked
    line. Lines are cut at the ranges. `equal` gives both axes one scale. `alt` replaces the description.
    """
    dots = {name: [tuple(row) for row in rows] for name, rows in (points or {}).items()}
    curves = {name: [tuple(row) for row in rows] for name, rows in (lines or {}).items()}
    marked = [row for rows in dots.values() for row in rows]
    everything = marked + [row for rows in curves.values() for row in rows]
    if not everything and not (x_range and y_range):
        raise AuthorError("A plot needs points, lines, or both x_range and y_range.")
    loose = [row for name, rows in dots.items() if name not in curves for row in rows]
    across, up = (
        _axis([float(row[i]) for row in everything], [float(row[i]) for row in loose], limits, ticks)
        for i, limits, ticks in ((0, x_range, x_ticks), (1, y_range, y_ticks))
    )
    if equal:
        unit = min(width / across.span, max(height, 0.85 * width) / up.span)
        width, height = unit * across.span, unit * up.span

    def place(row: Sequence[Any]) -> Point:
        return (float(row[0]) - across.low) / across.span * width, (up.low - float(row[1])) / up.span * height

    shapes = list(_frame(across, up, width, height, x_label, y_label))
    paths = [_clipped([place(row) for row in rows], width, height) for rows in curves.values()]
    shapes += [_curve(piece, index) for index, pieces in enumerate(paths) for piece in pieces]
    shapes += [_marker(place(row), index) for index, rows in enumerate(dots.values()) for row in rows]
    if named := [(place(row), row[2]) for row in marked if len(row) > 2 and row[2] is not None]:
        shapes += _point_labels(named, map(place, marked), [piece for pieces in paths for piece in pieces])
    shapes += _legend(list(dots), list(curves), (width + 12, 6 - height))
    return Figure(tuple(shapes), alt or _describe(dots, curves, x_label, y_label))


def _axis(
    values: Sequence[float], loose: Sequence[float], limits: Sequence[Any] | None, ticks: Iterable[Any] | None
) -> _Axis:
    chosen = None if ticks is None else tuple(ticks)
    reach = [*values, *map(float, chosen or ())]
    low, high = map(float, limits) if limits else (min(reach), max(reach))
    if low >= high:
        low, high = high - 1, low + 1
    power = Fraction(10) ** math.floor(math.log10((high - low) / 12))
    step = next(power * factor for factor in (1, 2, 5, 10) if (high - low) / (power * factor) <= 12 + 1e-9)
    whole = all(value.is_integer() for value in (low, high, *(loose or values)))
    if step < 1 and high - low > (1 if whole else 4):
        step = Fraction(1)
    first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
    if not limits and chosen is None:
        first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
        # A point on the frame is easily missed.
        first -= any(math.isclose(value, first * step) for value in loose)
        last += any(math.isclose(value, last * step) for value in loose)
        low, high = float(first * step), float(last * step)
    return _Axis(low, high, tuple(i * step for i in range(first, last + 1)) if chosen is None else chosen)


def _labelled(ticks: Sequence[Any], room: float, length: float) -> Sequence[Any]:
    """As many evenly spaced ticks as have room for a label each, with zero among them."""
    every = max(math.ceil(room * (len(ticks) - 1) / length), 1)
    return ticks[(ticks.index(0) if 0 in ticks else 0) % every :: every]


def _frame(
    across: _Axis, up: _Axis, width: float, height: float, x_label: Any, y_label: Any
) -> Iterator[Shape]:
    def rule(tick: Any, *ends: Point) -> Line:
        return Line(ends, width=0.5, grey=DARK if tick == 0 else SHADE)

    longest = max((lettering(tick).width for tick in across.ticks), default=0) * _TEXT + 4
    below, beside = _labelled(across.ticks, longest, width), _labelled(up.ticks, 1.15 * _TEXT, height)
    for tick in across.ticks:
        x = (float(tick) - across.low) / across.span * width
        yield rule(tick, (x, 0), (x, -height))
        if tick in below:
            yield Inscription(lettering(tick), (x, 9), _TEXT)
    for tick in up.ticks:
        y = (up.low - float(tick)) / up.span * height
        yield rule(tick, (0, y), (width, y))
        if tick in beside:
            yield Inscription(lettering(tick), (-5, y), _TEXT, "end")
    yield Line(((0, 0), (width, 0), (width, -height), (0, -height), (0, 0)), width=0.6)
    if x_label:
        yield Inscription(lettering(x_label), (width / 2, 22))
    if y_label:
        text = lettering(y_label)
        x = -15 - max((lettering(tick).width for tick in up.ticks), default=0) * _TEXT
        yield Inscription(text, (x, -height / 2), upwards=text.width > 1.5)


def _clipped(path: Sequence[Point], width: float, height: float) -> list[list[Point]]:
    """The pieces of a path inside the frame (Liang and Barsky's method)."""
    pieces: list[list[Point]] = []
    for start, end in pairwise(path):
        enter, leave = 0.0, 1.0
        for axis, low, high in ((0, -0.01, width + 0.01), (1, -height - 0.01, 0.01)):
            if change := end[axis] - start[axis]:
                near, far = sorted((bound - start[axis]) / change for bound in (low, high))
                enter, leave = max(enter, near), min(leave, far)
            elif not low <= start[axis] <= high:
                leave = -1
        if enter < leave:
            if enter or not pieces:
                pieces.append([between(start, end, enter)])
            pieces[-1].append(between(start, end, leave))
    return pieces


def _curve(path: Sequence[Point], series: int) -> Line:
    return Line(tuple(path), width=1.1, dash=_DASHES[series % len(_DASHES)])


def _marker(at: Point, series: int) -> Shape:
    x, y = at
    fill = (BLACK, WHITE, FAINT, BLACK, WHITE, BLACK, WHITE, WHITE)[series % 8]
    if series % 4 < 2:
        return Box(at, 6, 6, 0 if series % 4 else 3, fill)
    if series % 4 == 2:
        return Polygon(((x, y - 4.6), (x + 4, y + 2.6), (x - 4, y + 2.6)), fill)
    return Polygon(((x, y - 4), (x + 4, y), (x, y + 4), (x - 4, y)), fill)


def _point_labels(
    named: Sequence[tuple[Point, Any]], marked: Iterable[Point], paths: Sequence[Sequence[Point]]
) -> Iterator[Inscription]:
    """Each at the corner of its point where it covers least."""
    taken: list[Sequence[Point]] = [((x - 5, y - 5), (x + 5, y + 5)) for x, y in marked]
    for start, end in (segment for path in paths for segment in pairwise(path)):
        count = math.ceil(math.dist(start, end) / 4)
        along = (between(start, end, step / count) for step in range(count))
        taken += [((x - 1, y - 1), (x + 1, y + 1)) for x, y in along]
    for (x, y), name in named:
        corners = [
            Inscription(lettering(name), (x + 4.5 * side, y + rise), _TEXT, "start" if side > 0 else "end")
            for rise in (-7, 7)
            for side in (1, -1)
        ]
        best = min(corners, key=lambda label: round(sum(overlap(label.extent(), box) for box in taken), 3))
        taken.append(best.extent())
        yield best


def _listed(name: Any) -> bool:
    return plain(name)[:1] not in ("", "_")


def _legend(dots: Sequence[Any], curves: Sequence[Any], corner: Point) -> Iterator[Shape]:
    x, top = corner
    length = 22 if any(map(_listed, curves)) else 8
    for row, name in enumerate(filter(_listed, dict.fromkeys([*dots, *curves]))):
        y = top + 14 * row
        if name in curves:
            yield _curve([(x, y), (x + length, y)], curves.index(name))
        if name in dots:
            yield _marker((x + length / 2, y), dots.index(name))
        yield Inscription(lettering(name), (x + length + 5, y), _TEXT, "start")


def _describe(
    dots: Mapping[Any, list[tuple[Any, ...]]], curves: Mapping[Any, list[tuple[Any, ...]]], x: Any, y: Any
) -> str:
    def listing(rows: Sequence[Sequence[Any]]) -> str:
        return ", ".join(
            " ".join([*(plain(name) for name in row[2:3] if name), f"({plain(row[0])}, {plain(row[1])})"])
            for row in rows
        )

    def called(name: Any) -> str:
        return f" “{lettering(name).plain}”" if _listed(name) else ""

    sentences = [f"A plot of {lettering(y or 'y').plain} against {lettering(x or 'x').plain}."]
    sentences += [f"Points{called(name)}: {listing(rows)}." for name, rows in dots.items() if rows]
    for name, rows in curves.items():
        sample = rows[: -1 : max(math.ceil(len(rows) / _MOST_DESCRIBED), 1)] + rows[-1:]
        through = "those points" if rows == dots.get(name) else listing(sample)
        sentences.append(f"Line{called(name)} through {through}.")
    return " ".join(sentences)
