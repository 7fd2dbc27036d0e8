"""What vectors and matrices share: they are read as a table and marked entry by entry."""

import re
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar, TypeAlias

from grader.errors import AuthorError, Unreadable
from grader.kinds._numeric import Approximate
from grader.kinds.base import Comparison, Reading, Stored
from grader.notation import find_name, hurried, normalise
from grader.notation.arrays import Cells, arranged, layout
from grader.notation.brackets import is_enclosed
from grader.notation.cues import REORDERED
from grader.notation.quantities import Quantity
from grader.notation.reals import decimal_text
from grader.notation.statements import last_of_agreeing, sides
from grader.notation.stored import stored_number
from grader.notation.tables import Names, announced_order, named_table
from grader.notation.tolerance import Tolerance
from grader.notation.units import without_unit
from grader.notation.wording import without_remarks

MISSING = "?"
NONE_RIGHT = "No entry is right."
_MOST_NAMED = 3
_ORIENTATION = re.compile(r"(?<=\S) \((?:as )?(?:a )?(?:row|column)(?: vector)?\)$")
_ENTRYWISE = re.compile(r"(relu|tanh|sigmoid|sigma|σ) ?([(\[].*, .*)", re.IGNORECASE)

Table: TypeAlias = Sequence[Sequence[Quantity | None]]
"""Rows of one length. None is an entry that was left out."""


def size(rows: Sequence[Sequence[Any]]) -> list[int]:
    return [len(row) for row in rows]


def _paired(one: Sequence[Sequence[Any]], other: Sequence[Sequence[Any]]) -> list[tuple[Any, Any]]:
    return [pair for rows in zip(one, other, strict=True) for pair in zip(*rows, strict=True)]


