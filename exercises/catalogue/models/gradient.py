from typing import Any

from sympy import Symbol

from exercises import kit
from exercises.catalogue.models._polynomials import Coefficients, polynomial, typeset
from exercises.kit import Draw, Exact, Expression, Matrix, Mistake, Steps, Vector, exercise, given, option
from solutions import calculus

VARIABLES = {"plain": ("x", "y"), "loss": ("w1", "w2"), "line": ("w", "b"), "energy": ("u", "v")}
NO_CROSS = "The term with both variables is left out. It counts in both derivatives."
SIGNS = "Check the signs as you move terms across an equation."
SWAPPED = "The two coordinates are swapped."


@exercise("gradient", topic="Optimisation", title="Gradients and critical points")
class Gradient:
    """The partial derivatives of a polynomial, its gradient at a point and its critical points."""

    story: str
    variables: tuple[str, str]
    coefficients: Coefficients = given(
        "The function, by its terms x^3, x^2, xy, y^2, x, y and 1: {x^2: 3, xy: -1, y^2: 2}.", min_length=1
    )
    point: tuple[Exact, Exact] = given("Where the gradient is asked for.")
    degree: int = option("The degree of a drawn function. A cubic has two critical points.", 2, ge=2, le=3)

    def draw(self, rng: Draw) -> None:
        self.story = "plain" if kit.pinned("coefficients") else kit.draw_story(rng, VARIABLES)
        self.variables = VARIABLES[self.story]
        self.point = rng.nonzero(-4, 4), rng.nonzero(-4, 4)
        self.coefficients = _drawn(rng, self.degree)

    @property
    def function(self) -> str:
        symbols = list(map(Symbol, self.variables))
        return typeset(polynomial(self.coefficients, *symbols), symbols)

    def solve(self) -> Steps:
        x, y = symbols = list(map(Symbol, self.variables))
        f, cross = polynomial(self.coefficients, x, y), self.coefficients.get("xy", 0)
        for name, own, other in (("by_first", x, y), ("by_second", y, x)):
            partial, domain = f.diff(own), dict.fromkeys(self.variables, (-5, 5))
            yield Expression(name, partial, domain=domain, alone=True, written=typeset(partial, symbols))
            if cross:
                yield Mistake(partial - cross * other, NO_CROSS, credit="1/2")
                stays = "The other variable is a constant factor, so it stays."
                yield Mistake(partial - cross * other + cross, stays, credit="1/2")
            yield Mistake(
                partial + f.xreplace({own: 0}), "Terms without this variable differentiate to zero."
            )
            yield Mistake(f.diff(other), "This differentiates with respect to the other variable.")

        def slope(by_first: Any, by_second: Any, at: Any = self.point) -> list[Exact]:
            return [by_first(*at), by_second(*at)]

        yield Vector("gradient", slope, exam=True, entries=self.variables, cancels=True)
        yield Mistake(lambda gradient: [-g for g in gradient], "This points downhill.", credit="1/2")
        yield Mistake(lambda by_first, by_second: slope(by_first, by_second, self.point[::-1]), SWAPPED)
        if cross:
            u, v = self.point
            yield Mistake(lambda gradient: [gradient[0] - cross * v, gradient[1] - cross * u], NO_CROSS)

        critical, is_cubic = calculus.critical_points(f, x, y), bool(self.coefficients.get("x^3"))

        def zeros(by_first: Any, by_second: Any) -> Any:
            found = calculus.common_zeros(by_first, by_second, degree=2 if is_cubic else 1)
            return found[: len(critical.points)] if is_cubic else found[0]

        if is_cubic:
            yield Matrix("critical_points", critical.points, follows=zeros, marks=2, cancels=True)
            yield Mistake(
                lambda critical_points: critical_points[::-1], "Check the rows' order.", credit="3/4"
            )
            yield Mistake(lambda critical_points: [[-u, -v] for u, v in critical_points[::-1]], SIGNS)
            yield Mistake(lambda critical_points: [p[::-1] for p in critical_points], SWAPPED, credit="1/2")
            for point in critical.points:
                yield Mistake([point], "An equation with a square can have two roots.", credit="1/2")
        else:
            yield Vector(
                "critical_point",
                critical.points[0],
                follows=zeros,
                marks=2,
                entries=self.variables,
                cancels=True,
            )
            yield Mistake(lambda critical_point: [-u for u in critical_point], SIGNS, credit="1/2")
            yield Mistake(lambda critical_point: critical_point[::-1], SWAPPED, credit="1/2")

        partials, square = calculus.gradient(f, symbols), 2 * self.coefficients["y^2"]
        yield {
            "partials": [typeset(partial, symbols) for partial in partials],
            "substituted": [typeset(partial, symbols, at=self.point) for partial in partials],
            "factors": (square, cross),
            "equation": typeset(critical.equation * (square if cross else 1), symbols),
            "critical": critical.points,
        }


def _drawn(rng: Draw, degree: int) -> Coefficients:
    """A function built round its critical points, so that they are whole numbers."""
    x, y, yy = rng.nonzero(-5, 5), rng.nonzero(-5, 5), rng.nonzero(-1, 4)
    if degree == 2:
        cubed, xx, xy = 0, rng.nonzero(-2, 5), rng.nonzero(-4, 4)
        kit.require(4 * xx * yy != xy**2, "the function has a whole line of critical points")
    else:
        x, other = rng.sample(range(rng.integer(-4, -3), 5, 2), 2)
        cubed, xy = 1, 2 * yy * rng.nonzero(-1, 1)
        xx = yy - 3 * (x + other) // 2
    by_x, by_y = 3 * cubed * x**2 + 2 * xx * x + xy * y, xy * x + 2 * yy * y
    return {"x^3": cubed, "x^2": xx, "xy": xy, "y^2": yy, "x": -by_x, "y": -by_y, "1": rng.integer(1, 9)}
