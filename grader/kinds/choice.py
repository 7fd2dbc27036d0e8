"""One of several options, by its text or its letter."""

import re
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from string import ascii_uppercase
from typing import Any

from grader.errors import AuthorError, Unreadable
from grader.kinds._tuples import axes_of, find_tuple
from grader.kinds.base import Comparison, Entry, Kind, Reading, Stored
from grader.notation import find_name, normalise, quoted, strip_lead_in
from grader.notation.cues import CAUSE
from grader.notation.limits import check_length
from grader.notation.quantities import find_name_or_number
from grader.notation.statements import DOUBT, without_full_stop

_LETTER = re.compile(
    r"(?:(?:option|choice|answer:?) +)?[(\[]?(?P<letter>[a-z])(?:[)\].:]+\s*|\s+(?:[-–—] +)?|$)(?P<text>.*)",
    re.IGNORECASE | re.DOTALL,
)
_ARTICLE = re.compile(r"^(?:an?|the|class|option) +", re.IGNORECASE)
_REMARKED = re.compile(r"(?P<answer>.*\S) \((?P<remark>(?:[^()?]|\([^()?]*\))+)\)")
_DENIAL = re.compile(r"\b(?:not|no|but|wrong|think|sure|tied?)\b|n't\b", re.IGNORECASE)
_CONTRAST = re.compile(
    r"\b(?:not|than|vs|versus|against|beats|over|to|only|worse|out\w+|votes?)\b|[<>]|\d [a-z]{3}"
)
_TIE = re.compile(r"\btied?\b", re.IGNORECASE)
_PLACES = "first second third fourth fifth sixth seventh eighth ninth tenth".split()
_BY_PLACE = re.compile(rf"(?:the )?(?:({'|'.join(_PLACES)})|(\d+)(?:st|nd|rd|th)?)(?: (\w+))?", re.IGNORECASE)
_WORD = re.compile(r"[-+]?\d[\d.]*|[^\W\d]\w*")


@dataclass(frozen=True, kw_only=True)
class ChoiceKind(Kind[str]):
    name = "choice"
    picked = True

    options: tuple[str, ...]
    lettered: bool = False
    synonyms: dict[str, str] = field(default_factory=dict)
    """Further phrases that are read, each with the option that it means."""

    def __post_init__(self) -> None:
        if not self.options or len(set(self.options)) < len(self.options):
            raise AuthorError("A choice needs options, and no two of them may be the same.")
        if self.lettered and len(self.options) > len(ascii_uppercase):
            raise AuthorError("A lettered choice can have at most 26 options.")
        if strays := set(self.synonyms.values()) - set(self.options):
            raise AuthorError(f"A synonym stands for {min(strays)!r}, which is not one of the options.")

    @cached_property
    def _phrases(self) -> dict[str, str]:
        return self.synonyms | {without_full_stop(option): option for option in self.options}

    @cached_property
    def _axes(self) -> list[list[str]]:
        return axes_of(self.options)

    @property
    def letters(self) -> tuple[str, ...]:
        return tuple(ascii_uppercase[: len(self.options)]) if self.lettered else ()

    def hint(self) -> str:
        if self.lettered:
            return f"one letter, A to {self.letters[-1]}"
        if self._axes:
            return ", then ".join(f"one of {', '.join(axis)}" for axis in self._axes)
        separator = "; " if any("," in option for option in self.options) else ", "
        return f"one of: {separator.join(self.options)}"

    def every_answer(self) -> tuple[str, ...]:
        return self.options

    def entry(self) -> Entry:
        return Entry(buttons=self.letters or self.options)

    def read_bare(self, text: str) -> Reading[str]:
        text = text.strip()
        check_length(text)
        # As typed first: "b)" and the option "[0, 1)" have brackets that do not pair up.
        option = self._find(text)
        if option is None:
            plain = without_full_stop(normalise(re.sub(r"(?<= )([A-Za-z])\)$", r"\1", text)))
            option = self._stated(plain) or self._remarked(plain)
        if option is None:
            raise Unreadable(f"{quoted(text)} is not one of the options. Give {self.hint()}.")
        return Reading(option, f"{self.typed(option)} ({option})" if self.lettered else option)

    def _stated(self, text: str) -> str | None:
        if option := find_tuple(text, self._axes):  # Here "A =" is no lead-in.
            return option
        text = strip_lead_in(text)
        return self._find(text) or find_tuple(text, self._axes)

    def _remarked(self, text: str) -> str | None:
        """An option with a remark in brackets, which must not doubt it or touch on another option."""
        match = _REMARKED.fullmatch(text)
        if not match or (option := self._stated(match["answer"])) is None:
            return None
        remark = match["remark"]
        if DOUBT.search(remark) or _DENIAL.search(remark) or self._find(remark) not in (None, option):
            return None
        return None if self._mentions_another(option, remark) else option

    def in_full(self, text: str) -> str:
        """Where the options are "unit 1", "unit 2" and so on, "the second" names one."""
        noun = self.options[0].removesuffix(" 1")
        is_numbered = all(option == f"{noun} {n}" for n, option in enumerate(self.options, 1))
        place = is_numbered and not self.lettered and _BY_PLACE.fullmatch(text)
        if not place or place[3] not in (None, "one", noun):
            return text
        return f"{noun} {place[2] or _PLACES.index(place[1].lower()) + 1}"

    def stands_out(self, reading: Reading[str], text: str) -> bool:
        return text not in ("a", "i")

    def clashes(self, reading: Reading[str], remark: str) -> bool:
        """Another option may be mentioned only to be set against this one."""
        if _TIE.search(remark) and not CAUSE.match(remark):
            return True
        is_contrast = _CONTRAST.search(remark) or CAUSE.match(remark)
        return not is_contrast and self._mentions_another(reading.value, re.sub(r"\ba\b", "", remark))

    def _mentions_another(self, option: str, remark: str) -> bool:
        phrases = [*self._phrases.items(), *zip(self.letters, self.options, strict=False)]
        own = _words(" ".join(phrase for phrase, meant in phrases if meant == option))
        others = _words(" ".join(phrase for phrase, _ in phrases)) - own
        return bool(_words(remark) & others)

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
        bare = self._phrases
        text = without_full_stop(text).rstrip("!")
        name = find_name(text, bare)
        if name is None and not _REMARKED.fullmatch(text):  # "1 (2)" is no product.
            name = find_name_or_number(_ARTICLE.sub("", text), list(bare))
        return bare.get(name or "")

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

    def probe(self, value: str, place: str) -> Fraction:
        return Fraction(place == value)

    def derived(self, numbers: Any) -> Stored | None:
        if not isinstance(numbers, list | tuple) or len(numbers) != len(self.options):
            return None
        if not all(isinstance(score, Fraction | int) for score in numbers) or numbers.count(max(numbers)) > 1:
            return None
        return self.options[numbers.index(max(numbers))]


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.casefold().replace("_", "")))
