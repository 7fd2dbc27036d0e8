"""How well a joint table P(X, Y) explains data. An example is a (row, column) pair of positions."""

from collections.abc import Sequence
from math import prod

from sympy import Rational

from solutions.probability import Table


def joint_factors(joint: Table, data: Sequence[tuple[int, int]]) -> list[Rational]:
    """P(x, y) for each example."""
    return [joint[x][y] for x, y in data]


def conditional_factors(joint: Table, data: Sequence[tuple[int, int]]) -> list[Rational]:
    """P(y | x) for each example.

    >>> conditional_factors([[Rational(1, 10), Rational(3, 10)], [Rational(3, 5), 0]], [(0, 1), (1, 0)])
    [3/4, 1]
    """
    return [joint[x][y] / sum(joint[x]) for x, y in data]


def likelihood(factors: Sequence[Rational]) -> Rational:
    """The examples are independent, so their probabilities multiply."""
    return prod(factors)
