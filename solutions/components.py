"""Principal components in two dimensions."""

from collections.abc import Sequence

from sympy import Expr, Rational, sqrt

from solutions.gaussian import mean
from solutions.linear import dot
from solutions.regression import Rows


def centred(points: Rows) -> list[list[Rational]]:
    """
    >>> centred([[1, 5], [3, 1]])
    [[-1, 2], [1, -2]]
    """
    centre = list(map(mean, zip(*points, strict=True)))
    return [[x - mu for x, mu in zip(point, centre, strict=True)] for point in points]


def second_moments(points: Rows, divisor: int) -> list[list[Rational]]:
    """XᵀX / divisor, which is the covariance if the points are centred.

    >>> second_moments([[-1, 2], [1, -2]], 1)
    [[2, -4], [-4, 8]]
    """
    columns = list(zip(*points, strict=True))
    return [[dot(a, b) / divisor for b in columns] for a in columns]


def eigenvalues(matrix: Rows) -> list[Expr]:
    """Of a 2 × 2 matrix, the larger first.

    >>> eigenvalues([[Rational(5), 2], [2, 2]])
    [6, 1]
    """
    (a, b), (c, d) = matrix
    gap = sqrt((a - d) ** 2 + 4 * b * c)
    return [(a + d + gap) / 2, (a + d - gap) / 2]


def eigenvector(matrix: Rows, value: Expr, row: int) -> list[Expr]:
    """A solution of that row of (S − λI) u = 0.

    >>> eigenvector([[5, 2], [2, 2]], 6, 0), eigenvector([[5, 2], [2, 2]], 6, 1)
    ([2, 1], [4, 2])
    """
    (a, b), (c, d) = matrix
    return [value - d, c] if row else [b, value - a]


def unit(vector: Sequence[Expr]) -> list[Expr]:
    """
    >>> unit([3, 4])
    [3/5, 4/5]
    """
    return [entry / sqrt(dot(vector, vector)) for entry in vector]
