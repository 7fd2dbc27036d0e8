from sympy import Rational

from exercises import kit
from exercises.catalogue.models._lines import Line
from exercises.kit import Draw, Exact, Matrix, Mistake, Number, Steps, Vector, exercise, given, size
from solutions.linear import cramer, dot
from solutions.regression import normal_equations, with_constant

UNITS = {"seedlings": "cm", "kiosk": "ice creams", "revision": "marks", "spring": "cm"}
ONES_FIRST = "The column of ones comes first in X."
_TRIES = 200


@exercise("least-squares", topic="Linear models")
class LeastSquares:
    """The line that fits a few points best, by the normal equations, and a prediction from it."""

    story: str
    points: list[tuple[Exact, Exact]] = given("The data, as [x, y] pairs.", shape="examples")
    query: Exact = given("The x to predict for.")
    examples: int = size(
        "The number of points, where they are drawn. The default is 4 or 5.", None, (3, 8), pinned=(2, 10)
    )

    def draw(self, rng: Draw) -> None:
        self.story = "plain" if kit.pinned("points") else kit.draw_story(rng, UNITS)
        if not kit.pinned("points"):
            self.points = _drawn(rng, self.examples or rng.integer(4, 5))
        xs = {x for x, _ in self.points}
        kit.require(len(xs) > 1, "the points all have the same x, so no one line fits best")
        self.query = max(xs) + rng.integer(1, 3)

    def solve(self) -> Steps:
        rows, ys = with_constant([[x] for x, _ in self.points]), [y for _, y in self.points]
        ((n, sum_x), (_, squares)), (sum_y, products) = normal_equations(rows, ys)
        yield Matrix("gram", [[n, sum_x], [sum_x, squares]])
        yield Mistake([[n, sum_x], [sum_x, sum_x**2]], "The sum of squares is not the square of the sum.")
        yield Mistake([[squares, sum_x], [sum_x, n]], ONES_FIRST, credit="1/2")

        yield Vector("moments", [sum_y, products], alone=True)
        yield Mistake([sum_y, sum_x * sum_y], "The sum of products is not the product of the sums.")
        yield Mistake([products, sum_y], ONES_FIRST, credit="1/2")

        yield Line("weights", lambda gram, moments: cramer(gram, moments))
        yield Mistake(lambda weights: weights[::-1], "The intercept comes first.", credit="1/2")
        yield Mistake(lambda gram, moments: [0, moments[1] / gram[1][1]], "This line has no intercept.")
        yield Mistake(
            lambda gram, weights: [w * (gram[0][0] * gram[1][1] - gram[0][1] * gram[1][0]) for w in weights],
            "The inverse must be divided by the determinant.",
            credit="1/2",
        )
        (x0, y0), (x1, y1) = min(self.points), max(self.points)
        yield Mistake(cramer([[1, x0], [1, x1]], [y0, y1]), "This joins the end points. Every point counts.")

        x, unit = self.query, UNITS.get(self.story)
        yield Number("prediction", lambda weights: dot(weights, [1, x]), cancels=True, unit=unit)
        yield Mistake(lambda weights: weights[1] * x, "The intercept is left out.")
        yield Mistake(lambda weights: dot(weights, [x, 1]), "The intercept and the slope are swapped.")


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
    kit.require(tidy, "no points were found that give tidy weights")
    return list(zip(xs, ys, strict=True))
