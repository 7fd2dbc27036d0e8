from collections.abc import Callable
from typing import Any, Self

import numpy as np

from exercises.catalogue.functions._cases import halves
from exercises.catalogue.functions._linear import scores, with_ones
from exercises.kit import Draw, FunctionExercise, Mistake, exercise
from solutions import logistic
from solutions.regression import Numbers, Rows, with_constant


def logistic_gradient(X: np.ndarray, y: np.ndarray, w: np.ndarray) -> np.ndarray:
    """Return the gradient, with respect to `w`, of a logistic model's log-likelihood.

    `X` is an array of shape (n, d), with a row for each example and no column of ones.
    `y` holds the n labels, each 0 or 1. `w` holds d + 1 weights, the bias first. For a
    row `x`, P(y = 1 | x) is `1 / (1 + exp(-z))`, where `z = w[0] + x @ w[1:]`.

    The log-likelihood is the sum of ln P(y | x) over the examples: not their mean, not
    negated, and with no regularisation. Return an array of the same shape as `w`.
    """
    design = np.column_stack([np.ones(len(X)), X])
    mu = 1 / (1 + np.exp(-design @ w))
    return (y - mu) @ design


def _solved(X: Rows, y: Numbers, w: Numbers) -> np.ndarray:
    rows = with_constant(X)
    # Thirty figures, as sympy is slow to add up exact exponentials.
    mu = logistic.probabilities(rows, [weight.evalf(30) for weight in w])
    return np.array(logistic.gradient(rows, y, mu), dtype=float)


def _predicting(mu: Callable[[np.ndarray], np.ndarray]) -> Callable[..., np.ndarray]:
    return lambda X, y, w: (y - mu(scores(X, w))) @ with_ones(X)


@exercise("code-logistic-gradient", topic="Functions", title="The logistic gradient in Python")
class CodeLogisticGradient(FunctionExercise):
    """Write `logistic_gradient(X, y, w)`, the gradient of the conditional log-likelihood."""

    model = logistic_gradient
    exact = _solved
    examples = (
        (np.array([[2.0], [-1]]), np.array([1, 0]), np.array([0.0, 0])),
        (np.array([[1.0, 2], [0, 1], [2, 0]]), np.array([1, 0, 1]), np.array([0.5, 1, -1])),
    )
    tolerance = 1e-6  # Room for those who clip the probabilities.
    explanation = (
        r"With $\mu = P(y = 1 \mid x)$, the gradient is $\sum (y - \mu) \, x$, where $x$ starts with a "
        "constant 1 for the bias."
    )
    mistakes = (
        Mistake(lambda *case: -logistic_gradient(*case), "It agrees with the sign reversed, as for a loss."),
        Mistake(
            lambda X, y, w: logistic_gradient(X, y, w) / len(y),
            "It agrees with a mean, not a sum.",
            credit="1/2",
        ),
        Mistake(
            lambda X, y, w: -logistic_gradient(X, y, w) / len(y),
            "It agrees with the gradient of the mean loss: negated, and divided by n.",
            credit="1/2",
        ),
        Mistake(
            lambda *case: logistic_gradient(*case)[1:], "It agrees with no entry for the bias.", credit="1/2"
        ),
        Mistake(_predicting(lambda z: z), "It agrees with the sigmoid left out."),
        Mistake(_predicting(lambda z: z > 0), "It agrees with predicted labels in place of probabilities."),
        Mistake(_predicting(lambda z: 1 / (1 + np.exp(z))), "It agrees with exp(z) in place of exp(-z)."),
    )

    @classmethod
    def draw(cls, rng: Draw) -> Self:
        def case(labels: list[int], features: int, scale: float = 0.5) -> tuple[Any, ...]:
            X, w = halves(rng, len(labels), features), halves(rng, features + 1, up_to=2)
            return X, np.array(rng.shuffled(labels)), w * scale if scale else np.zeros_like(w)

        return cls.with_cases(
            {
                "weights that are all zero": [case([0, 1, 1], 1, scale=0), case([0, 0, 0, 1], 2, scale=0)],
                "one feature": [case([0, 1], 1), case([0, 0, 1, 1, 1], 1)],
                "several features": [case([0, 1, 1], 2), case([0, 0, 1], 3), case([0, 1] * 5, 4)],
                "only one class": [case([1], 2), case([0, 0], 1), case([1, 1, 1], 2, scale=2)],
            }
        )
