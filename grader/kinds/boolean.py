"""Yes or no."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from grader.errors import AuthorError, Unreadable
from grader.kinds.base import Comparison, Entry, Kind, Reading, Stored
from grader.notation import normalise, unwrap
from grader.notation.cues import doubts
from grader.notation.statements import DOUBT, strip_lead_in

_WORDS = dict.fromkeys(("yes", "true", "yeah", "yep", "yup"), True) | dict.fromkeys(
    ("no", "false", "nope"), False
)
_ALONE = dict.fromkeys(("y", "t", "1", "correct", "✓", "✔", "✅", "np.true_"), True) | dict.fromkeys(
    ("n", "f", "0", "incorrect", "✗", "✘", "❌", "np.false_"), False
)
_EMPHASIS = dict.fromkeys(("always", "indeed", "it holds", "it does hold"), True) | dict.fromkeys(
    ("never", "not always", "not in general", "not necessarily", "it does not hold"), False
)
_REASON = re.compile(r"\b(?:because|since|as)\b")
_CLAUSE_BREAK = re.compile(r"[.;:!()\n]|,(?![^{}]{0,60}\})| -+ ")
_LEAD_IN = re.compile("[:=]|^(?:[Ss]o|[Tt]herefore|[Hh]ence|[Tt]hus)")
_LONGEST_CLAIM = 120
_HEDGE = re.compile(
    r"\?|\b(?:but|however|(?:al)?though|actually|sure|know|idea|clue|think|depends|if|sometimes)\b"
)
_SUBJECT = r"(?:it|its|they|the|there|that|this|we|you|e\.g)\b"
_RUNS_ON = re.compile(rf"^(?:yes|yeah|yep|nope|no(?= {_SUBJECT}))(?= \w)", re.IGNORECASE)
"""A verdict with no comma after it."""
_OPENING = re.compile(r"(yes|no|true|false|yeah|yep|nope)(?:[,.;:!]| -) (.+)", re.IGNORECASE | re.DOTALL)
_NO_SUCH = re.compile(rf"no (?!{_SUBJECT}|not|because|since|as)(?:[a-z]{{3,}} )+(?:is|are|can|does|do)\b")
"""In "no path is open", the first word is no verdict."""
_NODE = r"(?:\{[^{}]*\}|\w+'*)"
_NODES = rf"{_NODE}(?:(?: and | ?& ?){_NODE})*"
_CLAIM = re.compile(
    rf"(?:(?P<subject>(?:the |this )?(?:two |nodes? |variables? )?{_NODES}) (?:is|are|do|does|can)(?: |$))?"
    r"(?P<negated>not(?: |$))?(?:conditionally |marginally )?"
    rf"(?P<word>.*?)(?: (?:of|from|on) {_NODES})?(?: given {_NODES})?"
)
_WHERE = re.compile(rf"(?<=\w) (?:at|by|via|through) (?:the )?(?:node |collider )?{_NODES}$")
_PROPERTY = re.compile(
    r"|(?:in)?dependent|(?:d-)?(?:separated|connected)|(?:linearly )?separable|(?:in)?active|(?:un)?blocked"
    r"|open|reachable|guaranteed|convex|equal|the same|valid"
)
_NEGATIVE = re.compile(r"\b(?:not|no|neither|nor|never|none|nothing)\b")


@dataclass(frozen=True, kw_only=True)
class BooleanKind(Kind[bool]):
    name = "boolean"
    picked = True

    yes: tuple[str, ...] = ()
    no: tuple[str, ...] = ()

    @cached_property
    def words(self) -> dict[str, bool]:
        return (
            _WORDS | dict.fromkeys(map(_plain, self.yes), True) | dict.fromkeys(map(_plain, self.no), False)
        )

    def hint(self) -> str:
        return "yes or no"

    def every_answer(self) -> tuple[bool, ...]:
        return True, False

    def entry(self) -> Entry:
        return Entry(buttons=("yes", "no"))

    def read_bare(self, text: str) -> Reading[bool]:
        text = normalise(text)
        verdicts = self._verdicts(_plain(text))
        if not verdicts and _LEAD_IN.search(text):
            verdicts = self._verdicts(_plain(strip_lead_in(text)))
        if len(verdicts) > 1:
            raise Unreadable("This says both yes and no. Give just one.")
        if not verdicts:
            raise Unreadable("This is not a plain yes or no. Give just one of those.")
        return Reading(True in verdicts, self.typed(True in verdicts))

    def in_full(self, text: str) -> str:
        return _RUNS_ON.sub(r"\g<0>,", text)

    def pieced_together(self, text: str) -> Reading[bool] | None:
        """A verdict, and then anything that neither doubts it nor holds a word for the opposite."""
        opening = _OPENING.match(self.in_full(text))
        if not opening or doubts(text):
            return None
        reading, rest = self.read_bare(opening[1]), _plain(opening[2])
        opposites = (word for word, verdict in self.words.items() if verdict != reading.value)
        is_clear = not _NEGATIVE.search(rest) and not any(
            re.search(rf"\b{re.escape(word)}\b", rest) for word in opposites
        )
        return reading if is_clear and not self.clashes(reading, rest) else None

    def clashes(self, reading: Reading[bool], remark: str) -> bool:
        """A clause that says the opposite: "(yes,) they are not". Or one that narrows it: "at G"."""
        if remark.startswith("at "):
            return True
        for clause in _clauses(_plain(remark)):
            claim = _parsed(clause)
            is_echo = claim and (not claim["word"] or claim["subject"] in ("it", "they"))
            said = _EMPHASIS.get(clause, _echo(clause, reading.value) if is_echo else None)
            if said not in (None, reading.value):
                return True
        return False

    def _verdicts(self, text: str) -> set[bool]:
        """Everything that the text asserts; nothing, if any of it is in doubt or not understood."""
        bare = unwrap(text.rstrip(".! "))
        if (verdict := self.words.get(bare, _ALONE.get(bare))) is not None:
            return {verdict}
        if DOUBT.search(text) or _HEDGE.search(text) or (self.rules > 1 and _NO_SUCH.match(text)):
            return set()
        claims, *reasons = _REASON.split(text, maxsplit=1)
        verdicts: set[bool] = set()
        for clause in _clauses(claims):
            first, _, rest = clause.partition(" ")
            if first in _WORDS and not verdicts:
                verdicts.add(_WORDS[first])
                clause = rest
            if verdicts:
                clause = _WHERE.sub("", clause)
            if not clause:
                continue
            verdict = _EMPHASIS[clause] if verdicts and clause in _EMPHASIS else self._claim(clause)
            if verdict is None and verdicts:
                verdict = _echo(clause, True in verdicts)
            if verdict is None:
                return set()
            verdicts.add(verdict)
        # A reason may be any prose, but it must not assert the opposite.
        asserted = {self._claim(clause) for reason in reasons for clause in _clauses(reason)}
        return verdicts and verdicts | {verdict for verdict in asserted if verdict is not None}

    def _claim(self, clause: str) -> bool | None:
        if clause in self.words:
            return self.words[clause]
        claim = _parsed(clause)
        if (
            not claim
            or claim["word"] not in self.words
            or (claim["negated"] and claim["word"] in ("yes", "no"))
        ):
            return None
        return self.words[claim["word"]] != bool(claim["negated"])

    def compare(self, value: bool, expected: Stored) -> Comparison:
        if expected not in (True, False):
            raise AuthorError(f"The stored answer {expected!r} is not true or false.")
        return Comparison.of(value == expected)

    def typed(self, expected: Stored) -> str:
        return "yes" if expected else "no"

    def probe(self, value: bool, place: str) -> Fraction:
        return Fraction(value)

    def derived(self, numbers: Any) -> Stored | None:
        return numbers > 0 if isinstance(numbers, Fraction | int) and numbers else None


def _clauses(text: str) -> list[str]:
    return [clause for clause in map(str.strip, _CLAUSE_BREAK.split(text)) if clause]


def _parsed(clause: str) -> re.Match[str] | None:
    claim = _CLAIM.fullmatch(clause) if len(clause) <= _LONGEST_CLAIM else None
    return None if claim and _NEGATIVE.search(claim["subject"] or "") else claim


def _echo(clause: str, answer: bool) -> bool | None:
    """The verdict of what only repeats the question: "(no,) they are not", "(yes,) it is convex"."""
    claim = _parsed(clause)
    if not claim or not _PROPERTY.fullmatch(claim["word"]) or not (claim["subject"] or claim["word"]):
        return None
    return not claim["negated"] and (answer or not claim["word"])


def _plain(text: str) -> str:
    text = re.sub(r"\bcan(?:'t|not)\b", "can not", text.casefold())
    for short, full in (("n't", " not"), ("'re ", " are "), ("it's ", "it is ")):
        text = text.replace(short, full)
    return re.sub(r"[^\S\n]+", " ", text)
