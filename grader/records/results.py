"""Marks, as `results.json` stores them."""

from fractions import Fraction
from pathlib import Path
from typing import Literal

from grader.records.key import Record, RubricItem, Student, load_record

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
    fault: str = ""
    """For the instructor: what went wrong, where the fault is ours or the exercise's."""

    @property
    def waits(self) -> bool:
        """Whether a person has yet to give the marks."""
        return self.verdict in ("unreadable", "unmarked")


class Subject(Record):
    """What a marker's decision is about."""

    kind: Literal[
        "answer",
        "part",
        "submission",
        "file",
        "download",
        "drop",
        "key",
        "rubric",
        "share",
        "late",
        "extension",
        "adjustment",
    ]
    """An `answer` is one text, whoever typed it; a `part` is one student's. A `key` has to be restored.

    `late` is about when a student's work came or, with no student, all the work in a download.
    """
    student: str = ""
    question: str = ""
    part: str = ""
    digest: str = ""
    """Of an answer's text, a file's name and content, or what a download holds; or a rubric item's id."""


class Pending(Record):
    """Something that waits for a person."""

    subject: Subject
    basis: str = ""
    """A digest of what a decision would rest on."""
    label: str = ""
    given: str = ""
    problem: str
    contested: bool = False
    """It waits because of earlier decisions, which the next one replaces."""
    pictures: tuple[str, ...] = ()
    """What a marker has to see, such as a box on a scanned page. Each is a path from the log's folder."""
    alias: str = ""
    """For free text: a digest of it and the givens, by which a decision outlasts a reworded prompt."""


class PartResult(Record):
    question: str
    name: str
    label: str
    prompt: str = ""
    given: str = ""
    out_of: Fraction
    outcome: Outcome
    dropped: bool = False
    """A dropped part is out of nothing."""
    basis: str = ""
    """A digest of the answer and its question, to which a marker's override is tied."""
    decision: str = ""
    """What a marker decided, and who."""
    comment: str = ""
    """The marker's words to the student."""
    pool: str = ""
    """The pool that its question was picked from."""

    @property
    def class_label(self) -> str:
        """What to call it across the class, where a pool's questions stand at different numbers."""
        if not self.pool:
            return self.label
        return self.question if self.label.isdigit() else f"{self.question}:{self.name}"

    pictures: tuple[str, ...] = ()
    """Of the answer, as in `Pending`."""
    rubric: tuple[RubricItem, ...] = ()
    """The items that a marker ticked."""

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
    """Empty where the student's key could not be read."""
    sheet_of: str = ""
    """The classmate whose sheet this is: one of the group, or one whose sheet a marker accepted."""
    group: tuple[str, ...] = ()
    """All who handed this in together. Decisions name the first."""
    sheet_in_doubt: bool = False
    """The answers may be to another sheet. Until a marker says which, the parts' marks mean nothing."""
    decision: str = ""
    """What a marker decided about the submission as a whole, and who."""
    pending: tuple[Pending, ...] = ()
    settled: tuple[Pending, ...] = ()
    """What is decided for classmates too, such as an answer that they share or an item of a rubric."""
    basis: str = ""
    """A digest of the submission and its problems, to which a decision on it is tied."""
    key_digest: str = ""
    work_digest: str = ""
    """These two tell a later run why a mark changed."""
    lateness: str = ""
    """For the student: when the work came, and when it was due."""
    penalty: Fraction = Fraction(0)
    """The marks that its lateness costs."""
    adjustment: Fraction = Fraction(0)
    adjusted_for: str = ""
    """Marks that a marker added to the total or took off, and the reason."""

    @property
    def earned(self) -> Fraction:
        return sum((part.score for part in self.parts), Fraction(0))

    @property
    def score(self) -> Fraction:
        if not (self.penalty or self.adjustment):
            return self.earned
        return max(self.earned - self.penalty + self.adjustment, Fraction(0))

    @property
    def out_of(self) -> Fraction:
        return sum((part.out_of for part in self.parts), Fraction(0))

    @property
    def mark(self) -> Fraction | None:
        """The score to show. None where there is none yet, so that nothing can pass for a low mark."""
        if not self.parts or self.sheet_in_doubt:
            return None
        unread = self.status == "missing" or any(item.subject.kind == "submission" for item in self.pending)
        return None if unread and not self.earned else self.score

    @property
    def shared(self) -> tuple[Subject, ...]:
        """The subjects whose decisions count here, and for classmates too."""
        items = [item for item in (*self.pending, *self.settled) if not item.subject.student]
        aliases = (item.subject.but(digest=item.alias) for item in items if item.alias)
        return (*(item.subject for item in items), *aliases)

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
    pending: tuple[Pending, ...] = ()
    """Files that are nobody's yet."""
    decisions: str = ""
    """A digest of the markers' decisions that these marks take in."""
    received: str = ""
    """Likewise of the downloads."""
    trial: bool = False
    """What was marked is a build's own model answers or blank sheets."""
    revealed: bool = False
    """Whether feedback gives the answers. If not, no outcome here has any `revealed` text."""


def load_results(folder: Path) -> Results:
    return load_record(Results, folder / "results.json")
