"""The things in a set of results that a marker can decide about."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from pathlib import Path

from grader.errors import WorkingsError, suggest
from grader.handin.labels import Labels
from grader.marking.sheet_choice import IssuedSheets, OwnSheets
from grader.records.decisions import item_id
from grader.records.key import Part, Sheet, Student
from grader.records.results import PartResult, Pending, StudentResult, Subject
from workings.intake.choosing import Chosen
from workings.intake.submitting import own_work
from workings.intake.teams import Intake, Team, Unowned
from workings.marks.marked_class import MarkedClass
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
    pictures: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        return item_id(self.subject)

    @property
    def kind(self) -> str:
        return self.subject.kind


class ReviewItems:
    def __init__(self, marked: MarkedClass) -> None:
        self._marked_class, results, key = marked, marked.results, marked.key
        self._results, self._key = results, key
        self._students = {result.student.id: result for result in results.students}
        self._issued = IssuedSheets(key)
        waiting = self._grouped((result, item) for result in results.students for item in result.pending)
        waiting += [_item(pending) for pending in results.pending]
        positions = {part.label: at for result in results.students for at, part in enumerate(result.parts)}
        self.waiting = sorted(
            waiting, key=lambda item: (_ORDER.index(item.kind), positions.get(item.label, 0))
        )

    @cached_property
    def _intake(self) -> Intake:
        return Intake(self._key, self._marked_class.log, self._marked_class.decisions)

    @cached_property
    def _unowned(self) -> dict[Subject, Unowned]:
        return {each.file.subject: each for each in self._intake.unowned}

    @cached_property
    def _teams(self) -> dict[str, Team]:
        return {student: team for team in self._intake.teams for student in team.ids}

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
        stray = self._unowned.get(subject) if subject.kind == "file" else None
        return held[0] if held else ReviewItem(subject, given=stray.file.name if stray else "")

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
        subject = Subject(kind="submission", student=_lead(result))
        return ReviewItem(subject, (result.student.id,), (result.basis,))

    def part(self, student: str, label: str) -> ReviewItem:
        result = self._marked(student)
        part = _labelled(result.parts, label)
        subject = Subject(kind="part", student=_lead(result), question=part.question, part=part.name)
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
        ids: dict[str, set[Subject]] = defaultdict(set)
        places: dict[str, set[Subject]] = defaultdict(set)
        pooled = any(part.pool for result in self._results.students for part in result.parts)
        for marked in [result for result in self._results.students if result.parts][: None if pooled else 1]:
            for number, question in enumerate(self._key.sheets(marked.student.id).sheets[-1].questions, 1):
                whole = Subject(kind="drop", question=question.id)
                ids[question.id].add(whole)
                places[str(number)].add(whole)
                for part in question.parts if len(question.parts) > 1 else ():
                    ids[f"{question.id}:{part.name}" if question.pool else part.label].add(
                        whole.but(part=part.name)
                    )
                    places[part.label].add(whole.but(part=part.name))
        # A number is the question's number on the sheet, even if some question has it as its id.
        names = ids | places
        if not (subjects := names.get(name) or names.get(name.strip().lower().removeprefix("q"))):
            raise WorkingsError(f"There is no question or part {name!r}. {suggest(name, names)}")
        subject, *others = subjects
        if others:
            meant = sorted(":".join(filter(None, [each.question, each.part])) for each in subjects)
            raise WorkingsError(
                f"Students have different questions as {name}. Name one of {', '.join(meant)}."
            )
        return ReviewItem(subject, label=name)

    def sheet(self, student: str, code: str | None = None) -> Sheet:
        """The one with `code`, or else the one that the student was marked against."""
        return self._issued.find(
            code or self._students[student].sheet, OwnSheets((self._key.sheets(student),))
        )

    def key_part(self, student: str, subject: Subject) -> Part:
        sheet = self.sheet(student)
        for question in sheet.questions:
            for part in question.parts:
                if (question.id, part.name) == (subject.question, subject.part):
                    return part
        raise WorkingsError("The key has changed since these results. Run `workings grade` again first.")

    def own_work(self, student: str) -> Chosen:
        team = self._teams.get(student) or Team((Student(id=student),))
        own = OwnSheets(tuple(map(self._key.sheets, team.ids)))
        return own_work(team, own.sheets, self._marked_class.log.folder)

    def paths(self, item: ReviewItem) -> list[Path]:
        """The kept copies that a marker may need to open."""
        if item.pictures:
            return [self._marked_class.log.folder / picture for picture in item.pictures]
        if item.kind == "file" and (stray := self._unowned.get(item.subject)):
            return list(filter(None, [stray.path]))
        if item.kind not in ("submission", "part"):
            return []
        with suppress(WorkingsError):
            fates = self.own_work(item.subject.student).fates
            return [owned.path for owned, fate in fates if owned.path and fate.fate != "ignored"]
        return []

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


def _lead(result: StudentResult) -> str:
    return result.group[0] if result.group else result.student.id


def _item(pending: Pending) -> ReviewItem:
    return ReviewItem(
        pending.subject,
        label=pending.label,
        given=pending.given,
        problem=pending.problem,
        contested=pending.contested,
        pictures=pending.pictures,
    )


def _labelled(parts: Sequence[PartResult], label: str) -> PartResult:
    by_label = {part.label: part for part in parts}
    found = Labels(by_label).at_start(f"{label.strip()}:", "")
    if not (found and found.part):
        raise WorkingsError(f"There is no part {label!r}. Choose from: {', '.join(by_label)}.")
    return by_label[found.part]
