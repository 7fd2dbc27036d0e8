"""A part whose answer is a set of numbers."""

from dataclasses import dataclass
from typing import Any

from sympy import sympify

from exercises import printing
from exercises.parts.basic import Entry, SolvedPart
from exercises.parts.notation import notation
from grader.kinds.base import Stored


@dataclass(frozen=True)
class NumberSet(SolvedPart):
    """The answer is a list of exact numbers, which a student may give in any order."""

    kind = "number_set"

    def store(self, value: Any) -> Stored:
        return notation(sorted(set(value)))

    def show(self, value: Any) -> str:
        return rf"$\{{{', '.join(map(printing.num, sorted(set(value))))}\}}$"

    def argument(self, entry: Entry) -> list[Any]:
        """The members, from the smallest up."""
        return [entry(position) for position in range(len(set(self.answer)))]

    def at(self, value: Any, place: int) -> Any:
        return sympify(sorted(set(value))[place])
