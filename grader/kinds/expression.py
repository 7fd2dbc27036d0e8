"""A formula in named variables, which must equal the key's throughout their domain."""

import random
import re
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from grader.errors import AuthorError, Unreadable
from grader.kinds.base import Comparison, Kind, Reading, Stored
from grader.notation import normalise
from grader.notation.evaluation import Point, equal
from grader.notation.formula import Formula, show
from grader.notation.grammar import parse
from grader.notation.quantities import value_in_any_base
from grader.notation.reals import Real, settled
from grader.notation.statements import last_of_agreeing, sides
from grader.notation.stored import stored_formula, stored_number
from grader.notation.tokens import Dialect, LogBase

DEFAULT_DOMAIN = (-10, 10)
_SLICES = 16
_GRAIN = 1_000_003  # a prime, so that no point is a round number at which a formula has a hole


@dataclass(frozen=True, kw_only=True)
class ExpressionKind(Kind[Formula]):
    name = "expression"

    variables: tuple[str, ...]
    domain: dict[str, tuple[float | str, float | str]] = field(default_factory=dict, hash=False)
    log_base: LogBase | None = None

    def __post_init__(self) -> None:
        for name, (low, high) in self.domain.items():
            if name not in self.variables:
                raise AuthorError(f"The domain names {name!r}, which is not one of the variables.")
            if stored_number(low) >= stored_number(high):
                raise AuthorError(f"The domain of {name!r} must be [low, high], with low below high.")

    @cached_property
    def points(self) -> list[Point]:
        rng = random.Random(0)
        intervals = (self.domain.get(name, DEFAULT_DOMAIN) for name in self.variables)
        columns = [_samples(stored_number(low), stored_number(high), rng) for low, high in intervals]
        return [dict(zip(self.variables, row, strict=True)) for row in zip(*columns, strict=True)] or [{}]

    def hint(self) -> str:
        return f"an expression in {', '.join(self.variables)}"

    def read_bare(self, text: str) -> Reading[Formula]:
        dialect = Dialect(self.variables, self.log_base, coefficients=self.rules > 1)
        steps = [parse(step, dialect) for step in sides(normalise(text), dialect)]
        for step in steps:
            self._check_has_value(step)
        formula = last_of_agreeing(steps, self._same)
        return Reading(formula, show(formula))

    def same(self, one: Reading[Formula], other: Reading[Formula]) -> bool:
        return self._same(one.value, other.value)

    def stands_out(self, reading: Reading[Formula], text: str) -> bool:
        return any(name in reading.shown for name in self.variables) and text not in ("a", "i")

    def clashes(self, reading: Reading[Formula], remark: str) -> bool:
        """A remark that gives a variable another meaning: "2u, where u = 3x"."""
        defined = re.findall(r"\b(?:where|with) (\w+) ?=", remark)
        return bool(set(defined) & set(re.findall(r"\w+", reading.shown)))

    def _check_has_value(self, formula: Formula) -> None:
        # A bare log must make no difference at any point, so all are tried where there is one.
        found = (value_at(formula, point) is not None for point in self.points)
        if not any(list(found) if "log(" in show(formula) else found):
            raise Unreadable("This has no real value, or none small enough to work out.")

    def _same(self, formula: Formula, reference: Formula) -> bool:
        agreed = out_of_range = 0
        for point in self.points:
            if (right := value_at(reference, point)) is None:
                continue
            try:
                if not equal(value_in_any_base(formula, point), right):
                    return False
                agreed += 1
            except OverflowError:  # one of two equal forms may overflow where the other does not
                out_of_range += 1
            except (ArithmeticError, ValueError):
                return False
        return agreed > out_of_range

    def formula(self, expected: Stored) -> Formula:
        formula = stored_formula(str(expected), self.variables)
        if all(value_at(formula, point) is None for point in self.points):
            raise AuthorError(f"The stored answer {expected!r} has no value in its domain. Give a domain.")
        return formula

    def compare(self, value: Formula, expected: Stored) -> Comparison:
        return Comparison.of(self._same(value, self.formula(expected)))

    def typed(self, expected: Stored) -> str:
        return show(self.formula(expected))

    def confusable(self, other: Stored, expected: Stored) -> bool:
        return self._same(stored_formula(str(other), self.variables), self.formula(expected))

    def probe(self, value: Formula, place: dict[str, str]) -> Fraction:
        return settled(value_in_any_base(value, {name: stored_number(x) for name, x in place.items()}))

    def leaves_work(self, value: Formula) -> bool:
        first, *others = (found for point in self.points if (found := value_at(value, point)) is not None)
        return not all(equal(first, other) for other in others)


def value_at(formula: Formula, point: Point) -> Real | None:
    try:
        return value_in_any_base(formula, point)
    except (ArithmeticError, ValueError):
        return None


def _samples(low: Fraction, high: Fraction, rng: random.Random) -> list[Fraction]:
    """Values in each slice of an interval, and ever nearer to its ends and to zero, in a shuffled order."""

    def share() -> Fraction:
        return Fraction(1 + int(rng.random() * (_GRAIN - 1)), _GRAIN)

    width = high - low
    values = [low + width * (index + share()) / _SLICES for index in range(_SLICES)]
    centre = Fraction(0) if low < 0 < high else (low + high) / 2
    for scale in (10, 100, 10_000):
        for start, end in ((low, centre), (high, centre), (centre, low), (centre, high)):
            values.append(start + (end - start) * share() / scale)
    # Only `random()` is promised to give the same numbers in every Python.
    return sorted(values, key=lambda _: rng.random())
