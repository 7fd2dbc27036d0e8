"""How an answer is put on an answer sheet."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from grader.errors import Unreadable
from grader.kinds.base import Stored
from grader.notation.reals import rounded
from grader.notation.stored import stored_number
from grader.records.key import PublicPart
from grader.records.paper import Field, Grid, Point


@dataclass(frozen=True)
class Filling:
    bubbles: tuple[Point, ...] = ()
    cells: tuple[tuple[Point, str], ...] = ()
    """The characters above a grid's columns."""
    written: tuple[str, ...] = ()
    """What goes in each of the field's boxes."""


def filling(field: Field, part: PublicPart, answer: Stored) -> Filling:
    """In bubbles where they earn what `answer` does, and otherwise in writing."""
    typed = part.kind.typed(answer)
    entries = tuple(typed.replace("[", "").replace("]", "").split(", "))

    def is_right(text: str) -> bool:
        with suppress(Unreadable):
            return answer is not None and part.kind.compare(part.kind.read(text).value, answer).credit == 1
        return False

    if field.options:
        if field.several:
            listed = typed.strip("{}").split(", ")
            chosen = [each for each in field.options if each.text in listed] or [field.options[-1]]
        else:
            chosen = [each for each in field.options if is_right(each.text)][:1]
        if chosen and is_right(field.chosen([each.text for each in chosen])):
            return Filling(tuple((each.x, each.y) for each in chosen))
    elif field.grids:
        values = list(map(stored_number, entries))
        for numbers in zip(*(_spellings(value, field.grids[0]) for value in values), strict=True):
            if len(numbers) == len(field.grids) and all(numbers) and is_right(field.spelled(numbers)):
                return in_grids(field.grids, numbers)
    elif len(field.boxes) > 1:
        return Filling(written=entries)
    return Filling(written=(typed or "Any good answer",))


def in_grids(grids: Sequence[Grid], numbers: Sequence[str]) -> Filling:
    bubbles, cells = [], []
    for grid, number in zip(grids, numbers, strict=True):
        first = int(grid.columns[0] == "-" and not number.startswith("-"))
        for column, character in enumerate(number, first):
            bubbles.append(grid.bubble(column, grid.columns[column].index(character)))
            cells.append((grid.cell(column), character))
    return Filling(tuple(bubbles), tuple(cells))


def _spellings(value: Fraction, grid: Grid) -> Iterator[str]:
    """To four figures, to as many as fit, and as a fraction. Each is empty where the grid cannot hold it."""

    def fits(text: str) -> bool:
        return len(text) < len(grid.columns) and set(text) <= set(grid.columns[-1])

    def decimal(most: int) -> str:
        for figures in range(most, 0, -1):
            text = f"{rounded(abs(value), figures).normalize():f}" if value else "0"
            if fits(text) or fits(text := text.removeprefix("0")):
                return text
        return ""

    for text in (decimal(4), decimal(7), str(abs(value))):
        yield ("-" if value < 0 else "") + text if text and fits(text) else ""
