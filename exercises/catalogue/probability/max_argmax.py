from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import Field
from sympy import Expr, Poly, Rational, latex
from sympy.abc import x

from exercises.draw import Draw, require
from exercises.exercise import exercise
from exercises.parts.basic import Mistake, Number, Solution, SolvedPart
from exercises.parts.number_set import NumberSet
from exercises.values import Exact
from solutions.extremes import argmax, candidates


@exercise("max-argmax", topic="Probability", title="Max and argmax")
class MaxArgmax:
    """The max and the argmax, which may be a set, of a tabulated function and of one on an interval."""

    points: list[tuple[Exact, Exact]]
    coefficients: list[Exact]
    interval: tuple[Exact, Exact]

    @classmethod
    def draw(
        cls,
        rng: Draw,
        table: Annotated[dict[Exact, Exact], Field(min_length=2, max_length=12)] | None = None,
        coefficients: Annotated[list[Exact], Field(min_length=2, max_length=4)] | None = None,
        interval: tuple[Exact, Exact] | None = None,
        degree: Annotated[int, Field(ge=2, le=3)] = 2,
    ) -> Self:
        """
        table: The tabulated function, as {x: f(x), …}.
        coefficients: Those of the polynomial, from the highest power (at most the third) down.
        interval: [low, high], on which the polynomial is maximised.
        degree: That of the polynomial, where it is drawn.
        """
        centre, reach, sign = rng.integer(-4, 4), rng.integer(2, 4), rng.choice([1, -1])
        if degree == 2:
            shape = Poly([sign * rng.integer(1, 3), 0, 0], x)
            ends = centre - reach, centre + (reach if rng.chance() else rng.nonzero(-1, 5))
        else:
            # With turning points at ±k, the local maximum is met again 2k from the centre.
            k = rng.integer(1, 2)
            shape = Poly([sign, 0, -3 * sign * k**2, 0], x)
            ends = centre - 2 * k + rng.choice([-1, 0, 0, 1]), centre + 2 * k + rng.choice([-1, 0, 0, 1])
        drawn = [*shape.shift(-centre).all_coeffs()[:-1], rng.integer(-9, 9)]
        return cls(sorted((table or _table(rng)).items()), coefficients or drawn, interval or ends)

    @property
    def formula(self) -> str:
        return str(latex(Poly(self.coefficients, x).as_expr(), order="lex"))

    def solve(self) -> Solution:
        g = Poly(self.coefficients, x)
        values = candidates(g, *self.interval)
        inside = {point: value for point, value in values.items() if point not in self.interval}
        ends = {point: values[point] for point in self.interval}
        partial = [
            (inside, "This looks only where the derivative is zero. The ends of the interval count too."),
            (ends, "This looks only at the ends. Check where the derivative is zero as well."),
        ]
        parts = [*_asked("table", dict(self.points), []), *_asked("interval", values, partial)]
        return Solution(parts, {"values": values, "inside": list(inside), "slope": g.diff().as_expr()})


def _table(rng: Draw) -> dict[Rational, Rational]:
    first, top, ties = rng.integer(-5, 2), rng.integer(3, 24), rng.choice([1, 1, 2, 2, 3])
    values = rng.shuffled([top] * ties + rng.integers(7 - ties, top - 14, top - 1))
    require(len(set(values)) > 3, "the table has too few values")
    return dict(enumerate(values, first))


def _asked(
    name: str, values: Mapping[Expr, Expr], partial: list[tuple[dict[Expr, Expr], str]]
) -> list[SolvedPart]:
    """The two parts about one function. `partial` has the searches that overlook some of its points."""
    largest, best = max(values.values()), argmax(values)
    lowest = argmax({point: -value for point, value in values.items()})
    searches = [(seen, message) for seen, message in partial if seen]
    where = "This is where the function is largest. The max is the value that it takes there."
    max_mistakes = [
        *(Mistake(point, where) for point in best),
        *(Mistake(max(seen.values()), message, sometimes=True) for seen, message in searches),
        Mistake(values[lowest[0]], "This is the smallest value."),
    ]
    argmax_mistakes = [
        Mistake([largest], "This is the largest value. The argmax is where the function takes it."),
        *(Mistake(argmax(seen), message, sometimes=True) for seen, message in searches),
        *(
            Mistake([point], "The argmax holds every point that reaches the max.", sometimes=True)
            for point in best
        ),
        Mistake(lowest, "This is where the function is smallest."),
    ]
    return [
        Number(f"{name}_max", largest, mistakes=max_mistakes),
        NumberSet(f"{name}_argmax", best, exam=name == "interval", mistakes=argmax_mistakes),
    ]
