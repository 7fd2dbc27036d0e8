"""Settling what waits for a person, and changing marks by hand."""

import getpass
import secrets
from collections.abc import Iterable
from datetime import UTC, datetime
from fractions import Fraction
from pathlib import Path

from grader.errors import Unreadable, WorkingsError
from grader.files import StrPath, write_atomically
from grader.handin.answers_file import BY_HAND
from grader.handin.documents import read_document
from grader.kinds import kind_of
from grader.records.decisions import Decision, Resolution, add_decision, file_digest, item_id
from grader.records.results import Subject, load_results
from grader.records.sitting import Sitting
from workings.intake.received import Received, is_code
from workings.marks.grading import Run, load_decisions
from workings.marks.marked_class import key_of_results
from workings.marks.summary import Grading
from workings.review.items import ReviewItem, ReviewItems
from workings.support.locking import locked
from workings.support.printable import hanging
from workings.support.spreadsheet import mark_text

_NUMBER = kind_of({"kind": "number"})
_WAYS = {
    "answer": "say what it means, or give it a mark",
    "part": "say what it means, or give it a mark",
    "submission": "accept it or reject it, or name one of its parts",
    "file": "assign it to a student, or ignore it",
    "drop": "drop it or restore it",
    "key": "restore the file that it names, then grade again",
}


