from collections.abc import Callable
from typing import Annotated, Any, Self

from pydantic import Field
from sympy import Expr, Symbol

from exercises.catalogue.models._following import sign
from exercises.catalogue.models._polynomials import Coefficients, polynomial, typeset
from exercises.draw import Draw, require
from exercises.exercise import exercise
from exercises.parts.basic import Expression, Matrix, Mistake, Solution, SolvedPart, Vector
from exercises.values import Exact
from solutions.calculus import critical_points, gradient, value_at
from solutions.linear import cramer

VARIABLES = {"plain": ("x", "y"), "loss": ("w1", "w2"), "line": ("w", "b"), "energy": ("u", "v")}


@exercise("gradient", topic="Optimisation", title="Gradients and critical points")
class Gradient:
    """The partial derivatives of a polynomial, its gradient at a point and its critical points."""

    story: str
    variables: tuple[str, str]
    coefficients: Coefficients
    point: tuple[Exact, Exact]

    @classmethod
    def draw(
        cls,
        rng: Draw,
        coefficients: Annotated[Coefficients, Field(min_length=1)] | None = None,
        point: tuple[Exact, Exact] | None = None,
        degree: Annotated[int, Field(ge=2, le=3)] = 2,
    ) -> Self:
        """
        coefficients: The function, by its terms x^3, x^2, xy, y^2, x, y and 1: {x^2: 3, xy: -1, y^2: 2}.
        point: Where the gradient is asked for.
        degree: The degree of a drawn function. A cubic has two critical points.
        """
        story = "plain" if coefficients else rng.choice(VARIABLES)
        point = point or (rng.nonzero(-4, 4), rng.nonzero(-4, 4))
        return cls(story, VARIABLES[story], coefficients or _drawn(rng, degree), point)

    @property
    def function(self) -> str:
        symbols = list(map(Symbol, self.variables))
        return typeset(polynomial(self.coefficients, *symbols), symbols)

    def _own_critical_point(
        self, by_first: Callable[..., Expr], by_second: Callable[..., Expr]
    ) -> list[Expr]:
        """For follow-through: where the student's two derivatives, taken to be linear, are both zero."""
        at_zero = [by_first(0, 0), by_second(0, 0)]
        slopes = [[f(1, 0) - c, f(0, 1) - c] for f, c in zip((by_first, by_second), at_zero, strict=True)]
        # This is 0, and nothing follows, where their slips leave no simultaneous equations to solve.
        coupled = sign(slopes[0][1] ** 2 + slopes[1][0] ** 2) if self.coefficients.get("xy") else 1
        return [-entry / coupled for entry in cramer(slopes, at_zero)]

    def solve(self) -> Solution:
        x, y = symbols = list(map(Symbol, self.variables))
        f, cross = polynomial(self.coefficients, x, y), self.coefficients.get("xy", 0)
        partials, critical = gradient(f, symbols), critical_points(f, x, y)
        domain = dict.fromkeys(self.variables, (-5, 5))
        no_cross = "The term with both variables is left out. It counts in both derivatives."
        parts: list[SolvedPart] = [
            Expression(
                name,
                partial,
                domain=domain,
                mistakes=[
                    Mistake(partial - cross * other, no_cross, sometimes=not cross),
                    Mistake(
                        partial - cross * other + cross,
                        "The other variable is a constant factor, so it stays.",
                        sometimes=not cross,
                    ),
                    Mistake(
                        partial + f.xreplace({own: 0}), "Terms without this variable differentiate to zero."
                    ),
                    Mistake(f.diff(other), "This differentiates with respect to the other variable."),
                ],
            )
            for name, partial, own, other in zip(
                ("by_first", "by_second"), partials, (x, y), (y, x), strict=True
            )
        ]

        def at(point: Any, slopes: Any = partials) -> list[Any]:
            return [value_at(slope, symbols, point) for slope in slopes]

        slope = at(self.point)
        parts.append(
            Vector(
                "gradient",
                slope,
                exam=True,
                entries=self.variables,
                cancels=True,
                follows=lambda by_first, by_second: [by_first(*self.point), by_second(*self.point)],
                mistakes=[
                    Mistake([-entry for entry in slope], "This points downhill. The gradient points uphill."),
                    Mistake(at(self.point[::-1]), "The two coordinates of the point are swapped."),
                    Mistake(
                        at(self.point, gradient(f - cross * x * y, symbols)), no_cross, sometimes=not cross
                    ),
                ],
            )
        )
        signs = "Check the signs as you move terms across an equation."
        swapped = "The two coordinates are swapped."
        if self.coefficients.get("x^3"):
            slips = [
                Mistake([[-u, -v] for u, v in critical.points][::-1], signs),
                Mistake([point[::-1] for point in critical.points], swapped),
                Mistake(
                    critical.points[1:] or critical.points, "An equation with a square can have two roots."
                ),
            ]
            parts.append(Matrix("critical_points", critical.points, marks=2, cancels=True, mistakes=slips))
        else:
            [[u, v]] = critical.points
            slips = [Mistake([-u, -v], signs), Mistake([v, u], swapped)]
            parts.append(
                Vector(
                    "critical_point",
                    [u, v],
                    marks=2,
                    entries=self.variables,
                    cancels=True,
                    follows=self._own_critical_point,
                    mistakes=slips,
                )
            )
        square = 2 * self.coefficients["y^2"]
        working = {
            "partials": [typeset(partial, symbols) for partial in partials],
            "substituted": [typeset(partial, symbols, at=self.point) for partial in partials],
            "factors": (square, cross),
            "equation": typeset(critical.equation * (square if cross else 1), symbols),
            "critical": critical.points,
        }
        return Solution(parts, working)


def _drawn(rng: Draw, degree: int) -> Coefficients:
    """A function built round its critical points, so that they are whole numbers."""
    x, y, yy = rng.nonzero(-5, 5), rng.nonzero(-5, 5), rng.nonzero(-1, 4)
    if degree == 2:
        cubed, xx, xy = 0, rng.nonzero(-2, 5), rng.nonzero(-4, 4)
        require(4 * xx * yy != xy**2, "the function has a whole line of critical points")
    else:
        x, other = rng.sample(range(rng.integer(-4, -3), 5, 2), 2)
        cubed, xy = 1, 2 * yy * rng.nonzero(-1, 1)
        xx = yy - 3 * (x + other) // 2
    by_x, by_y = 3 * cubed * x**2 + 2 * xx * x + xy * y, xy * x + 2 * yy * y
    return {"x^3": cubed, "x^2": xx, "xy": xy, "y^2": yy, "x": -by_x, "y": -by_y, "1": rng.integer(1, 9)}
