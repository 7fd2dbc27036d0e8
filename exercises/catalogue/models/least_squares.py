from typing import Annotated, Self

from pydantic import Field
from sympy import Rational

from exercises.draw import Draw, require
from exercises.exercise import exercise
from exercises.parts.basic import Matrix, Mistake, Number, Solution, Vector
from exercises.values import Exact
from solutions.errors import Refused
from solutions.linear import cramer, dot
from solutions.regression import least_squares, normal_equations, with_constant

_TRIES = 200


@exercise("least-squares", topic="Linear models")
class LeastSquares:
    """The line that fits a few points best, by the normal equations, and a prediction from it."""

    story: str
    points: list[tuple[Exact, Exact]]
    query: Exact

    @classmethod
    def draw(
        cls,
        rng: Draw,
        points: Annotated[list[tuple[Exact, Exact]], Field(min_length=2, max_length=10)] | None = None,
        query: Exact | None = None,
        examples: Annotated[int, Field(ge=3, le=8)] | None = None,
    ) -> Self:
        """
        points: The data, as [x, y] pairs.
        query: The x to predict for.
        examples: The number of points, where they are drawn. The default is 4 or 5.
        """
        story = "plain" if points else rng.choice(["seedlings", "kiosk", "revision", "spring"])
        points = points or _drawn(rng, examples or rng.integer(4, 5))
        xs = [x for x, _ in points]
        if len(set(xs)) == 1:
            raise Refused("the points all have the same x, so no one line fits best")
        return cls(story, points, max(xs) + rng.integer(1, 3) if query is None else query)

    def solve(self) -> Solution:
        xs, ys = ([point[i] for point in self.points] for i in (0, 1))
        rows = with_constant([[x] for x in xs])
        gram, moments = normal_equations(rows, ys)
        (n, sum_x), (_, squares) = gram
        weights, determinant = least_squares(rows, ys), n * squares - sum_x**2
        (x0, y0), (x1, y1) = min(self.points), max(self.points)
        chord = (y1 - y0) / (x1 - x0)
        parts = [
            Matrix(
                "gram",
                gram,
                mistakes=[
                    Mistake(
                        [[n, sum_x], [sum_x, sum_x**2]], "The sum of squares is not the square of the sum."
                    ),
                    Mistake([[squares, sum_x], [sum_x, n]], "The column of ones comes first in X."),
                ],
            ),
            Vector(
                "moments",
                moments,
                mistakes=[
                    Mistake(
                        [sum(ys), sum_x * sum(ys)], "The sum of products is not the product of the sums."
                    ),
                    Mistake(moments[::-1], "The column of ones comes first in X."),
                ],
            ),
            Vector(
                "weights",
                weights,
                marks=2,
                entries=["w0", "w1"],
                cancels=True,
                follows=lambda gram, moments: cramer(gram, moments),
                mistakes=[
                    Mistake(weights[::-1], "The order is reversed. The intercept comes first."),
                    Mistake([0, moments[1] / squares], "This line is forced through the origin."),
                    Mistake(
                        [w * determinant for w in weights], "The inverse must be divided by the determinant."
                    ),
                    Mistake([y0 - chord * x0, chord], "This line joins the end points. Every point counts."),
                ],
            ),
            Number(
                "prediction",
                dot(weights, [1, self.query]),
                cancels=True,
                follows=lambda weights: dot(weights, [1, self.query]),
                mistakes=[
                    Mistake(weights[1] * self.query, "The intercept is left out."),
                    Mistake(dot(weights, [self.query, 1]), "The intercept and the slope are swapped."),
                ],
            ),
        ]
        line = [(x, dot(weights, [1, x])) for x in (min(*xs, self.query), max(*xs, self.query))]
        return Solution(parts, working={"determinant": determinant, "line": line})


def _drawn(rng: Draw, count: int) -> list[tuple[Rational, Rational]]:
    """Points near a rising line, whose best weights have at most two decimal places."""
    for _ in range(_TRIES):
        xs, start, tenths = sorted(rng.sample(range(9), count)), rng.integer(3, 9), rng.integer(5, 25)
        ys = [start + tenths * x // 10 + rng.integer(-2, 2) for x in xs]
        products, squares = sum(x * y for x, y in zip(xs, ys, strict=True)), sum(x * x for x in xs)
        slope = Rational(count * products - sum(xs) * sum(ys), count * squares - sum(xs) ** 2)
        intercept = (sum(ys) - slope * sum(xs)) / count
        if tidy := 100 % slope.q == 100 % intercept.q == 0 and slope > 0 and intercept > 0:
            break
    require(tidy, "no points were found that give tidy weights")
    return list(zip(xs, ys, strict=True))
