"""The Beta distribution, as a belief about the chance θ of a success."""

from sympy import Expr, Rational


def posterior(a: Rational, b: Rational, heads: int, tails: int) -> list[Rational]:
    """
    >>> posterior(2, 2, 3, 0)
    [5, 2]
    """
    return [a + heads, b + tails]


def mean(a: Expr, b: Expr) -> Expr:
    """It is also the chance that the next trial succeeds.

    >>> mean(Rational(5), 2)
    5/7
    """
    return a / (a + b)


def mode(a: Expr, b: Expr) -> Expr:
    """Where a and b are at least 1, and are not both 1.

    >>> mode(Rational(5), 2)
    4/5
    """
    return (a - 1) / (a + b - 2)


def successes_to_reach(target: Rational, a: Expr, b: Expr) -> Expr:
    """The n for which Beta(a + n, b) has this mean. It need not be whole.

    >>> successes_to_reach(Rational(9, 10), 5, 2)
    13
    """
    return b * target / (1 - target) - a
