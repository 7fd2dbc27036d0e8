"""The mean and variance of a sample, and the Gaussian in one dimension."""

from collections.abc import Sequence

from sympy import Add, Expr, Rational, exp, log, pi, sqrt


def mean(values: Sequence[Expr]) -> Expr:
    """
    >>> mean([1, 2])
    3/2
    """
    return Add(*values) / Rational(len(values))


def mean_square(values: Sequence[Expr], about: Expr) -> Expr:
    """(1/n) Σ (x − about)².

    >>> mean_square([1, 3], 0)
    5
    """
    return mean([(x - about) ** 2 for x in values])


def variance(values: Sequence[Expr]) -> Expr:
    """The maximum-likelihood estimate, which divides by n.

    >>> variance([2, 4, 4, 4, 5, 5, 7, 9])
    4
    """
    return mean_square(values, mean(values))


def density(x: Expr, mu: Expr, variance: Expr) -> Expr:
    """
    >>> round(density(1, Rational(0), 1), 4)
    0.2420
    """
    return exp(-((x - mu) ** 2) / (2 * variance)) / sqrt(2 * pi * variance)


def distance_at(height: Expr, variance: Expr) -> Expr:
    """How far from the mean the density has fallen to this height.

    >>> round(distance_at(density(3, Rational(0), 4), 4), 4)
    3
    """
    return sqrt(-variance * log(2 * pi * variance * height**2))
