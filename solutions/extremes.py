"""The largest value of a function, and where it is taken."""

from collections.abc import Mapping
from typing import TypeVar

from sympy import Expr, Poly, Rational, expand

from solutions.errors import Refused

K = TypeVar("K")


def argmax(values: Mapping[K, Expr]) -> list[K]:
    """Every argument at which the value is largest.

    >>> argmax({-1: 4, 0: 2, 3: 4})
    [-1, 3]
    """
    largest = max(values.values())
    return [argument for argument, value in values.items() if value == largest]


def candidates(f: Poly, low: Rational, high: Rational) -> dict[Expr, Expr]:
    """The values of f where its extremes on [low, high] can lie: at the ends, and where f′ is zero.

    >>> from sympy.abc import x
    >>> candidates(Poly(4 * x - x**2), 0, 5)
    {0: 0, 2: 4, 5: -5}
    """
    if low >= high:
        raise Refused("the interval's lower end must be below its upper end")
    if f.degree() < 1:
        raise Refused("the function is constant, so every point is a maximum")
    stationary = [root for root in f.diff().real_roots() if low < root < high]
    return {point: expand(f.eval(point)) for point in (low, *stationary, high)}
