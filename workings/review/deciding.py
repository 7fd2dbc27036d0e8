"""Settling what waits for a person, and changing marks by hand."""

import getpass
import secrets
from collections.abc import Iterable
from datetime import UTC, datetime
from fractions import Fraction
from pathlib import Path

from grader.errors import Unreadable, WorkingsError
from grader.files import StrPath, file_digest, write_atomically
from grader.handin.documents import read_document
from grader.handin.sorts import is_code
from grader.kinds import kind_of
from grader.records.decisions import Decision, Decisions, Resolution, add_decision, item_id
from grader.records.results import Subject
from grader.records.sitting import Sitting
from workings.course.results_folder import ResultsFolder
from workings.marks.grading import grade
from workings.marks.marked_class import MarkedClass
from workings.marks.summary import Grading
from workings.review.downloads import Download, download_called, downloads_in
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
    "download": "withdraw it",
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
        self._built, self._folder = Path(built), ResultsFolder(Path(results))
        self._load()

    def _load(self) -> None:
        marked = self._marked = MarkedClass.open(self._built, self._folder.path)
        self._key, self._assignment = marked.key, marked.results.assignment
        self._leads = {r.student.id: r.group[0] for r in marked.results.students if r.group}
        self._items = ReviewItems(marked)
        self._decisions = marked.decisions.for_groups(self._leads)
        self._decided: set[Subject] = set()

    def _saved_decisions(self) -> Decisions:
        return self._folder.load_decisions(self._assignment).for_groups(self._leads)

    def waiting(self) -> list[ReviewItem]:
        """What is still to be settled, with each distinct answer once."""
        self._decisions = self._saved_decisions()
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

    def downloads(self) -> list[Download]:
        """All that has been graded into these results, in order, with any rosters and lists of groups."""
        return downloads_in(self._marked.log, self._decisions)

    def download(self, name: str | int) -> ReviewItem:
        """One of `downloads`, by its number, its item's id or its name."""
        found = download_called(str(name), self.downloads())
        return ReviewItem(found.subject, given=found.name)

    def describe(self, item: ReviewItem) -> str:
        return self._items.described(item)

    def can_be_retyped(self, item: ReviewItem) -> bool:
        """Whether `means` applies: not to code, nor to prose."""
        parts = (self._items.key_part(student, item.subject) for student in item.students[:1])
        return not any(part.is_code or part.by_hand for part in parts)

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

    def as_key(self, item: ReviewItem, comment: str = "") -> None:
        """The answer is the one in the key."""
        _expect(item, "answer", "part")
        if not self.can_be_retyped(item):
            return self.mark(item, item.out_of, comment)
        if len(item.bases) > 1:
            raise WorkingsError("The students who typed this have different keys. Say what it means.")
        part = self._items.key_part(item.students[0], item.subject)
        return self.means(item, part.kind.typed(part.answer), comment)

    def blank(self, item: ReviewItem, comment: str = "") -> None:
        """There is no answer here."""
        _expect(item, "answer", "part")
        basis = "" if item.kind == "answer" else item.bases[0]
        self._decide(item, Resolution(action="means"), comment, basis)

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
        found = self._items.sheet(student, sheet)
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
            if not isinstance(self._key, Sitting) or self._key.has_roster or not student.strip():
                raise
            student = student.strip()
        if not (paths := self._items.paths(item)):
            raise WorkingsError(
                f"{item.given} could not be opened, so it cannot be marked. Ask for it again."
            )
        own = self._items.own_work(student).submission
        instead_of = file_digest(own.code if is_code(paths[0]) else own.answers)
        self._decide(item, Resolution(action="assign", student=student, instead_of=instead_of), comment)

    def ignore(self, item: ReviewItem, comment: str = "") -> None:
        _expect(item, "file")
        self._decide(item, Resolution(action="ignore"), comment)

    def withdraw(self, item: ReviewItem, comment: str = "") -> None:
        """Have the results be as if a download had never been graded. Its files are kept."""
        _expect(item, "download")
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
                f"{one.when}  {marker}: {self._named(one.subject)} {one.choice}. {one.comment}".rstrip(),
            )
            for marker, one in sorted(made, key=lambda pair: pair[1].when)
        ]

    def regrade(self, *, jobs: int | None = None, unconfined: bool = False) -> Grading:
        """Bring the results up to date with every marker's decisions. Code is run only where it has to be."""
        reveal = self._marked.results.revealed
        grading = grade(self._built, None, self._folder.path, reveal=reveal, jobs=jobs, unconfined=unconfined)
        self._load()
        return grading

    def _named(self, subject: Subject) -> str:
        logged = (each.name for each in self.downloads() if each.subject == subject)
        where = next(logged, "") if subject.kind == "download" else ""
        where = where or " ".join(filter(None, [subject.student, subject.question, subject.part]))
        return where if subject.kind in ("part", "drop") else f"{subject.kind} {where}".strip()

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
        name = file_digest(path) + (path.suffix.lower() if path.suffix[1:].isalnum() else "")
        write_atomically(self._decisions.attachment(name), path.read_bytes())
        return name

    def _decide(self, item: ReviewItem, choice: Resolution, comment: str, basis: str = "") -> None:
        # Only decisions that this marker has been shown, or has chosen to overrule, are replaced.
        seen = {old.id for _, old in self._decisions.standing.get(item.subject, ()) if item.contested}
        with locked(self._folder.path):
            replaces = [
                old.id
                for marker, old in self._saved_decisions().standing.get(item.subject, ())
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
        self._decisions = self._saved_decisions()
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
