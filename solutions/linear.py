"""Vectors, their norms, and products of matrices."""

from collections.abc import Iterable, Sequence
from functools import reduce
from math import lcm
from operator import mul

from sympy import Add, Expr, Rational, oo

from solutions.errors import Refused

_EXACT = (int, Rational)


def dot(x: Sequence[Rational], y: Sequence[Rational]) -> Rational:
    """
    >>> dot([3, 4], [3, 4])
    25
    """
    return sum_of_products(zip(x, y, strict=True))


def sum_of_products(terms: Iterable[Sequence[Expr]]) -> Expr:
    """
    >>> sum_of_products([[2, 3, Rational(1, 4)], [5]])
    13/2
    """
    above, below, others = 0, 1, []
    for factors in terms:
        over = under = 1
        for factor in factors:  # Python's integers are far quicker than sympy's fractions.
            if not isinstance(factor, _EXACT):
                # sympy is slow to make sure that what it multiplies by 0 is finite.
                is_nought = 0 in factors and all(x == 0 or getattr(x, "free_symbols", ()) for x in factors)
                others += [] if is_nought else [reduce(mul, factors)]
                break
            over, under = over * factor.numerator, under * factor.denominator
        else:
            common = lcm(below, under)
            above, below = above * (common // below) + over * (common // under), common
    return Add(Rational(above, below), *others) if others else Rational(above, below)


def power_sum(x: Sequence[Rational], p: Rational | int) -> Expr:
    """Σ |xᵢ|ᵖ."""
    return sum(abs(Rational(entry)) ** p for entry in x)


def lp_norm(x: Sequence[Rational], p: Rational | int) -> Expr:
    """(Σ |xᵢ|ᵖ)^(1/p), or the largest |xᵢ| where p is infinite.

    >>> [lp_norm([3, 4], p) for p in (1, 2, oo)]
    [7, 5, 4]
    """
    if p == oo:
        return max(abs(Rational(entry)) for entry in x)
    return power_sum(x, p) ** (1 / Rational(p))


def matrix_product(a: Sequence[Sequence[Rational]], b: Sequence[Sequence[Rational]]) -> list[list[Rational]]:
    """(AB)ᵢⱼ = Σₖ Aᵢₖ Bₖⱼ.

    >>> matrix_product([[1, 2], [3, 4]], [[5], [6]])
    [[17], [39]]
    """
    if len(a[0]) != len(b):
        raise Refused(f"a {len(a)} × {len(a[0])} matrix cannot multiply a {len(b)} × {len(b[0])} one")
    return [[dot(row, column) for column in zip(*b, strict=True)] for row in a]


def cramer(matrix: Sequence[Sequence[Expr]], right: Sequence[Expr]) -> list[Expr]:
    """The solution of two linear equations, by Cramer's rule.

    >>> cramer([[Rational(2), 1], [1, 3]], [3, 4])
    [1, 1]
    """
    (a, b), (c, d) = matrix
    u, v = right
    return [(d * u - b * v) / (a * d - b * c), (a * v - c * u) / (a * d - b * c)]
