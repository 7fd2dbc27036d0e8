"""Settling what waits for a person, and changing marks by hand."""

from collections.abc import Iterable
from pathlib import Path

from grader.errors import Unreadable, WorkingsError
from grader.files import StrPath, file_digest, write_atomically
from grader.handin.documents import read_document
from grader.handin.sorts import is_code
from grader.records.decisions import Resolution, item_id
from grader.records.results import Subject
from grader.records.sitting import Sitting
from workings.review.downloads import Download, download_called, downloads_in
from workings.review.history import History, history_of
from workings.review.items import ReviewItem
from workings.review.late_work import LateReview
from workings.review.rubrics import RubricReview, numbered
from workings.review.sharing import Progress, Shares
from workings.review.typed import Marks, credit_for, marks_within
from workings.review.workspace import basis_of_marks, expect
from workings.support.printable import hanging


class Review(RubricReview, LateReview):
    """One marker's work on a RESULTS folder. Each decision is saved at once; `regrade` turns them into marks.

    With `overrule`, a decision replaces other markers' instead of conflicting with them.
    """

    @property
    def shares(self) -> Shares:
        return Shares(self.items, self.decisions)

    def waiting(self) -> list[ReviewItem]:
        """What is still to be settled, with each distinct answer once."""
        self._recorder.catch_up()

        def is_settled(item: ReviewItem) -> bool:
            is_news = item.subject in self._recorder.changed
            rulings = (self.decisions.on(item.subject, basis) for basis in item.bases)
            if item.contested:
                return is_news and not any(ruling.conflict for ruling in rulings)
            return all(ruling.choice for ruling in rulings)

        return [item for item in self.items.waiting() if not is_settled(item)]

    def item(self, id: str) -> ReviewItem:
        return self.items.find(id, self.decisions.standing)

    def part(self, student: str, label: str) -> ReviewItem:
        return self.items.part(student, label)

    def submission(self, student: str) -> ReviewItem:
        return self.items.own(student, "submission")

    def question(self, name: str) -> ReviewItem:
        """A question by its number or id, or one part by its label."""
        return self.items.question(name)

    def downloads(self) -> list[Download]:
        """All that has been graded into these results, in order, with any rosters and lists of groups."""
        return downloads_in(self._marked.log, self.decisions)

    def download(self, name: str | int) -> ReviewItem:
        """One of `downloads`, by its number, its item's id or its name."""
        found = download_called(str(name), self.downloads())
        return ReviewItem(found.subject, given=found.name)

    def describe(self, item: ReviewItem) -> str:
        rubric = self.rubric(item) if item.kind in ("answer", "part") else []
        return "\n".join([self.items.described(item), *(f"  {line}" for line in numbered(rubric))])

    def history(self, student: str) -> History:
        return history_of(self.items.student(student), self.items, self.decisions)

    def progress(self) -> list[Progress]:
        """How much is left and done in each part, as of the last `regrade`."""
        return self.shares.progress()

    def can_be_retyped(self, item: ReviewItem) -> bool:
        """Whether `means` applies: not to code, nor to prose."""
        parts = (self.items.key_part(student, item.subject) for student in item.students[:1])
        return not any(part.is_code or part.by_hand for part in parts)

    def means(self, item: ReviewItem, text: str, comment: str = "") -> None:
        """Have `text` marked in place of what was typed, against each student's own key."""
        expect(item, "answer", "part")
        if not self.can_be_retyped(item):
            raise WorkingsError("That is not marked from a typed value. Give it a mark.")
        for student in item.students:
            part = self.items.key_part(student, item.subject)
            try:
                part.kind.read(text)
            except Unreadable as cause:
                raise WorkingsError(
                    f"{text!r} cannot be read as an answer to {part.label}. {cause}"
                ) from None
        basis = "" if item.kind == "answer" else item.bases[0]
        self._recorder.decide(item, Resolution(action="means", text=text.strip()), comment, basis)

    def as_key(self, item: ReviewItem, comment: str = "") -> None:
        """The answer is the one in the key."""
        expect(item, "answer", "part")
        if not self.can_be_retyped(item):
            return self.mark(item, item.out_of, comment)
        if len(item.bases) > 1:
            raise WorkingsError("The students who typed this have different keys. Say what it means.")
        part = self.items.key_part(item.students[0], item.subject)
        return self.means(item, part.kind.typed(part.answer), comment)

    def blank(self, item: ReviewItem, comment: str = "") -> None:
        """There is no answer here."""
        expect(item, "answer", "part")
        basis = "" if item.kind == "answer" else item.bases[0]
        self._recorder.decide(item, Resolution(action="means"), comment, basis)

    def mark(self, item: ReviewItem, marks: Marks, comment: str = "") -> None:
        expect(item, "answer", "part")
        credit = credit_for(marks, item.out_of)
        basis = basis_of_marks(item) if credit or item.kind == "part" else ""
        self._recorder.decide(item, Resolution(action="credit", credit=credit), comment, basis)

    def share(self, question: ReviewItem, markers: Iterable[str]) -> None:
        """Deal what waits in a part, or in a question, among markers. With none, it is anybody's."""
        names = tuple({name.strip().casefold(): name.strip() for name in markers if name.strip()}.values())
        with self.together():
            for part in self.items.parts_of(question.subject):
                pile = Subject(kind="share", question=question.subject.question, part=part.name)
                choice = Resolution(action="share" if names else "withdraw", names=names)
                self._recorder.decide(ReviewItem(pile, contested=True), choice)

    def adjust(self, student: str, marks: Marks, reason: str) -> None:
        """Add marks to one student's total, or take some off. It replaces your earlier adjustment."""
        item, most = self.items.own(student, "adjustment"), self.items.student(student).out_of
        choice = Resolution(action="adjust", marks=marks_within(marks, -most, most))
        if not reason.strip():
            raise WorkingsError("An adjustment needs a reason, which the student will read. Give a comment.")
        self._recorder.decide(item, choice, reason)

    def accept(
        self, item: ReviewItem, sheet: str | None = None, use: Iterable[StrPath] = (), comment: str = ""
    ) -> None:
        """Mark a submission: against `sheet` if given, and with any files in `use` in place of its own."""
        expect(item, "submission")
        student = item.subject.student
        if (
            sheet
            and isinstance(self._marked.key, Sitting)
            and (version := self._marked.key.sheet_named(sheet))
        ):
            sheet = version.code
        found = self.items.sheet(student, sheet)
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
        self._recorder.decide(item, choice, comment, item.bases[0])

    def reject(self, item: ReviewItem, comment: str = "") -> None:
        """Give a submission no marks."""
        expect(item, "submission")
        self._recorder.decide(item, Resolution(action="reject"), comment, item.bases[0])

    def assign(self, item: ReviewItem, student: str, comment: str = "") -> None:
        """Mark a file as a student's, in place of any file of the same sort that they handed in."""
        expect(item, "file")
        try:
            student = self.items.student(student).student.id
        except WorkingsError:
            # With no roster, the row that lacks a student's id may be the only trace of them.
            if (
                not isinstance(self._marked.key, Sitting)
                or self._marked.key.has_roster
                or not student.strip()
            ):
                raise
            student = student.strip()
        if not (paths := self.items.paths(item)):
            raise WorkingsError(
                f"{item.given} could not be opened, so it cannot be marked. Ask for it again."
            )
        own = self.items.own_work(student).submission
        instead_of = file_digest(own.code if is_code(paths[0]) else own.answers)
        self._recorder.decide(
            item, Resolution(action="assign", student=student, instead_of=instead_of), comment
        )

    def ignore(self, item: ReviewItem, comment: str = "") -> None:
        expect(item, "file")
        self._recorder.decide(item, Resolution(action="ignore"), comment)

    def withdraw(self, item: ReviewItem, comment: str = "") -> None:
        """Have the results be as if a download had never been graded. Its files are kept."""
        expect(item, "download")
        self._recorder.decide(item, Resolution(action="ignore"), comment)

    def drop(self, item: ReviewItem, comment: str = "") -> None:
        """Leave a question or a part out of everyone's score and out of what it is out of."""
        expect(item, "drop")
        self._recorder.decide(item, Resolution(action="drop"), comment)

    def undo(self, item: ReviewItem) -> None:
        """Withdraw the decisions on an item."""
        markers = {marker for marker, _ in self.decisions.standing.get(item.subject, ())}
        if not markers:
            raise WorkingsError("Nobody has decided anything about that, so there is nothing to undo.")
        if markers != {self.marker} and not (self._overrule or item.contested or self.marker in markers):
            raise WorkingsError(
                f"That was decided by {', '.join(sorted(markers))}. To undo it, add --overrule."
            )
        self._recorder.decide(item, Resolution(action="withdraw"))

    def conflict(self, item: ReviewItem) -> str:
        """How markers disagree about an item, if they do."""
        words = self.wording(item.subject)
        rulings = (self.decisions.on(item.subject, basis, words) for basis in item.bases)
        return next((ruling.conflict for ruling in rulings if ruling.conflict), "")

    def log(self) -> list[str]:
        """Every decision that stands, oldest first, with its item's id."""
        made = [pair for standing in self.decisions.standing.values() for pair in standing]
        lines = []
        for marker, one in sorted(made, key=lambda pair: pair[1].when):
            what = f"{self._named(one.subject)} {self.wording(one.subject)(one.choice)}"
            lines.append(
                hanging(f"{item_id(one.subject)}  ", f"{one.when}  {marker}: {what}. {one.comment}".rstrip())
            )
        return lines

    def _named(self, subject: Subject) -> str:
        logged = (each.name for each in self.downloads() if each.subject == subject)
        where = next(logged, "") if subject.kind == "download" else ""
        where = where or " ".join(filter(None, [subject.student, subject.question, subject.part]))
        return where if subject.kind in ("part", "drop") else f"{subject.kind} {where}".strip()

    def _has_something_to_mark(self, student: str) -> bool:
        return any(part.outcome.verdict != "blank" for part in self.items.student(student).parts) or any(
            subject.kind == "part" for subject in self._recorder.decided_about(student)
        )

    def _attach(self, path: Path) -> str:
        if not is_code(path):
            try:
                read_document(path)
            except Unreadable as cause:
                raise WorkingsError(f"{path}: {cause}") from None
        name = file_digest(path) + (path.suffix.lower() if path.suffix[1:].isalnum() else "")
        write_atomically(self.decisions.attachment(name), path.read_bytes())
        return name
