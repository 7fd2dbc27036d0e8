"""A list of numbers, written as a row or a column."""

from dataclasses import dataclass
from typing import Any

from grader.kinds._array import Array, Table
from grader.kinds.base import Entry
from grader.notation.tables import Names


@dataclass(frozen=True, kw_only=True)
class Vector(Array):
    name = "vector"
    flat = True

    entries: tuple[str, ...] = ()

    def hint(self) -> str:
        numbers = "numbers, worked out," if self.evaluated else "numbers"
        if self.entries:
            return f"{len(self.entries)} {numbers} in the order [{', '.join(self.entries)}]"
        return f"a list of {numbers} written as [a, b, ...]"

    def entry(self) -> Entry:
        return Entry(columns=self.entries)

    def labels(self) -> tuple[Names, Names]:
        return self.entries, ()

    def as_rows(self, stored: Any) -> Any:
        is_column = isinstance(stored, list) and all(
            isinstance(row, list) and len(row) == 1 for row in stored
        )
        return [[entry for (entry,) in stored] if is_column else stored]

    def written(self, rows: list[list[str]]) -> str:
        return f"[{'; '.join(map(', '.join, rows))}]"

    def wrong_size(self, value: Table) -> str:
        if len(value) > 1:
            return "This is a matrix, but a single list of numbers is asked for."
        return f"The number of entries is wrong: you gave {len(value[0])}."
