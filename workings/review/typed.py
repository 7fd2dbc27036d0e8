"""The marks and times that a marker types."""

from datetime import datetime
from fractions import Fraction
from zoneinfo import ZoneInfo

from grader.errors import Unreadable, WorkingsError
from grader.kinds import kind_of
from grader.records.key import LateRule
from workings.marks.lateness import due_time
from workings.support.spreadsheet import mark_text
from workings.support.times import read_period, read_time, time_text

Marks = float | Fraction | str

ON_TIME = "on time"
_NUMBER = kind_of({"kind": "number"})


def marks_within(marks: Marks, low: Fraction, high: Fraction) -> Fraction:
    try:
        (given,) = _NUMBER.numbers(_NUMBER.read(str(marks)).value) or ()
    except (Unreadable, ValueError):
        given = low - 1
    # A part out of 2/3 is shown as out of 0.67.
    given = next((end for end in (high, low) if given == Fraction(mark_text(end))), given)
    if not low <= given <= high or "%" in str(marks):
        raise WorkingsError(
            f"The mark must be a number from {mark_text(low)} to {mark_text(high)}, not {marks}."
        )
    return given


def credit_for(marks: Marks, out_of: Fraction) -> Fraction:
    if not out_of:
        raise WorkingsError("That answer carries no marks now.")
    return marks_within(marks, Fraction(0), out_of) / out_of


def time_for(when: str | datetime, rule: LateRule) -> datetime:
    """A time, or a period after the assignment's due time."""
    text, due = str(when).strip(), due_time(rule)
    try:
        period = read_period(text.lower().removesuffix("late"))
        time = read_time(text, ZoneInfo(rule.zone)) if period is None else due + period
    except ValueError as error:
        raise WorkingsError(f"{error}, nor a period such as 2 days.") from None
    if abs(time - due).days > 300:
        raise WorkingsError(f"{time_text(time)} is far from the due time, {time_text(due)}. Check the year.")
    return time
