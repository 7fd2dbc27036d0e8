"""Yes or no."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from grader.errors import Unreadable
from grader.kinds.base import Comparison, Entry, Kind, Reading, Stored
from grader.notation import normalise, unwrap
from grader.notation.statements import DOUBT, strip_lead_in

_WORDS = dict.fromkeys(("yes", "true", "yeah", "yep", "yup"), True) | dict.fromkeys(
    ("no", "false", "nope"), False
)
_ALONE = dict.fromkeys(("y", "t", "1", "✓", "✔", "✅", "np.true_"), True) | dict.fromkeys(
    ("n", "f", "0", "✗", "✘", "❌", "np.false_"), False
)
_REASON = re.compile(r"\b(?:because|since|as)\b")
_CLAUSE_BREAK = re.compile(r"[.,;:!()\n]| -+ ")
_HEDGE = re.compile(r"\?|\b(?:but|however|though|although|actually|sure|know|think|depends|if|sometimes)\b")
_NODES = r"\{?\w+'*(?:(?: and | ?& ?| )\w+'*){0,3}?\}?"
_CLAIM = re.compile(
    rf"(?:(?P<subject>{_NODES}) (?:is|are|do|does|can)(?: |$))?(?P<negated>not(?: |$))?(?:conditionally |marginally )?"
    rf"(?P<word>.*?)(?: (?:of|from|on) {_NODES})?(?: given {_NODES})?"
)


@dataclass(frozen=True, kw_only=True)
class Boolean(Kind[bool]):
    name = "boolean"

    yes: tuple[str, ...] = ()
    no: tuple[str, ...] = ()

    @cached_property
    def words(self) -> dict[str, bool]:
        return (
            _WORDS | dict.fromkeys(map(_plain, self.yes), True) | dict.fromkeys(map(_plain, self.no), False)
        )

    def hint(self) -> str:
        return "yes or no"

    def entry(self) -> Entry:
        return Entry(buttons=("yes", "no"))

    def read(self, text: str) -> Reading[bool]:
        text = normalise(text)
        verdicts = self._verdicts(_plain(text)) or self._verdicts(_plain(strip_lead_in(text)))
        if len(verdicts) > 1:
            raise Unreadable("This says both yes and no. Give just one.")
        if not verdicts:
            raise Unreadable("This is not a plain yes or no. Give just one of those.")
        return Reading(True in verdicts, self.typed(True in verdicts))

    def _verdicts(self, text: str) -> set[bool]:
        """Everything that the text asserts; nothing, if any of it is in doubt or not understood."""
        bare = unwrap(text.rstrip(".! "))
        if (verdict := self.words.get(bare, _ALONE.get(bare))) is not None:
            return {verdict}
        if DOUBT.search(text) or _HEDGE.search(text):
            return set()
        claims, *reasons = _REASON.split(text, maxsplit=1)
        verdicts: set[bool] = set()
        for clause in filter(None, map(str.strip, _CLAUSE_BREAK.split(claims))):
            first, _, rest = clause.partition(" ")
            if first in _WORDS and not verdicts:
                verdicts.add(_WORDS[first])
                clause = rest
            if clause:
                if (verdict := self._claim(clause, verdicts)) is None:
                    return set()
                verdicts.add(verdict)
        if verdicts and reasons:
            for clause in map(str.strip, _CLAUSE_BREAK.split(reasons[0])):
                verdicts |= {self.words[clause]} if clause in self.words else set()
        return verdicts

    def _claim(self, clause: str, so_far: set[bool]) -> bool | None:
        if clause in self.words:
            return self.words[clause]
        claim = _CLAIM.fullmatch(clause) if len(clause) < 120 else None
        if not claim or re.search(r"\b(?:not|no|neither|nor|never|none)\b", claim["subject"] or ""):
            return None
        negated = bool(claim["negated"])
        if claim["word"] in self.words:
            return self.words[claim["word"]] != negated
        # "No, they are not" and "yes, it is convex" only repeat the answer.
        if so_far and claim["subject"] and re.fullmatch(r"[\w-]*", claim["word"]):
            return not negated and (True in so_far or not claim["word"])
        return None

    def compare(self, value: bool, expected: Stored) -> Comparison:
        return Comparison.of(value == expected)

    def typed(self, expected: Stored) -> str:
        return "yes" if expected else "no"

    def derived(self, numbers: Any) -> Stored | None:
        return numbers > 0 if isinstance(numbers, Fraction | int) and numbers else None


def _plain(text: str) -> str:
    text = re.sub(r"\bcan(?:'t|not)\b", "can not", text.casefold())
    for short, full in (("n't", " not"), ("'re ", " are "), ("it's ", "it is ")):
        text = text.replace(short, full)
    return re.sub(r"[^\S\n]+", " ", text)
