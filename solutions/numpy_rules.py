"""What numpy's ranges hold, and the shapes that its operations give."""

from itertools import zip_longest
from typing import TypeAlias

from sympy import Rational, ceiling

from solutions.errors import Refused

Axes: TypeAlias = tuple[int, ...]


class Mismatch(ValueError):
    """numpy raises an error for these shapes."""


def arange_length(start: Rational, stop: Rational, step: Rational) -> int:
    if step == 0:
        raise Refused("the step of a range cannot be 0")
    return max(int(ceiling((stop - start) / step)), 0)


def arange(start: Rational, stop: Rational, step: Rational) -> list[Rational]:
    """
    >>> arange(0, 1, Rational("0.2"))
    [0, 1/5, 2/5, 3/5, 4/5]
    """
    return [start + i * step for i in range(arange_length(start, stop, step))]


def linspace(start: Rational, stop: Rational, count: int) -> list[Rational]:
    """
    >>> linspace(0, 1, 5)
    [0, 1/4, 1/2, 3/4, 1]
    """
    return [start + (stop - start) * Rational(i, count - 1) for i in range(count)]


def transposed(shape: Axes) -> Axes:
    return shape[::-1]


def diag(shape: Axes) -> Axes:
    """
    >>> diag((3,)), diag((3, 4))
    ((3, 3), (3,))
    """
    if len(shape) not in (1, 2):
        raise Mismatch
    return shape * 2 if len(shape) == 1 else (min(shape),)


def broadcast(left: Axes, right: Axes) -> Axes:
    """
    >>> broadcast((8, 1, 6, 1), (7, 1, 5))
    (8, 7, 6, 5)
    """
    pairs = list(zip_longest(left[::-1], right[::-1], fillvalue=1))
    if any(m != n and 1 not in (m, n) for m, n in pairs):
        raise Mismatch
    return tuple(map(max, reversed(pairs)))


def matmul(left: Axes, right: Axes) -> Axes:
    """
    >>> matmul((2, 3), (3, 4)), matmul((2, 3), (3,))
    ((2, 4), (2,))
    """
    if not left or not right or left[-1] != right[-2:][0]:
        raise Mismatch
    return broadcast(left[:-2], right[:-2]) + left[-2:-1] + right[-2:][1:]
