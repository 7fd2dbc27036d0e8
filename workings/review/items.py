"""The things in a set of results that a marker can decide about."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from pathlib import Path

from grader.errors import WorkingsError, suggest
from grader.handin.labels import Labels
from grader.marking.sheet_choice import IssuedSheets, OwnSheets
from grader.records.decisions import item_id
from grader.records.key import Part, Question, Sheet
from grader.records.results import PartResult, StudentResult, Subject
from workings.intake.choosing import Chosen
from workings.intake.submitting import own_work
from workings.review.current import Current, Holders
from workings.support.printable import counted, hanging
from workings.support.spreadsheet import mark_text

_FIRST = ("key", "file", "submission")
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
    aliases: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        return item_id(self.subject)

    @property
    def kind(self) -> str:
        return self.subject.kind


class ReviewItems:
    def __init__(self, current: Current) -> None:
        self.current, self._key = current, current.marked.key
        self._issued = IssuedSheets(self._key)

    @cached_property
    def _layouts(self) -> list[tuple[Question, ...]]:
        """The current sheet's questions: one student's or, where there are pools, each different choice."""
        current, layouts = self.current, {}
        pooled = [result for result in current.having("pool") if result.parts]
        for result in pooled or map(current.last, current.positions):
            if result.parts and (asked := tuple(part.question for part in result.parts)) not in layouts:
                layouts[asked] = self._key.sheets(result.student.id).sheets[-1].questions
                if not any(part.pool for part in result.parts):
                    break
        return list(layouts.values())

    @cached_property
    def questions(self) -> list[Question]:
        """Each once, in the order of the sheets."""
        placed = sorted(
            (pair for layout in self._layouts for pair in enumerate(layout)), key=lambda pair: pair[0]
        )
        return list({question.id: question for _, question in placed}.values())

    def piles(self) -> list[Subject]:
        """Those in which something waits, in the order in which to take them."""
        order = [
            *(Subject.model_validate({"kind": kind}) for kind in _FIRST),
            *(
                Subject(kind="share", question=q.id, part=part.name)
                for q in self.questions
                for part in q.parts
            ),
        ]
        piles = self.current.piles
        return [pile for pile in dict.fromkeys([*order, *piles]) if piles.get(pile)]

    def waiting(self) -> Iterator[ReviewItem]:
        for pile in self.piles():
            yield from (self._held(holders) for holders in self.current.piles[pile].values())

    def find(self, wanted: str, decided: Iterable[Subject]) -> ReviewItem:
        """An item by its id, whether it waits or is among the `decided`."""
        wanted = wanted.strip().lower()
        waiting = (subject for pile in self.current.piles.values() for subject in pile)
        subject = next((subject for subject in (*waiting, *decided) if item_id(subject) == wanted), None)
        if subject is None:
            raise WorkingsError(
                f"There is no item {wanted!r}. `workings review --list` gives the items' ids."
            )
        return self.about(subject)

    def about(self, subject: Subject) -> ReviewItem:
        current = self.current
        if subject.student in current.positions:
            result = current.result(subject.student)
            if pending := next((item for item in result.pending if item.subject == subject), None):
                return self._held(dict.fromkeys(result.group or [subject.student], pending))
            return _not_waiting(subject, result)
        if holders := current.waiting_on(subject) or current.settled.get(subject):
            return self._held(holders)
        stray = current.unowned.get(subject) if subject.kind == "file" else None
        return ReviewItem(subject, given=stray.file.name if stray else "")

    def student(self, wanted: str) -> StudentResult:
        ids = self.current.positions
        alike = (one for one in ids if one.casefold() == wanted.strip().casefold())
        if (found := wanted if wanted in ids else next(alike, None)) is None:
            raise WorkingsError(f"There is no student {wanted!r}. {suggest(wanted, ids)}")
        return self.current.result(found)

    def own(self, student: str, kind: str) -> ReviewItem:
        """A student's submission, or its lateness, extension or adjustment."""
        result = self._marked(student)
        who = result.student.id if kind == "adjustment" else _lead(result)
        return self.about(Subject.model_validate({"kind": kind, "student": who}))

    def part(self, student: str, label: str) -> ReviewItem:
        result = self._marked(student)
        part = _labelled(result.parts, label)
        if part.dropped:
            raise WorkingsError(f"Part {part.label} is dropped for everyone. Restore it first.")
        return self.about(Subject(kind="part", student=_lead(result), question=part.question, part=part.name))

    def question(self, name: str) -> ReviewItem:
        """A question by its number or id, or one part by its label."""
        ids: dict[str, set[Subject]] = defaultdict(set)
        places: dict[str, set[Subject]] = defaultdict(set)
        for number, question in (pair for layout in self._layouts for pair in enumerate(layout, 1)):
            whole = Subject(kind="drop", question=question.id)
            ids[question.id].add(whole)
            places[str(number)].add(whole)
            if question.pool:  # Its column in grades.csv has this name.
                ids[question.pool].add(whole)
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

    def parts_of(self, subject: Subject) -> list[Part]:
        """The part that a subject is about, or all of its question's."""
        questions = (question for question in self.questions if question.id == subject.question)
        return [part for question in questions for part in question.parts if subject.part in ("", part.name)]

    def name_of(self, subject: Subject) -> str:
        """What `question` knows a part by."""
        for question in self.questions:
            for part in question.parts if question.id == subject.question else ():
                if part.name == subject.part:
                    in_pool = question.id + (f":{part.name}" if len(question.parts) > 1 else "")
                    return in_pool if question.pool else part.label
        return ""

    def sheet(self, student: str, code: str | None = None) -> Sheet:
        """The one with `code`, or else the one that the student was marked against."""
        return self._issued.find(code or self.current.result(student).sheet, self.own_sheets(student))

    def own_sheets(self, student: str) -> OwnSheets:
        return OwnSheets(tuple(map(self._key.sheets, self.current.result(student).group or [student])))

    def key_part(self, student: str, subject: Subject) -> Part:
        sheet = self.sheet(student)
        for question in sheet.questions:
            for part in question.parts:
                if (question.id, part.name) == (subject.question, subject.part):
                    return part
        raise WorkingsError("The key has changed since these results. Run `workings grade` again first.")

    def own_work(self, student: str) -> Chosen:
        team = self.current.team(student)
        own = OwnSheets(tuple(map(self._key.sheets, team.ids)))
        return own_work(team, own.sheets, self.current.marked.log.folder)

    def files_of(self, student: str) -> list[Path]:
        """The kept copies of a student's files that count, or that wait for a marker."""
        with suppress(WorkingsError):
            own = (owned.path for owned, fate in self.own_work(student).fates if fate.fate != "ignored")
            team, folder = self.current.team(student), self.current.marked.log.folder
            assigned = (stray.path for stray, _ in team.assigned)
            leaves = sorted(team.leaves, key=lambda leaf: leaf.page.number)
            pages = (leaf.file.path(folder) for leaf in leaves if not leaf.file.skipped)
            return list(dict.fromkeys(filter(None, [*own, *assigned, *pages])))
        return []

    def paths(self, item: ReviewItem) -> list[Path]:
        """The kept copies that a marker may need to open."""
        if item.pictures:
            return [self.current.marked.log.folder / picture for picture in item.pictures]
        if item.kind == "file" and (stray := self.current.unowned.get(item.subject)):
            return list(filter(None, [stray.path]))
        return self.files_of(item.subject.student) if item.kind in ("submission", "part") else []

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

    def _held(self, holders: Holders) -> ReviewItem:
        students = sorted(filter(None, holders), key=self.current.positions.__getitem__)
        held = [holders[student] for student in students or [""]]
        first = held[0]
        parts = self.current.result(students[0]).parts if first.label else ()
        return ReviewItem(
            first.subject,
            tuple(students),
            tuple(dict.fromkeys(pending.basis for pending in held)),
            first.label,
            first.given,
            first.problem,
            next((part.out_of for part in parts if part.label == first.label), Fraction(0)),
            any(pending.contested for pending in held),
            first.pictures,
            tuple(dict.fromkeys(pending.alias for pending in held if pending.alias)),
        )


def _lead(result: StudentResult) -> str:
    return result.group[0] if result.group else result.student.id


def _not_waiting(subject: Subject, result: StudentResult) -> ReviewItem:
    students = (result.student.id,)
    for part in result.parts:
        if (part.question, part.name) == (subject.question, subject.part):
            return ReviewItem(
                subject,
                students,
                (part.basis,),
                part.label,
                part.given,
                out_of=part.out_of,
                pictures=part.pictures,
            )
    return ReviewItem(subject, students, (result.basis if subject.kind in ("submission", "late") else "",))


def _labelled(parts: Sequence[PartResult], label: str) -> PartResult:
    by_label = {part.label: part for part in parts}
    found = Labels(by_label).at_start(f"{label.strip()}:", "")
    if not (found and found.part):
        raise WorkingsError(f"There is no part {label!r}. Choose from: {', '.join(by_label)}.")
    return by_label[found.part]
