import math
from typing import Self

import numpy as np

from exercises.kit import Draw, FunctionExercise, Mistake, exercise
from solutions import information


def entropy(p: np.ndarray) -> float:
    """Return the entropy of a distribution, in bits.

    `p` is a one-dimensional array of probabilities that sum to 1. Some of them may
    be 0, and an outcome that never happens adds nothing to the entropy.
    """
    possible = p[p > 0]
    return float(-np.sum(possible * np.log2(possible)))


@exercise("code-entropy", topic="Functions", title="Entropy in Python")
class CodeEntropy(FunctionExercise):
    """Write `entropy(p)`, in bits, where some probabilities may be zero."""

    model = entropy
    exact = information.entropy
    examples = ((np.array([0.5, 0.5]),), (np.array([0.5, 0.25, 0.25]),), (np.array([0.9, 0.1]),))
    tolerance = 1e-5  # Room for the tiny constant that many add to p to avoid log 0.
    forbid_calls = ("scipy.stats.entropy",)
    explanation = (
        r"$H = -\sum_i p_i \log_2 p_i$. Drop the zeros first: numpy makes $0 \log_2 0$ NaN, not $0$."
    )
    mistakes = (
        Mistake(lambda p: entropy(p) * math.log(2), "It agrees with natural logarithms. Bits need base 2."),
        Mistake(lambda p: entropy(p) * math.log10(2), "It agrees with base-10 logarithms. Bits need base 2."),
        Mistake(lambda p: -entropy(p), "It agrees with the minus sign left out."),
        Mistake(lambda p: -np.log2(p[p > 0]).sum(), "It agrees with logarithms that are not weighted by p."),
        Mistake(lambda p: -(p * np.log2(p)).sum(), "It agrees with taking the logarithm of a zero."),
    )

    @classmethod
    def draw(cls, rng: Draw) -> Self:
        def case(outcomes: int, zeros: int = 0, parts: int = 20) -> tuple[np.ndarray]:
            return (np.array(rng.shuffled(rng.counts(outcomes, parts) + [0] * zeros)) / parts,)

        return cls.with_cases(
            {
                "two outcomes": [case(2), case(2, parts=100)],
                "several outcomes": [case(3), case(5), case(rng.integer(9, 12), parts=50)],
                "a zero probability": [case(2, zeros=1), case(3, zeros=2), case(4, zeros=1)],
                "an outcome that is certain or nearly so": [
                    case(1),
                    case(1, zeros=2),
                    (np.array(rng.shuffled([rare := rng.integer(1, 9), 10_000 - rare])) / 10_000,),
                ],
            }
        )
