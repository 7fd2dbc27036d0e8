"""How much a class of hypotheses can fit, and how many examples it takes to learn one."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, permutations
from math import prod
from typing import TypeAlias

from sympy import Expr, Rational, log

Point: TypeAlias = tuple[int, int]
Fits: TypeAlias = Callable[[Sequence[Point], Sequence[Point]], bool]
"""Whether some hypothesis of a class holds all the first points and none of the second."""


def rectangle_fits(inside: Sequence[Point], outside: Sequence[Point]) -> bool:
    """For rectangles with sides parallel to the axes, it is enough to try the smallest.

    >>> rectangle_fits([(0, 0), (2, 2)], [(1, 1)]), rectangle_fits([(0, 0), (2, 2)], [(1, 3)])
    (False, True)
    """
    if not inside:
        return True
    xs, ys = zip(*inside, strict=True)
    return not any(min(xs) <= x <= max(xs) and min(ys) <= y <= max(ys) for x, y in outside)


def half_plane_fits(inside: Sequence[Point], outside: Sequence[Point]) -> bool:
    """If any line separates them, one does that is parallel or perpendicular to a pair of the points.

    >>> half_plane_fits([(0, 0), (1, 1)], [(0, 1), (1, 0)]), half_plane_fits([(0, 0)], [(0, 1), (1, 0)])
    (False, True)
    """
    if not (inside and outside):
        return True
    steps = [(x - u, y - v) for (x, y), (u, v) in permutations([*inside, *outside], 2)]
    normals = steps + [(-b, a) for a, b in steps]
    return any(
        min(a * x + b * y for x, y in inside) > max(a * x + b * y for x, y in outside) for a, b in normals
    )


def labellings(points: Sequence[Point], fits: Fits) -> Iterator[tuple[tuple[Point, ...], bool]]:
    """Each choice of positive points, fewest first, and whether the class can give it.

    >>> sum(possible for _, possible in labellings([(0, 0), (0, 1), (1, 0), (1, 1)], half_plane_fits))
    14
    """
    for count in range(len(points) + 1):
        for inside in combinations(points, count):
            yield inside, fits(inside, [point for point in points if point not in inside])


def shatters(points: Sequence[Point], fits: Fits) -> bool:
    """
    >>> shatters([(0, 1), (1, 0), (2, 1), (1, 2)], rectangle_fits)
    True
    """
    return all(possible for _, possible in labellings(points, fits))


def conjunctions(values: Sequence[int]) -> int:
    """The rules that, for each attribute, require one of its values or ignore it.

    >>> conjunctions([3, 2, 2, 2, 2, 2])
    972
    """
    return prod(count + 1 for count in values)


def sample_bound(hypotheses: Expr | int, epsilon: Rational, delta: Rational) -> Expr:
    """(ln |H| + ln 1/δ) / ε examples are enough for a consistent learner.

    >>> int(sample_bound(3**10, Rational(1, 10), Rational(1, 20)).round())
    140
    """
    return (log(hypotheses) + log(1 / delta)) / epsilon
