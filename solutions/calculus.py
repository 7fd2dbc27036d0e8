"""Gradients, and descending them."""

from collections.abc import Sequence

from sympy import Expr, Rational, Symbol, sympify


def gradient(f: Expr, variables: Sequence[Symbol]) -> list[Expr]:
    """
    >>> x, y = Symbol("x"), Symbol("y")
    >>> gradient(x**2 * y, [x, y])
    [2*x*y, x**2]
    """
    return [f.diff(variable) for variable in variables]


def value_at(f: Expr, variables: Sequence[Symbol], point: Sequence[Expr]) -> Expr:
    return f.xreplace(
        {name: sympify(value, strict=True) for name, value in zip(variables, point, strict=True)}
    )


def step(point: Sequence[Expr], direction: Sequence[Expr], size: Rational) -> list[Expr]:
    """point + size × direction. Gradient descent takes a negative size, and ascent a positive one.

    >>> step([1, 2], [4, -2], -Rational(1, 4))
    [0, 5/2]
    """
    return [entry + size * slope for entry, slope in zip(point, direction, strict=True)]
