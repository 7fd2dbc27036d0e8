"""A real number, right within a tolerance."""

from dataclasses import dataclass

from grader.kinds._numeric import Approximate, Scalar
from grader.notation.quantities import Quantity


@dataclass(frozen=True, kw_only=True)
class NumberKind(Scalar, Approximate[Quantity]):
    name = "number"

    def hint(self) -> str:
        return "a number, worked out" if self.evaluated else "a number"
