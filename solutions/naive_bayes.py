"""Naive Bayes: the features are independent given the class. Classes and values are counted from 0."""

from collections.abc import Sequence
from math import prod

from sympy import Rational

from solutions.errors import Refused
from solutions.probability import Table, normalise


def likelihoods(tables: Sequence[Table], observed: Sequence[int]) -> list[Rational]:
    """Π P(xᵢ | c) for each class, where `tables[i][c][v]` is P(Xᵢ = v | c)."""
    chosen = [[row[value] for row in table] for table, value in zip(tables, observed, strict=True)]
    return [prod(factors) for factors in zip(*chosen, strict=True)]


def joints(prior: Sequence[Rational], tables: Sequence[Table], observed: Sequence[int]) -> list[Rational]:
    """P(c, x) = P(c) Π P(xᵢ | c) for each class."""
    return [p * likelihood for p, likelihood in zip(prior, likelihoods(tables, observed), strict=True)]


def posterior(prior: Sequence[Rational], tables: Sequence[Table], observed: Sequence[int]) -> list[Rational]:
    """P(c | x) for each class.

    >>> tenths = lambda *counts: [Rational(count, 10) for count in counts]
    >>> posterior(tenths(7, 3), [[tenths(9, 1), tenths(2, 8)]], observed=[1])
    [7/31, 24/31]
    """
    weights = joints(prior, tables, observed)
    if not any(weights):
        raise Refused("the observed values have probability 0 in every class")
    return normalise(weights)


def free_parameters(classes: int, values: Sequence[int]) -> int:
    """The numbers that fix the prior and every table, given how many values each feature has.

    >>> free_parameters(2, [2, 3]), full_joint_parameters(2, [2, 3])
    (7, 11)
    """
    return classes - 1 + classes * sum(count - 1 for count in values)


def full_joint_parameters(classes: int, values: Sequence[int]) -> int:
    return classes * prod(values) - 1
