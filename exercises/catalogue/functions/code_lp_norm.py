from typing import Self

import numpy as np

from exercises.kit import Draw, FunctionExercise, Mistake, exercise
from solutions import linear


def lp_norm(x: np.ndarray, p: float) -> float:
    """Return the Lp norm of a vector.

    `x` is a one-dimensional array with at least one entry. `p` is a number, at
    least 1, that need not be whole. It may be `np.inf`, for the max norm.
    """
    sizes = np.abs(x)
    if np.isinf(p):
        return float(sizes.max())
    return float(np.sum(sizes**p) ** (1 / p))


@exercise("code-lp-norm", topic="Functions", title="Norms in Python")
class CodeLpNorm(FunctionExercise):
    """Write `lp_norm(x, p)`, where p may be infinite."""

    model = lp_norm
    exact = linear.lp_norm
    examples = ((np.array([3.0, 4.0]), 1), (np.array([3.0, -4.0]), 2), (np.array([3.0, 4.0]), np.inf))
    forbid_calls = (
        "numpy.linalg.norm",
        "numpy.linalg.vector_norm",
        "numpy.linalg.matrix_norm",
        "scipy.linalg.norm",
        "scipy.spatial.distance.minkowski",
        "scipy.spatial.minkowski_distance",
    )
    explanation = (
        r"$\lVert x \rVert_p = \left(\sum_i \lvert x_i \rvert^p\right)^{1/p}$. "
        r"Its limit as $p$ grows is the largest $\lvert x_i \rvert$, which needs a case of its own."
    )
    mistakes = (
        Mistake(
            lambda x, p: x.max() if p == np.inf else np.sum(x**p) ** (1 / p),
            "It agrees with the entries' signs kept. A norm uses their absolute values.",
        ),
        Mistake(
            lambda x, p: x.max() if p == np.inf else lp_norm(x, p),
            "It agrees with a max norm that keeps the entries' signs.",
        ),
        Mistake(
            lambda x, p: lp_norm(x, p) ** (1 if p == np.inf else p),
            "It agrees with the root left out.",
            credit="1/2",
        ),
        Mistake(
            lambda x, p: np.sum(np.abs(x) ** p) ** (1 / p),
            "It agrees with the usual formula applied to an infinite p, which needs a case of its own.",
        ),
    )

    @classmethod
    def draw(cls, rng: Draw) -> Self:
        def vector(size: int, largest: int = -1) -> np.ndarray:
            """The entry of greatest size has the sign of `largest`."""
            entries = [largest * rng.integer(13, 24), *rng.integers(size - 1, -12, 12)]
            return np.array([entry / 2 for entry in rng.shuffled(entries)])

        return cls.with_cases(
            {
                "p = 1": [(vector(2), 1), (vector(6, +1), 1)],
                "p = 2": [(vector(1), 2), (np.zeros(3), 2), (vector(7), 2)],
                "another finite p": [(vector(3), 3), (vector(5), rng.integer(4, 7)), (vector(2), 1.5)],
                "an infinite p": [(vector(2, +1), np.inf), (vector(3), np.inf), (vector(8), np.inf)],
            }
        )
