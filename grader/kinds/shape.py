"""The shape of an array, or that the operation fails."""

import operator
import re
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal, TypeAlias

from grader.errors import AuthorError, Unreadable
from grader.kinds.base import Comparison, Kind, Reading, Stored
from grader.notation import normalise, split_outside, unwrap
from grader.notation.brackets import outline
from grader.notation.quantities import read_quantity
from grader.notation.statements import last_of_agreeing, sides, without_full_stop
from grader.notation.tokens import Dialect

Axes: TypeAlias = tuple[int, ...] | Literal["error"]

_FAILURE = re.compile(
    r"(?:(?:it|this|numpy) )?(?:is |gives |raises |throws )?(?:an? )?"
    r"(?:(?:value ?|shape |broadcast(?:ing)? )?error|fails?|failure|undefined|not defined|invalid|impossible"
    r"|not possible|(?:shape )?mismatch|incompatible(?: shapes)?|(?:does not|doesn't) (?:work|broadcast))"
    r"(?:!|(?<=error):.*)?",
    re.IGNORECASE,
)
_COMMA = re.compile(r"[,;]")
_BY = re.compile(r"(?<![a-z])(?:[x×]|-?by-?|times)(?![a-z])", re.IGNORECASE)
_STAR = re.compile(r"(?<!\*)\*(?!\*)")
_SPACE = re.compile(r"(?<=\d)\s+(?=\d)")
_NOUN = re.compile(
    r"^(?:an?|shape|size) +(?=[\d(\[])|^R\^(?=[({])"
    r"| (?:matrix|array|tensor|grid|output|image|(?:row |column )?vector)$",
    re.IGNORECASE,
)
_MORE_AXES = re.compile(
    r"^(?:by |x |with )?[-\d.?]+\W*(?:$|channel|filter)|^[\W\d]+$|col\w* (?:x|×|by) row|width"
)
_OPERANDS = re.compile(r"(?:shapes )?\([\d, ]+\) (?:with|and|against|vs\.?) \([\d, ]+\)")
_COUNTED = re.compile(r"(\d+) (rows?|col(?:umn)?s?)(?:,| and| by| [x×])? (\d+) (rows?|col(?:umn)?s?)")


@dataclass(frozen=True, kw_only=True)
class ShapeKind(Kind[Axes]):
    name = "shape"

    may_fail: bool = False

    def hint(self) -> str:
        return "a shape, written as (a, b, ...)" + (', or "error"' if self.may_fail else "")

    def read(self, text: str) -> Reading[Axes]:
        """Beside "error", a pair of shapes is what does not fit, and no second answer."""
        if self.rules > 1 and self.may_fail and len(text) <= self.longest and _OPERANDS.search(text):
            with suppress(Unreadable):
                if (reading := super().read(_OPERANDS.sub("these shapes", text))).value == "error":
                    return reading
        return super().read(text)

    def read_bare(self, text: str) -> Reading[Axes]:
        text = normalise(text)
        if self.may_fail and _FAILURE.fullmatch(without_full_stop(text)):
            return Reading("error", "error")
        axes = last_of_agreeing([self._axes(step) for step in sides(text)], operator.eq)
        return Reading(axes, str(axes))

    def same(self, one: Reading[Axes], other: Reading[Axes]) -> bool:
        """A lone number in a remark is working, and no second shape."""
        return one.value == other.value or len(one.value) == 1 != len(other.value)

    def stands_out(self, reading: Reading[Axes], text: str) -> bool:
        return len(reading.value) > 1 or text.endswith(",)")

    def clashes(self, reading: Reading[Axes], remark: str) -> bool:
        """A remark that may hold another axis, or put them in another order."""
        return reading.value != "error" and bool(_MORE_AXES.search(remark))

    def _axes(self, text: str) -> Axes:
        if self.may_fail and _FAILURE.fullmatch(text):
            return "error"
        text = unwrap(_NOUN.sub("", text))
        if not text or text.lower() == "scalar":
            return ()
        if (counted := _COUNTED.fullmatch(text.lower())) and counted[2][0] != counted[4][0]:
            rows_first = int(counted[1]), int(counted[3])
            return rows_first if counted[2][0] == "r" else rows_first[::-1]
        outside = outline(text)
        separator = next((each for each in (_COMMA, _BY, _STAR) if each.search(outside)), _SPACE)
        if separator is _STAR and re.search("[-+/]", outside):
            raise Unreadable("It is unclear whether * multiplies or separates. Write a shape as (2, 3).")
        return tuple(map(_length, split_outside(text.removesuffix(","), separator)))

    def compare(self, value: Axes, expected: Stored) -> Comparison:
        right = _stored(expected)
        if value == right:
            return Comparison.of(True)
        if value == "error" or right == "error":
            return self.short("Check, axis by axis, whether the shapes fit together.")
        if len(value) != len(right):
            return self.short("Check how many axes there are.")
        if sorted(value) == sorted(right):
            return self.short("Check the order of the axes.")
        wrong = [str(axis) for axis, (a, b) in enumerate(zip(value, right, strict=True), 1) if a != b]
        if len(wrong) == len(right):
            return self.short("The number of axes is right. Check how the length of an axis is worked out.")
        return self.short(f"Check the length of axis {' and '.join(wrong)}, counting from 1.")

    def typed(self, expected: Stored) -> str:
        return str(_stored(expected))

    def numbers(self, value: Axes) -> list[Fraction] | None:
        return None if value == "error" else list(map(Fraction, value))

    def derived(self, numbers: Any) -> Stored | None:
        if isinstance(numbers, list | tuple) and all(
            isinstance(n, Fraction | int) and n > 0 and n.denominator == 1 for n in numbers
        ):
            return list(map(int, numbers))
        return None


def _stored(expected: Stored) -> Axes:
    if expected == "error":
        return "error"
    if not isinstance(expected, list | tuple) or not all(str(length).isdecimal() for length in expected):
        raise AuthorError(f'The stored answer {expected!r} is not a list of whole numbers, or "error".')
    return tuple(map(int, expected))


def _length(text: str) -> int:
    if not text:
        raise Unreadable("A dimension is missing. Write a shape as (2, 3).")
    if _BY.search(outline(text)):
        raise Unreadable("This looks like more than one shape. Give one, as (2, 3).")
    length = read_quantity(text, Dialect()).value
    if length.denominator != 1 or length < 0:
        raise Unreadable("A shape is made of whole numbers, none negative. Write it as (2, 3).")
    return length.numerator
