"""From the glyphs and rules on one page of a PDF to lines. Lengths are in points, upwards from the foot."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise
from statistics import median
from typing import Literal

from grader.handin.formats.transcript import PLAIN, Doubt, Look, spelled
from grader.handin.labels import any_label

ShapeKind = Literal["image", "curve", "box", "frame"]

_THICKEST_RULE = 2.2
# These are in ems.
_SPACE = 0.14
_CELL_GAP = 0.9
_LEVEL = 0.08
"""Baselines this close are one."""
_HIGHEST_SCRIPT = 0.75
_UNDERLINE = -0.17
"""An underline is nearer to its text than this, and a bar further from its numerator."""
_AXIS = 0.27
"""How far a fraction's bar is above the baseline."""


@dataclass(frozen=True)
class Glyph:
    text: str
    left: float
    right: float
    baseline: float
    size: float
    font: str = ""
    order: int = 0
    is_invisible: bool = False
    is_fraction: bool = False
    """If so, its baseline and size are only estimates."""


@dataclass(frozen=True)
class Shape:
    kind: ShapeKind
    left: float
    bottom: float
    right: float
    top: float
    order: int

    @property
    def is_rule(self) -> bool:
        return self.top - self.bottom < _THICKEST_RULE < self.right - self.left

    @property
    def is_picture(self) -> bool:
        return self.kind in ("image", "curve") and min(self.top - self.bottom, self.right - self.left) > 1

    def touches(self, other: "Shape") -> bool:
        across = self.left - 1 < other.right and other.left < self.right + 1
        return across and self.bottom - 1 < other.top and other.bottom < self.top + 1

    def spans(self, glyph: Glyph) -> bool:
        return self.left < (glyph.left + glyph.right) / 2 < self.right

    def above(self, glyph: Glyph) -> float:
        """How far its middle is above a glyph's baseline, in ems."""
        return ((self.top + self.bottom) / 2 - glyph.baseline) / glyph.size


@dataclass
class Line:
    left: float
    right: float
    baseline: float
    size: float
    runs: list[tuple[str, Look]] = field(default_factory=list)
    doubts: set[Doubt] = field(default_factory=set)

    @property
    def text(self) -> str:
        return spelled(self.runs).strip()


def lines_of(glyphs: Sequence[Glyph], shapes: Sequence[Shape]) -> list[Line]:
    """The lines, in the order in which they were drawn: the order of reading, unless a doubt says not."""
    glyphs = [glyph for glyph in glyphs if not glyph.text.isspace()]
    doubts: set[Doubt] = set()
    others = [shape for shape in shapes if not shape.is_rule]
    uprights = [shape for shape in others if shape.right - shape.left < _THICKEST_RULE]
    for rule in sorted((shape for shape in shapes if shape.is_rule), key=lambda r: r.right - r.left):
        is_border = any(map(rule.touches, uprights))
        if not is_border and (built := _root(glyphs, rule, doubts) or _fraction(glyphs, rule, doubts)):
            glyphs = built
        else:
            others.append(rule)
            if not is_border and _may_be_a_bar(glyphs, rule):
                doubts.add(Doubt.EQUATION)
    lines = []
    for row in _rows(glyphs):
        lines.append(line := _line(row))
        line.doubts |= doubts
        near = [s for s in others if s.bottom < line.baseline + 1.2 * line.size and s.top > line.baseline - 1]
        line.doubts.update(filter(None, (_interference(shape, row, line) for shape in near)))
    return lines


def _rows(glyphs: Sequence[Glyph]) -> Iterator[list[Glyph]]:
    row: list[Glyph] = []
    for glyph in glyphs:
        if row:
            size, rise = max(row[0].size, glyph.size), abs(glyph.baseline - row[0].baseline)
            if rise > _HIGHEST_SCRIPT * size or (glyph.right < row[-1].left - 2 * size and rise > size / 2):
                yield row
                row = []
        row.append(glyph)
    if row:
        yield row


def _line(row: Sequence[Glyph]) -> Line:
    first = next((glyph for glyph in row if not glyph.is_fraction), row[0])
    line = Line(row[0].left, row[0].left, first.baseline, first.size)
    before = row[0]
    for glyph in row:
        gap = (glyph.left - line.right) / line.size
        if gap > _CELL_GAP and not glyph.is_fraction and glyph.size > 0.85 * line.size:
            line.baseline = glyph.baseline  # The cells of a table need not be level.
        rise = (glyph.baseline - line.baseline) / line.size
        look = PLAIN
        if abs(rise) > (3 * _LEVEL if glyph.is_fraction or first.is_fraction else _LEVEL):
            look = Look("^" if rise > 0 else "_")
            has_base = line.runs and gap < 0.5 and before.text not in "([:"
            is_script = has_base and glyph.size < 0.9 * line.size and not glyph.is_fraction
            if not is_script or (line.runs[-1][1] == look and abs(glyph.baseline - before.baseline) > 0.3):
                line.doubts.add(Doubt.EQUATION)
        elif glyph.left < before.left - 0.5 * line.size:
            line.doubts.add(Doubt.ORDER)
        elif (
            glyph.text.isdecimal() and glyph.size < 0.8 * before.size and gap < 0.5 and not before.is_fraction
        ):
            line.doubts.add(Doubt.EQUATION)  # small, as a power is, yet hardly raised
        if gap > _SPACE:
            same = look if line.runs[-1][1] == look else PLAIN
            line.runs.append(("  " if gap > _CELL_GAP else " ", same))
        elif (
            glyph.font != before.font and glyph.size == before.size and (before.text + glyph.text).isdecimal()
        ):
            line.doubts.add(Doubt.EMPHASIS)
        line.runs.append((glyph.text, look))
        line.right, before = max(line.right, glyph.right), glyph
    return line


