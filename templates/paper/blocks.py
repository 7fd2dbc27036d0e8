"""The bubbles and boxes for one part. They follow from its public form alone, so they give nothing away."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import Literal, Self, TypeVar

from grader.records.key import PublicPart
from grader.records.paper import ACROSS, CELL, DOWN, NONE, Box, Field, Grid, Option

WIDTH = 180.0
GUTTER = 4.0
PLACES = 7
"""Characters of a number after its sign: three figures of anything from 0.0001 to ten million."""
MOST_GRIDS = 4
"""A longer vector or table is written in cells. Its grids would take more than a third of a page."""

_DIGITS = "0123456789"
_HALF, _QUARTER = (WIDTH - GUTTER) / 2, (WIDTH - 3 * GUTTER) / 4
_LABEL, _HEADING, _LINE = 10.0, 4.4, 7.5
_CORRECTION, _ASIDE = 28.0, 11.0
"""The least room for a changed answer, and how much of it says what it is for."""
_MOST_OPTIONS, _LONGEST_OPTION = 26, 65
_LARGEST_TABLE = 8
_BOX_HEIGHTS = {"text": 48.0, "tree": 48.0, "matrix": 30.0}

Placed = TypeVar("Placed", Box, Option, Grid)


@dataclass(frozen=True)
class Caption:
    x: float
    y: float
    """The middle of its line."""
    text: str
    width: float
    """It is shrunk to fit this."""
    look: Literal["plain", "label", "aside"] = "plain"


@dataclass(frozen=True)
class Block:
    field: Field
    captions: tuple[Caption, ...]

    def at(self, x: float, y: float) -> Self:
        def moved(thing: Placed) -> Placed:
            return thing.but(x=round(thing.x + x, 2), y=round(thing.y + y, 2))

        field = self.field.but(
            area=moved(self.field.area),
            boxes=tuple(map(moved, self.field.boxes)),
            options=tuple(map(moved, self.field.options)),
            grids=tuple(map(moved, self.field.grids)),
        )
        captions = tuple(replace(each, x=each.x + x, y=each.y + y) for each in self.captions)
        return replace(self, field=field, captions=captions)


def block_for(part: PublicPart) -> Block:
    kind, entry = part.kind, part.kind.entry()
    members = [str(member) for member in part.form.get("universe", ())] if kind.name == "set" else []
    options = list(entry.buttons) or members
    several = entry.several or bool(members)
    fits = 0 < len(options) <= _MOST_OPTIONS and max(map(len, options)) <= _LONGEST_OPTION
    if fits and not (several and NONE in options):
        return _options(part.label, [*options, NONE] if several else options, several)
    if entry.columns:
        names = [f"{row}, {column}" for row in entry.rows for column in entry.columns] or entry.columns
        if len(names) <= MOST_GRIDS:
            shape = (len(entry.rows), len(entry.columns)) if entry.rows else (len(names),)
            return _grids(part, names, shape)
        if max(len(entry.rows), len(entry.columns)) <= _LARGEST_TABLE:
            return _table(part.label, entry.rows, entry.columns)
    elif kind.numeric and not kind.tall:
        return _grids(part, [""], ())
    return _box(part.label, _BOX_HEIGHTS.get(kind.name, 13.0))


def id_block(digits: int) -> Block:
    width = max(digits * ACROSS, _QUARTER)
    field = Field(
        label="id",
        area=_area(width, _HEADING + CELL + 1 + 10 * DOWN + 6),
        grids=(Grid(x=0, y=_HEADING, columns=(_DIGITS,) * digits),),
    )
    advice = Caption(0, field.area.height - 3, "Its digits only, from the left", width)
    return Block(field, (Caption(0, 2, "Your ID, on every page", width, "label"), advice))


def _area(width: float, height: float) -> Box:
    return Box(x=0, y=0, width=width, height=round(height, 2))


def _label(label: str, y: float) -> Caption:
    return Caption(0, y, label, _LABEL - 1, "label")


def _changed_to(box: Box) -> Caption:
    return Caption(box.x - _ASIDE + 1, box.y + _LINE / 2, "only to change", _ASIDE - 2.2, "aside")


def _options(label: str, texts: Sequence[str], several: bool) -> Block:
    step = max(9.0, 7 + 1.75 * max(len(text) for text in texts if text != NONE or not several))
    needed = step * len(texts) + (5 if several else 0)
    width = _HALF if needed <= _HALF - _LABEL - _CORRECTION else WIDTH
    room = width - _LABEL - _CORRECTION
    across = min(len(texts), int((room - (5 if several else 0)) // step))
    options = tuple(
        Option(x=_LABEL + 2.5 + at % across * step, y=(at // across + 0.5) * _LINE, text=text)
        for at, text in enumerate(texts)
    )
    height = ceil(len(texts) / across) * _LINE
    # The box takes all the room that is left, so that nothing is written where it would not be seen.
    left = _LABEL + across * step + (5 if several else 0) + _ASIDE
    box = Box(x=left, y=0, width=width - left, height=height)
    captions = [
        Caption(each.x + 2.7, each.y, each.text, max(step - 5.5, 8 if each.text == NONE else 0))
        for each in options
    ]
    field = Field(label=label, area=_area(width, height), boxes=(box,), options=options, several=several)
    return Block(field, (_label(label, _LINE / 2), *captions, _changed_to(box)))


def _grids(part: PublicPart, names: Sequence[str], shape: tuple[int, ...]) -> Block:
    signs = "" if part.kind.name == "integer" else "." if part.form.get("evaluated") else "./"
    columns = ("-", *[_DIGITS + signs] * PLACES)
    lefts = [at * (_QUARTER + GUTTER) for at in range(len(names))]
    width, bottom = lefts[-1] + _QUARTER, _HEADING + CELL + 2 + len(columns[-1]) * DOWN
    box = Box(x=_ASIDE, y=bottom, width=width - _ASIDE, height=_LINE)
    field = Field(
        label=part.label,
        area=_area(width, bottom + _LINE),
        boxes=(box,),
        grids=tuple(Grid(x=left + 1, y=_HEADING, columns=columns) for left in lefts),
        shape=shape,
    )
    captions = (Caption(x + _LABEL, 2, name, _QUARTER - _LABEL) for x, name in zip(lefts, names, strict=True))
    return Block(field, (_label(part.label, 2), *captions, _changed_to(box)))


def _table(label: str, rows: Sequence[str], columns: Sequence[str]) -> Block:
    left, height = _LABEL + (18 if rows else 0), 10.0
    step = min(30.0, (WIDTH - left) // len(columns))
    boxes = tuple(
        Box(x=left + column * step, y=_HEADING + row * (height + 2.5), width=step - 2.5, height=height)
        for row in range(len(rows) or 1)
        for column in range(len(columns))
    )
    captions = [
        _label(label, 2),
        *(Caption(box.x, 2, name, box.width) for box, name in zip(boxes, columns, strict=False)),
        *(
            Caption(_LABEL - 4, box.y + height / 2, name, 20)
            for box, name in zip(boxes[:: len(columns)], rows, strict=False)
        ),
    ]
    return Block(Field(label=label, area=_area(WIDTH, boxes[-1].y + height), boxes=boxes), tuple(captions))


def _box(label: str, height: float) -> Block:
    width = WIDTH if height > 30 else _HALF
    box = Box(x=_LABEL, y=0, width=width - _LABEL, height=height)
    return Block(Field(label=label, area=_area(width, height), boxes=(box,)), (_label(label, _LINE / 2),))