class Review:
    """One marker's work on a RESULTS folder. Each decision is saved at once; `regrade` turns them into marks.

    With `overrule`, a decision replaces other markers' instead of conflicting with them.
    """

    def __init__(
        self, built: StrPath, results: StrPath, marker: str | None = None, *, overrule: bool = False
    ) -> None:
        self.marker = (marker or "").strip() or getpass.getuser()
        self._overrule = overrule
        self._key, self._folder = key_of_results(Path(built), Path(results)), Path(results)
        self._assignment = self._key.index().assignment
        Received(self._folder).index(self._assignment)
        self._load()

    def _load(self) -> None:
        results = load_results(self._folder)
        self._revealed = results.revealed
        self._items = ReviewItems(results, self._key, Received(self._folder))
        self._decisions = load_decisions(self._folder, self._assignment)
        self._decided: set[Subject] = set()

    def waiting(self) -> list[ReviewItem]:
        """What is still to be settled, with each distinct answer once."""
        self._decisions = load_decisions(self._folder, self._assignment)
        return [
            item
            for item in self._items.waiting
            if item.subject not in self._decided
            and (
                item.contested
                or not all(self._decisions.on(item.subject, basis).choice for basis in item.bases)
            )
        ]

    def item(self, id: str) -> ReviewItem:
        return self._items.find(id, self._decisions.standing)

    def part(self, student: str, label: str) -> ReviewItem:
        return self._items.part(student, label)

    def submission(self, student: str) -> ReviewItem:
        return self._items.submission(student)

    def question(self, name: str) -> ReviewItem:
        """A question by its number or id, or one part by its label."""
        return self._items.question(name)

    def describe(self, item: ReviewItem) -> str:
        return self._items.described(item)

    def can_be_retyped(self, item: ReviewItem) -> bool:
        """Whether `means` applies: not to code, nor to prose."""
        parts = (self._items.key_part(student, item.subject) for student in item.students[:1])
        return not any(part.is_code or part.form["kind"] == BY_HAND for part in parts)

    def means(self, item: ReviewItem, text: str, comment: str = "") -> None:
        """Have `text` marked in place of what was typed, against each student's own key."""
        _expect(item, "answer", "part")
        if not self.can_be_retyped(item):
            raise WorkingsError("That is not marked from a typed value. Give it a mark.")
        for student in item.students:
            part = self._items.key_part(student, item.subject)
            try:
                part.kind.read(text)
            except Unreadable as cause:
                raise WorkingsError(
                    f"{text!r} cannot be read as an answer to {part.label}. {cause}"
                ) from None
        basis = "" if item.kind == "answer" else item.bases[0]
        self._decide(item, Resolution(action="means", text=text.strip()), comment, basis)

    def mark(self, item: ReviewItem, marks: float | Fraction | str, comment: str = "") -> None:
        _expect(item, "answer", "part")
        credit = _credit(marks, item.out_of)
        if credit and len(item.bases) > 1:
            raise WorkingsError(
                "The students who typed this have different keys, so it is not worth the same to all. "
                "Say what it means, give it 0, or mark each student's part."
            )
        basis = item.bases[0] if credit or item.kind == "part" else ""
        self._decide(item, Resolution(action="credit", credit=credit), comment, basis)

    def accept(
        self, item: ReviewItem, sheet: str | None = None, use: Iterable[StrPath] = (), comment: str = ""
    ) -> None:
        """Mark a submission: against `sheet` if given, and with any files in `use` in place of its own."""
        _expect(item, "submission")
        student = item.subject.student
        if sheet and isinstance(self._key, Sitting) and (version := self._key.sheet_named(sheet)):
            sheet = version.code
        _, found = self._items.issued.find(
            sheet or self._items.student(student).sheet, self._key.sheets(student)
        )
        files: dict[str, str] = {}
        for path in map(Path, use):
            slot = "code" if is_code(path) else "answers"
            if slot in files:
                raise WorkingsError("Give one answers file and one file of functions at most.")
            files[slot] = self._attach(path)
        if not (files or sheet or self._has_something_to_mark(student)):
            raise WorkingsError(
                "As it stands there is nothing to mark. "
                "Give a file to use in its place, set the answers of its parts, or reject it."
            )
        choice = Resolution(
            action="accept", sheet=found.code, answers=files.get("answers", ""), code=files.get("code", "")
        )
        self._decide(item, choice, comment, item.bases[0])

    def reject(self, item: ReviewItem, comment: str = "") -> None:
        """Give a submission no marks."""
        _expect(item, "submission")
        self._decide(item, Resolution(action="reject"), comment, item.bases[0])

    def assign(self, item: ReviewItem, student: str, comment: str = "") -> None:
        """Mark a file as a student's, in place of any file of the same sort that they handed in."""
        _expect(item, "file")
        try:
            student = self._items.student(student).student.id
        except WorkingsError:
            # With no roster, the row that lacks a student's id may be the only trace of them.
            if not isinstance(self._key, Sitting) or self._key.candidates.has_roster or not student.strip():
                raise
            student = student.strip()
        if not (paths := self._items.paths(item)):
            raise WorkingsError(
                f"{item.given} could not be opened, so it cannot be marked. Ask for it again."
            )
        own = self._items.own_files(student)
        instead_of = file_digest(own.code if is_code(paths[0]) else own.answers)
        self._decide(item, Resolution(action="assign", student=student, instead_of=instead_of), comment)

    def ignore(self, item: ReviewItem, comment: str = "") -> None:
        _expect(item, "file")
        self._decide(item, Resolution(action="ignore"), comment)

    def drop(self, item: ReviewItem, comment: str = "") -> None:
        """Leave a question or a part out of everyone's score and out of what it is out of."""
        _expect(item, "drop")
        self._decide(item, Resolution(action="drop"), comment)

    def undo(self, item: ReviewItem) -> None:
        """Withdraw the decisions on an item."""
        markers = {marker for marker, _ in self._decisions.standing.get(item.subject, ())}
        if not markers:
            raise WorkingsError("Nobody has decided anything about that, so there is nothing to undo.")
        if markers != {self.marker} and not (self._overrule or item.contested or self.marker in markers):
            raise WorkingsError(
                f"That was decided by {', '.join(sorted(markers))}. To undo it, add --overrule."
            )
        self._decide(item, Resolution(action="withdraw"), "")

    def conflict(self, item: ReviewItem) -> str:
        """How markers disagree about an item, if they do."""
        return next(
            filter(None, (self._decisions.on(item.subject, basis).conflict for basis in item.bases)), ""
        )

    def log(self) -> list[str]:
        """Every decision that stands, oldest first, with its item's id."""
        made = [pair for standing in self._decisions.standing.values() for pair in standing]
        return [
            hanging(
                f"{item_id(one.subject)}  ",
                f"{one.when}  {marker}: {_named(one.subject)} {one.choice}. {one.comment}".rstrip(),
            )
            for marker, one in sorted(made, key=lambda pair: pair[1].when)
        ]

    def regrade(self, *, jobs: int | None = None, unconfined: bool = False) -> Grading:
        """Bring the results up to date with every marker's decisions. Code is run only where it has to be."""
        grading = Run(
            self._key, None, self._folder, self._revealed, unconfined, reuse_code_marks=True
        ).finish(jobs)
        self._load()
        return grading

    def _has_something_to_mark(self, student: str) -> bool:
        return any(part.outcome.verdict != "blank" for part in self._items.student(student).parts) or any(
            subject.kind == "part" and subject.student == student for subject in self._decisions.standing
        )

    def _attach(self, path: Path) -> str:
        if not is_code(path):
            try:
                read_document(path)
            except Unreadable as cause:
                raise WorkingsError(f"{path}: {cause}") from None
        name = file_digest(path) + (path.suffix.lower() if is_code(path) else ".txt")
        write_atomically(self._decisions.attachment(name), path.read_bytes())
        return name

    def _decide(self, item: ReviewItem, choice: Resolution, comment: str, basis: str = "") -> None:
        # Only decisions that this marker has been shown, or has chosen to overrule, are replaced.
        seen = {old.id for _, old in self._decisions.standing.get(item.subject, ()) if item.contested}
        with locked(self._folder):
            replaces = [
                old.id
                for marker, old in load_decisions(self._folder, self._assignment).standing.get(
                    item.subject, ()
                )
                if (marker == self.marker or self._overrule or old.id in seen)
                and (item.kind != "answer" or not basis or old.basis in ("", basis))
            ]
            decision = Decision(
                id=secrets.token_hex(8),
                when=datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
                subject=item.subject,
                basis=basis,
                choice=choice,
                comment=comment.strip(),
                replaces=tuple(replaces),
            )
            add_decision(self._decisions.folder, self._assignment, self.marker, decision)
        self._decisions = load_decisions(self._folder, self._assignment)
        self._decided.add(item.subject)


def _expect(item: ReviewItem, *kinds: str) -> None:
    if item.kind not in kinds:
        raise WorkingsError(f"That cannot be done with item {item.id}. Instead, {_WAYS[item.kind]}.")


def _credit(marks: float | Fraction | str, out_of: Fraction) -> Fraction:
    if not out_of:
        raise WorkingsError("That answer carries no marks now.")
    try:
        (given,) = _NUMBER.numbers(_NUMBER.read(str(marks)).value) or ()
    except (Unreadable, ValueError):
        given = Fraction(-1)
    # A part out of 2/3 is shown as out of 0.67.
    if given == Fraction(mark_text(out_of)):
        return Fraction(1)
    if not 0 <= given <= out_of or "%" in str(marks):
        raise WorkingsError(f"The mark must be a number from 0 to {mark_text(out_of)}, not {marks}.")
    return given / out_of


def _named(subject: Subject) -> str:
    where = " ".join(filter(None, [subject.student, subject.question, subject.part]))
    return where if subject.kind in ("part", "drop") else f"{subject.kind} {where}".strip()
