"""A set of numbers, such as the points where a function is largest."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias

from grader.errors import Unreadable
from grader.kinds._members import is_one_out, what_is_out
from grader.kinds._numeric import OVER_ROUNDED, Approximate
from grader.kinds.base import Comparison, Reading, Stored
from grader.notation import normalise, split_outside, unwrap
from grader.notation.arrays import layout
from grader.notation.quantities import Quantity, read_quantity
from grader.notation.statements import last_of_agreeing, sides, without_full_stop
from grader.notation.stored import stored_number

Members: TypeAlias = tuple[Quantity, ...]

_EMPTY = re.compile(r"|[∅øØ⌀]|set\(\)|none|(?:the )?empty(?: set)?", re.IGNORECASE)
_NAMING = re.compile(r"(?:\bat +)?(?<![\w^])(?<!max )x(?:_?\d|\^?\*)? *(?:[=≈∈]|in\b) *")
_JOINING = re.compile(r",? +(?:and|or|&) +|(?<=\}) *[∪U] *(?=\{)", re.IGNORECASE)
_PADDING = re.compile(r"^(?:set(?=\(.+\))|(?:only|just|both|at) )| only$", re.IGNORECASE)
_PLUS_MINUS = re.compile(r"(?:[±∓]|\+/?-) *")
_ANOTHER = re.compile(r"^[-\d.]|\d (?:too|as well)|\balso\b")
_BARE_COMMA = re.compile(r"[-+]?\d+,\d+")


@dataclass(frozen=True, kw_only=True)
class NumberSetKind(Approximate[Members]):
    name = "number_set"

    def hint(self) -> str:
        return "a set of one or more numbers, written as {a, ...}"

    def read_bare(self, text: str) -> Reading[Members]:
        text = _NAMING.sub("", without_full_stop(normalise(text)))
        if not text:
            raise Unreadable("A value is missing after the lead-in or an equals sign.")
        members = last_of_agreeing([self._members(step) for step in sides(text)], self._same)
        for member in members:
            self.check_worked_out(member)
        return Reading(members, "{" + ", ".join(member.shown for member in members) + "}")

    def stands_out(self, reading: Reading[Members], text: str) -> bool:
        return any(map(str.isdigit, text))

    def clashes(self, reading: Reading[Members], remark: str) -> bool:
        return bool(_ANOTHER.search(remark))

    def _members(self, text: str) -> Members:
        if _BARE_COMMA.fullmatch(text):
            raise Unreadable("This could be one decimal or two numbers. Write it as {1.5} or as {1, 5}.")
        text = _PADDING.sub("", text)
        if _EMPTY.fullmatch(unwrap(text)):
            return ()
        cells = [
            cell
            for piece in split_outside(text, _JOINING)
            for row in layout(_PLUS_MINUS.sub("±", piece).replace(" ±", "±"), vector=True)
            for cell in row
        ]
        if any(cell.count("±") > 1 for cell in cells):
            raise Unreadable("A number has more than one ±. List the numbers one by one.")
        signed = dict.fromkeys(cell.replace("±", sign) for cell in cells for sign in "+-")
        members = dict.fromkeys(read_quantity(cell, self.dialect) for cell in signed)
        return tuple(sorted(members, key=lambda member: member.value))

    def _same(self, one: Members, other: Members) -> bool:
        return len(one) == len(other) and all(map(self.closeness.agree, one, other))

    def compare(self, value: Members, expected: Stored) -> Comparison:
        right = sorted(map(stored_number, expected))
        if len(value) == len(right):
            pairs = zip(value, right, strict=True)
            wrong = [(a, b) for a, b in pairs if not self.closeness.accepts(a.value, b)]
            if not wrong:
                return Comparison.of(True)
            if all(self.closeness.over_rounded(a, b) for a, b in wrong):
                return Comparison(Fraction(0), OVER_ROUNDED, over_rounded=True)
        strays, missing = [], list(right)
        for member in value:
            if found := [x for x in missing if self.closeness.accepts(member.value, x)]:
                missing.remove(found[0])
            else:
                strays.append(member.shown)
        nearly = is_one_out(len(right) - len(missing), len(strays), len(missing))
        return self.short(what_is_out(strays, len(missing)), nearly=nearly)

    def numbers(self, value: Members) -> list[Fraction]:
        return [member.value for member in value]

    def derived(self, numbers: Any) -> Stored | None:
        return [str(number) for number in sorted(set(numbers))]

    def typed(self, expected: Stored) -> str:
        return "{" + ", ".join(map(self.closeness.model_answer, sorted(map(stored_number, expected)))) + "}"
