"""A number, vector or matrix, in a form that is quick to vary and to compare."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from itertools import starmap
from math import gcd
from typing import TypeAlias, TypeVar

T = TypeVar("T")

Ratio: TypeAlias = tuple[int, int]
"""A numerator and a denominator, in lowest terms. An item tries too many for each to be a `Fraction`."""


def plus(one: Ratio, other: Ratio, times: int = 1) -> Ratio:
    """
    >>> plus((1, 2), (1, 6), -2)
    (1, 6)
    """
    above, below = one[0] * other[1] + times * other[0] * one[1], one[1] * other[1]
    common = gcd(above, below)
    return above // common, below // common


@lru_cache(maxsize=8192)
def _to_nine_figures(numerator: int, denominator: int) -> float:
    return float(f"{numerator / denominator:.8e}")


@dataclass(slots=True, unsafe_hash=True)
class Table:
    """A number is a table of one entry, and a vector is a table of one row."""

    ratios: Sequence[Ratio] = field(compare=False)
    width: int
    rough: tuple[float, ...] = field(init=False)
    """The entries to nine figures."""

    def __post_init__(self) -> None:
        self.rough = tuple(starmap(_to_nine_figures, self.ratios))

    @classmethod
    def of(cls, entries: Iterable[Fraction], width: int) -> "Table":
        return cls([x.as_integer_ratio() for x in entries], width)

    @property
    def entries(self) -> tuple[Fraction, ...]:
        return tuple(starmap(Fraction, self.ratios))

    def in_rows(self, entries: Sequence[T]) -> list[Sequence[T]]:
        return [entries[i : i + self.width] for i in range(0, len(entries), self.width)]

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.ratios) // self.width, self.width

    def transposed(self) -> "Table":
        return Table([x for i in range(self.width) for x in self.ratios[i :: self.width]], self.shape[0])
