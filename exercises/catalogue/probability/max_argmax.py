from collections.abc import Mapping
from typing import Any

from sympy import Eq, Expr, Poly, latex
from sympy.abc import x

from exercises import kit
from exercises.kit import Draw, Exact, Mistake, Number, NumberSet, Steps, exercise, given, option
from solutions.extremes import argmax, candidates

NO_ENDS = "This looks only where the derivative is zero. The ends of the interval count too."
ONLY_ENDS = "This looks only at the ends. Check where the derivative is zero as well."


@exercise("max-argmax", topic="Probability", title="Max and argmax")
class MaxArgmax:
    """The max and the argmax, which may be a set, of a tabulated function and of one on an interval."""

    points: list[tuple[Exact, Exact]]
    table: dict[Exact, Exact] = option(
        "The tabulated function, as {x: f(x), …}.", min_length=2, max_length=12
    )
    coefficients: list[Exact] = given(
        "Those of the polynomial, from the highest power (at most the third) down.",
        min_length=2,
        max_length=4,
    )
    interval: tuple[Exact, Exact] = given("[low, high], on which the polynomial is maximised.")
    degree: int = option("That of the polynomial, where it is drawn.", 2, ge=2, le=3)

    def draw(self, rng: Draw) -> None:
        top, ties = rng.integer(3, 24), rng.choice([1, 2, 2, 3])
        values = rng.shuffled([top] * ties + rng.sample(range(top - 14, top), 7 - ties))
        self.points = sorted(self.table.items() if self.table else enumerate(values, rng.integer(-5, 2)))
        # Every turning point is inside the interval. A cubic's are at ±k, and their values recur at ∓2k.
        centre, sign, k = rng.integer(-4, 4), rng.choice([1, -1]), rng.integer(1, 2)
        shape = rng.integer(1, 3) * x**2 if self.degree == 2 else x**3 - 3 * k**2 * x
        self.coefficients = [*Poly(sign * shape).shift(-centre).all_coeffs()[:-1], rng.integer(-9, 9)]
        self.interval = centre - rng.integer(k + 1, 2 * k + 1), centre + rng.integer(k + 1, 2 * k + 1)

    @property
    def formula(self) -> str:
        return str(latex(Poly(self.coefficients, x).as_expr(), order="lex"))

    def solve(self) -> Steps:
        g = Poly(self.coefficients, x)
        values = candidates(g, *self.interval)
        inside = {point: value for point, value in values.items() if point not in self.interval}
        ends = {point: values[point] for point in self.interval}
        yield {"values": values, "inside": list(inside), "slope": g.diff().as_expr()}
        yield from _asked("table", dict(self.points), {})
        yield from _asked("interval", values, {NO_ENDS: inside, ONLY_ENDS: ends} if inside else {})


def _asked(name: str, values: Mapping[Expr, Expr], searches: Mapping[str, Mapping[Expr, Expr]]) -> Steps:
    """The two parts about one function. `searches` overlook some of its points, and each has a message."""
    levels = sorted(set(values.values()), reverse=True)
    places = [[point for point in values if values[point] == level] for level in levels]

    yield Number(f"{name}_max", levels[0], alone=True)
    for point in places[0]:
        yield Mistake(
            point, "This is where the function is largest. The max is the value that it takes there."
        )
    yield from (Mistake(max(seen.values()), message, sometimes=True) for message, seen in searches.items())
    yield Mistake(levels[-1], "This is the smallest value.")

    def reaching(top: Expr) -> Any:
        return kit.largest([kit.indicator(Eq(top, level)) for level in levels], places)

    follows, why = kit.following([f"{name}_max"], reaching), "Give every x at which the max is reached."
    yield NumberSet(f"{name}_argmax", places[0], follows=follows, why=why, exam=name == "interval")
    swapped = "This is the largest value. The argmax is where the function takes it."
    yield Mistake(kit.following([f"{name}_max"], lambda top: [top]), swapped)
    yield from (Mistake(argmax(seen), message, sometimes=True) for message, seen in searches.items())
    for point in places[0]:
        yield Mistake(
            [point], "The argmax holds every point that reaches the max.", sometimes=True, credit="1/2"
        )
    yield Mistake(places[-1], "This is where the function is smallest.")
