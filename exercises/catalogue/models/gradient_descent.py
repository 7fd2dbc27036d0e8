from typing import Annotated, Any, Self

from pydantic import Field
from sympy import Rational, symbols

from exercises.catalogue.models._polynomials import Coefficients, polynomial, typeset
from exercises.draw import Draw, require
from exercises.exercise import exercise
from exercises.parts.basic import Mistake, Number, Solution, SolvedPart, Vector, following
from exercises.values import Exact
from solutions.calculus import gradient, step, value_at
from solutions.errors import Refused

NAMES = ["w1", "w2"]
W = symbols(NAMES)


@exercise("gradient-descent", topic="Optimisation")
class GradientDescent:
    """One or two steps of gradient descent on a loss with two weights."""

    story: str
    coefficients: Coefficients
    start: tuple[Exact, Exact]
    rate: Exact
    steps: int

    @classmethod
    def draw(
        cls,
        rng: Draw,
        coefficients: Annotated[Coefficients, Field(min_length=1)] | None = None,
        start: tuple[Exact, Exact] | None = None,
        rate: Exact | None = None,
        steps: Annotated[int, Field(ge=1, le=2)] = 2,
    ) -> Self:
        """
        coefficients: The loss, by its terms x^3, x^2, xy, y^2, x, y and 1, where x is w1 and y is w2: {x^2: 3, y^2: 1}.
        start: The starting weights.
        rate: The learning rate.
        steps: How many steps are taken.
        """  # noqa: E501
        if rate is not None and rate <= 0:
            raise Refused("the learning rate must be above 0")
        return cls(
            rng.choice(["regression", "network", "recommender", "plain"]),
            coefficients or _bowl(rng),
            start or (rng.nonzero(-4, 4), rng.nonzero(-4, 4)),
            rate or Rational(rng.choice(["0.05", "0.1", "0.1", "0.2"])),
            steps,
        )

    @property
    def loss(self) -> str:
        return typeset(polynomial(self.coefficients, *W), W)

    def solve(self) -> Solution:
        loss, rate = polynomial(self.coefficients, *W), self.rate
        partials = gradient(loss, W)

        def slope_at(point: Any) -> list[Any]:
            return [value_at(partial, W, point) for partial in partials]

        def descend(slope: Any, point: Any = self.start) -> list[Any]:
            return step(point, slope, -rate)

        visited, climbed = [list(self.start)], list(self.start)
        parts: list[SolvedPart] = []
        for number in range(1, self.steps + 1):
            here, slope = visited[-1], slope_at(visited[-1])
            earlier = [f"weights_{number - 1}"] if number > 1 else []
            stale = Mistake(
                descend(slope_at(self.start), here), "Each step needs the gradient at its own weights."
            )
            visited.append(descend(slope, here))
            climbed = step(climbed, slope_at(climbed), rate)
            parts += [
                Vector(
                    f"gradient_{number}",
                    slope,
                    entries=NAMES,
                    cancels=True,
                    follows=following(earlier, slope_at) if earlier else None,
                    mistakes=[
                        Mistake([-g for g in slope], "This points downhill. The gradient points uphill.")
                    ],
                ),
                Vector(
                    f"weights_{number}",
                    visited[-1],
                    exam=number == 1,
                    entries=NAMES,
                    cancels=True,
                    follows=following([f"gradient_{number}", *earlier], descend),
                    mistakes=[
                        Mistake(
                            step(here, slope, rate), "This steps uphill. Descent subtracts the gradient."
                        ),
                        Mistake(step(here, slope, -1), "The learning rate is left out."),
                        Mistake(descend(slope, [0, 0]), "This is the change alone. Add it to the weights."),
                        *(
                            [stale, Mistake(climbed, "Both steps go uphill. Descent subtracts the gradient.")]
                            if earlier
                            else []
                        ),
                    ],
                ),
            ]
        parts.append(
            Number(
                "loss",
                value_at(loss, W, visited[-1]),
                cancels=True,
                follows=following([f"weights_{self.steps}"], lambda point: value_at(loss, W, point)),
                mistakes=[Mistake(value_at(loss, W, visited[-2]), "This is the loss before the last step.")],
            )
        )
        working = {
            "partials": [typeset(partial, W) for partial in partials],
            "visited": visited,
            "substituted": [[typeset(partial, W, at=point) for partial in partials] for point in visited],
            "final": typeset(loss, W, at=visited[-1]),
            "initial": value_at(loss, W, self.start),
        }
        return Solution(parts, working)


def _bowl(rng: Draw) -> Coefficients:
    """A loss that is positive, has one minimum, and falls at every rate up to 0.2."""
    xx, xy, yy, x, y = (
        rng.integer(1, 3),
        rng.nonzero(-2, 2),
        rng.integer(1, 3),
        rng.nonzero(-6, 6),
        rng.integer(-6, 6),
    )
    require(4 * xx * yy > xy**2, "the loss has no one minimum")
    depth = Rational(yy * x**2 - xy * x * y + xx * y**2, 4 * xx * yy - xy**2)
    return {"x^2": xx, "xy": xy, "y^2": yy, "x": x, "y": y, "1": depth.floor() + rng.integer(1, 3)}
