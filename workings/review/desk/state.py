"""What the desk keeps between requests. All that matters is on disk."""

from pathlib import Path

from grader.errors import WorkingsError
from grader.records.decisions import digest, item_id
from grader.records.results import StudentResult, Subject
from grader.sandbox.runner import Runner
from workings.review.deciding import Review
from workings.review.desk.exhibits import Exhibit, Exhibits
from workings.review.items import ReviewItem


class Desk:
    def __init__(self, review: Review, runner: Runner) -> None:
        self.review, self.runner, self.exhibits = review, runner, Exhibits()
        self._subjects: dict[str, Subject] = {}
        review.start(runner)
        review.catch_up(runner)

    @property
    def title(self) -> str:
        return self.review.items.current.marked.head.title

    def catch_up(self, about: str = "") -> None:
        """Before an item or a pile is shown or decided, or with none, anything else."""
        subject = self._subjects.get(about)
        self.review.catch_up(self.runner, among_files=bool(subject and subject.kind == "file"))

    def exhibit(self, path: Path) -> Exhibit:
        return self.exhibits.of(path, self.review.items.current.turns.get(path, 0))

    def name(self, subject: Subject) -> str:
        """What the page calls a subject. It gives away nobody's id."""
        self._subjects[name := item_id(subject)] = subject
        return name

    def item(self, name: str) -> ReviewItem:
        subject = self._subjects.get(name)
        return self.review.items.about(subject) if subject else self.review.item(name)

    def student(self, number: str) -> StudentResult:
        """By their place in the class, from 1."""
        current = self.review.items.current
        if not (number.isdecimal() and 0 < int(number[:9]) <= len(current.students)):
            raise WorkingsError(f"There is no student number {number}.")
        return current.result(current.students[int(number) - 1])

    def version(self, subject: Subject) -> str:
        """It changes with whatever a marker who decides about the subject should have seen first."""
        items, decisions = self.review.items, self.review.decisions
        if subject.student in items.current.positions:
            result = items.current.result(subject.student)
            parts = [p for p in result.parts if (p.question, p.name) == (subject.question, subject.part)]
            others = decisions.about(subject.student) if subject.kind == "submission" else ()
            shown = [(part.basis, part.decision) for part in parts] or result.basis
            return digest([id for each in (subject, *others) for id in decisions.ids_on(each)], shown)
        students = items.about(subject).students if subject.kind in ("answer", "late") else ()
        return digest(decisions.ids_on(subject), students)

    def target(self, subject: Subject) -> dict[str, str]:
        """The attributes of a form that decides about a subject."""
        return {"data-item": self.name(subject), "data-seen": self.version(subject)}
