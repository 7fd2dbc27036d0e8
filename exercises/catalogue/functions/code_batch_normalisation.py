from collections.abc import Callable
from typing import Any, Self

import numpy as np

from exercises.catalogue.functions._cases import halves
from exercises.kit import Draw, FunctionExercise, Mistake, exercise


def batch_norm(X: np.ndarray, gamma: np.ndarray, beta: np.ndarray, epsilon: float) -> np.ndarray:
    """Return the output of batch normalisation in training, in the shape of `X`.

    `X` has shape (n, d), with a row for each example. `gamma` and `beta` hold a number for
    each of the d features. Each feature has its own mean and variance over the batch,
    and the variance divides by n. `epsilon` may be 0, but then no variance is 0.

        output = gamma * (x - mean) / sqrt(variance + epsilon) + beta
    """
    standard = (X - X.mean(axis=0)) / np.sqrt(X.var(axis=0) + epsilon)
    return gamma * standard + beta


def _dividing_by(spread: Callable[[np.ndarray, float], np.ndarray]) -> Callable[..., Any]:
    return lambda X, gamma, beta, epsilon: gamma * (X - X.mean(axis=0)) / spread(X, epsilon) + beta


@exercise("code-batch-normalisation", topic="Functions", title="Batch normalisation in Python")
class CodeBatchNormalisation(FunctionExercise):
    """Write `batch_norm(X, gamma, beta, epsilon)`, the forward pass in training."""

    model = batch_norm
    examples = (
        (np.array([[1.0, 10], [3, 30]]), np.array([1.0, 1]), np.array([0.0, 0]), 0.0),
        (np.array([[0.0, 7], [6, 7]]), np.array([5.0, 2]), np.array([1.0, -1]), 16.0),
    )
    tolerance = 1e-6
    forbid_calls = (
        "scipy.stats.zscore",
        "sklearn.preprocessing.scale",
        "sklearn.preprocessing.StandardScaler",
        "torch.nn.functional.batch_norm",
        "torch.nn.BatchNorm1d",
    )
    explanation = (
        "`axis=0` runs down the batch, and leaves a mean and a variance for each feature. They broadcast "
        r"across the rows, as do $\gamma$ and $\beta$. With $\epsilon > 0$, a constant feature comes out as "
        r"$\beta$."
    )
    mistakes = (
        Mistake(
            lambda X, gamma, beta, e: gamma * batch_norm(X.T, np.ones(1), np.zeros(1), e).T + beta,
            "It agrees with normalising each example, not each feature.",
            credit="1/4",
        ),
        Mistake(
            _dividing_by(lambda X, e: np.sqrt(X.var(axis=0, ddof=1) + e)),
            "It agrees with a variance that divides by n - 1.",
            credit="1/2",
        ),
        Mistake(
            _dividing_by(lambda X, e: X.var(axis=0) + e),
            "It agrees with the square root left out.",
            credit="1/2",
        ),
        Mistake(
            _dividing_by(lambda X, e: X.std(axis=0) + e), "It agrees with epsilon outside the square root."
        ),
        Mistake(_dividing_by(lambda X, _: X.std(axis=0)), "It agrees with epsilon left out."),
        Mistake(lambda X, g, b, e: batch_norm(X, g, g * b, e), "It agrees with shifting before scaling."),
        Mistake(lambda X, g, b, e: batch_norm(X, g**0, 0 * b, e), "It agrees with gamma and beta left out."),
    )

    @classmethod
    def draw(cls, rng: Draw) -> Self:
        def case(size: int, features: int, epsilon: float = 0.0, *, plain: bool = False) -> tuple[Any, ...]:
            X = np.reshape(rng.sample(range(-20, 21), size * features), (size, features)) / 2
            if plain:
                return X, np.ones(features), np.zeros(features), epsilon
            return X, halves(rng, features), halves(rng, features), epsilon

        def with_a_constant(size: int, features: int) -> tuple[Any, ...]:
            X, *others = case(size, features, 0.01)
            X[:, rng.integer(0, features - 1)] = rng.integer(1, 9)
            return X, *others

        return cls.with_cases(
            {
                "no scale or shift": [case(3, 3, plain=True), case(5, 2, plain=True)],
                "a scale and a shift": [case(3, 3), case(2, 4), case(6, 1)],
                "an epsilon above 0": [case(3, 2, 0.5, plain=True), case(4, 4, 2.0, plain=True)],
                "a feature that is constant": [with_a_constant(2, 2), with_a_constant(4, 3)],
            }
        )
