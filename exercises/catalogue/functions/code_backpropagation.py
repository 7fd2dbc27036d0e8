from collections.abc import Callable
from typing import Any, Self

import numpy as np
from sympy import Rational

from exercises.catalogue.functions._cases import halves
from exercises.kit import Draw, FunctionExercise, Mistake, exercise
from solutions.linear import dot
from solutions.logistic import sigmoid
from solutions.neural import affine
from solutions.regression import Numbers, Rows


def backpropagate(
    x: np.ndarray, y: float, W: np.ndarray, b: np.ndarray, v: np.ndarray, c: float
) -> tuple[np.ndarray, np.ndarray, np.ndarray, float]:
    """Return the gradients `(dW, db, dv, dc)` of a small network's loss on one example.

    The input `x` holds d numbers, and its target `y` is one number. There are m hidden
    units: `W` has shape (m, d), `b` and `v` hold m numbers each, and `c` is one number.

        h = sigmoid(W @ x + b), where sigmoid(z) = 1 / (1 + exp(-z))
        output = v @ h + c, with no activation function
        loss = (output - y) ** 2 / 2

    `dW` has the shape of `W`, and `dW[i, j]` is the derivative of the loss with respect
    to `W[i, j]`. Likewise `db`, `dv` and `dc` are for `b`, `v` and `c`.
    """
    h = 1 / (1 + np.exp(-(W @ x + b)))
    dc = v @ h + c - y
    db = dc * v * h * (1 - h)
    return np.outer(db, x), db, dc * h, dc


def _solved(x: Numbers, y: Rational, W: Rows, b: Numbers, v: Numbers, c: Rational) -> tuple[Any, ...]:
    # Thirty figures, as sympy is slow to multiply out exact exponentials.
    h = [sigmoid(z.evalf(30)) for z in affine(W, b, x)]
    error = dot(v, h) + c - y
    deltas = [error * weight * unit * (1 - unit) for weight, unit in zip(v, h, strict=True)]
    gradients = [[delta * value for value in x] for delta in deltas], deltas, [error * unit for unit in h]
    return *(np.array(gradient, dtype=float) for gradient in gradients), float(error)


def _passing_back(slope: Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray]) -> Callable[..., Any]:
    """The gradients where `slope`, from z, h and v, is taken as the output's derivative by z."""

    def wrong(x: np.ndarray, y: float, W: np.ndarray, b: np.ndarray, v: np.ndarray, c: float) -> Any:
        z = W @ x + b
        *_, dv, dc = backpropagate(x, y, W, b, v, c)
        db = dc * slope(z, 1 / (1 + np.exp(-z)), v)
        return np.outer(db, x), db, dv, dc

    return wrong


def _transposed(*case: Any) -> tuple[Any, ...]:
    dW, *others = backpropagate(*case)
    return dW.T, *others


@exercise("code-backpropagation", topic="Functions", title="Backpropagation in Python")
class CodeBackpropagation(FunctionExercise):
    """Write `backpropagate(x, y, W, b, v, c)` for a network with one hidden layer."""

    model = backpropagate
    exact = _solved
    examples = (
        (np.array([1.0, 2]), 1.0, np.array([[2.0, -1]]), np.array([0.0]), np.array([6.0]), 0.0),
        (np.array([2.0]), 0.5, np.array([[1.0], [-0.5]]), np.array([-1.0, 0.5]), np.array([1.0, -2]), 1.0),
    )
    tolerance = 1e-5  # Room for float32 where terms cancel.
    explanation = (
        r"The loss's derivative by the output is $\delta = \text{output} - y$. That is `dc`, and `dv` is "
        r"$\delta h$. Going back through $v_i$ and the sigmoid, whose slope is $h_i (1 - h_i)$, gives `db`. "
        "Row $i$ of `dW` is `db[i]` times $x$."
    )
    mistakes = (
        Mistake(lambda *case: [-g for g in backpropagate(*case)], "It agrees with the sign reversed."),
        Mistake(
            lambda *case: [2 * g for g in backpropagate(*case)], "It agrees with a loss that is not halved."
        ),
        Mistake(_passing_back(lambda z, h, v: v), "It agrees with the sigmoid's derivative left out."),
        Mistake(_passing_back(lambda z, h, v: h * (1 - h)), "It agrees with `v` left out on the way back."),
        Mistake(
            _passing_back(lambda z, h, v: v * z * (1 - z)),
            "It agrees with z(1 - z) as the sigmoid's derivative, where z is its input.",
        ),
        Mistake(
            _passing_back(lambda z, h, v: v * np.exp(-h) / (1 + np.exp(-h)) ** 2),
            "It agrees with applying the sigmoid twice in its derivative.",
        ),
        Mistake(_transposed, "It agrees with `dW` transposed.", credit="1/2"),
    )

    @classmethod
    def draw(cls, rng: Draw) -> Self:
        def case(inputs: int, units: int, zero: str = "") -> tuple[Any, ...]:
            shapes = {"x": [inputs], "y": [], "W": [units, inputs], "b": [units], "v": [units], "c": []}
            drawn = {name: halves(rng, *shape, up_to=2) for name, shape in shapes.items()}
            drawn["W"] /= 2
            return tuple(np.zeros_like(value) if name in zero else value for name, value in drawn.items())

        return cls.with_cases(
            {
                "one hidden unit": [case(1, 1), case(3, 1)],
                "as many hidden units as inputs": [case(2, 2), case(3, 3)],
                "more hidden units than inputs, or fewer": [case(1, 2), case(3, 2), case(3, 5)],
                "inputs or weights that are zero": [case(2, 2, "x"), case(2, 2, "v"), case(2, 3, "Wb")],
            }
        )
