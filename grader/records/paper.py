"""Where everything is on a printed answer sheet, in millimetres from a page's top left corner.

The key holds this, so it alone suffices to read a scan. Papers are printed with the constants below, so they
can never change.
"""

import re
from collections.abc import Sequence
from typing import TypeAlias

from grader.records.base import Record

Point: TypeAlias = tuple[float, float]

RADIUS = 1.7
"""Of a bubble."""
ACROSS, DOWN = 5.0, 4.4
"""From one bubble of a grid to the next."""
CELL = 5.5
"""The height of the cell above each column of a grid, in which its character is written."""
CODE_SIZE, CODE_MARGIN = 14.7, 10.0
"""Of the QR code in each corner."""
NONE = "none"
"""The last option where several may be chosen, since no bubble at all is no answer."""


class Box(Record):
    x: float
    y: float
    width: float
    height: float


class Option(Record):
    x: float
    y: float
    text: str


class Grid(Record):
    """Bubbles that spell a number, with a character from each column."""

    x: float
    y: float
    columns: tuple[str, ...]
    """Each one's characters, from the top."""

    def bubble(self, column: int, row: int) -> Point:
        return self.x + (column + 0.5) * ACROSS, self.y + CELL + 1 + (row + 0.5) * DOWN

    def cell(self, column: int) -> Point:
        return self.x + (column + 0.5) * ACROSS, self.y + CELL / 2


class Field(Record):
    """The place for one part's answer. Whatever is written in its boxes counts in place of its bubbles."""

    label: str
    area: Box
    boxes: tuple[Box, ...] = ()
    options: tuple[Option, ...] = ()
    several: bool = False
    grids: tuple[Grid, ...] = ()
    shape: tuple[int, ...] = ()
    """Of the vector or matrix whose entries the grids are."""

    def chosen(self, options: Sequence[str]) -> str:
        """What these options would be, typed."""
        if self.several and options:
            return "{" + ", ".join(option for option in options if option != NONE) + "}"
        return "".join(options)

    def spelled(self, numbers: Sequence[str]) -> str:
        """Likewise for a number from each grid."""
        if not self.shape or not any(numbers):
            return "".join(numbers)
        entries, length = [number or "?" for number in numbers], self.shape[-1]
        rows = ", ".join(f"[{', '.join(entries[at : at + length])}]" for at in range(0, len(entries), length))
        return f"[{rows}]" if len(self.shape) > 1 else rows


class Page(Record):
    name_box: Box
    id_field: Field | None = None
    """Where the paper is not printed for one student."""
    fields: tuple[Field, ...]


class Paper(Record):
    width: float
    height: float
    pages: tuple[Page, ...]

    def code_boxes(self) -> list[Box]:
        """Clockwise from the top left."""
        near, far = CODE_MARGIN, CODE_MARGIN + CODE_SIZE
        right, bottom = self.width - far, self.height - far
        corners = [(near, near), (right, near), (right, bottom), (near, bottom)]
        return [Box(x=x, y=y, width=CODE_SIZE, height=CODE_SIZE) for x, y in corners]


def spare_id(number: int) -> str:
    return f"spare-{number}"


def is_spare(id: str) -> bool:
    """
    >>> is_spare(spare_id(2)), is_spare("ada")
    (True, False)
    """
    return bool(re.fullmatch(r"spare-[1-9]\d*", id))
