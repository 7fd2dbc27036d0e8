"""Marking one typed answer."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

from grader.errors import Unreadable, WorkingsError
from grader.kinds import kind_of
from grader.kinds.base import RULES
from grader.marking.answer import doubt_about
from grader.marking.misreading import Evidence
from grader.marking.slips import diagnosed


@dataclass(frozen=True)
class Marked:
    verdict: Literal["correct", "incorrect", "unreadable"]
    read_as: str
    """How the text was understood. Empty if it was not."""
    message: str
    """Why it is unreadable, or feedback that gives no answer away."""
    credit: Fraction
    """The share of the marks, from 0 to 1. An incorrect answer that is nearly right earns some."""


def mark(given: str, expected: Any, kind: str = "number", **settings: Any) -> Marked:
    """Mark a student's text against an expected answer.

    `expected` is a number, or text in sympy's notation; lists of those for a vector or a matrix; a list for
    a shape or a set; or a bool. The settings are the kind's own, such as `variables`, `domain`, `universe`,
    `log_base`, `unit` and `tolerance`. One that is None is left at its default.

    >>> mark("H ≈ 0,811 bits", "2 - 3*log(3, 2)/4").verdict
    'correct'
    """
    reader = kind_of(
        {"kind": kind, "rules": RULES}
        | {name: _plain(value) for name, value in settings.items() if value is not None}
    )
    if reader.by_hand:
        raise WorkingsError(f"Answers of kind {kind!r} are marked by a person, so `mark` cannot judge them.")
    try:
        reading = reader.read(str(given))
    except Unreadable as error:
        return Marked("unreadable", "", str(error), Fraction(0))
    right = _plain(expected)
    result = diagnosed(
        reader, reading.value, reader.compare(reading.value, right), [right], Evidence(str(given))
    )
    if doubt := doubt_about(reader, reading, result):
        return Marked("unreadable", reading.shown, doubt, Fraction(0))
    return Marked(
        "correct" if result.credit == 1 else "incorrect", reading.shown, result.message, result.credit
    )


def _plain(value: Any) -> Any:
    """Python, numpy and sympy values as the JSON that a key would hold."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, str | int | float):
        return value
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, Iterable):
        return [_plain(item) for item in value]
    return {"True": True, "False": False}.get(str(value), str(value))
