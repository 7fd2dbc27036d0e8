"""A set of names, in any order."""

import operator
import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import compress, product
from math import comb
from typing import Annotated, Any

from pydantic import BeforeValidator

from grader.errors import AuthorError, Unreadable
from grader.kinds._members import is_one_out, may_add, what_is_out
from grader.kinds.base import Comparison, Kind, Reading, Stored
from grader.notation import find_name, hurried, match_name, normalise, quoted, split_names, split_outside
from grader.notation.prose.clauses import statement
from grader.notation.quantities import find_name_or_number, number_in
from grader.notation.statements import DOUBT, last_of_agreeing, sides, without_full_stop
from grader.notation.wording import ITEM, ORDINAL

_EMPTY = re.compile(
    r"[∅øØ⌀]|set\(\)|none(?: of them)?|nothing|no (?:nodes?|variables?|parents?|elements?|members?)"
    r"|(?:the )?(?:empty|null)(?: ?set)?",
    re.IGNORECASE,
)
_EMPTY_EXPLAINED = re.compile(r"^(?:\{ ?\}|∅) \((.+)\)$")
_BULLET = re.compile(r"^ *[-*] (?=[^\W\d])", re.MULTILINE)
_UNION = re.compile("∪")
_EITHER_SIGN = re.compile(r"± ?([^\s,;}\]]+)")
_REPEATED_LEAD_IN = re.compile(r"([^\W\d]\w*) ?= ?[^=]+(?:,|and) *\1 ?=")
_PADDING = re.compile(
    r"^(?:frozen)?set(?=\(.+\))|^(?:only|just|both|nodes?|variables?|the set) | only$"
    r"|^(?:[τφψ]|tau|phi|psi)_?\d*(?=\([^()]*\)$)",  # a factor names its scope
    re.IGNORECASE,
)
_PLURAL = re.compile(
    r"(?:the )?(trees|models|classifiers|hypotheses|points|examples|features|classes|states|options) (?=\w)",
    re.IGNORECASE,
)
_NUMBERED = re.compile(rf"(?<!\w)(?:the )?{ITEM}(?=\d)|{ORDINAL}", re.IGNORECASE)
_RANGE = re.compile(r"\d *[-+/*] *\d")
_SETS_APART = re.compile(
    r"\b(?:out|exclud\w+|block\w*|observed|gone|far\w*|further|cut|eliminat\w+|remov\w+|drop\w*|with|without"
    r"|or|minus|vs|versus|than|too|well|rest|others|only|just|negative|goes|go|to)\b|[:=]|-[- >]"
)
_ROLE = re.compile(r" \([a-z][-a-z' ]{2,30}\)(?=,| and |\.?$)")
_STRAY_PAIR = "another_pair"
_NAME = re.compile(r"[^\W\d][\w'^(){}-]*")


