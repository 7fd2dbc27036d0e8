"""Any number of lettered options: "choose all that apply"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import compress, product
from string import ascii_uppercase

from grader.errors import AuthorError, Unreadable
from grader.kinds._members import may_add
from grader.kinds.base import Comparison, Entry, Kind, Reading, Stored
from grader.kinds.choice import ChoiceKind
from grader.notation import quoted, split_outside
from grader.notation.limits import check_length

NONE = "none"
"""What is typed where no option applies, as an empty answer counts as not answered."""

_LEAD_IN = re.compile(
    r"^(?:(?:answers?|options?|choices?|both|only|marks on)\b:?\s*)+|\s+only$", re.IGNORECASE
)
_JOINER = re.compile(r"[,;&+\n，、]|\band\b", re.IGNORECASE)
_PUNCTUATION = re.compile(r"[\s(){}\[\].]+")
_NOTHING = re.compile(r"none(?: of (?:them|these|the above|the options))?|nothing|\{ ?\}|∅", re.IGNORECASE)
_EVERYTHING = re.compile(r"all(?: of (?:them|these|the above|the options))?", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class ChooseAllKind(Kind[tuple[str, ...]]):
    """The stored answer is the list of the right options."""

    name = "choose_all"
    picked = True

    options: tuple[str, ...]

    def __post_init__(self) -> None:
        if not 2 <= len(self.options) <= len(ascii_uppercase) or len(set(self.options)) < len(self.options):
            raise AuthorError("Choose all that apply needs from 2 to 26 options, no two of them the same.")

    @property
    def letters(self) -> tuple[str, ...]:
        return tuple(ascii_uppercase[: len(self.options)])

    @cached_property
    def _one(self) -> ChoiceKind:
        return ChoiceKind(options=self.options, lettered=True)

    def hint(self) -> str:
        return f"every letter that applies, from A to {self.letters[-1]}, with commas between them"

    def entry(self) -> Entry:
        return Entry(buttons=self.letters, several=True)

    def every_answer(self) -> Iterator[list[str]]:
        for ticks in product((False, True), repeat=len(self.options)):
            yield list(compress(self.options, ticks))

    def read_bare(self, text: str) -> Reading[tuple[str, ...]]:
        text = text.strip()
        check_length(text)
        ticked = self._ticked(text)
        chosen = tuple(option for option in self.options if option in ticked)
        return Reading(chosen, self.typed(chosen))

    def clashes(self, reading: Reading[tuple[str, ...]], remark: str) -> bool:
        unticked = (option not in reading.value for option in self.options)
        return may_add(remark, list(compress(self.letters, unticked)))

    def _ticked(self, text: str) -> set[str]:
        bare = _LEAD_IN.sub("", text).rstrip(".")
        by_letters = self._by_letters(bare)
        by_text = {option for option in self.options if option.rstrip(".").casefold() == bare.casefold()}
        if len(by_letters) > 1 and by_text:
            raise Unreadable(f"{quoted(text)} could be letters or the words of one option. Give the letters.")
        if by_letters or len(by_text) == 1:
            return by_letters or by_text
        for phrase, meant in ((_NOTHING, ()), (_EVERYTHING, self.options)):
            if phrase.fullmatch(bare):
                return {option for option in self.options if phrase.fullmatch(option.rstrip("."))} or {*meant}
        try:
            pieces = [piece for piece in split_outside(bare, _JOINER) if piece.strip()] or [text]
            return {self._one.read(piece).value for piece in pieces}
        except Unreadable:
            raise Unreadable(f"{quoted(text)} is not a list of the options. Give {self.hint()}.") from None

    def _by_letters(self, text: str) -> set[str]:
        runs = _PUNCTUATION.sub(" ", _JOINER.sub(" ", text)).upper().split()
        # Letters that run together must be in order, or "bad" would be three ticks.
        if any(list(run) != sorted(set(run)) or not set(run) <= set(self.letters) for run in runs):
            return set()
        return {self.options[self.letters.index(letter)] for run in runs for letter in run}

    def compare(self, value: tuple[str, ...], expected: Stored) -> Comparison:
        """The share of the right options that are ticked, less the share of the wrong ones, and at least 0.

        So ticking everything earns nothing.
        """
        right, ticked = set(self._stored(expected)), set(value)
        if ticked == right or not right:
            return Comparison.of(ticked == right)
        found = Fraction(len(ticked & right), len(right))
        stray = Fraction(len(ticked - right), len(self.options) - len(right)) if ticked - right else 0
        return Comparison(max(found - stray, Fraction(0)))

    def shows(self, value: tuple[str, ...], mistake: Stored) -> bool:
        return set(self._stored(mistake)) <= set(value)

    def typed(self, expected: Stored) -> str:
        right = self._stored(expected)
        return ", ".join(compress(self.letters, (option in right for option in self.options))) or NONE

    def _stored(self, expected: Stored) -> list[str]:
        if not isinstance(expected, list | tuple) or not set(expected) <= set(self.options):
            raise AuthorError(f"The stored answer {expected!r} is not a list of the options.")
        return list(expected)
