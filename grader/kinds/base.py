"""What every kind of typed answer can do."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, ClassVar, Generic, Literal, TypeAlias, TypeVar

from pydantic import ConfigDict

from grader.errors import AuthorError, Unreadable
from grader.notation.limits import MAX_LENGTH, check_length
from grader.notation.prose import Prose
from grader.notation.prose.steps import leads_up
from grader.notation.remarks import Reader

V = TypeVar("V")

Stored: TypeAlias = Any
"""An answer as the key holds it: plain JSON, with numbers and formulas as text in the key's notation."""

Form: TypeAlias = dict[str, Any]
"""A kind as plain JSON: {"kind": its name, **its fields}. Students see it, so it holds no answer."""

RULES = 2
"""The edition of the marking rules that new forms name. A stored form keeps its own."""

Place: TypeAlias = int | str | dict[str, str]
"""Where follow-through takes a number from an answer: a position among its numbers, a name that a set may
hold, or an input to a formula or a tree."""


@dataclass(frozen=True)
class Reading(Generic[V]):
    value: V
    shown: str
    """How the text was understood, in plain text, for the student to check."""
    is_guess: bool = False
    """Whether it was picked out of words that are not understood, so that it may not be what is meant."""


@dataclass(frozen=True)
class Comparison:
    credit: Fraction
    """The share of the part's marks, from 0 to 1."""
    message: str = ""
    """Feedback that gives no answer away."""
    over_rounded: bool = False

    @classmethod
    def of(cls, right: bool) -> "Comparison":
        return cls(Fraction(right))


@dataclass(frozen=True)
class Entry:
    """How a page takes the answer: buttons, a grid (a vector has no `rows`), or else a box for text."""

    buttons: tuple[str, ...] = ()
    rows: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()
    multiline: bool = False
    several: bool = False
    """Whether any number of the buttons may be ticked. The answer is those ticked, with ", " between."""


@dataclass(frozen=True, kw_only=True)
class Kind(ABC, Generic[V]):
    """How one part's answer is read and compared. The fields of a subclass are its public settings."""

    __pydantic_config__ = ConfigDict(extra="forbid")

    name: ClassVar[str]
    by_hand: ClassVar[bool] = False
    """Whether a person gives the marks. If so, `compare` only recognises the model answer, word for word."""
    numeric: ClassVar[bool] = False
    """Whether the stored answer is one number, or an array of them."""
    tall: ClassVar[bool] = False
    """Whether an answer may be laid out over several lines, even where a page has one box for it."""
    picked: ClassVar[bool] = False
    """Whether the answer is picked from a short list, which `every_answer` gives."""
    longest: ClassVar[int] = MAX_LENGTH

    rules: Literal[1, 2] = 1
    """Whatever changes a mark comes with a new edition. The first release's forms name none."""

    @property
    def rounded(self) -> bool:
        """Whether it is numeric, and a rounded number can be right."""
        return False

    @abstractmethod
    def hint(self) -> str:
        """What to type, in plain text: "a number"."""

    def read(self, text: str) -> Reading[V]:
        """Read a student's text, which may hold a reason or a remark too, or raise `Unreadable`."""
        if self.rules == 1:
            return self.read_bare(text)
        check_length(text := text.strip(), self.longest)
        try:
            return self._read_hurried(text)
        except Unreadable:
            with suppress(Unreadable):
                if reading := self._among_words(text):
                    return reading
            raise

    @cached_property
    def _among_words(self) -> Callable[[str], Reading[V] | None]:
        """Searching prose is slow, and follow-through reads an earlier answer for each later part."""
        return lru_cache(maxsize=8)(self._read_among_words)

    def _read_among_words(self, text: str) -> Reading[V] | None:
        reader = Reader(self._read_if_bare, self.same, self.clashes, self.picked)
        stated = reader.in_sentence(text) or (self.picked and reader.in_sentence(self.in_full(text)))
        guess = Prose(self._read_if_standing_out, self.same, self.clashes, self.picked).arrives_at(text)
        size = len(self.numbers(stated.value) or ()) if stated else 0
        if stated and guess:
            is_piece = size < len(self.numbers(guess.value) or ()) or not self.stands_out(stated, text)
            is_step = is_piece or leads_up(text)
            if stated.value == guess.value or (self.same(stated, guess) and not is_step):
                return stated
            return replace(guess if is_step else stated, is_guess=True)
        if stated and not size:
            return stated
        # Numbers also turn up in working, so one reader alone is not enough to take marks away.
        best = stated or guess or self.pieced_together(text)
        return best and replace(best, is_guess=True)

    def _read_if_standing_out(self, text: str) -> Reading[V] | None:
        reading = self._read_if_bare(text)
        return reading if reading and self.stands_out(reading, text) else None

    def _read_hurried(self, text: str) -> Reading[V]:
        if (full := self.in_full(text)) != text:
            with suppress(Unreadable):
                return self.read_bare(full)
        return self.read_bare(text)

    def _read_if_bare(self, text: str) -> Reading[V] | None:
        with suppress(Unreadable):
            return self._read_hurried(text)
        return None

    @abstractmethod
    def read_bare(self, text: str) -> Reading[V]:
        """Read a text that is an answer and nothing else, or raise `Unreadable`."""

    def in_full(self, text: str) -> str:
        """The text with this kind's short cuts written out. It is tried before the text as typed."""
        return text

    def same(self, one: Reading[V], other: Reading[V]) -> bool:
        """Whether two readings are one answer."""
        return one.value == other.value

    def stands_out(self, reading: Reading[V], text: str) -> bool:
        """Whether this, among any words, would be a whole answer and not a piece of one or of the words."""
        return False

    def pieced_together(self, text: str) -> Reading[V] | None:
        """An answer of several entries or members, which have words between them."""
        return None

    def clashes(self, reading: Reading[V], remark: str) -> bool:
        """Whether a remark may add to an answer or change it, though it states no other."""
        return False

    @abstractmethod
    def compare(self, value: V, expected: Stored) -> Comparison: ...

    @abstractmethod
    def typed(self, expected: Stored) -> str:
        """One line that a student could type for full marks."""

    def short(self, message: str, *, nearly: bool = False, share: Fraction = Fraction(1, 2)) -> Comparison:
        """A wrong answer, which earns a share of the marks if it is `nearly` right."""
        return Comparison(share if nearly and self.rules > 1 else Fraction(0), message)

    def entry(self) -> Entry:
        return Entry()

    def every_answer(self) -> Iterable[Stored]:
        """All the answers that could be given, where they can be listed. Otherwise none."""
        return ()

    def shows(self, value: V, mistake: Stored) -> bool:
        """Whether an answer has a named mistake in it."""
        return self.compare(value, mistake).credit == 1

    def confusable(self, other: Stored, expected: Stored) -> bool:
        """Whether someone who worked out `other`, and rounded it as advised, might get full marks."""
        return self.compare(self.read(self.typed(other)).value, expected).credit == 1

    def numbers(self, value: V) -> Sequence[Fraction] | None:
        """The numbers in an answer, row by row, where it consists of numbers."""
        return None

    def probe(self, value: V, place: Any) -> Fraction:
        """For follow-through from an answer that is not numbers: what it gives at a `Place`."""
        raise AuthorError(f"Nothing can be followed through from an answer of the kind {self.name!r}.")

    def leaves_work(self, value: V) -> bool:
        """Whether such an answer, though wrong, leaves a later part something to work out."""
        return True

    def derived(self, numbers: Any) -> Stored | None:
        """The answer that a follow-through formula stands for, given its `Fraction`s (nested as it is).

        None where they make no answer of this kind.
        """
        return None