@dataclass(frozen=True, kw_only=True)
class Array(Approximate[Table]):
    numeric = True
    tall = True
    flat: ClassVar[bool]
    """Whether a row and a column are the same answer."""

    exact: bool = False

    @cached_property
    def closeness(self) -> Tolerance:
        absolute = None if self.tolerance is None else stored_number(self.tolerance)
        return Tolerance(absolute, self.cancels, self.exact, strict=self.rules > 1)

    @abstractmethod
    def labels(self) -> tuple[Names, Names]:
        """Those of the rows and of the columns, where the part has them."""

    @abstractmethod
    def as_rows(self, stored: Any) -> Any:
        """Something nested as a stored answer is, as a list of rows."""

    @abstractmethod
    def written(self, rows: list[list[str]]) -> str: ...

    @abstractmethod
    def wrong_size(self, value: Table) -> str: ...

    @abstractmethod
    def place(self, row: int, column: int) -> str:
        """What feedback calls an entry."""

    def read_bare(self, text: str) -> Reading[Table]:
        table = last_of_agreeing(list(map(self._table, self._steps(normalise(text)))), self._agree)
        given = [entry for row in table for entry in row if entry]
        if not given:
            raise Unreadable("No entry is filled in.")
        for entry in given:
            self.check_worked_out(entry)
        return self.reading_of(table)

    def reading_of(self, table: Table) -> Reading[Table]:
        return Reading(table, self.written([[_shown(entry) for entry in row] for row in table]))

    def in_full(self, text: str) -> str:
        rows, columns = self.labels()
        text = without_unit(text, self.unit) if self.unit else text
        text = hurried.entries(text, (*rows, *columns), len(rows) if self.flat else 0)
        return hurried.one_sign(text) if self.either_sign else text

    def same(self, one: Reading[Table], other: Reading[Table]) -> bool:
        """Numbers of another size are working, and no second answer."""
        return size(one.value) != size(other.value) or self._agree(one.value, other.value)

    def stands_out(self, reading: Reading[Table], text: str) -> bool:
        rows, columns = self.labels()
        entries = sum(size(reading.value))
        return entries == len(rows) * (len(columns) or 1) if rows else entries > 1

    def clashes(self, reading: Reading[Table], remark: str) -> bool:
        """A remark that may hold more entries, or put them in another order."""
        rows, columns = self.labels()
        if rows and size(reading.value) != ([len(rows)] if self.flat else [len(columns)] * len(rows)):
            return True
        for labels in (rows, columns):
            named = [
                *dict.fromkeys(filter(None, (find_name(word, labels) for word in re.findall(r"\w+", remark))))
            ]
            if len(named) > 1 and named != [label for label in labels if label in named]:
                return True
        is_more = not rows and re.match(r"[-\d.]|\w+ ?(?:=|is) ?[-\d.]", remark)
        is_label = rows and any(find_name(remark + ending, rows) for ending in ("", "s"))  # "4, 1 row"
        return bool(is_more or is_label or not re.search(r"[^\W\d]", remark) or REORDERED.search(remark))

    def _steps(self, text: str) -> list[Cells]:
        """The cells of each step of an answer."""
        if cells := self._named(text):
            return [cells]
        steps = [
            self._named(step) or self._unnamed(step) for step in sides(text, self.dialect, of_array=True)
        ]
        order = announced_order(text, self.labels()[0]) if self.flat else []
        return [[[cells[0][i] for i in order]] if size(cells) == [len(order)] else cells for cells in steps]

    def _named(self, text: str) -> Cells | None:
        cells = named_table(text, *self.labels(), vector=self.flat)
        return cells and arranged(cells, vector=self.flat)

    def _unnamed(self, text: str) -> Cells:
        if self.rules > 1 and (call := _ENTRYWISE.fullmatch(text)) and is_enclosed(call[2]):
            return [[f"{call[1]}({cell})" for cell in row] for row in layout(call[2], vector=self.flat)]
        bare = without_remarks(_ORIENTATION.sub("", text) if self.flat else text, self.dialect)
        # Remarks after a bracket are about every entry.
        return layout(bare if bare[-1] in ")]}" else text, vector=self.flat)

    def _table(self, cells: Cells) -> Table:
        return [list(map(self._entry, row)) for row in cells]

    def _entry(self, cell: str) -> Quantity | None:
        if cell in (MISSING, ""):
            return None
        if cell[0].isalpha() and not cell.startswith(sides(cell)[0]):
            raise Unreadable("Only some of the entries have names. Give just the numbers, in order.")
        return self.quantity(cell)

    def _agree(self, one: Table, other: Table) -> bool:
        return size(one) == size(other) and all(
            a and b and self.closeness.agree(a, b) for a, b in _paired(one, other)
        )

    def values(self, stored: Stored) -> list[list[Fraction]]:
        rows = self.as_rows(stored)
        if not _is_table(rows, str | int | float):
            raise AuthorError(f"The stored answer {stored!r} is not a {self.name} of numbers.")
        return [[stored_number(entry) for entry in row] for row in rows]

    def compare(self, value: Table, expected: Stored) -> Comparison:
        right = self.values(expected)
        if size(value) != size(right):
            return Comparison(Fraction(0), self.wrong_size(value))
        wrong = {
            (i, j): (a, b)
            for i, rows in enumerate(zip(value, right, strict=True))
            for j, (a, b) in enumerate(zip(*rows, strict=True))
            if not (a and self.closeness.accepts(a.value, b))
        }
        if not wrong:
            return Comparison.of(True)
        total = sum(size(right))
        count = total - len(wrong)
        rounded = [bool(a and self.closeness.over_rounded(a, b)) for a, b in wrong.values()]
        message = NONE_RIGHT
        if count:
            places = "; ".join(self.place(*at) for at in list(wrong)[:_MOST_NAMED])
            message = f"{count} of {total} entries {'is' if count == 1 else 'are'} right."
            message += f" {'Check' if len(wrong) <= _MOST_NAMED else 'Start with'} {places}."
        if any(rounded):
            message = (
                f"{message if count else ''} Some entries are rounded too far. Give more significant figures."
            )
        # Where most of what was tried is wrong, so is the method, and the rest matches by chance.
        is_chance = self.rules > 1 and count < sum(a is not None for a, _ in wrong.values()) - sum(rounded)
        return Comparison(Fraction(0 if is_chance else count, total), message.strip(), all(rounded))

    def typed(self, expected: Stored) -> str:
        return self.written([list(map(self.closeness.model_answer, row)) for row in self.values(expected)])

    def confusable(self, other: Stored, expected: Stored) -> bool:
        wrong, right = self.values(other), self.values(expected)
        return size(wrong) == size(right) and all(
            self.closeness.confusable(*pair) for pair in _paired(wrong, right)
        )

    def numbers(self, value: Table) -> list[Fraction] | None:
        given = [entry.value for row in value for entry in row if entry]
        return given if len(given) == sum(size(value)) else None

    def derived(self, numbers: Any) -> Stored | None:
        if not _is_table(self.as_rows(numbers), Fraction | int):
            return None
        return [list(map(str, item)) if isinstance(item, list | tuple) else str(item) for item in numbers]


def _is_table(rows: Any, entry_type: Any) -> bool:
    return (
        isinstance(rows, list | tuple)
        and all(isinstance(row, list | tuple) and row for row in rows)
        and len(set(size(rows))) == 1
        and all(isinstance(entry, entry_type) for row in rows for entry in row)
    )


def _shown(entry: Quantity | None) -> str:
    if entry is None:
        return MISSING
    return entry.shown if " " not in entry.shown else decimal_text(entry.value)
