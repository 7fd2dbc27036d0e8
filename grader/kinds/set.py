"""A set of names, in any order."""

import re
from dataclasses import dataclass
from fractions import Fraction

from grader.errors import Unreadable
from grader.kinds.base import Comparison, Kind, Reading, Stored
from grader.notation import find_name, match_name, name_key, normalise, quoted, split_names, unwrap
from grader.notation.quantities import read_quantity
from grader.notation.statements import DOUBT, last_of_agreeing, sides, without_full_stop
from grader.notation.tokens import Dialect

_EMPTY = re.compile(
    r"|[∅øØ⌀]|set\(\)|none(?: of them)?|nothing|no (?:nodes?|variables?|parents?)|(?:the )?(?:empty|null)(?: ?set)?",
    re.IGNORECASE,
)
_PADDING = re.compile(r"^(?:frozen)?set(?=\(.+\))|^(?:only|just|both|nodes?) | only$", re.IGNORECASE)
_NAME = re.compile(r"[^\W\d][\w'^(){}-]*")


@dataclass(frozen=True, kw_only=True)
class Set(Kind[tuple[str, ...]]):
    name = "set"

    universe: tuple[str, ...] = ()

    def hint(self) -> str:
        return "a set, written as {a, b, ...}, or {} if it is empty"

    def read(self, text: str) -> Reading[tuple[str, ...]]:
        text = normalise(text)
        try:  # a name may itself look like a lead-in: "X=1"
            members = self._members(without_full_stop(text))
        except Unreadable:
            members = last_of_agreeing(list(map(self._members, sides(text))), lambda a, b: set(a) == set(b))
        return Reading(members, self.typed(members))

    def _members(self, text: str) -> tuple[str, ...]:
        if (name := find_name(unwrap(text), self.universe)) is not None:
            return (name,)
        text = _PADDING.sub("", text)
        if _EMPTY.fullmatch(text) or not unwrap(text):
            return ()
        members = dict.fromkeys(map(self._member, split_names(text, self.universe)))
        return tuple(sorted(members, key=self.universe.index if self.universe else None))

    def _member(self, text: str) -> str:
        if (name := _find(text, self.universe)) is not None:
            return name
        if DOUBT.fullmatch(text):
            raise Unreadable(f"{quoted(text)} makes this more than one answer. Give one set.")
        if self.universe:
            return match_name(text, self.universe)
        if _number(text) is None and (not _NAME.fullmatch(text) or text.lower() in ("not", "is", "are")):
            raise Unreadable(f"{quoted(text)} is not a name or a number.")
        return text

    def compare(self, value: tuple[str, ...], expected: Stored) -> Comparison:
        right = tuple(map(str, expected))
        return Comparison.of({_find(name, self.universe + right) for name in value} == set(right))

    def typed(self, expected: Stored) -> str:
        return "{" + ", ".join(map(str, expected)) + "}"


def _number(text: str) -> Fraction | None:
    try:
        return None if name_key(text).isalpha() else read_quantity(normalise(text), Dialect()).value
    except Unreadable:
        return None


def _find(text: str, names: tuple[str, ...]) -> str | None:
    """Members that are numbers, as in an argmax, are matched by value."""
    if (name := find_name(text, names)) is not None or (value := _number(text)) is None:
        return name
    return next((name for name in names if _number(name) == value), None)