def _stretches(glyphs: Sequence[Glyph], rule: Shape, low: float, high: float) -> Iterator[slice]:
    """Each series of glyphs, drawn one after another, that a rule spans from between two heights."""
    start = 0
    for is_spanned, series in groupby(glyphs, lambda g: low < rule.above(g) < high and rule.spans(g)):
        stop = start + len(list(series))
        if is_spanned:
            yield slice(start, stop)
        start = stop


def _inside(glyphs: Sequence[Glyph], doubts: set[Doubt]) -> str:
    line = _line(glyphs)
    doubts |= line.doubts
    return line.text


def _fraction(glyphs: Sequence[Glyph], bar: Shape, doubts: set[Doubt]) -> list[Glyph] | None:
    """The glyphs with a fraction made into one, if this is its bar: no wider than what is centred on it."""
    lowers = {lower.start: lower for lower in _stretches(glyphs, bar, 0.55, 1.5)}
    upper = next((each for each in _stretches(glyphs, bar, -1.3, _UNDERLINE) if each.stop in lowers), None)
    if upper is None:
        return None
    lower = lowers[upper.stop]
    halves = glyphs[upper], glyphs[lower]
    if any(label and label.is_certain for label in (any_label(_line(half).text) for half in halves)):
        return None
    size = median(glyph.size for half in halves for glyph in half)
    spare = [(half[0].left - bar.left, bar.right - max(glyph.right for glyph in half)) for half in halves]
    if any(abs(left - right) > 0.3 * size for left, right in spare) or min(map(sum, spare)) > 0.7 * size:
        return None
    text = r"\frac" + "".join(f"{{{_inside(half, doubts)}}}" for half in halves)
    baseline = (bar.top + bar.bottom) / 2 - _AXIS * size
    whole = Glyph(text, bar.left, bar.right, baseline, size, order=bar.order, is_fraction=True)
    return [*glyphs[: upper.start], whole, *glyphs[lower.stop :]]


def _may_be_a_bar(glyphs: Sequence[Glyph], rule: Shape) -> bool:
    """Whether a rule lies between two texts, underlines neither, and is just as wide as one."""
    uppers, underlined, lowers = (
        [glyphs[each] for each in _stretches(glyphs, rule, low, high)]
        for low, high in pairwise((-1.3, _UNDERLINE, 0.3, 2))
    )
    spare = ((rule.right - rule.left - t[-1].right + t[0].left) / t[0].size for t in uppers + lowers)
    return bool(uppers and lowers and not underlined) and any(room < 0.5 for room in spare)


def _root(glyphs: Sequence[Glyph], bar: Shape, doubts: set[Doubt]) -> list[Glyph] | None:
    """Likewise for a square root."""
    unders = (each for each in _stretches(glyphs, bar, 0.3, 1.2) if each.start)
    under = next((each for each in unders if glyphs[each.start - 1].text == "√"), None)
    if under is None or abs((sign := glyphs[under.start - 1]).right - bar.left) > 0.3 * sign.size:
        return None
    text = rf"\sqrt{{{_inside(glyphs[under], doubts)}}}"
    whole = replace(glyphs[under.start], text=text, left=sign.left, right=bar.right, order=bar.order)
    return [*glyphs[: under.start - 1], whole, *glyphs[under.stop :]]


def _interference(shape: Shape, row: Sequence[Glyph], line: Line) -> Doubt | None:
    """How something drawn in or just over a line may change what the line says."""
    spanned = [glyph for glyph in row if shape.spans(glyph)]
    if shape.is_rule:
        height = (shape.top - line.baseline) / line.size
        if height <= 0.12 and not spanned and line.left < shape.left < shape.right < line.right:
            return Doubt.SYMBOL if shape.right - shape.left < line.size else None  # TeX's underscore
        if 0.12 < height < 0.6:
            is_beside = line.left - 2 * line.size < shape.right and shape.left < line.right + 2 * line.size
            return Doubt.COVERED if spanned else Doubt.EQUATION if is_beside else None
        fits = (
            spanned and max(spanned[0].left - shape.left, shape.right - spanned[-1].right) < 0.2 * line.size
        )
        return Doubt.EQUATION if fits and 0.6 <= height < 1 else None  # a bar, as over a recurring digit
    if shape.kind == "frame" or shape.top < line.baseline + 0.2 * line.size:
        return None
    if shape.bottom > line.baseline + 0.6 * line.size:
        return None
    if any(glyph.order < shape.order for glyph in spanned) and shape.right - shape.left > _THICKEST_RULE:
        return Doubt.COVERED
    is_behind_all = len(spanned) == len(row)
    return Doubt.PICTURE if shape.is_picture and shape.right > line.left and not is_behind_all else None
