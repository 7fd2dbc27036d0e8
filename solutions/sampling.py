"""Estimates from samples (Koller and Friedman, chapter 12)."""

from collections.abc import Sequence

from sympy import Rational

from solutions.linear import dot


def weighted_mean(values: Sequence[Rational | int], weights: Sequence[Rational | int]) -> Rational:
    """Σ wx / Σ w. Rejection sampling is the case in which each weight is 1 or 0.

    >>> weighted_mean([1, 0, 1], [Rational("0.9"), Rational("0.2"), Rational("0.1")])
    5/6
    """
    return dot(values, weights) / sum(weights)
