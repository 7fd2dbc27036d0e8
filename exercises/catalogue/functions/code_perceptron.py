from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Self

import numpy as np
from sympy import Rational

from exercises.catalogue.functions._cases import halves, integers
from exercises.kit import Draw, FunctionExercise, Mistake, exercise, exposing
from solutions import perceptron
from solutions.regression import Numbers, Rows


def train_perceptron(
    X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, rate: float, epochs: int
) -> tuple[np.ndarray, float]:
    """Train a perceptron from weights `w` and bias `b`, and return the final `(w, b)`.

    `X` is an array of shape (n, d), with a row for each example. `y` holds the n labels,
    each 0 or 1, and `w` holds d floats. The output for a row `x` is 1 if `w @ x + b > 0`
    and 0 otherwise, so a sum of exactly zero gives 0.

    Make `epochs` passes through the examples, in order and without shuffling. After each
    example, add `rate * (label - output) * x` to `w` and `rate * (label - output)` to `b`.
    """
    for _ in range(epochs):
        for x, label in zip(X, y, strict=True):
            output = 1 if w @ x + b > 0 else 0
            w = w + rate * (label - output) * x
            b = b + rate * (label - output)
    return w, b


def _solved(
    X: Rows, y: list[int], w: Numbers, b: Rational, rate: Rational, epochs: int
) -> tuple[np.ndarray, float]:
    *weights, bias = perceptron.train([*w, b], list(zip(X, y, strict=True)) * epochs, rate)[-1].after
    return np.array(weights, dtype=float), float(bias)


def _trained(
    X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, rate: float, epochs: int, *, slip: str
) -> tuple[np.ndarray, float]:
    for x, label in list(zip(X, y, strict=True)) * epochs:
        total = w @ x + b
        error = label - (total >= 0 if slip == "fires at zero" else total > 0)
        w, b = w + rate * error * x, b + error * {"fixed bias": 0, "bias without rate": 1}.get(slip, rate)
    return w, b


def _in_batches(
    X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, rate: float, epochs: int
) -> tuple[np.ndarray, float]:
    for _ in range(epochs):
        errors = y - (X @ w + b > 0)
        w, b = w + rate * errors @ X, b + rate * errors.sum()
    return w, b


def _one_pass(*case: Any) -> tuple[np.ndarray, float]:
    X, y, w, b, rate, _ = case
    return train_perceptron(X, y, w, b, rate, 1)


_fires_at_zero = partial(_trained, slip="fires at zero")
_fixed_bias = partial(_trained, slip="fixed bias")


@exercise("code-perceptron", topic="Functions", title="Training a perceptron in Python")
class CodePerceptron(FunctionExercise):
    """Write `train_perceptron(X, y, w, b, rate, epochs)`, with an update after each example."""

    model = train_perceptron
    exact = _solved
    examples = (
        (np.array([[2.0, 1]]), np.array([1]), np.array([0.0, 0]), 0.0, 0.5, 1),
        (np.array([[1.0, 2], [2, 0], [0, 1]]), np.array([1, 0, 0]), np.array([1.0, -1]), 0.5, 1.0, 2),
    )
    forbid_calls = ("sklearn.linear_model.Perceptron",)
    explanation = (
        "The difference between label and output is 0 where the perceptron is right, so only mistakes change "
        "anything. Each example sees the weights that the one before it left."
    )
    mistakes = (
        Mistake(_fixed_bias, "It agrees with a bias that is never updated.", credit="1/2"),
        Mistake(_fires_at_zero, "It agrees with an output of 1 where the sum is exactly zero."),
        Mistake(
            partial(_trained, slip="bias without rate"),
            "It agrees with the rate left out of the bias's update.",
            credit="1/2",
        ),
        Mistake(
            lambda X, y, w, b, rate, epochs: train_perceptron(X, y, w, b, -rate, epochs),
            "It agrees with the update's sign reversed.",
        ),
        Mistake(
            lambda X, y, w, b, rate, epochs: train_perceptron(X, y, w, b, 1, epochs),
            "It agrees with the learning rate left out.",
        ),
        Mistake(
            lambda X, y, w, b, rate, epochs: train_perceptron(X, y, 0 * w, 0, rate, epochs),
            "It agrees with starting from zero, not from the given weights.",
        ),
        Mistake(_one_pass, "It agrees with making only one pass."),
        Mistake(_in_batches, "It agrees with one update for each pass, not one after each example."),
    )

    @classmethod
    def draw(cls, rng: Draw) -> Self:
        # Every number is a multiple of 1/8, so that floats put each sum on the right side of zero.
        def case(shape: tuple[int, int, int]) -> tuple[Any, ...]:
            """The bias is an odd number of eighths and all else is in quarters, so no sum is zero."""
            size, features, epochs = shape
            X, y = integers(rng, (size, features), -3, 3).astype(float), integers(rng, (size,), 0, 1)
            b = (2 * rng.integer(-4, 3) + 1) / 8
            return X, y, halves(rng, features, up_to=2), b, rng.choice([0.25, 0.5, 2.0]), epochs

        def at_zero(shape: tuple[int, int, int]) -> tuple[Any, ...]:
            X, y, w, _, rate, epochs = case(shape)
            if len(X) > 2:
                w = np.zeros_like(w)
            return X, y, w, 0.0 - w @ X[0], rate, epochs

        def exclusive_or(shape: tuple[int, int, int]) -> tuple[Any, ...]:
            X = np.array(rng.shuffled(perceptron.corners(shape[1])), dtype=float)
            return X, (X[:, 0] != X[:, 1]).astype(int), *case(shape)[2:]

        def group(
            draw: Callable[..., Any], shapes: Sequence[tuple[int, int, int]], wrong: Callable[..., Any]
        ) -> list[Any]:
            """Each shape is the number of examples, of features and of epochs."""
            return exposing(draw, shapes, train_perceptron, [wrong, _fixed_bias, lambda *given: given[2:4]])

        return cls.with_cases(
            {
                "one epoch": group(case, [(1, 2, 1), (3, 1, 1), (6, 3, 1)], _in_batches),
                "several epochs": group(case, [(3, 2, 2), (8, 4, 4)], _one_pass),
                "a sum of exactly zero": group(at_zero, [(1, 2, 1), (2, 2, 1), (4, 3, 2)], _fires_at_zero),
                "examples that no line separates": group(exclusive_or, [(4, 2, 3), (8, 3, 5)], _in_batches),
            }
        )
