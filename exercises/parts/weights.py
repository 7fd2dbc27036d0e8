"""A part that asks for any weights with which a threshold unit gives certain outputs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from exercises import printing
from exercises.parts.basic import SolvedPart, notation
from grader.kinds.base import Form, Stored


@dataclass(frozen=True)
class Separation:
    rows: Sequence[Sequence[Any]]
    outputs: Sequence[int]
    example: Sequence[Any]
    """Weights that give these outputs, with the bias last."""
    at_zero: int = 0
    """The output where the weighted sum is exactly zero."""


@dataclass(frozen=True)
class Weights(SolvedPart):
    """The answer is a `Separation`, as is each mistake's."""

    kind = "weights"

    def form(self) -> Form:
        return super().form() | {"inputs": len(self.answer.rows[0])}

    def store(self, value: Any) -> Stored:
        return {
            "rows": notation(value.rows),
            "outputs": [int(output) for output in value.outputs],
            "at_zero": int(value.at_zero),
            "example": notation(value.example),
        }

    def show(self, value: Any) -> str:
        return f"${printing.vec(value.example)}$"
