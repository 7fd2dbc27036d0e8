"""From ink to answers. A bubble is plainly marked, plainly empty, or a person's to judge."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple, Self

import numpy as np

from grader.records.paper import NONE, Field, Grid
from workings.scans.boxes import Writing
from workings.scans.bubbles import Bubbles
from workings.scans.locating import Array
from workings.scans.pages import Seen

_EMPTY_MEAN, _EMPTY_PEAK = 0.085, 0.18
"""Just above what shows through from the back of a page."""
_UNTOUCHED_PEAK = 0.1
"""Where nothing else answers the question, less is enough for a doubt."""
_FILLED_MEAN, _FILLED_COVER = 0.25, 0.6
_STROKE_PEAK, _STROKE_COVER = 0.45, 0.2
"""Real fills have a mean of 0.4 to 0.65 in pencil and 0.55 to 0.95 in pen. Fine crosses have 0.27."""
_PALER, _PALER_PEAK = 0.6, 0.7
"""What an eraser leaves is paler than these shares of the same hand's other marks."""
_FEWEST_TO_COMPARE = 3
_PATCHY = 0.55

_HIDDEN = Seen(doubt="This part of the page is torn, folded, scribbled over or out of view.", is_hidden=True)
_WRITTEN = "The answer is written by hand."
_FAINT = "A mark is faint or partly erased."
_DOUBLE = "There is more than one mark where one is wanted."
_CROSSED_OUT = "A bubble is ringed or crossed out."


class Mark(NamedTuple):
    """What is made of one bubble."""

    is_seen: bool
    is_plain: bool
    is_faint: bool
    is_solid: bool
    mean: float
    peak: float
    corners: int
    traces: int


@dataclass(frozen=True)
class Hand:
    """The marks on one page, each judged beside the others."""

    marks: list[Mark]
    is_patchy: bool
    """Whether some marks are faint, or none is whole."""

    @classmethod
    def of(cls, bubbles: Bubbles) -> Self:
        firm = _is_firm(bubbles) & bubbles.is_seen
        means, peaks, covers = bubbles.mean[firm], bubbles.peak[firm], bubbles.cover[firm]
        mean, peak, density = np.median([means, peaks, means / covers], axis=1) if len(means) else (0, 0, 0)
        # Ticks and crosses vary more than fills do. A mark with few to go by has to be dark in itself.
        least_mean = mean * (_PALER if mean > _FILLED_COVER * peak else 0.45)
        least_peak = _PALER_PEAK * (peak if len(means) >= _FEWEST_TO_COMPARE else max(peak, 0.7))
        plain = firm & (bubbles.mean >= least_mean) & (bubbles.peak >= least_peak)
        faint = ~plain & ((bubbles.mean > _EMPTY_MEAN) | (bubbles.peak > _EMPTY_PEAK))
        solid = (bubbles.cover > 0.95) & (bubbles.mean > 0.9 * bubbles.peak - 0.2)
        columns = (
            bubbles.is_seen,
            plain,
            faint,
            solid,
            bubbles.mean,
            bubbles.peak,
            bubbles.corners,
            bubbles.traces,
        )
        marks = list(map(Mark._make, zip(*(column.tolist() for column in columns), strict=True)))
        return cls(marks, bool(density < _PATCHY or faint.any()))


def _is_firm(bubbles: Bubbles) -> Array:
    is_filled = (bubbles.mean >= _FILLED_MEAN) & (bubbles.cover >= _FILLED_COVER)
    is_stroke = (bubbles.peak >= _STROKE_PEAK) & (bubbles.cover >= _STROKE_COVER)
    return np.asarray(is_filled | (is_stroke & ~bubbles.is_ruled))


class _Doubt(Exception):
    pass


def judged(field: Field, marks: Sequence[Mark], cells: Sequence[bool], boxes: Sequence[Writing]) -> Seen:
    """`cells` says, for each column of the field's grids, whether something is written above it."""
    if not (all(box.is_seen for box in boxes) and all(mark.is_seen for mark in marks)):
        return _HIDDEN
    if any(box.sketch for box in boxes):
        return Seen(doubt=f"{_WRITTEN} It counts in place of the bubbles." if marks else _WRITTEN)
    if any(mark.is_faint for mark in marks):
        return Seen(doubt=_FAINT)
    # Someone who answers with crosses overshoots too, but does not fill the bubble first.
    if any(mark.is_solid and mark.corners >= 3 for mark in marks):
        return Seen(doubt=_CROSSED_OUT)
    try:
        if field.options:
            return Seen(text=field.chosen(_chosen(field, marks)))
        unread, above = iter(marks), iter(cells)
        return Seen(text=field.spelled([_spelled(grid, unread, above) for grid in field.grids]))
    except _Doubt as doubt:
        return Seen(doubt=str(doubt))


def _chosen(field: Field, marks: Sequence[Mark]) -> list[str]:
    chosen = {each.text: mark.mean for each, mark in zip(field.options, marks, strict=True) if mark.is_plain}
    if any(not mark.is_plain and mark.traces >= 3 for mark in marks):
        raise _Doubt(_CROSSED_OUT)
    if not chosen and any(mark.peak > _UNTOUCHED_PEAK for mark in marks):
        raise _Doubt(_FAINT)
    if not chosen and any(mark.corners or mark.traces >= 2 for mark in marks):
        raise _Doubt("No bubble is filled, but there is ink beside one.")
    if len(chosen) > 1 and (not field.several or NONE in chosen):
        raise _Doubt(_DOUBLE)
    if chosen and min(chosen.values()) < 0.5 * max(chosen.values()):
        raise _Doubt("The marks are not alike, so one may be crossed out or erased.")
    return list(chosen)


def _spelled(grid: Grid, marks: Iterator[Mark], cells: Iterator[bool]) -> str:
    characters, is_ringed = [], False
    for column in grid.columns:
        own, is_written = list(islice(marks, len(column))), next(cells)
        chosen = [character for character, mark in zip(column, own, strict=True) if mark.is_plain]
        if len(chosen) > 1:
            raise _Doubt(_DOUBLE)
        if is_written and not chosen:
            raise _Doubt("Something is written above a column in which no bubble is filled.")
        is_ringed |= not chosen and any(mark.traces >= 3 for mark in own)
        characters.append("".join(chosen) or " ")
    sign = characters.pop(0).strip() if grid.columns[0] == "-" else ""
    number = "".join(characters).strip()
    if " " in number or (sign and not number):
        raise _Doubt("A column is left empty within the number.")
    if is_ringed:
        raise _Doubt(_CROSSED_OUT)
    return sign + number
