"""Distributions and two-way probability tables."""

from collections.abc import Sequence
from typing import TypeAlias

from sympy import Rational

from solutions.errors import Refused

Table: TypeAlias = Sequence[Sequence[Rational]]


def normalise(weights: Sequence[Rational | int]) -> list[Rational]:
    """
    >>> normalise([9, 5])
    [9/14, 5/14]
    """
    total = sum(weights)
    if total == 0:
        raise Refused("the values are all zero, so they make no distribution")
    return [Rational(weight) / total for weight in weights]


def check_distribution(p: Sequence[Rational], what: str = "the probabilities") -> None:
    if any(value < 0 for value in p):
        raise Refused(f"{what} include a negative number")
    if sum(p) != 1:
        raise Refused(f"{what} sum to {float(sum(p)):.12g}, not 1")


def transpose(table: Table) -> list[list[Rational]]:
    return [list(column) for column in zip(*table, strict=True)]


def row_marginal(joint: Table) -> list[Rational]:
    return [sum(row) for row in joint]


def column_marginal(joint: Table) -> list[Rational]:
    return row_marginal(transpose(joint))


def column_given_row(joint: Table) -> list[list[Rational]]:
    """P(column | row): each row of the joint, divided by its sum.

    >>> column_given_row([[Rational("0.07"), Rational("0.18")]])
    [[7/25, 18/25]]
    """
    return [normalise(row) for row in joint]


def row_given_column(joint: Table) -> list[list[Rational]]:
    """P(row | column), laid out like the joint."""
    return transpose(column_given_row(transpose(joint)))


def dependent_cells(joint: Table) -> list[tuple[int, int]]:
    """The cells that differ from the product of their marginals. Independence means there are none."""
    rows, columns = row_marginal(joint), column_marginal(joint)
    return [(i, j) for i, p in enumerate(rows) for j, q in enumerate(columns) if joint[i][j] != p * q]
