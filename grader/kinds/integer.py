"""A whole number, which must be exact."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from grader.kinds._numeric import Scalar
from grader.kinds.base import Stored
from grader.notation.tokens import Dialect


@dataclass(frozen=True, kw_only=True)
class Integer(Scalar):
    name = "integer"

    @cached_property
    def dialect(self) -> Dialect:
        return Dialect(log_base=self.log_base, whole=True)

    def hint(self) -> str:
        return "a whole number, worked out" if self.evaluated else "a whole number"

    def derived(self, numbers: Any) -> Stored | None:
        stored = super().derived(numbers)
        return stored if stored is not None and numbers.denominator == 1 else None
