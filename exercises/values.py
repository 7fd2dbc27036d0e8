"""Types for givens and options. They check what an instructor wrote and store it in the key."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, Any, TypeAlias, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field, PlainSerializer, PlainValidator, WithJsonSchema
from sympy import Rational

from exercises.parts.notation import notation
from solutions.probability import check_distribution

T = TypeVar("T")

_NUMBER = re.compile(r"[-+]?(\d{1,30}/0*[1-9]\d{0,29}|(\d{1,30}\.?\d{0,30}|\.\d{1,30})([eE][-+]?[0-2]?\d)?)")
_LONGEST_LABEL = 60


def exact(value: Any) -> Rational:
    return value if isinstance(value, Rational) else _read(str(value))


@lru_cache(maxsize=4096)
def _read(text: str) -> Rational:
    text = text.strip().replace("−", "-")
    if not _NUMBER.fullmatch(text):
        raise ValueError(f"{text[:40]!r} is not a number such as 3, 0.25 or 1/3")
    return Rational(*Fraction(text).as_integer_ratio())


def written(value: Any) -> str:
    """What `str` gives, without sympy's slow printer."""
    return str(notation(value) if isinstance(value, Rational) else value)


@lru_cache(maxsize=1024)
def _label(text: str) -> str:
    if not text.strip() or len(text) > _LONGEST_LABEL or not text.isprintable():
        raise ValueError(f"a name is one line of 1 to {_LONGEST_LABEL} characters")
    return (
        text.strip().replace("'", "′").replace("’", "′") if re.fullmatch(r"\w+['’]+", text) else text.strip()
    )


Exact: TypeAlias = Annotated[
    Rational, PlainValidator(exact), PlainSerializer(written), WithJsonSchema({"type": "number"})
]
"""An exact number. `0.1` in an assignment file is 1/10."""

Label: TypeAlias = Annotated[str, AfterValidator(_label)]
"""The name of a node, state or class. `T'` and `T′` are the same name."""

OneOrMore: TypeAlias = Annotated[
    list[T], BeforeValidator(lambda value: value if isinstance(value, list | tuple) else [value])
]
"""A list, where a lone item needs no brackets."""


def _rectangular(rows: list[list[Rational]]) -> list[list[Rational]]:
    if len({len(row) for row in rows}) > 1:
        raise ValueError("the rows differ in length")
    return rows


Grid: TypeAlias = Annotated[
    list[Annotated[list[Exact], Field(min_length=1, max_length=10)]],
    Field(min_length=1, max_length=10),
    AfterValidator(_rectangular),
]
"""A matrix that fits on a sheet, row by row."""

square = BeforeValidator(lambda value: (value, value) if isinstance(value, int) else value)
"""One number stands for [rows, columns] that are equal."""

_Side = Annotated[int, Field(ge=1, le=10)]
_Zeros = Annotated[int, Field(ge=0, le=4)]
Sides: TypeAlias = Annotated[tuple[_Side, _Side], square]
"""The rows and columns of a window or an image that is printed whole."""
Border: TypeAlias = Annotated[tuple[_Zeros, _Zeros], square]
"""The rows and columns of padding round one."""


def _positive(value: Rational) -> Rational:
    if value <= 0:
        raise ValueError("it must be above 0")
    return value


def _chance(value: Rational) -> Rational:
    if not 0 <= value <= 1:
        raise ValueError("a probability is between 0 and 1")
    return value


def _shares(values: list[Rational]) -> list[Rational]:
    values = [values[0], 1 - values[0]] if len(values) == 1 else values
    check_distribution(values)
    return values


Positive: TypeAlias = Annotated[Exact, AfterValidator(_positive)]
Chance: TypeAlias = Annotated[Exact, AfterValidator(_chance)]
Shares: TypeAlias = Annotated[OneOrMore[Exact], AfterValidator(_shares)]
"""Probabilities that sum to 1. A lone one is the first of two."""
Bit: TypeAlias = Annotated[int, Field(ge=0, le=1)]
