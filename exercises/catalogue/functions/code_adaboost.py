from collections.abc import Callable
from typing import Any, Self

import numpy as np

from exercises.kit import Draw, FunctionExercise, Mistake, exercise


def adaboost_round(
    weights: np.ndarray, labels: np.ndarray, predictions: np.ndarray
) -> tuple[float, np.ndarray]:
    """Return `(alpha, new_weights)` for one round of AdaBoost.

    Each argument has an entry for each example. `weights` are positive and sum to 1.
    `labels` and the weak learner's `predictions` are +1 or -1. The error is the total
    weight of the examples that it gets wrong. It may be above 1/2, but is never 0 or 1.

        alpha = ln((1 - error) / error) / 2

    Multiply each weight by `exp(-alpha * label * prediction)`, then scale them to sum to 1.
    """
    error = weights[labels != predictions].sum()
    alpha = np.log((1 - error) / error) / 2
    updated = weights * np.exp(-alpha * labels * predictions)
    return alpha, updated / updated.sum()


def _with(
    alpha: Callable[[float], float] = float, exponent: Any = lambda y, h: -y * h, *, scaled: bool = True
) -> Callable[..., Any]:
    """The round with a change to the right alpha, to what it multiplies, or to the scaling."""

    def wrong(weights: np.ndarray, labels: np.ndarray, predictions: np.ndarray) -> Any:
        used = alpha(adaboost_round(weights, labels, predictions)[0])
        updated = weights * np.exp(used * exponent(labels, predictions))
        return used, updated / (updated.sum() if scaled else 1)

    return wrong


def _counting(weights: np.ndarray, labels: np.ndarray, predictions: np.ndarray) -> Any:
    alpha, _ = adaboost_round(np.full(len(weights), 1 / len(weights)), labels, predictions)
    return _with(lambda _: alpha)(weights, labels, predictions)


@exercise("code-adaboost", topic="Functions", title="A round of AdaBoost in Python")
class CodeAdaboost(FunctionExercise):
    """Write `adaboost_round(weights, labels, predictions)`, which gives α and the new weights."""

    model = adaboost_round
    examples = (
        (np.array([0.25, 0.25, 0.25, 0.25]), np.array([1, 1, -1, -1]), np.array([1, 1, -1, 1])),
        (np.array([0.2, 0.2, 0.6]), np.array([1, -1, 1]), np.array([-1, -1, 1])),
    )
    tolerance = 1e-6  # Room for the tiny constant that many add to the error.
    forbid_calls = ("sklearn.ensemble.AdaBoostClassifier",)
    explanation = (
        "A label times its prediction is $+1$ where the learner is right and $-1$ where it is wrong. After "
        "the update, its mistakes hold exactly half the weight, so the next learner has to find something "
        "new."
    )
    mistakes = (
        Mistake(_with(scaled=False), "It agrees with weights that are not normalised.", credit="1/2"),
        Mistake(_with(lambda alpha: 2 * alpha), "It agrees with the 1/2 left out.", credit="1/2"),
        Mistake(_with(lambda alpha: alpha / np.log(2)), "It agrees with a base-2 logarithm.", credit="1/2"),
        Mistake(_counting, "It agrees with an error that counts the mistakes without their weights."),
        Mistake(_with(exponent=np.multiply), "It agrees with the exponent's sign reversed.", credit="1/2"),
        Mistake(_with(exponent=np.not_equal), "It agrees with reweighting only the mistakes.", credit="1/4"),
        Mistake(_with(abs), "It agrees with an alpha that is never negative."),
    )

    @classmethod
    def draw(cls, rng: Draw) -> Self:
        def case(wrong: list[int], right: list[int]) -> tuple[np.ndarray, ...]:
            """The proportions of the weights of the examples that the learner gets wrong, and right."""
            shares, signs = np.transpose(rng.shuffled([(n, -1) for n in wrong] + [(n, 1) for n in right]))
            labels = np.array([rng.choice([-1, 1]) for _ in shares])
            return shares / shares.sum(), labels, labels * signs

        def split(wrong: int, right: int, error: int, total: int = 100) -> tuple[np.ndarray, ...]:
            return case(rng.counts(wrong, error), rng.counts(right, total - error))

        return cls.with_cases(
            {
                "equal weights": [case([1], [1] * 4), case([1] * 3, [1] * 5), case([1] * 2, [1] * 8)],
                "unequal weights": [split(1, 2, rng.integer(5, 25)), split(4, 3, rng.integer(26, 45))],
                "a learner that is nearly perfect": [split(1, 3, 1), split(2, 4, rng.integer(2, 3))],
                "an error of a half or more": [split(2, 2, 50), split(2, 4, rng.integer(60, 90))],
            }
        )
