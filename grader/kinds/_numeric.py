"""What the kinds made of numbers share."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal

from grader.errors import AuthorError, Unreadable
from grader.kinds.base import Comparison, Kind, Reading, Stored, V
from grader.notation import hurried, normalise
from grader.notation.quantities import Quantity, read_working
from grader.notation.statements import last_of_agreeing
from grader.notation.stored import stored_number
from grader.notation.tokens import Dialect, LogBase
from grader.notation.tolerance import Tolerance

OVER_ROUNDED = "This is rounded too far. Give more significant figures."
_RESULT = re.compile(
    r"\b(?:giv(?:es|ing)|gets?|makes|leaves|total|overall|answer|result)\b\D{0,20}?(-?\d[\d./%]*)\W*$"
)


@dataclass(frozen=True, kw_only=True)
class Numeric(Kind[V]):
    log_base: LogBase | None = None
    evaluated: bool = False
    unit: str = ""
    asks: tuple[str, ...] = ()
    """Left-hand sides that name the answer, though they look like an equation to solve: "log P"."""
    either_sign: bool = False
    """The answer is as right with its sign changed, so "±" may stand before it."""

    @cached_property
    def dialect(self) -> Dialect:
        careful = self.rules > 1
        return Dialect(
            log_base=self.log_base, careful=careful, unit=self.unit, asks=self.asks, coefficients=careful
        )

    @cached_property
    def closeness(self) -> Tolerance:
        return Tolerance(exact=True)

    @property
    def rounded(self) -> bool:
        return self.numeric and not self.closeness.exact

    def quantity(self, text: str) -> Quantity:
        """A number, with any lead-in and working, from normalised text."""
        steps = read_working(text, self.dialect)
        while self.rules > 1 and len(steps) > 1 and self._only_rounds(*steps[-2:]):
            steps.pop()
        last = last_of_agreeing(steps, self.closeness.agree)
        is_exact = self.rules > 1 and any(step.value == last.value and step.step is None for step in steps)
        return replace(last, step=None) if is_exact else last  # In "0.5 - 0.1 = 0.4" nothing is rounded.

    def _only_rounds(self, full: Quantity, short: Quantity) -> bool:
        """Whether the last step is like that of "1/7 ≈ 0.14", which should not cost what the first earns."""
        closeness = self.closeness
        is_lossy = not closeness.exact and not closeness.accepts(short.value, full.value)
        is_rounding = short.step and short.value and abs(short.value - full.value) <= short.step / 2
        return bool(is_lossy and is_rounding and (full.worked_out or not self.evaluated))

    def check_worked_out(self, quantity: Quantity) -> None:
        if self.evaluated and not quantity.worked_out:
            raise Unreadable("This part asks for numbers, not formulas. Work it out and give the result.")


@dataclass(frozen=True, kw_only=True)
class Approximate(Numeric[V]):
    tolerance: float | str | None = None
    cancels: bool = False

    def __post_init__(self) -> None:
        if self.tolerance is not None and stored_number(self.tolerance) < 0:
            raise AuthorError(f"A tolerance cannot be negative, as {self.tolerance} is.")

    @cached_property
    def closeness(self) -> Tolerance:
        absolute = None if self.tolerance is None else stored_number(self.tolerance)
        return Tolerance(absolute, self.cancels, strict=self.rules > 1)


@dataclass(frozen=True, kw_only=True)
class Scalar(Numeric[Quantity]):
    numeric = True

    sense: Literal["increase", "at least", "at most"] | None = None
    """What sort of amount is asked for, which the answer may repeat: "20 more", "m ≥ 186"."""

    def read_bare(self, text: str) -> Reading[Quantity]:
        quantity = self.quantity(normalise(text))
        self.check_worked_out(quantity)
        return Reading(quantity, quantity.shown)

    def in_full(self, text: str) -> str:
        text = hurried.without_sense(text, self.sense) if self.sense else text
        text = hurried.one_number(text, whole=self.dialect.whole)
        return hurried.one_sign(text) if self.either_sign else text

    def same(self, one: Reading[Quantity], other: Reading[Quantity]) -> bool:
        pairs = ((one.value, other.value), (other.value, one.value))
        rounds = self.rounded and any(self.closeness.over_rounded(a, b.value) for a, b in pairs)
        return rounds or self.closeness.agree(one.value, other.value)

    def stands_out(self, reading: Reading[Quantity], text: str) -> bool:
        return any(map(str.isdigit, text))

    def clashes(self, reading: Reading[Quantity], remark: str) -> bool:
        """A remark that works on to another result, or a bracket that is a factor, as in 0.5 (1 - 0.5)."""
        if not any(map(str.isalpha, remark)):
            numbers = re.findall(r"[\d.]+", remark)
            return len(numbers) == 2 and reading.shown in numbers
        result = _RESULT.search(remark)
        other = result and self._read_if_bare(result[1])
        return bool(other and not self.same(reading, other))

    def compare(self, value: Quantity, expected: Stored) -> Comparison:
        right = stored_number(expected)
        if self.closeness.accepts(value.value, right):
            return Comparison.of(True)
        if self.closeness.over_rounded(value, right):
            return Comparison(Fraction(0), OVER_ROUNDED, over_rounded=True)
        return Comparison.of(False)

    def typed(self, expected: Stored) -> str:
        return self.closeness.model_answer(stored_number(expected))

    def confusable(self, other: Stored, expected: Stored) -> bool:
        return self.closeness.confusable(stored_number(other), stored_number(expected))

    def numbers(self, value: Quantity) -> list[Fraction]:
        return [value.value]

    def derived(self, numbers: Any) -> Stored | None:
        return str(numbers) if isinstance(numbers, Fraction | int) else None
