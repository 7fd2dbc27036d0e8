"""Gradients, critical points and gradient descent."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sympy import Expr, Rational, Symbol, sqrt, sympify

from solutions.errors import Refused
from solutions.linear import cramer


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


def jacobian(fs: Sequence[Expr], variables: Sequence[Symbol], point: Sequence[Expr]) -> list[list[Expr]]:
    """A row for each function and a column for each variable.

    >>> x, y = Symbol("x"), Symbol("y")
    >>> jacobian([x * y, x**2], [x, y], [3, 5])
    [[5, 3], [6, 0]]
    """
    return [[value_at(slope, variables, point) for slope in gradient(f, variables)] for f in fs]


def step(point: Sequence[Expr], direction: Sequence[Expr], size: Rational) -> list[Expr]:
    """point + size × direction. Gradient descent takes a negative size, and ascent a positive one.

    >>> step([1, 2], [4, -2], -Rational(1, 4))
    [0, 5/2]
    """
    return [entry + size * slope for entry, slope in zip(point, direction, strict=True)]


@dataclass(frozen=True)
class CriticalPoints:
    line: Expr
    """y in terms of x, where ∂f/∂y = 0."""
    equation: Expr
    """∂f/∂x along that line."""
    points: list[list[Expr]]
    """In order of x."""


def critical_points(f: Expr, x: Symbol, y: Symbol) -> CriticalPoints:
    """Where the gradient of a quadratic, with perhaps a term in x³, is zero.

    >>> x, y = Symbol("x"), Symbol("y")
    >>> critical_points(x**3 - 3 * x + y**2, x, y).points
    [[-1, 0], [1, 0]]
    """
    by_x, by_y = gradient(f, [x, y])
    if not (slope := by_y.coeff(y)):
        raise Refused("the function needs a term in the square of its second variable")
    line = y - by_y / slope
    equation = by_x.xreplace({y: line}).expand()
    c, b, a = (equation.coeff(x, power) for power in range(3))
    discriminant = b**2 - 4 * a * c
    if not (a or b) or discriminant < 0:
        raise Refused(f"the function has {'no' if equation else 'infinitely many'} critical points")
    roots = sorted({(-b + sign * sqrt(discriminant)) / (2 * a) for sign in (1, -1)}) if a else [-c / b]
    return CriticalPoints(line, equation, [[root, line.xreplace({x: root})] for root in roots])


def common_zeros(first: Callable[..., Expr], second: Callable[..., Expr], degree: int) -> list[list[Expr]]:
    """Where two functions of (x, y) are both zero, in order of x, from a few of their values alone.

    `second` is linear. Where it is zero, `first` has this degree in x, which is 1 or 2.

    >>> common_zeros(lambda x, y: x**2 - y, lambda x, y: y - x - 2, degree=2)
    [[-1, 1], [2, 4]]
    """
    by_x, by_y, constant = _plane(second)
    if degree == 1:
        a, b, c = _plane(first)
        return [cramer([[a, b], [by_x, by_y]], [-c, -constant])]

    def line(x: Expr) -> Expr:
        return -(constant + by_x * x) / by_y

    left, c, right = (first(x, line(x)) for x in map(Rational, (-1, 0, 1)))
    a, b = (left + right) / 2 - c, (right - left) / 2
    middle = -b / (2 * a)
    reach = sqrt(middle**2 - c / a)
    return [[x, line(x)] for x in (middle - reach, middle + reach)]


def _plane(f: Callable[..., Expr]) -> tuple[Expr, Expr, Expr]:
    """a, b and c in f = ax + by + c."""
    # Away from whole numbers, f is not 0 or 1 by chance, which follow-through would take for work avoided.
    x, y = Rational(1, 13), Rational(1, 17)
    a, b = f(x + 1, y) - f(x, y), f(x, y + 1) - f(x, y)
    return a, b, f(x, y) - a * x - b * y
