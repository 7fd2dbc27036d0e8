"""A table of numbers."""

from dataclasses import dataclass
from typing import Any

from grader.kinds._array import Array, Table
from grader.kinds.base import Entry
from grader.notation.tables import Names


@dataclass(frozen=True, kw_only=True)
class Matrix(Array):
    name = "matrix"
    flat = False

    rows: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()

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

    def as_rows(self, stored: Any) -> Any:
        return stored

    def written(self, rows: list[list[str]]) -> str:
        return f"[[{'], ['.join(map(', '.join, rows))}]]"

    def wrong_size(self, value: Table) -> str:
        return f"The size is wrong: you gave {len(value)} × {len(value[0])} (rows × columns)."
