import math
from typing import Annotated, TypeAlias

from pydantic import AfterValidator, Field
from sympy import Rational

from exercises.kit import Draw, Exact, Integer, Mistake, Steps, Vector, exercise, given, require
from solutions import numpy_rules

MOST_LISTED = 20
STEPS = [Rational(step) for step in ("0.2", "0.25", "0.3", "0.4", "0.5", "0.6", "0.75", "1.5", "2", "3")]


def _decimal(number: Rational) -> Rational:
    if 10_000 % number.q or abs(number) > 10_000:
        raise ValueError("give a decimal of at most four places, no larger than 10000")
    return number


Decimal: TypeAlias = Annotated[Exact, AfterValidator(_decimal)]
Range: TypeAlias = tuple[Decimal, Decimal, Decimal]
Count: TypeAlias = Annotated[int, Field(ge=2, le=MOST_LISTED)]


@exercise("numpy-ranges", topic="Linear algebra", title="Ranges in numpy")
class NumpyRanges:
    """What `arange` and `linspace` return, where numpy agrees with exact arithmetic."""

    arange: Range = given("[start, stop, step] of the range whose entries are asked for.")
    linspace: tuple[Exact, Exact, int] = given(
        "[start, stop, number of points].", written=tuple[Decimal, Decimal, Count]
    )
    counted: Range = given("[start, stop, step] of the range whose length is asked for.")

    def draw(self, rng: Draw) -> None:
        # Every sheet has one range that lands on its stop, and one that steps over it.
        self.arange = _range(rng, steps=rng.integer(4, 6))
        self.counted = _range(rng, steps=rng.integer(12, 80) - rng.choice([Rational(1, 2), Rational(4, 5)]))
        start, count = rng.decimal(-4, 5, step="0.5"), rng.integer(4, 6)
        self.linspace = start, start + (count - 1) * rng.choice(STEPS), count
        listed = _length(*self.arange)
        require(
            listed <= MOST_LISTED, f"the range has {listed} entries, and at most {MOST_LISTED} can be listed"
        )

    def solve(self) -> Steps:
        values, (start, stop, step) = numpy_rules.arange(*self.arange), self.arange
        yield Vector(
            "arange", values, exam=True, plausible=lambda entries: entries[0] in (start, start + step)
        )
        yield Mistake([*values, stop], "The stop value is included here. arange leaves it out.")
        yield Mistake([value + step for value in values], "The start value is left out here. It comes first.")
        early = "This stops too soon. Every value short of the stop is included."
        yield Mistake(values[:-1] or None, early, credit="1/2")

        low, high, count = self.linspace
        points, finer = numpy_rules.linspace(low, high, count), numpy_rules.linspace(low, high, count + 1)
        yield Vector("linspace", points, alone=True)
        no_stop = "The stop value is left out here. linspace includes it."
        yield Mistake(finer[:-1], no_stop)
        yield Mistake(points[:-1], no_stop, credit="1/2")
        yield Mistake(finer, "The third argument counts the points, not the gaps between them.")

        length = _length(*self.counted)
        yield Integer("length", length, alone=True)
        yield Mistake(length + 1, "This counts a value at or past the stop. arange leaves those out.")
        yield Mistake(length - 1, "This counts the steps between the entries. The start is an entry too.")


def _range(rng: Draw, steps: Rational | int) -> Range:
    start, step = rng.decimal(-4, 5, step="0.5"), rng.choice(STEPS) * (-1 if rng.chance(20) else 1)
    return start, start + steps * step, step


def _length(start: Rational, stop: Rational, step: Rational) -> int:
    length = numpy_rules.arange_length(start, stop, step)
    call = f"arange({float(start):.10g}, {float(stop):.10g}, {float(step):.10g})"
    require(length, f"{call} is empty")
    # This is how numpy finds the length. The quotient can land just above a whole number.
    in_floats = math.ceil((float(stop) - float(start)) / float(step))
    require(in_floats == length, f"rounding gives numpy's {call} {in_floats} entries, not {length}")
    return length
