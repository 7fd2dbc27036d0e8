from collections.abc import Callable
from itertools import product
from typing import Any, Self

import numpy as np

from exercises.catalogue.functions._cases import halves, integers
from exercises.kit import AnyOf, Draw, FunctionExercise, Mistake, exercise

_LEAST_RATIO = 1.5
"""Between one eigenvalue and the next, so that even power iteration finds each direction."""


def principal_components(X: np.ndarray, k: int) -> np.ndarray:
    """Return the first `k` principal components of some data, as an array of shape (k, d).

    `X` has shape (n, d), with a row for each example. Centre each feature, but do not
    rescale it. Each row of the result is a unit eigenvector of the covariance matrix,
    in falling order of eigenvalue. The eigenvalues all differ. Either sign is right for
    each row. You may use a library's eigenvectors or singular value decomposition.
    """
    centred = X - X.mean(axis=0)
    _, columns = np.linalg.eigh(centred.T @ centred / len(X))
    return columns[:, ::-1].T[:k]


def _either_sign(components: np.ndarray, *, as_columns: bool = False) -> AnyOf:
    signed = (
        components * np.array(signs)[:, None] + 0.0 for signs in product([1, -1], repeat=len(components))
    )
    return AnyOf(sorted((one.T if as_columns else one for one in signed), key=lambda one: -one.sum()))


def _solved(X: Any, k: int) -> AnyOf:
    return _either_sign(principal_components(np.array(X, dtype=float), k))


def _taking(rows: Callable[[np.ndarray], np.ndarray]) -> Callable[..., AnyOf]:
    return lambda X, k: _either_sign(rows(X)[:k])


def _all(X: np.ndarray) -> np.ndarray:
    return principal_components(X, X.shape[1])


@exercise("code-pca", topic="Functions", title="Principal components in Python")
class CodePca(FunctionExercise):
    """Write `principal_components(X, k)`. Either sign of each is right."""

    model = principal_components
    exact = _solved
    examples = ((np.array([[1.0, 1], [4, 5], [7, 9]]), 1), (np.array([[0.0, 0], [2, 0], [0, 6], [2, 6]]), 2))
    tolerance = 1e-5
    forbid_calls = ("sklearn.decomposition.PCA", "sklearn.decomposition.TruncatedSVD")
    explanation = (
        r"The variance along a unit vector $u$ is $u^\top C u$, which is largest at the top eigenvector of "
        "the covariance $C$. `eigh` gives eigenvectors as columns, the smallest first, so reverse and "
        "transpose."
    )
    mistakes = (
        Mistake(_taking(lambda X: np.linalg.svd(X)[2]), "It agrees with data that is not centred."),
        Mistake(
            _taking(lambda X: _all(X)[::-1]), "It agrees with the smallest eigenvalues first.", credit="1/4"
        ),
        Mistake(
            _taking(lambda X: _all(X / X.std(axis=0))), "It agrees with rescaled features.", credit="1/4"
        ),
        Mistake(
            _taking(lambda X: np.linalg.svd(X - X.mean())[2]), "It agrees with one mean for all the features."
        ),
        Mistake(
            lambda X, k: _either_sign(principal_components(X, k), as_columns=True),
            "It agrees with components as columns, not rows.",
            credit="1/2",
        ),
    )

    @classmethod
    def draw(cls, rng: Draw) -> Self:
        def case(size: int, features: int, k: int, *, centred: bool = True) -> tuple[np.ndarray, int]:
            while True:
                X = halves(rng, size, features) * rng.shuffled(range(1, features + 1))
                X[-1] = -X[:-1].sum(axis=0)
                variances = np.linalg.eigvalsh(X.T @ X)
                if variances[0] > 1 and (variances[1:] > _LEAST_RATIO * variances[:-1]).all():
                    return (X if centred else X + integers(rng, (features,), 3, 20)), k

        return cls.with_cases(
            {
                "two features whose means are zero": [case(4, 2, 1), case(7, 2, 1)],
                "more features": [case(6, 3, 1), case(9, 4, 1)],
                "several components": [case(5, 2, 2), case(6, 3, 3), case(9, 4, 2)],
                "means that are not zero": [case(5, 2, 1, centred=False), case(7, 3, 1, centred=False)],
            }
        )
