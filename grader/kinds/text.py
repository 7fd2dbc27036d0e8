"""Prose, which a person marks."""

from dataclasses import dataclass

from grader.errors import Unreadable
from grader.kinds.base import Comparison, Entry, Kind, Reading, Stored
from grader.notation.limits import check_length


@dataclass(frozen=True, kw_only=True)
class TextKind(Kind[str]):
    name = "text"
    by_hand = True
    longest = 20_000

    def hint(self) -> str:
        return "a few sentences"

    def entry(self) -> Entry:
        return Entry(multiline=True)

    def read_bare(self, text: str) -> Reading[str]:
        text = text.strip()
        check_length(text, self.longest)
        if not text:
            raise Unreadable("There is no answer here.")
        return Reading(text, self.typed(text))

    def compare(self, value: str, expected: Stored) -> Comparison:
        return Comparison.of(self.typed(value) == self.typed(expected))

    def typed(self, expected: Stored) -> str:
        return " ".join(str(expected).split())
