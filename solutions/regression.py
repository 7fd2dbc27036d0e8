"""Linear regression. Each row is one example; for an intercept, give every row a constant 1."""

from collections.abc import Sequence
from typing import TypeAlias

from sympy import Matrix, Rational

from solutions.errors import Refused
from solutions.linear import dot

Numbers: TypeAlias = Sequence[Rational]
Rows: TypeAlias = Sequence[Numbers]


def with_constant(rows: Rows) -> list[list[Rational]]:
    return [[Rational(1), *row] for row in rows]


def predictions(rows: Rows, weights: Numbers) -> list[Rational]:
    """wᵀx for each row."""
    return [dot(weights, row) for row in rows]


def residuals(targets: Numbers, predicted: Numbers) -> list[Rational]:
    """y − ŷ."""
    return [y - estimate for y, estimate in zip(targets, predicted, strict=True)]


def mean_squared_error(targets: Numbers, predicted: Numbers) -> Rational:
    """(1/n) Σ (y − ŷ)².

    >>> mean_squared_error([3, 1], [1, 2])
    5/2
    """
    errors = residuals(targets, predicted)
    return dot(errors, errors) / len(errors)


def normal_equations(rows: Rows, targets: Numbers) -> tuple[list[list[Rational]], list[Rational]]:
    """XᵀX and Xᵀy."""
    columns = list(zip(*rows, strict=True))
    return [[dot(a, b) for b in columns] for a in columns], [dot(column, targets) for column in columns]


def least_squares(rows: Rows, targets: Numbers) -> list[Rational]:
    """w = (XᵀX)⁻¹ Xᵀy, which minimises the squared error.

    >>> least_squares(with_constant([[0], [1], [2]]), [6, 0, 0])  # Strang's example
    [5, -3]
    """
    gram, moments = normal_equations(rows, targets)
    reduced, pivots = Matrix(gram).row_join(Matrix(moments)).rref()
    if len(pivots) < len(gram):
        raise Refused("many weights fit equally well, as XᵀX has no inverse")
    return list(reduced[:, -1])


def ridge(rows: Rows, targets: Numbers, penalties: Numbers) -> list[Rational]:
    """The w that minimises Σ (y − wᵀx)² + Σ λⱼ wⱼ². Each weight has its own λ, which is 0 for a free bias.

    >>> ridge(with_constant([[0], [1], [2]]), [6, 0, 0], [0, 4])
    [3, -1]
    """
    gram, moments = normal_equations(rows, targets)
    return list((Matrix(gram) + Matrix.diag(*penalties)).solve(Matrix(moments)))
