"""The things in a set of results that a marker can decide about."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path

from grader.errors import WorkingsError, suggest
from grader.handin.labels import Labels
from grader.handin.submission import Submission
from grader.marking.sheet_choice import IssuedSheets
from grader.records.decisions import item_id
from grader.records.key import KeyFolder, Part
from grader.records.results import PartResult, Pending, Results, StudentResult, Subject
from workings.intake.received import Received
from workings.support.printable import counted, hanging
from workings.support.spreadsheet import mark_text

_ORDER = ("key", "file", "submission", "answer", "part")
"""Settling a file or a submission can do away with the items of its answers, so those come first."""
_STUDENTS_NAMED = 5


@dataclass(frozen=True)
class ReviewItem:
    """One thing to decide: a distinct answer, a student's part or submission, a file, or a question."""

    subject: Subject
    students: tuple[str, ...] = ()
    bases: tuple[str, ...] = ("",)
    """What a decision would rest on. There are several where the students' keys differ."""
    label: str = ""
    given: str = ""
    problem: str = ""
    out_of: Fraction = Fraction(0)
    contested: bool = False

    @property
    def id(self) -> str:
        return item_id(self.subject)

    @property
    def kind(self) -> str:
        return self.subject.kind


class ReviewItems:
    def __init__(self, results: Results, key: KeyFolder, received: Received) -> None:
        self._results, self._key, self._received = results, key, received
        self._students = {result.student.id: result for result in results.students}
        self._unclaimed = {file.subject: file for file in received.index(results.assignment).unclaimed}
        self.issued = IssuedSheets(key)
        waiting = self._grouped((result, item) for result in results.students for item in result.pending)
        waiting += [_item(pending) for pending in results.pending]
        positions = {part.label: at for result in results.students for at, part in enumerate(result.parts)}
        self.waiting = sorted(
            waiting, key=lambda item: (_ORDER.index(item.kind), positions.get(item.label, 0))
        )

    def find(self, wanted: str, decided: Iterable[Subject]) -> ReviewItem:
        """An item by its id, whether it waits or is among the `decided`."""
        wanted = wanted.strip().lower()
        if found := next((item for item in self.waiting if item.id == wanted), None):
            return found
        subject = next((subject for subject in decided if item_id(subject) == wanted), None)
        if subject is None:
            raise WorkingsError(
                f"There is no item {wanted!r}. `workings review --list` gives the items' ids."
            )
        if subject.kind == "submission":
            return self.submission(subject.student)
        if subject.kind == "part" and subject.student in self._students:
            for part in self._students[subject.student].parts:
                if (part.question, part.name) == (subject.question, subject.part):
                    return self.part(subject.student, part.label)
        settled = ((result, item) for result in self._results.students for item in result.settled)
        held = self._grouped((result, item) for result, item in settled if item.subject == subject)
        file = self._unclaimed.get(subject)
        return held[0] if held else ReviewItem(subject, given=file.fate.name if file else "")

    def student(self, wanted: str) -> StudentResult:
        for student_id in (
            wanted,
            *(one for one in self._students if one.casefold() == wanted.strip().casefold()),
        ):
            if student_id in self._students:
                return self._students[student_id]
        raise WorkingsError(f"There is no student {wanted!r}. {suggest(wanted, self._students)}")

    def submission(self, student: str) -> ReviewItem:
        result = self._marked(student)
        for pending in result.pending:
            if pending.subject.kind == "submission":
                return self._grouped([(result, pending)])[0]
        subject = Subject(kind="submission", student=result.student.id)
        return ReviewItem(subject, (result.student.id,), (result.basis,))

    def part(self, student: str, label: str) -> ReviewItem:
        result = self._marked(student)
        part = _labelled(result.parts, label)
        subject = Subject(kind="part", student=result.student.id, question=part.question, part=part.name)
        if part.dropped:
            raise WorkingsError(f"Part {part.label} is dropped for everyone. Restore it first.")
        for pending in result.pending:
            if pending.subject == subject:
                return self._grouped([(result, pending)])[0]
        return ReviewItem(
            subject, (result.student.id,), (part.basis,), part.label, part.given, out_of=part.out_of
        )

    def question(self, name: str) -> ReviewItem:
        """A question by its number or id, or one part by its label, as the current sheets have them."""
        marked = next((result for result in self._results.students if result.parts), None)
        questions = self._key.sheets(marked.student.id).sheets[-1].questions if marked else ()
        names = {}
        for question in questions:
            for part in question.parts:
                names[part.label] = Subject(kind="drop", question=question.id, part=part.name)
            names[question.id] = Subject(kind="drop", question=question.id)
        # A number is the question's number on the sheet, even if some question has it as its id.
        names |= {
            str(number): Subject(kind="drop", question=one.id) for number, one in enumerate(questions, 1)
        }
        if not (subject := names.get(name) or names.get(name.strip().lower().removeprefix("q"))):
            raise WorkingsError(f"There is no question or part {name!r}. {suggest(name, names)}")
        return ReviewItem(subject, label=name)

    def key_part(self, student: str, subject: Subject) -> Part:
        _, sheet = self.issued.find(self._students[student].sheet, self._key.sheets(student))
        for question in sheet.questions:
            for part in question.parts:
                if (question.id, part.name) == (subject.question, subject.part):
                    return part
        raise WorkingsError("The key has changed since these results. Run `workings grade` again first.")

    def own_files(self, student: str) -> Submission:
        return self._received.submission(student, self._received.work(student))

    def paths(self, item: ReviewItem) -> list[Path]:
        """The kept copies that a marker may need to open."""
        if file := self._unclaimed.get(item.subject):
            return list(filter(None, [self._received.unclaimed_path(file)]))
        if item.kind not in ("submission", "part"):
            return []
        student = item.subject.student
        work = self._received.work(student)
        names = [work.answers, work.code, *(file.copy_at for file in work.files)]
        return [self._received.student_folder(student) / name for name in dict.fromkeys(names) if name]

    def described(self, item: ReviewItem) -> str:
        """All that a marker needs to decide, the key's answer included."""
        named = ", ".join(item.students[:_STUDENTS_NAMED]) + (
            ", …" if len(item.students) > _STUDENTS_NAMED else ""
        )
        who = f"{counted(len(item.students), 'student')}: {named}" if len(item.students) > 1 else named
        what = f"part {item.label} (out of {mark_text(item.out_of)})" if item.label else item.kind
        facts = [("Given", item.given), ("Problem", item.problem)]
        if item.label and item.students:
            part = self.key_part(item.students[0], item.subject)
            whose = f"  (for {item.students[0]}; others differ)" if len(item.bases) > 1 else ""
            answer = "" if part.is_code else part.kind.typed(part.answer) + whose
            facts = [("Asked", part.prompt), *facts, ("Key", answer)]
        facts += [("File", str(path)) for path in self.paths(item)]
        lines = [hanging(f"  {name + ':':<9}", text) for name, text in facts if text]
        return "\n".join([hanging(f"{item.id}  ", ", ".join(filter(None, [what, who]))), *lines])

    def _marked(self, student: str) -> StudentResult:
        result = self.student(student)
        if not result.parts:
            raise WorkingsError(" ".join(item.problem for item in result.pending))
        return result

    def _grouped(self, held: Iterable[tuple[StudentResult, Pending]]) -> list[ReviewItem]:
        groups: dict[Subject, list[tuple[StudentResult, Pending]]] = defaultdict(list)
        for result, pending in held:
            groups[pending.subject].append((result, pending))
        return [
            replace(
                _item(group[0][1]),
                students=tuple(result.student.id for result, _ in group),
                bases=tuple(dict.fromkeys(pending.basis for _, pending in group)),
                out_of=next(
                    (part.out_of for part in group[0][0].parts if part.label == group[0][1].label),
                    Fraction(0),
                ),
                contested=any(pending.contested for _, pending in group),
            )
            for group in groups.values()
        ]


def _item(pending: Pending) -> ReviewItem:
    return ReviewItem(
        pending.subject,
        label=pending.label,
        given=pending.given,
        problem=pending.problem,
        contested=pending.contested,
    )


def _labelled(parts: Sequence[PartResult], label: str) -> PartResult:
    by_label = {part.label: part for part in parts}
    found = Labels(by_label).at_start(f"{label.strip()}:", "")
    if not (found and found.part):
        raise WorkingsError(f"There is no part {label!r}. Choose from: {', '.join(by_label)}.")
    return by_label[found.part]
