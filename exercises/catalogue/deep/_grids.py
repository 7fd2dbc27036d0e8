"""Options of the exercises that print a whole image."""

from typing import Annotated

from pydantic import BeforeValidator, Field

_Side = Annotated[int, Field(ge=1, le=10)]
_Zeros = Annotated[int, Field(ge=0, le=4)]

square = BeforeValidator(lambda value: (value, value) if isinstance(value, int) else value)
"""One number stands for [rows, columns] that are equal."""

Sides = Annotated[tuple[_Side, _Side], square]
Border = Annotated[tuple[_Zeros, _Zeros], square]
