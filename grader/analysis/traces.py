"""A student's key and wrong answers, reduced to values that can be compared across a class."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

from grader.errors import AuthorError, Unreadable
from grader.notation import evaluate
from grader.records.key import Part, StudentKey, flat
from grader.records.results import PartResult, StudentResult

PartId: TypeAlias = tuple[str, str]
"""A question's id and a part's name, which are the same on every sheet."""
Value: TypeAlias = tuple[float, ...] | str
"""An answer's numbers or, where it has none, its text in a standard form."""

_LARGEST = Fraction(10**100)


@dataclass(frozen=True, slots=True)
class Wrong:
    part: PartId
    label: str
    given: str
    value: Value
    right: Value
    exact: bool
    """Whether the part's numbers must be exact, and not just within 1%."""
    mistake: str
    followed: bool
    key: str = ""
    """The right answer as it would be typed."""


@dataclass(frozen=True, slots=True)
class Trace:
    student: str
    sheets: tuple[Mapping[PartId, Value], ...]
    """The right answers on each sheet that they were issued."""
    wrong: tuple[Wrong, ...]


def trace(key: StudentKey, result: StudentResult) -> Trace:
    """Code, free text and parts with only a few possible answers are left out: they tell nothing."""
    sheets, wrong = [], []
    for sheet in key.sheets:
        parts = {(q.id, part.name): part for q in sheet.questions for part in q.parts if _is_telling(part)}
        values = {name: value for name, part in parts.items() if (value := _right_value(part)) is not None}
        sheets.append(values)
        for marked in result.parts if sheet.code == result.sheet else ():
            name = (marked.question, marked.name)
            if name in values and marked.given and (marked.outcome.credit < 1 or marked.outcome.followed):
                wrong.append(_wrong(name, parts[name], marked, values[name]))
    return Trace(key.student, tuple(sheets), tuple(wrong))


def _is_telling(part: Part) -> bool:
    return not (part.is_code or part.by_hand or part.kind.picked)


def _wrong(name: PartId, part: Part, marked: PartResult, right: Value) -> Wrong:
    exact = not part.kind.rounded
    value = _typed_value(part, marked.given)
    outcome, key = marked.outcome, part.kind.typed(part.answer)
    return Wrong(
        name, marked.class_label, marked.given, value, right, exact, outcome.mistake, outcome.followed, key
    )


def _right_value(part: Part) -> Value | None:
    try:
        if part.kind.numeric:
            return tuple(_float(evaluate(str(entry))) for entry in flat(part.answer))
        return _typed_value(part, part.kind.typed(part.answer))
    except (AuthorError, ArithmeticError, ValueError):
        return None


def _typed_value(part: Part, text: str) -> Value:
    try:
        reading = part.kind.read(text)
    except (Unreadable, AuthorError):
        pass  # A classmate's answer may be about names that this sheet does not have.
    else:
        if (numbers := part.kind.numbers(reading.value)) is not None:
            return tuple(map(_float, numbers))
        text = reading.shown
    if part.form["kind"] == "set":
        return "{" + ", ".join(sorted(re.findall(r"\w+", text.lower()))) + "}"
    return re.sub(r"[\s*]", "", text.lower().replace("**", "^"))


def _float(number: Fraction) -> float:
    return float(max(-_LARGEST, min(number, _LARGEST)))
