"""A list of numbers, written as a row or a column."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from grader.errors import Unreadable
from grader.kinds._array import Array, Table, size
from grader.kinds.base import Comparison, Entry, Reading, Stored
from grader.kinds.number import NumberKind
from grader.notation import find_name, split_outside
from grader.notation.arrays import Cells, contents
from grader.notation.prose.clauses import clause_for_each
from grader.notation.statements import sides
from grader.notation.tables import Names

_TIMES = re.compile(r"[*×·]|(?<=[\d)%\s])x(?=[\d.(\s])|(?<=\))\s*(?=\()")
_PLUS = re.compile(r"(?<=[\d)]) *\+")
_SLASHES = (re.compile("/"), re.compile(" / "))
_LIST_BREAK = re.compile(r"[,;\n]")
_UNCHANGED = re.compile(r"(?<=[\d)\]])[ ,;-]{1,3}\(?(?:no (?:change|update)|unchanged)\)?\.?$", re.IGNORECASE)
_COUNTED = re.compile(r"(?:^|(?<=[ ,(\[]))(\d+) (row|col)(?:umn)?s?\b", re.IGNORECASE)
_ALL_ALIKE = re.compile(
    r"(?i)(?:they(?:'re| are) |it's )?(?:both|all|each)(?: [a-z]+){0,2}? (?:= )?"
    r"(?P<after>[-−]?[\d.]+(?:/\d+)?)"
    r"|(?P<before>[-−]?[\d.]+(?:/\d+)?) (?:each|(?:for|in) (?:both|all|each)(?: [a-z]+){0,2})"
)
_ARROW = re.compile(r"(?<=\d) *(?:→|[-=]*>|-|to|then) *(?=\d)")
_CODEWORD = re.compile(r"(?<![\w.])(?:0|[01]{2,})(?![\w.])")
_NAMED_FACTOR = re.compile(r"\b[Pp]r?\((?P<name>[^()|=,]+)(?:=[^()|,]*)?(?:\|[^()]*)?\)(?= *[=:≈])")


@dataclass(frozen=True, kw_only=True)
class VectorKind(Array):
    name = "vector"
    flat = True

    entries: tuple[str, ...] = ()
    factors: bool = False
    """The entries are the factors of a product, and may be typed as that product."""
    in_rows: bool = False
    """The entries are those of a table, row by row, and may be typed as that table."""
    path: bool = False
    """The entries number the states on a path. Arrows may join them, and it is right or wrong as a whole."""
    codewords: bool = False
    """The entries are the lengths of a binary prefix code's words, and may be typed as those words."""
    family: str | None = None
    """The entries are the parameters of this distribution, and may follow its name, as in Beta(2, 3)."""
    synonyms: dict[str, str] = field(default_factory=dict, hash=False)
    """Further names for entries, each with its label."""

    def hint(self) -> str:
        numbers = "numbers, worked out," if self.evaluated else "numbers"
        if self.entries:
            return f"{len(self.entries)} {numbers} in the order [{', '.join(self.entries)}]"
        return f"a list of {numbers} written as [a, b, ...]"

    def entry(self) -> Entry:
        return Entry(columns=self.entries)

    def labels(self) -> tuple[Names, Names]:
        return self.entries, ()

    def in_full(self, text: str) -> str:
        for name, label in self.synonyms.items():
            text = re.sub(
                rf"(?i)(?:the |\\)?(?<!\w){re.escape(name)}'?(?: ?[=:]| is| of)? ?(?=[-−\d.(])",
                f"{label} = ",
                text,
            )
        if self.entries and (alike := _ALL_ALIKE.fullmatch(text)):
            return "; ".join([alike["before"] or alike["after"]] * len(self.entries))
        return super().in_full(text)

    def pieced_together(self, text: str) -> Reading[Table] | None:
        """A clause for each entry, which arrives at one number: "CE at 11, then AB at 28/2 = 14"."""
        entry = NumberKind(rules=self.rules, log_base=self.log_base, unit=self.unit, evaluated=self.evaluated)
        row = [entry.read(clause).value for clause in clause_for_each(text, self.entries)]
        return self.reading_of([row]) if row else None

    def _steps(self, text: str) -> list[Cells]:
        text = _UNCHANGED.sub("", text)
        if self.family:
            text = re.sub(rf"(?i)\b{re.escape(self.family)} *(?=\()", "", text)
        if self.path:
            is_run_together = text.isdigit() and len(text) == len(self.entries)
            text = ", ".join(text) if is_run_together else _ARROW.sub(", ", text)
        if self.entries == ("rows", "columns"):
            text = _COUNTED.sub(lambda count: f"{self.entries[count[2].lower() == 'col']}: {count[1]}", text)
        if self.factors and (factors := self._product(text)):
            return [[factors]]
        steps = super()._steps(_NAMED_FACTOR.sub(self._labelled, text) if self.factors else text)
        if all(size(cells) == [1] for cells in steps) and self._joins_entries(steps[0][0][0]):
            raise Unreadable(f"Give {self.hint()}, with commas between them.")
        return [[[cell for row in cells for cell in row]] for cells in steps] if self.in_rows else steps

    def _table(self, cells: Cells) -> Table:
        if not self.codewords or not any(_CODEWORD.search(cell) for row in cells for cell in row):
            return super()._table(cells)
        words = [cell.strip("'\"") for cell in cells[0]]
        if size(cells) != [len(self.entries)] or not _is_prefix_code(words):
            raise Unreadable(f"These are neither lengths nor the words of a prefix code. Give {self.hint()}.")
        return super()._table([[str(len(word)) for word in words]])

    def _joins_entries(self, cell: str) -> bool:
        """Whether a sum or a quotient may be the list itself, with "+" or "/" between its entries."""
        joins = (_PLUS, *_SLASHES) if self.rules > 1 else (_PLUS,)
        return any(len(split_outside(cell, join)) == len(self.entries) > 1 for join in joins)

    def _product(self, text: str) -> list[str]:
        """The factors of "a * b * c", which may be followed by its value. Empty for any other text."""
        if len(split_outside(contents(text), _LIST_BREAK)) > 1:
            return []
        first, *later = (split_outside(contents(side), _TIMES) for side in sides(text))
        if len(first) > 1 and (len(first) != len(self.entries) or not all(first) or sum(size(later)) > 1):
            raise Unreadable(f"Give {self.hint()}, with commas between them.")
        if len(first) == 1:
            return []
        for (product,) in later:  # it earns nothing here, but must not hide a second answer
            self.quantity(product)
        return first

    def _labelled(self, factor: re.Match[str]) -> str:
        """The label G for "P(g3 | i0, d1)" or "P(G = g3)"."""
        names = (factor["name"].strip(), factor["name"].rstrip("0123456789_{} "))
        return next(filter(None, (find_name(name, self.entries) for name in names)), factor[0])

    def compare(self, value: Table, expected: Stored) -> Comparison:
        by_entries = super().compare(value, expected)
        is_whole = self.path and size(value) == size(self.values(expected))
        return Comparison.of(by_entries.credit == 1) if is_whole else by_entries

    def as_rows(self, stored: Any) -> Any:
        is_column = isinstance(stored, list) and all(
            isinstance(row, list) and len(row) == 1 for row in stored
        )
        return [[entry for (entry,) in stored] if is_column else stored]

    def written(self, rows: list[list[str]]) -> str:
        return f"[{'; '.join(map(', '.join, rows))}]"

    def place(self, row: int, column: int) -> str:
        return (
            f"the entry for {self.entries[column]}" if column < len(self.entries) else f"entry {column + 1}"
        )

    def wrong_size(self, value: Table) -> str:
        if len(value) > 1:
            return "This is a matrix, but a single list of numbers is asked for."
        return f"The number of entries is wrong: you gave {len(value[0])}."


def _is_prefix_code(words: list[str]) -> bool:
    is_binary = all(re.fullmatch("[01]+", word) for word in words)
    return is_binary and not any(later.startswith(word) for word, later in pairwise(sorted(words)))
