from typing import Any

from sympy import Rational, symbols

from exercises import kit
from exercises.catalogue.models._polynomials import Coefficients, polynomial, typeset
from exercises.kit import Draw, Exact, Mistake, Number, Positive, Steps, Vector, exercise, following, given
from solutions.calculus import gradient, step, value_at

W = symbols(["w1", "w2"])


@exercise("gradient-descent", topic="Optimisation")
class GradientDescent:
    """One or two steps of gradient descent on a loss with two weights."""

    coefficients: Coefficients = given(
        "The loss, by its terms x^3, x^2, xy, y^2, x, y and 1, where x is w1 and y is w2: {x^2: 3, y^2: 1}.",
        min_length=1,
    )
    start: tuple[Exact, Exact] = given("The starting weights.")
    rate: Positive = given("The learning rate.")
    steps: int = given("How many steps are taken.", 2, ge=1, le=2)

    def draw(self, rng: Draw) -> None:
        """The loss is positive, has one minimum, and falls at every rate up to 0.2."""
        (xx, yy), xy, x, y = rng.integers(2, 1, 3), rng.nonzero(-2, 2), rng.nonzero(-6, 6), rng.nonzero(-6, 6)
        kit.require(4 * xx * yy > xy**2, "the loss has no one minimum")
        constant = (yy * x**2 - xy * x * y + xx * y**2) // (4 * xx * yy - xy**2) + rng.integer(1, 3)
        self.coefficients = {"x^2": xx, "xy": xy, "y^2": yy, "x": x, "y": y, "1": constant}
        self.start = rng.nonzero(-4, 4), rng.nonzero(-4, 4)
        self.rate = Rational(rng.choice(["0.1", "0.2"]))
        kit.prefer(all(self._slope(self.start)), "a weight does not move")

    @property
    def loss(self) -> str:
        return typeset(polynomial(self.coefficients, *W), W)

    def _slope(self, point: Any) -> list[Exact]:
        return [value_at(partial, W, point) for partial in gradient(polynomial(self.coefficients, *W), W)]

    def solve(self) -> Steps:
        loss, rate, start = polynomial(self.coefficients, *W), self.rate, self.start
        visited, partials = [list(start)], gradient(loss, W)
        for n in range(1, self.steps + 1):
            here, slope = [f"weights_{n - 1}"] if n > 1 else [], f"gradient_{n}"
            found = following(here, self._slope) if here else self._slope(start)
            yield Vector(slope, found, entries="w{n}", cancels=True)
            downhill = "This points downhill. The gradient points uphill."
            yield Mistake(following([slope], lambda g: [-entry for entry in g]), downhill, credit="1/2")
            if here:
                yield Mistake(self._slope(start), "This is the gradient at the starting weights.")

            uses = [slope, *here]
            descended = following(uses, lambda g, w=start: step(w, g, -rate))
            yield Vector(f"weights_{n}", descended, exam=n == 1, entries="w{n}", cancels=True)
            uphill = "This steps uphill. Descent subtracts the gradient."
            yield Mistake(following(uses, lambda g, w=start: step(w, g, rate)), uphill)
            yield Mistake(
                following(uses, lambda g, w=start: step(w, g, -1)), "The learning rate is left out."
            )
            change = "This is the change alone. Add it to the weights."
            yield Mistake(following([slope], lambda g: step([0, 0], g, -rate)), change)
            if here:
                stale = "Each step needs the gradient at its own weights."
                yield Mistake(lambda weights_1, gradient_1: step(weights_1, gradient_1, -rate), stale)
                restarted = "The second step starts from where the first ended."
                yield Mistake(lambda gradient_2: step(start, gradient_2, -rate), restarted)
            visited.append(step(visited[-1], self._slope(visited[-1]), -rate))

        yield Number("loss", following([f"weights_{n}"], lambda w: value_at(loss, W, w)), cancels=True)
        before = "This is the loss before the last step."
        yield Mistake(following(here, lambda w=start: value_at(loss, W, w)), before)
        yield {
            "partials": [typeset(partial, W) for partial in partials],
            "visited": visited,
            "substituted": [[typeset(partial, W, at=point) for partial in partials] for point in visited],
            "final": typeset(loss, W, at=visited[-1]),
            "initial": value_at(loss, W, start),
        }
