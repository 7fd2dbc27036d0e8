import math
from typing import Annotated, Self, TypeAlias

from pydantic import AfterValidator, Field
from sympy import Rational

from exercises.draw import Draw, require
from exercises.exercise import exercise
from exercises.parts.basic import Integer, Mistake, Solution, Vector
from exercises.values import Exact
from solutions import numpy_rules
from solutions.errors import Refused

MOST_LISTED = 20
STEPS = [Rational(step) for step in ("0.2", "0.25", "0.3", "0.4", "0.5", "0.6", "0.75", "1.5", "2", "3")]


def _decimal(number: Rational) -> Rational:
    if 10_000 % number.q or abs(number) > 10_000:
        raise ValueError("give a decimal of at most four places, no larger than 10000")
    return number


Decimal: TypeAlias = Annotated[Exact, AfterValidator(_decimal)]
Range: TypeAlias = tuple[Decimal, Decimal, Decimal]


@exercise("numpy-ranges", topic="Linear algebra", title="Ranges in numpy")
class NumpyRanges:
    """What `arange` and `linspace` return, where numpy agrees with exact arithmetic."""

    arange: tuple[Exact, Exact, Exact]
    linspace: tuple[Exact, Exact, int]
    counted: tuple[Exact, Exact, Exact]

    @classmethod
    def draw(
        cls,
        rng: Draw,
        arange: Range | None = None,
        linspace: tuple[Decimal, Decimal, Annotated[int, Field(ge=2, le=MOST_LISTED)]] | None = None,
        counted: Range | None = None,
    ) -> Self:
        """
        arange: [start, stop, step] of the range whose entries are asked for.
        linspace: [start, stop, number of points].
        counted: [start, stop, step] of the range whose length is asked for.
        """
        start, count = rng.decimal(-4, 5, step="0.5"), rng.integer(4, 6)
        return cls(
            arange or _range(rng, rng.integer(4, 6)),
            linspace or (start, start + (count - 1) * rng.choice(STEPS), count),
            counted or _range(rng, rng.integer(12, 80)),
        )

    def solve(self) -> Solution:
        listed, length = _length(*self.arange), _length(*self.counted)
        if listed > MOST_LISTED:
            raise Refused(f"the range has {listed} entries, and at most {MOST_LISTED} can be asked for")
        values, points = numpy_rules.arange(*self.arange), numpy_rules.linspace(*self.linspace)
        (_, stop, step), (low, high, count) = self.arange, self.linspace
        finer = numpy_rules.linspace(low, high, count + 1)
        arange_mistakes = [
            Mistake([*values, stop], "The stop value is included here. arange leaves it out."),
            Mistake([value + step for value in values], "The start value is left out here. It comes first."),
            Mistake(values[:-1], "This stops too soon. Every value short of the stop is included."),
        ]
        linspace_mistakes = [
            Mistake(finer[:-1], "The stop value is left out here. linspace includes it."),
            Mistake(finer, "The third argument counts the points, not the gaps between them."),
            Mistake(points[:-1], "The stop value is left out here. linspace includes it."),
        ]
        length_mistakes = [
            Mistake(length + 1, "This counts a value at or past the stop. arange leaves those out."),
            Mistake(length - 1, "This counts the steps between the entries. The start is an entry too."),
        ]
        parts = [
            Vector(
                "arange",
                values,
                exam=True,
                mistakes=[mistake for mistake in arange_mistakes if mistake.answer],
                plausible=lambda entries: entries[0] in (values[0], values[0] + step),
            ),
            Vector("linspace", points, mistakes=linspace_mistakes),
            Integer("length", length, mistakes=length_mistakes),
        ]
        return Solution(parts)


def _range(rng: Draw, length: int) -> Range:
    start, step = rng.decimal(-4, 5, step="0.5"), rng.choice(STEPS) * (-1 if rng.chance(20) else 1)
    short = 0 if rng.chance(60) else rng.choice([Rational(1, 2), Rational(1, 5)])
    return start, start + (length - short) * step, step


def _length(start: Rational, stop: Rational, step: Rational) -> int:
    length = numpy_rules.arange_length(start, stop, step)
    call = f"arange({float(start):.10g}, {float(stop):.10g}, {float(step):.10g})"
    require(length, f"{call} is empty")
    # This is how numpy finds the length. The quotient can land just above a whole number.
    in_floats = math.ceil((float(stop) - float(start)) / float(step))
    require(in_floats == length, f"rounding gives numpy's {call} {in_floats} entries, not {length}")
    return length
