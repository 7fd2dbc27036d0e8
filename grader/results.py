"""Marks, as `results.json` stores them."""

from fractions import Fraction
from pathlib import Path
from typing import Literal

from grader.key import Record, Student, load_record

Verdict = Literal["correct", "partial", "incorrect", "blank", "unreadable", "unmarked"]
"""`unreadable` and `unmarked` (free text, code that could not be run, a fault of ours) wait for a person."""

Status = Literal["marked", "review", "missing", "empty", "garbled"]
"""Only `marked` and `empty` have a final score."""


class Outcome(Record):
    """What became of one answer."""

    verdict: Verdict
    credit: Fraction = Fraction(0)
    """The share of the part's marks, from 0 to 1."""
    read_as: str = ""
    message: str = ""
    """Feedback that gives no answer or hidden case away."""
    revealed: str = ""
    """Feedback that is shown only with `--reveal`."""
    mistake: str = ""
    """The named mistake or bug that was recognised."""
    followed: bool = False
    over_rounded: bool = False


class PartResult(Record):
    question: str
    name: str
    label: str
    given: str = ""
    out_of: Fraction
    outcome: Outcome

    @property
    def score(self) -> Fraction:
        return self.out_of * self.outcome.credit


class StudentResult(Record):
    student: Student
    status: Status
    sheet: str
    late: bool = False
    notes: tuple[str, ...] = ()
    """What happened to the submission as a whole."""
    parts: tuple[PartResult, ...]

    @property
    def score(self) -> Fraction:
        return sum((part.score for part in self.parts), Fraction(0))

    @property
    def out_of(self) -> Fraction:
        return sum((part.out_of for part in self.parts), Fraction(0))

    @property
    def is_final(self) -> bool:
        return self.status in ("marked", "empty")


class FileFate(Record):
    """What was done with one file that came in."""

    name: str
    """Its path within the download."""
    student: str | None = None
    fate: Literal["marked", "ignored", "review"]
    reason: str = ""


class Results(Record):
    format: int
    assignment: str
    title: str
    students: tuple[StudentResult, ...]
    files: tuple[FileFate, ...] = ()


def load_results(folder: Path) -> Results:
    return load_record(Results, folder / "results.json")
