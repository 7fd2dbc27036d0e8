from collections.abc import Callable
from typing import Any, Self

import numpy as np

from exercises.catalogue.functions._cases import halves, integers
from exercises.kit import Draw, FunctionExercise, Mistake, exercise


def attention(Q: np.ndarray, K: np.ndarray, V: np.ndarray, mask: np.ndarray) -> np.ndarray:
    """Return the output of one head of scaled dot-product attention, of shape (n, e).

    The queries `Q` have shape (n, d), the keys `K` have shape (m, d) and the values `V`
    have shape (m, e). `mask` is a boolean array of shape (n, m), where `mask[i, j]` is True
    if query i may attend to key j. Every query may attend to at least one key.

    A score is `Q[i] @ K[j] / sqrt(d)`, and may be in the thousands. A query's weights are
    the softmax of its scores over the keys that it may attend to, and 0 for the others.
    Its row of the output is the sum of the values' rows, each times its weight.
    """
    scores = np.where(mask, Q @ K.T / np.sqrt(Q.shape[1]), -np.inf)
    powers = np.exp(scores - scores.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True) @ V


def _softmax(scores: np.ndarray, axis: int = 1) -> Any:
    return np.exp(scores - np.logaddexp.reduce(scores, axis=axis, keepdims=True))


def _weighing(weights: Callable[[np.ndarray, np.ndarray], np.ndarray]) -> Callable[..., Any]:
    """The output where `weights` is what becomes of the scores and the mask."""
    return lambda Q, K, V, mask: weights(Q @ K.T / np.sqrt(Q.shape[1]), mask) @ V


def _dividing_by(divisor: Callable[[int, int], float]) -> Callable[..., Any]:
    """The output where scores are divided by `divisor` of d and m."""
    return lambda Q, K, *rest: attention(Q * K.shape[1] ** 0.5 / divisor(*K.shape[::-1]), K, *rest)


@exercise("code-attention", topic="Functions", title="Attention in Python")
class CodeAttention(FunctionExercise):
    """Write `attention(Q, K, V, mask)` for one head."""

    model = attention
    examples = (
        (np.array([[0.0]]), np.array([[1.0], [2]]), np.array([[2.0, 0], [4, 6]]), np.array([[True, True]])),
        (np.eye(2), np.array([[1.0, 0], [0, 2]]), np.array([[10.0], [20]]), np.tri(2, dtype=bool)),
    )
    tolerance = 1e-6
    forbid_calls = ("torch.nn.functional.scaled_dot_product_attention", "torch.nn.MultiheadAttention")
    explanation = (
        r"A masked score becomes $-\infty$, whose power is 0, so the other weights still sum to 1. "
        "Subtracting each row's largest score changes no weight, and keeps the powers from overflowing."
    )
    mistakes = (
        Mistake(_dividing_by(lambda d, m: 1), "It agrees with scores that are not scaled.", credit="1/2"),
        Mistake(_dividing_by(lambda d, m: d), "It agrees with dividing by d, not its root.", credit="1/2"),
        Mistake(_dividing_by(lambda d, m: m**0.5), "It agrees with scaling by the number of keys."),
        Mistake(
            _weighing(lambda scores, mask: _softmax(np.where(mask, scores, -np.inf), axis=0)),
            "It agrees with a softmax over the queries, not the keys.",
            credit="1/4",
        ),
        Mistake(_weighing(lambda scores, _: _softmax(scores)), "It agrees with the mask ignored."),
        Mistake(
            _weighing(lambda scores, mask: _softmax(scores * mask)),
            "It agrees with masked scores of 0, which still get some weight.",
        ),
        Mistake(
            _weighing(lambda scores, mask: _softmax(scores) * mask),
            "It agrees with masking after the softmax, so that the weights do not sum to 1.",
        ),
        Mistake(
            _weighing(lambda s, mask: np.exp(s) * mask / (np.exp(s) * mask).sum(axis=1, keepdims=True)),
            "It agrees with np.exp of the scores as they are, which overflows.",
        ),
    )

    @classmethod
    def draw(cls, rng: Draw) -> Self:
        def case(n: int, m: int, d: int, e: int, mask: Any = True) -> tuple[np.ndarray, ...]:
            Q, K = halves(rng, n, d, up_to=2), halves(rng, m, d, up_to=2)
            return Q, K, halves(rng, m, e, up_to=5), np.full((n, m), mask, dtype=bool)

        def large(size: int) -> tuple[np.ndarray, ...]:
            """One more feature adds the same to all of a query's scores."""
            Q, K, *others = case(size, size, size - 1, size)
            return np.c_[Q, integers(rng, (size,), 40, 70)], np.c_[K, np.full(size, 50)], *others

        scattered = np.array(rng.shuffled(np.eye(4) + np.eye(4, k=2)))
        return cls.with_cases(
            {
                "nothing masked": [case(2, 2, 2, 2), case(3, 3, 3, 3)],
                "a mask": [case(3, 3, 3, 3, np.tri(3)), case(4, 4, 4, 4, scattered)],
                "sizes that all differ": [case(1, 3, 4, 2), case(4, 2, 3, 5)],
                "large scores": [large(2), large(3)],
            }
        )
