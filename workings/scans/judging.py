"""From ink to answers. A bubble is plainly marked, plainly empty, or a person's to judge."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from grader.records.paper import NONE, Field, Grid
from workings.scans.ink import Bubbles, Surface, Writing
from workings.scans.locating import Array
from workings.scans.pages import Seen

WRITTEN = "The answer is written by hand."
LEAST_WRITING = 0.7
"""Square millimetres. A speck of dust has less, and a faint minus sign has more."""

_EMPTY_MEAN, _EMPTY_PEAK = 0.055, 0.16
_FILLED_MEAN, _FILLED_COVER = 0.25, 0.6
_STROKE_PEAK, _STROKE_COVER = 0.45, 0.2
_PALER = 0.6
"""What an eraser leaves is paler than this share of the same hand's other marks."""
_FEWEST_TO_COMPARE = 3

_HIDDEN = Seen(doubt="This part of the page is torn, folded, scribbled over or out of the picture.", is_hidden=True)
FAINT = "A mark is faint or partly erased."
_DOUBLE = "There is more than one mark where one is wanted."
_CROSSED_OUT = "A bubble is ringed or crossed out."


@dataclass(frozen=True)
class Measured:
    """The ink of one field."""

    field: Field
    groups: Sequence[Bubbles]
    """Its options, or each of its grids."""
    cells: Sequence[Array]
    boxes: Sequence[Writing]

    @classmethod
    def of(cls, field: Field, surface: Surface) -> Self:
        groups, cells = [], []
        if field.options:
            groups.append(surface.bubbles(np.array([(option.x, option.y) for option in field.options])))
        for grid in field.grids:
            centres = [grid.bubble(at, row) for at, its in enumerate(grid.columns) for row in range(len(its))]
            groups.append(bubbles := surface.bubbles(np.array(centres)))
            above = np.array([grid.cell(at) for at in range(len(grid.columns))])
            cells.append(surface.written_cells(above + bubbles.shift))
        return cls(field, groups, cells, list(map(surface.writing, field.boxes)))

    @property
    def is_written(self) -> bool:
        return any(box.area >= LEAST_WRITING for box in self.boxes)


@dataclass(frozen=True)
class Hand:
    """How one page's bubbles are usually marked."""

    mean: float = 0
    peak: float = 0
    density: float = 0
    """How dark the inked part of a mark is."""
    count: int = 0

    @classmethod
    def of(cls, fields: Sequence[Measured]) -> Self:
        marks = [
            (group.mean[firm], group.peak[firm], group.cover[firm])
            for field in fields
            for group in field.groups
            if (firm := _is_firm(group) & group.is_seen).any()
        ]
        if not marks:
            return cls()
        means, peaks, covers = map(np.concatenate, zip(*marks, strict=True))
        mean, peak, density = np.median([means, peaks, means / covers], axis=1).tolist()
        return cls(mean, peak, density, len(means))

    def is_plain(self, group: Bubbles) -> Array:
        """A mark with few others to go by has to be dark in itself."""
        usual = self.peak if self.count >= _FEWEST_TO_COMPARE else max(self.peak, 0.8)
        fills = self.mean > _FILLED_COVER * self.peak  # Ticks and crosses vary more.
        is_usual = (group.peak >= _PALER * usual) & (group.mean >= (_PALER if fills else 0.45) * self.mean)
        return np.asarray(_is_firm(group) & is_usual)


def _is_firm(group: Bubbles) -> Array:
    is_filled = (group.mean >= _FILLED_MEAN) & (group.cover >= _FILLED_COVER)
    is_stroke = (group.peak >= _STROKE_PEAK) & (group.cover >= _STROKE_COVER)
    return np.asarray(is_filled | (is_stroke & ~group.is_ruled))


class _Doubt(Exception):
    pass


def judged(measured: Measured, hand: Hand) -> Seen:
    field, groups = measured.field, measured.groups
    if not (all(box.is_seen for box in measured.boxes) and all(group.is_seen.all() for group in groups)):
        return _HIDDEN
    if measured.is_written:
        return Seen(doubt=f"{WRITTEN} It counts in place of the bubbles." if groups else WRITTEN)
    try:
        if field.options:
            return Seen(text=field.chosen(_chosen(field, groups[0], hand)))
        numbers = [_spelled(*each, hand) for each in zip(field.grids, groups, measured.cells, strict=True)]
        return Seen(text=field.spelled(numbers))
    except _Doubt as doubt:
        return Seen(doubt=str(doubt))


def _marked(group: Bubbles, hand: Hand) -> Array:
    marked = hand.is_plain(group)
    if (~marked & ((group.mean > _EMPTY_MEAN) | (group.peak > _EMPTY_PEAK))).any():
        raise _Doubt(FAINT)
    # Someone who answers with crosses overshoots too, but does not fill the bubble first.
    if (marked & (group.corners >= 3) & (group.cover > 0.95) & (group.mean > 0.9 * group.peak - 0.2)).any():
        raise _Doubt(_CROSSED_OUT)
    return marked


def _chosen(field: Field, group: Bubbles, hand: Hand) -> list[str]:
    marked = _marked(group, hand)
    chosen = [option.text for option, is_marked in zip(field.options, marked, strict=True) if is_marked]
    if (~marked & (group.corners >= (3 if chosen else 2))).any():
        raise _Doubt(_CROSSED_OUT)
    if len(chosen) > 1 and (not field.several or NONE in chosen):
        raise _Doubt(_DOUBLE)
    if chosen and group.mean[marked].min() < _PALER * group.mean[marked].max():
        raise _Doubt("The marks are not alike, so one may be crossed out or erased.")
    return chosen


def _spelled(grid: Grid, group: Bubbles, cells: Array, hand: Hand) -> str:
    marked, characters, start = _marked(group, hand).tolist(), [], 0
    for column, is_written in zip(grid.columns, cells, strict=True):
        chosen = [character for at, character in enumerate(column, start) if marked[at]]
        if len(chosen) > 1:
            raise _Doubt(_DOUBLE)
        if not chosen and is_written:
            raise _Doubt("Something is written above a column in which no bubble is filled.")
        characters.append("".join(chosen) or " ")
        start += len(column)
    sign = characters.pop(0).strip() if grid.columns[0] == "-" else ""
    number = "".join(characters).strip()
    if " " in number or (sign and not number):
        raise _Doubt("A column is left empty within the number.")
    if not number and (group.corners >= 3).any():
        raise _Doubt(_CROSSED_OUT)
    return sign + number
