"""A table of numbers."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from grader.errors import AuthorError, Unreadable
from grader.kinds._array import Array, Table, size
from grader.kinds.base import Entry, Reading
from grader.kinds.vector import VectorKind
from grader.notation import hurried
from grader.notation.arrays import Cells
from grader.notation.prose.clauses import clause_for_each
from grader.notation.tables import Names, named_table

_BY_COLUMN = re.compile(
    r"(?<!after the )(?<!after )\bcol(?:umn)?(?:s|-?wise| ?\d+)? *(?:[:=]|are\b)", re.IGNORECASE
)
_SIZE_NOTE = re.compile(
    r"(?<=[\])]),? +\((?:an? |shape |size )?(\d{1,3}) ?(?:[x×]|by) ?(\d{1,3})(?:,?(?: [a-z]+){1,2})?\)\.?$"
)


@dataclass(frozen=True, kw_only=True)
class MatrixKind(Array):
    name = "matrix"
    flat = False

    rows: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()
    cells: tuple[str, ...] = ()
    """A name for each entry, row by row, where they have names of their own: TP, FN, FP, TN."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.cells and len(self.cells) != len(self.rows) * len(self.columns):
            raise AuthorError("To name a matrix's cells, label its rows and columns and name every cell.")

    def hint(self) -> str:
        numbers = " of worked-out numbers" if self.evaluated else ""
        order = "".join(
            f"; {axis} {', '.join(labels)}"
            for axis, labels in (("rows", self.rows), ("columns", self.columns))
            if labels
        )
        return f"a matrix{numbers}, row by row, written as [[a, b, ...], [c, d, ...], ...]{order}"

    def entry(self) -> Entry:
        return (
            Entry(rows=self.rows, columns=self.columns)
            if self.rows and self.columns
            else Entry(multiline=True)
        )

    def labels(self) -> tuple[Names, Names]:
        return self.rows, self.columns

    def read_bare(self, text: str) -> Reading[Table]:
        if self.rules == 1 or not (note := _SIZE_NOTE.search(text)):
            return super().read_bare(text)
        reading = super().read_bare(text[: note.start()])
        if size(reading.value) != [int(note[2])] * int(note[1]):
            raise Unreadable("The matrix does not have the size that is written after it.")
        return reading

    def in_full(self, text: str) -> str:
        return super().in_full(hurried.worded_rows(hurried.slashed_rows(text), self.rows))

    def pieced_together(self, text: str) -> Reading[Table] | None:
        """A clause for each row: "A moves to (6, 2), B to (1, 5)"."""
        row = VectorKind(
            rules=self.rules,
            entries=self.columns,
            log_base=self.log_base,
            unit=self.unit,
            evaluated=self.evaluated,
        )
        table = [cells for clause in clause_for_each(text, self.rows) for cells in row.read(clause).value]
        return (
            self.reading_of(table) if table and size(table) == [len(self.columns)] * len(self.rows) else None
        )

    def clashes(self, reading: Reading[Table], remark: str) -> bool:
        is_by_column = "column" in remark.lower() and "row" not in remark.lower()
        return is_by_column or super().clashes(reading, remark)

    def _steps(self, text: str) -> list[Cells]:
        if _BY_COLUMN.search(text) and "row" not in text.lower():
            raise Unreadable("This may be written column by column. Give it row by row.")
        return super()._steps(text)

    def _named(self, text: str) -> Cells | None:
        if self.cells and all(cell.casefold() in text.casefold() for cell in self.cells):
            with suppress(Unreadable):
                named = named_table(text, self.cells, (), vector=True)
                if named and size(named) == [1] * len(self.cells):
                    entries = (entry for (entry,) in named)
                    return [[next(entries) for _ in self.columns] for _ in self.rows]
        return super()._named(text)

    def as_rows(self, stored: Any) -> Any:
        return stored

    def written(self, rows: list[list[str]]) -> str:
        return f"[[{'], ['.join(map(', '.join, rows))}]]"

    def place(self, row: int, column: int) -> str:
        down, across = (
            f'"{labels[i]}"' if i < len(labels) else i + 1
            for labels, i in ((self.rows, row), (self.columns, column))
        )
        return f"row {down}, column {across}"

    def wrong_size(self, value: Table) -> str:
        return f"The size is wrong: you gave {len(value)} × {len(value[0])} (rows × columns)."
