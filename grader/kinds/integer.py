"""A whole number, which must be exact."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from grader.errors import AuthorError
from grader.kinds._numeric import Scalar
from grader.kinds.base import Comparison, Reading, Stored
from grader.notation.quantities import Quantity
from grader.notation.stored import stored_number
from grader.notation.tokens import Dialect


@dataclass(frozen=True, kw_only=True)
class IntegerKind(Scalar):
    name = "integer"

    @cached_property
    def dialect(self) -> Dialect:
        return replace(super().dialect, whole=True)

    def hint(self) -> str:
        return "a whole number, worked out" if self.evaluated else "a whole number"

    def stands_out(self, reading: Reading[Quantity], text: str) -> bool:
        return reading.value.value.denominator == 1 and super().stands_out(reading, text)

    def compare(self, value: Quantity, expected: Stored) -> Comparison:
        if stored_number(expected).denominator != 1:
            raise AuthorError(f"The stored answer {expected!r} is not a whole number.")
        return super().compare(value, expected)

    def derived(self, numbers: Any) -> Stored | None:
        stored = super().derived(numbers)
        return stored if stored is not None and numbers.denominator == 1 else None
