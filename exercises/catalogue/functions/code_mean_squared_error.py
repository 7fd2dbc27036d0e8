from typing import Self

import numpy as np
from sympy import Rational

from exercises.catalogue.functions._cases import halves
from exercises.catalogue.functions._linear import scores
from exercises.kit import Draw, FunctionExercise, Mistake, exercise
from solutions import regression
from solutions.regression import Numbers, Rows


def mean_squared_error(X: np.ndarray, y: np.ndarray, w: np.ndarray) -> float:
    """Return the mean squared error of a linear model.

    `X` is an array of shape (n, d), with a row for each example and no column of ones.
    `y` holds the n targets. `w` holds d + 1 weights, the bias first, so the prediction
    for a row `x` is `w[0] + x @ w[1:]`. Divide the sum of the squared errors by n,
    with no factor of 1/2.
    """
    errors = y - (w[0] + X @ w[1:])
    return float(np.mean(errors**2))


def _solved(X: Rows, y: Numbers, w: Numbers) -> Rational:
    return regression.mean_squared_error(y, regression.predictions(regression.with_constant(X), w))


@exercise("code-mean-squared-error", topic="Functions", title="Mean squared error in Python")
class CodeMeanSquaredError(FunctionExercise):
    """Write `mean_squared_error(X, y, w)` for a linear model with a bias."""

    model = mean_squared_error
    exact = _solved
    examples = (
        (np.array([[0.0], [1]]), np.array([3.0, 1]), np.array([1.0, 3])),
        (np.array([[1.0, 2], [0, 1], [2, 0]]), np.array([1.0, 2, 4]), np.array([1.0, 2, -1])),
    )
    forbid_calls = ("sklearn.metrics.mean_squared_error", "sklearn.metrics.root_mean_squared_error")
    explanation = (
        r"`w[0] + X @ w[1:]` gives every $\hat{y}$ at once. The result is $\sum (y - \hat{y})^2 / n$."
    )
    mistakes = (
        Mistake(
            lambda X, y, w: mean_squared_error(X, y, w) * len(y),
            "It agrees with a sum, not a mean.",
            credit="1/2",
        ),
        Mistake(lambda *case: mean_squared_error(*case) / 2, "It agrees with a factor of 1/2."),
        Mistake(
            lambda *case: mean_squared_error(*case) ** 0.5,
            "It agrees with taking the square root.",
            credit="1/2",
        ),
        Mistake(lambda X, y, w: abs(y - scores(X, w)).mean(), "It agrees with errors that are not squared."),
        Mistake(lambda X, y, w: (y - scores(X, w)).mean() ** 2, "It agrees with squaring after the mean."),
        Mistake(lambda X, y, w: mean_squared_error(X, y + w[0], w), "It agrees with the bias left out."),
        Mistake(
            lambda X, y, w: mean_squared_error(X, y, np.roll(w, 1)),
            "It agrees with taking the last weight as the bias.",
        ),
        Mistake(
            lambda X, y, w: ((y[:, None] - scores(X, w)) ** 2).mean(),
            "It agrees with subtracting a column from a row, which numpy broadcasts to a square.",
        ),
    )

    @classmethod
    def draw(cls, rng: Draw) -> Self:
        def case(features: int, errors: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
            X, w = halves(rng, len(errors), features, up_to=5), halves(rng, features + 1)
            return X, scores(X, w) + errors, w

        def errors(size: int) -> np.ndarray:
            return halves(rng, size, up_to=6)

        error = rng.integer(3, 12) / 2
        return cls.with_cases(
            {
                "one feature": [case(1, errors(2)), case(1, errors(3)), case(1, errors(8))],
                "several features": [case(2, errors(3)), case(3, errors(3)), case(4, errors(15))],
                "a single example": [case(1, np.array([-error])), case(3, np.array([error + 1]))],
                "errors that are zero or that cancel": [
                    case(1, np.zeros(3)),
                    case(2, np.array([error, -error])),
                    case(2, np.array(rng.shuffled([error, error, 0, -2 * error]))),
                ],
            }
        )
