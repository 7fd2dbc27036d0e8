from typing import Any, Self

import numpy as np

from exercises.catalogue.functions._cases import halves
from exercises.kit import Draw, FunctionExercise, Mistake, exercise


def softmax(logits: np.ndarray) -> np.ndarray:
    """Return the softmax of some logits, as an array of the same shape.

    `logits` is a vector, or a two-dimensional array with a row for each example, where
    each row has its own softmax. A probability is `exp(logit)` divided by the sum of those
    in its row. Logits can be as far from zero as 10,000, where `np.exp` gives inf or 0.
    The result must still be right.
    """
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)


def _shares(values: np.ndarray) -> Any:
    return values / values.sum(axis=-1, keepdims=True)


@exercise("code-softmax", topic="Functions", title="Softmax in Python")
class CodeSoftmax(FunctionExercise):
    """Write `softmax(logits)`, so that it survives large logits."""

    model = softmax
    examples = ((np.array([0.0, 1]),), (np.array([1000.0, 1000]),), (np.array([[2.0, 2], [0, -3]]),))
    tolerance = 1e-7
    forbid_calls = (
        "scipy.special.softmax",
        "scipy.special.log_softmax",
        "sklearn.utils.extmath.softmax",
        "torch.softmax",
        "torch.nn.functional.softmax",
    )
    explanation = (
        "Adding one number to all of a row's logits multiplies the top and the bottom of each fraction "
        "alike. So subtract the row's largest: no power is then above 1, and one of them is exactly 1."
    )
    mistakes = (
        Mistake(_shares, "It agrees with logits that are not exponentiated."),
        Mistake(lambda z: softmax(-z), "It agrees with exp(-logit) in place of exp(logit)."),
        Mistake(
            lambda z: _shares(np.exp(z)), "It agrees with np.exp of the logits as they are, which overflows."
        ),
        Mistake(lambda z: _shares(np.exp(z - z.max())), "It agrees with one maximum for all the rows."),
        Mistake(lambda z: softmax(z.T).T, "It agrees with a softmax of each column."),
        Mistake(
            lambda z: softmax(z.ravel()).reshape(z.shape), "It agrees with one softmax of the whole array."
        ),
    )

    @classmethod
    def draw(cls, rng: Draw) -> Self:
        def far(size: int, sign: int) -> np.ndarray:
            return halves(rng, size) + sign * rng.integer(900, 9000)

        groups = {
            "a vector": [halves(rng, 1), halves(rng, 3), halves(rng, 7)],
            "logits far from zero": [far(2, +1), far(4, -1), np.append(far(3, +1), far(1, -1))],
            "several rows": [halves(rng, 2, 2), halves(rng, 1, 4), halves(rng, 4, 3)],
            "rows that are far apart": [np.array([far(n, +1), halves(rng, n), far(n, -1)]) for n in (2, 3)],
        }
        return cls.with_cases({name: zip(logits) for name, logits in groups.items()})
