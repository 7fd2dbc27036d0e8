"""Labelled points in the plane."""

from string import ascii_uppercase
from typing import Literal, TypeAlias

from exercises.kit import Exact

Sign: TypeAlias = Literal[-1, 1]
Example: TypeAlias = tuple[Exact, Exact, Sign]
SIGNS: tuple[Sign, Sign] = (-1, 1)


def letters(count: int) -> list[str]:
    return list(ascii_uppercase[:count])
