"""Parts whose options are Markdown, and are answered by letter."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any

from exercises.parts.basic import Choice, SolvedPart
from grader.kinds.base import Stored


def _shown(options: Sequence[str], printed: Sequence[str], chosen: Sequence[str]) -> str:
    lettered = zip(ascii_uppercase, options, printed, strict=False)
    lines = [f"**{letter}**: {text}" for letter, option, text in lettered if option in chosen]
    return "\n\n".join(lines) or "None of the options."


@dataclass(frozen=True, kw_only=True)
class ChooseOne(Choice):
    lettered: bool = True
    printed: Sequence[str]
    """The Markdown of each option."""

    def show(self, value: Any) -> str:
        return _shown(self.options, self.printed, [value])


@dataclass(frozen=True, kw_only=True)
class ChooseAll(SolvedPart):
    """The answer is the list of the right options. A mistake's is one wrong option, in a list."""

    kind = "choose_all"
    settings = ("options",)
    guessable = True

    options: Sequence[str]
    printed: Sequence[str]

    def store(self, value: Any) -> Stored:
        return [option for option in self.options if option in value]

    def show(self, value: Any) -> str:
        return _shown(self.options, self.printed, value)