@dataclass(frozen=True, kw_only=True)
class SetKind(Kind[tuple[str, ...]]):
    name = "set"

    universe: tuple[Annotated[str, BeforeValidator(str)], ...] = ()
    pairs: tuple[tuple[str, str], ...] = ()
    """The two names that each member of the universe stands for, in either order."""

    def hint(self) -> str:
        return "a set, written as {a, b, ...}, or {} if it is empty"

    def every_answer(self) -> Iterator[list[str]]:
        for is_member in product((False, True), repeat=len(self.universe)):
            yield list(compress(self.universe, is_member))

    def read_bare(self, text: str) -> Reading[tuple[str, ...]]:
        text = _EITHER_SIGN.sub(r"\1, -\1", normalise(text)).replace("∈", "=")
        if "\n" in text:
            text = _BULLET.sub("", text)
        if self.universe and all(map(str.isdigit, self.universe)):
            text = _NUMBERED.sub("", text)
            if _RANGE.search(text):
                raise Unreadable("List the members one by one, with commas between them.")
        try:  # a name may itself look like a lead-in: "X=1"
            members = self._members(without_full_stop(text))
        except Unreadable:
            if repeated := _REPEATED_LEAD_IN.match(text):  # x = 1, x = 2
                text = re.sub(rf"\b{repeated[1]} ?= ?", "", text)
            members = last_of_agreeing(list(map(self._members, sides(text))), operator.eq)
        return Reading(members, self.typed(members))

    def in_full(self, text: str) -> str:
        if self.universe and (noun := _PLURAL.match(text)) and find_name(noun[1], self.universe) is None:
            text = text[noun.end() :]
        if self.pairs:
            text = re.sub(r"(?i)\bpairs? (?=\(?\d)", "", text)
        # Beside a number, a pair explains it or contradicts it, and is no further member.
        if not re.search(r"\b\d", text) and (members := self._by_pairs(text)) != text:
            return members
        if self.universe and all(map(str.isdigit, self.universe)):
            return hurried.numbered(text)
        letters = text.strip("{}")
        runs_together = letters.isupper() and len(set(letters) & set(self.universe)) == len(letters)
        return ", ".join(letters) if runs_together and letters not in self.universe else text

    def stands_out(self, reading: Reading[tuple[str, ...]], text: str) -> bool:
        return bool(self.universe) and text not in ("a", "i")

    def pieced_together(self, text: str) -> Reading[tuple[str, ...]] | None:
        """As in "children D, G plus co-parents E, F", or "V (parent), T (child)"."""
        roles = "".join(_ROLE.findall(text))
        stated = statement(_ROLE.sub("", text) + roles.replace("(", "").replace(")", ""))
        words = re.findall(r"[\w'-]+", stated)
        names = [word for word in words if word in self.universe]
        is_worded = all(re.fullmatch(r"[A-Za-z][-a-z']+|a", word) for word in words if word not in names)
        if len(names) < 2 or not is_worded or _SETS_APART.search(stated) or not re.search("[a-z]{4}", stated):
            return None
        return self.read_bare(", ".join(names))

    def clashes(self, reading: Reading[tuple[str, ...]], remark: str) -> bool:
        others = [name for name in self.universe if name not in reading.value]
        return may_add(self._by_pairs(remark), [*others, _STRAY_PAIR])

    def _by_pairs(self, text: str) -> str:
        members = dict(zip(map(frozenset, self.pairs), self.universe, strict=False))
        return hurried.paired(text, members, _STRAY_PAIR) if members else text

    def _members(self, text: str) -> tuple[str, ...]:
        members = {self._member(name) for part in split_outside(text, _UNION) for name in self._names(part)}
        return tuple(sorted(members, key=self.universe.index if self.universe else None))

    def _names(self, text: str) -> list[str]:
        if find_name(text, self.universe) is None:
            text = _PADDING.sub("", text)
            if _EMPTY.fullmatch(_EMPTY_EXPLAINED.sub(r"\1", text)):
                return []
        if not text:
            raise Unreadable("A set is missing. Write {} for the empty set.")
        names = split_names(text, self.universe)
        if any(name.startswith("{") for name in names):
            raise Unreadable("This is more than one set. Give one.")
        return names

    def _member(self, text: str) -> str:
        if (name := find_name_or_number(text, self.universe)) is not None:
            return name
        if DOUBT.fullmatch(text):
            raise Unreadable(f"{quoted(text)} makes this more than one answer. Give one set.")
        if self.universe:
            return match_name(text, self.universe)
        if number_in(text) is None and (not _NAME.fullmatch(text) or text.lower() in ("not", "is", "are")):
            raise Unreadable(f"{quoted(text)} is not a name or a number.")
        return text

    def compare(self, value: tuple[str, ...], expected: Stored) -> Comparison:
        if not isinstance(expected, list | tuple):
            raise AuthorError(f"The stored answer {expected!r} is not a list of names.")
        names = self.universe or tuple(map(str, expected))
        right = {find_name_or_number(str(name), names) for name in expected}
        if None in right:
            raise AuthorError(f"The stored answer {expected!r} has a name that is not in its universe.")
        given = {name: find_name_or_number(name, names) for name in value}
        strays = [name for name, meant in given.items() if meant not in right]
        missing = len(right - set(given.values()))
        if not strays and not missing:
            return Comparison.of(True)
        if len(value) == len(self.universe) > 0:
            return self.short("This lists everything. Test each member against what is asked.")
        nearly = is_one_out(len(right) - missing, len(strays), missing)
        # With 3 of 6 names, about half of all guesses are one out.
        names_in, names_out = len(right), max(len(self.universe) - len(right), 0)
        is_easy = 4 * names_in * names_out > comb(names_in + names_out, names_in)
        share = Fraction(1, 4 if is_easy and strays and missing else 2)
        return self.short(what_is_out(strays, missing), nearly=nearly, share=share)

    def typed(self, expected: Stored) -> str:
        return "{" + ", ".join(map(str, expected)) + "}"

    def probe(self, value: tuple[str, ...], place: str) -> Fraction:
        return Fraction(place in value)

    def leaves_work(self, value: tuple[str, ...]) -> bool:
        return bool(value)

    def derived(self, numbers: Any) -> Stored | None:
        """The members of the universe whose scores are positive. A score of zero is a tie."""
        if not isinstance(numbers, list | tuple) or len(numbers) != len(self.universe):
            return None
        if not all(isinstance(score, Fraction | int) and score for score in numbers):
            return None
        return [name for name, score in zip(self.universe, numbers, strict=True) if score > 0]
