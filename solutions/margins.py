"""Margins and kernels. An example ends with its label, +1 or −1. The last weight is the bias."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, product
from typing import TypeAlias

from sympy import Expr, Rational, sign, sqrt

from solutions.errors import Refused
from solutions.linear import dot
from solutions.perceptron import Numbers, weighted_sum

_Point: TypeAlias = Sequence[Fraction]


def length(x: Sequence[Expr]) -> Expr:
    """
    >>> length([3, 4])
    5
    """
    return sqrt(dot(x, x))


def functional_margin(weights: Numbers, example: Numbers) -> Expr:
    """y(w·x + b), which is positive on the right side of the boundary.

    >>> functional_margin([1, 1, -3], [0, 1, -1])
    2
    """
    return example[-1] * weighted_sum(weights, example[:-1])


def maximum_margin(examples: Sequence[Numbers]) -> list[Rational]:
    """(w₁, w₂, b) of the hard-margin support vector machine, for points in the plane.

    >>> maximum_margin([[1, 1, -1], [2, 0, -1], [2, 3, 1]])
    [2/5, 4/5, -11/5]
    """
    # A great many streets are tried, and Python's fractions are quicker than sympy's.
    points = sorted({tuple(Fraction(x.p, x.q) for x in map(Rational, example)) for example in examples})
    for x, foot, label in sorted(_crossings(points), key=lambda ends: -_squared(_from(*ends[:2]))):
        across = _from(foot, x)
        w = [2 * label * step / _squared(across) for step in across]
        bias = label - _inner(w, x)
        if all(point[2] * (_inner(w, point) + bias) >= 1 for point in points):
            return [Rational(*each.as_integer_ratio()) for each in (*w, bias)]
    raise Refused("the examples need both labels, and a line that separates them")


def _crossings(points: Sequence[_Point]) -> Iterator[tuple[_Point, _Point, int]]:
    """The widest street is crossed from an example to one of the other class, or to a line through two."""
    for label in (1, -1):
        own, others = ([row[:2] for row in points if row[2] == y] for y in (label, -label))
        ends = list(product(own, others))
        for x, (a, b) in product(own, combinations(others, 2)):
            along = _from(a, b)
            share = _inner(_from(a, x), along) / _squared(along)
            ends.append((x, (a[0] + share * along[0], a[1] + share * along[1])))
        yield from ((x, foot, label) for x, foot in ends if x != foot)


def _from(start: _Point, end: _Point) -> _Point:
    return end[0] - start[0], end[1] - start[1]


def _inner(x: _Point, y: _Point) -> Fraction:
    return x[0] * y[0] + x[1] * y[1]


def _squared(x: _Point) -> Fraction:
    return _inner(x, x)


def street_through(examples: Sequence[Numbers], chosen: Sequence[Expr]) -> list[Expr]:
    """(w₁, w₂, b) of the widest street with the chosen examples on its edges, whatever the others do.

    `chosen` has 1 or 0 for each example, and may be symbols. This is the shortest w that solves w·x + b = y
    for them, by least squares where none does.

    >>> street_through([[0, 0, -1], [2, 0, 1], [0, 5, 1]], [1, 1, 0])
    [1, 0, -1]
    """
    count, (*xs, ys) = dot(chosen, [1] * len(examples)), zip(*examples, strict=True)

    def scatter(one: Numbers, other: Numbers) -> Expr:
        products = [p * q for p, q in zip(one, other, strict=True)]
        return count * dot(chosen, products) - dot(chosen, one) * dot(chosen, other)

    a, b, d = scatter(xs[0], xs[0]), scatter(*xs), scatter(xs[1], xs[1])
    u, v = (scatter(x, ys) for x in xs)
    # Examples on one line leave the equations singular, and w then lies along that line.
    in_line = 1 - sign(a * d - b**2)
    scale = a * d - b**2 + in_line * (a + d)
    w = [((d + in_line) * u - b * v) / scale, ((a + in_line) * v - b * u) / scale]
    return [*w, (dot(chosen, ys) - dot(w, [dot(chosen, x) for x in xs])) / count]


def polynomial_kernel(x: Numbers, z: Numbers, offset: Rational, degree: int = 2) -> Rational:
    """
    >>> polynomial_kernel([1, 2], [3, -1], 1)
    4
    """
    return (dot(x, z) + offset) ** degree


def quadratic_features(x: Numbers, offset: Rational) -> list[Expr]:
    """The φ(x) for which φ(x)·φ(z) = (x·z + offset)², in the plane.

    >>> dot(quadratic_features([1, 2], 1), quadratic_features([3, -1], 1))
    4
    """
    a, b = x
    return [a**2, b**2, sqrt(2) * a * b, sqrt(2 * offset) * a, sqrt(2 * offset) * b, offset]


def radius(examples: Sequence[Numbers]) -> Expr:
    """
    >>> radius([[3, 4, 1], [0, -2, -1]])
    5
    """
    return sqrt(max(dot(row[:-1], row[:-1]) for row in examples))


def geometric_margin(normal: Numbers, examples: Sequence[Numbers]) -> Expr:
    """The least signed distance of an example from the boundary normal·x = 0.

    >>> geometric_margin([0, 7], [[3, 4, 1], [0, -2, -1]])
    2
    """
    return min(functional_margin([*normal, 0], row) for row in examples) / length(normal)


def mistake_bound(normal: Numbers, examples: Sequence[Numbers]) -> Expr:
    """Novikoff's (R/γ)², for a perceptron with no bias that starts from zero.

    >>> mistake_bound([0, 7], [[3, 4, 1], [0, -2, -1]])
    25/4
    """
    return (radius(examples) / geometric_margin(normal, examples)) ** 2
