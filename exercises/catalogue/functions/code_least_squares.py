from typing import Any, Self

import numpy as np

from exercises.catalogue.functions._cases import halves
from exercises.catalogue.functions._linear import scores, with_ones
from exercises.kit import Draw, FunctionExercise, Mistake, exercise
from solutions import regression
from solutions.regression import Numbers, Rows

_WORST_CONDITION = 30
"""So that inverting XᵀX, the least careful of the right methods, is still good to twelve figures."""


def least_squares(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Return the weights of the linear model with the least sum of squared errors.

    `X` is an array of shape (n, d), with a row for each example and no column of ones.
    `y` holds the n targets. Return a one-dimensional array `w` of d + 1 weights, the
    bias first, so that the prediction for a row `x` is `w[0] + x @ w[1:]`. There is no
    regularisation, and exactly one `w` is best. Solve for it: the weights must be right
    to six decimal places.
    """
    design = np.column_stack([np.ones(len(X)), X])
    return np.linalg.solve(design.T @ design, design.T @ y)


def _solved(X: Rows, y: Numbers) -> np.ndarray:
    return np.array(regression.least_squares(regression.with_constant(X), y), dtype=float)


def _without_bias(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return np.linalg.solve(X.T @ X, X.T @ y)


def _each_alone(X: np.ndarray, y: np.ndarray) -> list[float]:
    slopes = [least_squares(column, y)[1] for column in X.T]
    return [y.mean() - X.mean(axis=0) @ slopes, *slopes]


@exercise("code-least-squares", topic="Functions", title="Least squares in Python")
class CodeLeastSquares(FunctionExercise):
    """Write `least_squares(X, y)`, which fits a linear model with a bias."""

    model = least_squares
    exact = _solved
    examples = (
        (np.array([[0.0], [1], [2]]), np.array([6.0, 0, 0])),
        (np.array([[0.0, 0], [1, 0], [0, 1], [1, 1]]), np.array([1.0, 2, 4, 7])),
    )
    tolerance = 1e-6
    forbid_calls = (
        "numpy.linalg.lstsq",
        "numpy.polyfit",
        "scipy.linalg.lstsq",
        "scipy.stats.linregress",
        "sklearn.linear_model.LinearRegression",
    )
    explanation = (
        r"Put a column of ones before $X$, for the bias. The squared error then has a zero gradient where "
        r"$X^\top X w = X^\top y$. Solving these equations is more accurate than inverting $X^\top X$."
    )
    mistakes = (
        Mistake(_without_bias, "It agrees with no column of ones, and so no bias."),
        Mistake(lambda X, y: [0, *_without_bias(X, y)], "It agrees with a bias that is always 0."),
        Mistake(
            lambda X, y: np.roll(least_squares(X, y), -1), "It agrees with the bias put last.", credit="1/2"
        ),
        Mistake(_each_alone, "It agrees with fitting each feature's weight alone."),
        Mistake(
            lambda X, y: [y.mean(), *least_squares(X, y)[1:]],
            "It agrees with taking the mean target as the bias.",
        ),
        Mistake(
            lambda X, y: np.linalg.solve(with_ones(X), y),
            "It agrees with solving Xw = y, which needs a square matrix.",
        ),
    )

    @classmethod
    def draw(cls, rng: Draw) -> Self:
        def case(size: int, features: int, *, noise: bool = True, unused: int = 0) -> tuple[Any, ...]:
            X = halves(rng, size, features, up_to=4)
            while np.linalg.cond(with_ones(X)) > _WORST_CONDITION:
                X = halves(rng, size, features, up_to=4)
            w = halves(rng, features + 1)
            w[rng.sample(range(1, features + 1), unused)] = 0
            return X, scores(X, w) + (halves(rng, size) if noise else 0)

        return cls.with_cases(
            {
                "one feature": [case(3, 1), case(8, 1)],
                "several features": [case(5, 2), case(12, 4)],
                "as many examples as weights": [case(2, 1), case(3, 2)],
                "targets that a model fits exactly": [
                    case(3, 1, noise=False, unused=1),
                    case(4, 1, noise=False),
                    case(6, 3, noise=False, unused=1),
                ],
            }
        )
