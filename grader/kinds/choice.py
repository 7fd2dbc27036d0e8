"""One of several options, by its text or its letter."""

import re
from dataclasses import dataclass
from fractions import Fraction
from string import ascii_uppercase
from typing import Any

from grader.errors import AuthorError, Unreadable
from grader.kinds.base import Comparison, Entry, Kind, Reading, Stored
from grader.notation import find_name, normalise, quoted, strip_lead_in
from grader.notation.limits import check_length
from grader.notation.quantities import find_name_or_number
from grader.notation.statements import without_full_stop

_LETTER = re.compile(
    r"(?:(?:option|choice|answer:?) +)?[(\[]?(?P<letter>[a-z])(?:[)\].:]+\s*|\s+(?:[-–—] +)?|$)(?P<text>.*)",
    re.IGNORECASE | re.DOTALL,
)
_ARTICLE = re.compile(r"^(?:an?|the|class|option) +", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class Choice(Kind[str]):
    name = "choice"

    options: tuple[str, ...]
    lettered: bool = False

    def __post_init__(self) -> None:
        if not self.options or len(set(self.options)) < len(self.options):
            raise AuthorError("A choice needs options, and no two of them may be the same.")
        if self.lettered and len(self.options) > len(ascii_uppercase):
            raise AuthorError("A lettered choice can have at most 26 options.")

    @property
    def letters(self) -> tuple[str, ...]:
        return tuple(ascii_uppercase[: len(self.options)]) if self.lettered else ()

    def hint(self) -> str:
        if self.lettered:
            return f"one letter, A to {self.letters[-1]}"
        return "one of: " + ("; " if any("," in option for option in self.options) else ", ").join(
            self.options
        )

    def entry(self) -> Entry:
        return Entry(buttons=self.letters or self.options)

    def read(self, text: str) -> Reading[str]:
        text = text.strip()
        check_length(text)
        # As typed first: "b)" and the option "[0, 1)" have brackets that do not pair up.
        option = self._find(text)
        if option is None:
            option = self._find(strip_lead_in(normalise(re.sub(r"(?<= )([A-Za-z])\)$", r"\1", text))))
        if option is None:
            raise Unreadable(f"{quoted(text)} is not one of the options. Give {self.hint()}.")
        return Reading(option, f"{self.typed(option)} ({option})" if self.lettered else option)

    def _find(self, text: str) -> str | None:
        """Where options are lettered, a lone letter is a letter even if it is also an option's text."""
        by_text = self._by_text(text)
        match = _LETTER.fullmatch(text)
        if not match or match["letter"].upper() not in self.letters:
            return by_text
        by_letter = self.options[self.letters.index(match["letter"].upper())]
        if not match["text"]:
            return by_letter
        named = by_text or self._by_text(match["text"])
        if by_text is None and named is not None and named != by_letter:
            raise Unreadable("The letter and the text are of different options. Give just one.")
        return named

    def _by_text(self, text: str) -> str | None:
        if text in self.options:
            return text
        bare = {without_full_stop(option): option for option in self.options}
        text = without_full_stop(text).rstrip("!")
        return bare.get(
            find_name(text, bare) or find_name_or_number(_ARTICLE.sub("", text), list(bare)) or ""
        )

    def compare(self, value: str, expected: Stored) -> Comparison:
        return Comparison.of(value == self._stored(expected))

    def typed(self, expected: Stored) -> str:
        if expected is None:
            return "none of the options"
        option = self._stored(expected)
        return self.letters[self.options.index(option)] if self.lettered else option

    def _stored(self, expected: Stored) -> str:
        if expected is None:
            raise AuthorError("Since its exercise was corrected, none of this question's options is right.")
        if expected not in self.options:
            raise AuthorError(f"The stored answer {expected!r} is not one of the options.")
        return str(expected)

    def derived(self, numbers: Any) -> Stored | None:
        if not isinstance(numbers, list | tuple) or len(numbers) != len(self.options):
            return None
        if not all(isinstance(score, Fraction | int) for score in numbers) or numbers.count(max(numbers)) > 1:
            return None
        return self.options[numbers.index(max(numbers))]
