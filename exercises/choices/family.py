"""What a family of answer kinds must say for its answers to become options."""

import re
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from exercises.choices.balance import Array
from exercises.draw import Draw
from exercises.parts.basic import SolvedPart
from grader.kinds.base import Stored

V = TypeVar("V")

_LAYOUT = re.compile(r"\\(?:left|right|frac|text|[,;]|(?:begin|end)\{\w+\})")
_SIGN = re.compile(r"\\(?:[A-Za-z]+|.)")
_UNSEEN = re.compile(r"[${}^_&`]")


class Family(ABC, Generic[V]):
    """The possible answers to one part. A value `V` is one of them, in a form that is easy to vary."""

    unlike_is_wrong: ClassVar[bool] = False
    """Whether no value that is unlike the answer can be right too."""

    def __init__(self, part: SolvedPart, givens: Any) -> None:
        self.part = part
        self.givens = givens
        """As the key stores them."""

    @abstractmethod
    def value(self, answer: Any) -> V:
        """From an answer or a mistake as the author wrote it."""

    @abstractmethod
    def varied(self, value: V, rng: Draw) -> V:
        """A neighbour that looks as much like an answer as `value` does."""

    @abstractmethod
    def pieces(self, value: V) -> Iterable[Hashable]:
        """What two options can be seen to have in common."""

    @abstractmethod
    def measures(self, value: V) -> Sequence[float]:
        """What a guesser could sort the options by, other than length. The first is the option's size."""

    def written(self, value: V) -> Any:
        """As an author would write it."""
        return value

    def stored(self, value: V) -> Stored:
        return self.part.store(self.written(value))

    def shown(self, values: Sequence[V]) -> list[str]:
        """Markdown for the options of one item, in one form."""
        return [self.part.show(self.written(value)) for value in values]

    def length(self, value: V) -> int:
        return printed_length(self.shown([value])[0])

    def partners(self, value: V) -> Sequence[V | None]:
        """Those that would form a telling pair with this one, such as its negative. None is impossible."""
        return ()

    def likeness(self, values: Sequence[V]) -> Array | None:
        """How near each two values look, where that is not a matter of shared pieces."""
        return None

    def is_possible(self, value: V) -> bool:
        """False where a student could rule it out without solving anything."""
        return True

    def is_plausible(self, value: V) -> bool:
        """Whether the exercise lets it be made up. Its named mistakes need no such leave."""
        return self.part.plausible is None or self.part.plausible(self.written(value))

    def fixture(self) -> V | None:
        """A wrong value that every item must offer."""
        return None

    def is_among(self, value: V, others: Sequence[V]) -> bool:
        """Whether it is too like any of them to be offered too."""
        return value in others


def printed_length(markdown: str) -> int:
    r"""About how many characters a reader sees.

    >>> printed_length(r"$\frac{1}{2} \times x$")
    6
    """
    return len(" ".join(_UNSEEN.sub("", _SIGN.sub("x", _LAYOUT.sub("", markdown))).split()))
