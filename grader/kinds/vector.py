"""A list of numbers, written as a row or a column."""

from dataclasses import dataclass
from typing import Any

from grader.kinds._array import Array, Table
from grader.kinds.base import Entry
from grader.notation.arrays import Layout, layout
from grader.notation.statements import sides


@dataclass(frozen=True, kw_only=True)
class Vector(Array):
    name = "vector"

    entries: tuple[str, ...] = ()

    def hint(self) -> str:
        numbers = "numbers, worked out," if self.evaluated else "numbers"
        if self.entries:
            return f"{len(self.entries)} {numbers} in the order [{', '.join(self.entries)}]"
        return f"a list of {numbers} written as [a, b, ...]"

    def entry(self) -> Entry:
        return Entry(columns=self.entries)

    def layouts(self, text: str) -> list[Layout]:
        return [layout(step, vector=True) for step in sides(text)]

    def arranged(self, table: Table) -> Table:
        return [[row[0] for row in table]] if len(table[0]) == 1 else table

    def as_rows(self, stored: Any) -> Any:
        return [stored]

    def written(self, rows: list[list[str]]) -> str:
        return f"[{'; '.join(map(', '.join, rows))}]"

    def wrong_size(self, value: Table) -> str:
        if len(value) > 1:
            return "This is a matrix, but a single list of numbers is asked for."
        return f"The number of entries is wrong: you gave {len(value[0])}."
