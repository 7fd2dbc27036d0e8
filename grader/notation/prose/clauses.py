"""A list or a table that is told in a sentence, with a clause for each entry or row."""

import re
from collections.abc import Sequence

from grader.notation.brackets import split_outside
from grader.notation.cues import REORDERED, doubts
from grader.notation.prose.found import DENIES
from grader.notation.prose.steps import REASON

_BREAK = re.compile(r"[,;]? and (?:then )?|[,;] (?:then )?|\n")
_INDEX = re.compile(r"[^\W\d]_?\d|\b(?:first|last|second)\b")
_WORDY_ASIDE = re.compile(r" \([^()]*[a-z]{3}[^()]*\)")


def statement(text: str) -> str:
    """What a text states, without its asides and reasons. Empty if it doubts or denies anything."""
    stated = REASON.split(_WORDY_ASIDE.sub("", text))[0]
    return "" if doubts(text) or DENIES.search(stated) else stated.strip(" ,;.")


def clause_for_each(text: str, labels: Sequence[str]) -> list[str]:
    """The clauses in the order of the labels, or none if that is in doubt.

    >>> clause_for_each("B stays at (1, 2) and A moves to (3, 4)", ["A", "B"])
    ['moves to (3, 4)', 'stays at (1, 2)']
    """
    clauses = split_outside(statement(text), _BREAK)
    if len(clauses) != len(labels) or REORDERED.search(text):
        return []
    mentions = [
        re.compile(rf"(?<![\w.]){re.escape(label)}(?![\w.])", re.I * (len(label) > 1)) for label in labels
    ]
    named = [[at for at, mention in enumerate(mentions) if mention.search(clause)] for clause in clauses]
    if sorted(named) == [[at] for at in range(len(labels))]:
        return [_after(mention, clauses[named.index([at])]) for at, mention in enumerate(mentions)]
    # Two entries with names of the student's own may be either way round. A numbered series is not.
    is_nameless = not any(re.match(r"[^\W\d]", clause) for clause in clauses)
    is_series = len(labels) > 2 and labels[0].endswith(" 1") and not any(map(_INDEX.search, clauses))
    return clauses if not any(named) and (is_nameless or is_series) else []


def _after(mention: re.Pattern[str], clause: str) -> str:
    """Without a label that opens it, unless that is the left of an equation."""
    label = mention.match(clause)
    return (
        clause[label.end() :].lstrip()
        if label and re.match(r" [-−\w.(\[]", clause[label.end() :])
        else clause
    )
