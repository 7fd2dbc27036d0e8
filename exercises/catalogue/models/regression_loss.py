from sympy import Rational, sqrt

from exercises.kit import Draw, Exact, Mistake, Number, Steps, Vector, exercise, given, prefer, size
from solutions import regression
from solutions.linear import dot


@exercise("regression-loss", topic="Linear models", title="The loss of a linear model")
class RegressionLoss:
    """A linear model's predictions, residuals and mean squared error."""

    inputs: list[list[Exact]] = given(
        "The features of each example, without the constant 1.", shape="examples, features"
    )
    targets: list[Exact] = given("The true value for each example.", shape="examples")
    weights: list[Exact] = given("The bias, then a weight for each feature.", shape="features + 1")
    examples: int = size("The number of examples, where they are drawn.", 4, (3, 8), pinned=(2, 8))
    features: int = size("The number of features, where they are drawn.", 2, (1, 4))

    def draw(self, rng: Draw) -> None:
        columns = [rng.sample(range(10), self.examples) for _ in range(self.features)]
        self.inputs = [list(row) for row in zip(*columns, strict=True)]
        self.weights = [rng.integer(2, 15), *(Rational(rng.nonzero(-4, 8), 2) for _ in columns)]
        self.targets = [value.floor() + rng.nonzero(-4, 5) for value in self._fitted()]
        prefer(min(self.targets + self._fitted()) > 0, "a quantity that must be positive is not")

    def _fitted(self) -> list[Rational]:
        return regression.predictions(regression.with_constant(self.inputs), self.weights)

    def solve(self) -> Steps:
        y, n = self.targets, len(self.targets)
        yield Vector("predictions", self._fitted(), marks=2, entries="row {n}")
        yield Mistake(regression.predictions(self.inputs, self.weights[1:]), "The bias is left out.")

        yield Vector("residuals", lambda predictions: regression.residuals(y, predictions), entries="row {n}")
        reversed_sign = "The sign is reversed. Take the prediction from the target."
        yield Mistake(lambda residuals: [-e for e in residuals], reversed_sign, credit="1/2")
        yield Mistake(lambda residuals: list(map(abs, residuals)), "A residual keeps its sign.", credit="1/2")

        yield Number("mse", lambda residuals: dot(residuals, residuals) / n, marks=2, within=(0, None))
        undivided = "This is the sum of the squares. Divide by the number of examples."
        yield Mistake(lambda mse: n * mse, undivided, credit="1/2")
        yield Mistake(lambda residuals: sum(map(abs, residuals)) / n, "The residuals are not squared.")
        yield Mistake(lambda residuals: sum(residuals) / n, "The residuals are not squared, so they cancel.")
        yield Mistake(lambda mse: mse / 2, "This loss has no factor of ½.", credit="1/2")
        yield Mistake(lambda mse: sqrt(mse), "This is the root of the mean squared error.", credit="1/2")
