from typing import Annotated, Self

from pydantic import Field
from sympy import Rational, sqrt

from exercises.catalogue.models._sizes import agreed, length, width
from exercises.draw import Draw, require
from exercises.exercise import exercise
from exercises.parts.basic import Mistake, Number, Solution, Vector
from exercises.values import Exact
from solutions.linear import dot
from solutions.neighbours import mean
from solutions.regression import mean_squared_error, predictions, residuals, with_constant

Row = Annotated[list[Exact], Field(min_length=1, max_length=4)]
TwoToEight = Field(min_length=2, max_length=8)


@exercise("regression-loss", topic="Linear models", title="The loss of a linear model")
class RegressionLoss:
    """A linear model's predictions, residuals and mean squared error."""

    story: str
    inputs: list[list[Exact]]
    targets: list[Exact]
    weights: list[Exact]

    @classmethod
    def draw(
        cls,
        rng: Draw,
        inputs: Annotated[list[Row], TwoToEight] | None = None,
        targets: Annotated[list[Exact], TwoToEight] | None = None,
        weights: Annotated[list[Exact], Field(min_length=2, max_length=5)] | None = None,
        examples: Annotated[int, Field(ge=3, le=8)] = 4,
        features: Annotated[int, Field(ge=1, le=4)] = 2,
    ) -> Self:
        """
        inputs: The features of each example, without the constant 1.
        targets: The true value for each example.
        weights: The bias, then a weight for each feature.
        examples: The number of examples, where they are drawn.
        features: The number of features, where they are drawn.
        """
        examples = agreed("examples", examples, inputs=length(inputs), targets=length(targets))
        features = agreed(
            "features", features, inputs=width(inputs, "inputs"), weights=length(weights, less=1)
        )
        pinned = inputs or targets or weights
        columns = [rng.sample(range(10), examples) for _ in range(features)]
        inputs = inputs or [list(row) for row in zip(*columns, strict=True)]
        weights = weights or [rng.integer(2, 15), *(Rational(rng.nonzero(-4, 8), 2) for _ in range(features))]
        fitted = predictions(with_constant(inputs), weights)
        targets = targets or [value.floor() + rng.nonzero(-4, 5) for value in fitted]
        require(pinned or min(targets + fitted) > 0, "a quantity that must be positive is not")
        story = "plain" if pinned else rng.choice(["energy", "sales", "growth", "journeys"])
        return cls(story, inputs, targets, weights)

    def solve(self) -> Solution:
        y, n = self.targets, len(self.targets)
        fitted = predictions(with_constant(self.inputs), self.weights)
        errors, loss = residuals(y, fitted), mean_squared_error(y, fitted)
        rows = [f"row {i + 1}" for i in range(n)]
        parts = [
            Vector(
                "predictions",
                fitted,
                marks=2,
                entries=rows,
                mistakes=[Mistake(predictions(self.inputs, self.weights[1:]), "The bias is left out.")],
            ),
            Vector(
                "residuals",
                errors,
                entries=rows,
                follows=lambda predictions: residuals(y, predictions),
                mistakes=[
                    Mistake(
                        [-e for e in errors], "The sign is reversed. Take the prediction from the target."
                    ),
                    Mistake([abs(e) for e in errors], "A residual keeps its sign."),
                ],
            ),
            Number(
                "mse",
                loss,
                marks=2,
                follows=lambda residuals: dot(residuals, residuals) / n,
                mistakes=[
                    Mistake(n * loss, "This is the sum of the squares. Divide by the number of examples."),
                    Mistake(mean([abs(e) for e in errors]), "The residuals are not squared."),
                    Mistake(mean(errors), "The residuals are not squared, so they cancel."),
                    Mistake(loss / 2, "This loss has no factor of ½."),
                    Mistake(sqrt(loss), "This is the root of the mean squared error."),
                ],
            ),
        ]
        return Solution(parts)
