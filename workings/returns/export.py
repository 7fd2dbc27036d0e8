"""What goes to each student, worked out before anything is written."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from pathlib import Path

from grader.errors import WorkingsError
from grader.records.key import Sheet, Student
from grader.records.results import StudentResult
from workings.intake.paper_pages import Leaf
from workings.intake.teams import Intake
from workings.lms.destination import Destination, Parcel, Reach
from workings.marks.marked_class import MarkedClass
from workings.marks.revealing import Embargo, is_common, revealing
from workings.returns.ledger import Sent
from workings.returns.marked_sheet import MarkedSheet
from workings.returns.posting import TABLE
from workings.returns.solutions import Solutions, solutions_for
from workings.support.names import some
from workings.support.spreadsheet import Cell, mark_text

NAMED_IN_A_SUMMARY = 10


@dataclass
class Export:
    """A reader is whoever sees one marked sheet: a student, or a group whose LMS shows them all the same."""

    marked: MarkedClass
    lms_name: str
    lms: Destination
    embargo: Embargo
    reveal: bool
    held: frozenset[str]
    sent: dict[str, Sent]
    marks: dict[str, Fraction] = field(default_factory=dict)
    """What goes in the gradebook."""
    final: dict[str, Fraction] = field(default_factory=dict)
    sheets: dict[str, MarkedSheet] = field(default_factory=dict)
    """These two are for everyone whose mark is returned, now or earlier. Sheets are by reader."""
    carried: dict[str, str] = field(default_factory=dict)
    """The students under whose names the LMS is to carry new feedback, each with its reader."""
    told: dict[str, bool] = field(default_factory=dict)
    """Everyone who has new feedback, and whether the LMS tells them."""
    posted: set[str] = field(default_factory=set)
    """The readers who need the class's page."""
    left_out: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    remarks: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    shown: set[str] = field(default_factory=set)
    """Those who are sent answers."""
    shows_common_answers: bool = False

    @cached_property
    def points(self) -> Fraction | None:
        """What marks are scaled to. A pool's question that is dropped leaves only some with less to earn."""
        results = self.marked.results.students
        is_uneven = any(part.pool and part.dropped for result in results for part in result.parts)
        return self.lms.points or (max(result.out_of for result in results) if is_uneven else None)

    def add(self, student: str, result: StudentResult | None) -> None:
        if reason := self._reason_to_leave_out(student, result):
            self.left_out[reason].append(student)
            if student in self.sent:
                self.remarks[f"{self._system} keeps the mark that was returned earlier for"].append(student)
            return
        assert result
        if not (sheet := self.marked.sheet_of(result)):
            raise WorkingsError(
                f"The key has changed since {student} was marked. Run `workings grade` again, then return."
            )
        points, earlier = self.points, self.sent.get(student, Sent(mark=""))
        mark = self.final[student] = result.score * points / result.out_of if points else result.score
        labels = self.embargo.shown(result, sheet)
        if not self.reveal:
            labels &= set(earlier.revealed if earlier.sheet == sheet.code else ())
        self.sheets[student] = self._marked_sheet(revealing(result, labels), sheet, labels)
        self.sent[student] = earlier.but(
            mark=mark_text(mark), sheet=sheet.code if labels else "", revealed=tuple(sorted(labels))
        )
        is_new_row = not self.lms.takes_files and self._send(student, student)
        if is_new_row or mark_text(mark) != earlier.mark:
            self.marks[student] = mark
            if result.status == "empty":
                self.remarks["Given 0, as they handed in files with nothing answered"].append(student)
        else:
            self.left_out["as their marks have not changed"].append(student)

    def add_feedback(self) -> None:
        """After every student is added, since a group's feedback waits for all of its members."""
        for student in self.final if self.lms.takes_files else ():
            reach, group = self.lms.reach(student), self.sheets[student].result.group
            shown = f"as {self.lms_name} shows it to the whole group"
            if reach is not Reach.GROUP:
                self._send(student, student, by_lms=reach is Reach.STUDENT)
            elif not group:
                self.remarks["Handed in under another name (if a group's, grade with --groups)"].append(
                    student
                )
                if self.held:
                    self.remarks[f"No feedback yet, {shown}, which may have someone held back"].append(
                        student
                    )
                else:
                    self._send(student, student)
            elif any(member not in self.final for member in group):
                self.remarks[f"No feedback yet, {shown} and a member is left out"].append(student)
            elif len({self._standing(member) for member in group}) > 1:
                self._send(student, student, by_lms=False)
            else:
                self._send(student, self._together(group))

    def parcel(self, student: str, codes: Mapping[str, str]) -> Parcel:
        reader = self.carried.get(student, student)
        sheet = self.sheets[reader]
        return Parcel(student, "" if self.lms.carries_pages else sheet.note(codes[reader]), sheet.files)

    def table(self, codes: Mapping[str, str], people: Mapping[str, Student]) -> list[list[Cell]]:
        """The rows of a mail merge, for those with new feedback on the class's page."""
        rows: list[list[Cell]] = [
            [
                student,
                people[student].name,
                people[student].email,
                self.final[student],
                self.points or self.sheets[student].result.out_of,
                codes[student],
                "no" if by_lms else "yes",
            ]
            for student, by_lms in self.told.items()
            if student in self.posted
        ]
        return [["id", "name", "email", "mark", "out_of", "code", "to_mail"], *rows] if rows else []

    @property
    def _system(self) -> str:
        return self.lms_name[:1].upper() + self.lms_name[1:]

    def _send(self, student: str, reader: str, *, by_lms: bool = True) -> bool:
        """Whether the feedback is new to them."""
        members, digest = reader.split("\n"), self.sheets[reader].digest()
        if not (by_lms and self.lms.carries_pages):
            self.posted |= {reader, *members}
        if digest == self.sent[student].feedback:
            return False
        if by_lms:
            self.carried[student] = reader
        for member in members:
            self.sent[member], self.told[member] = self.sent[member].but(feedback=digest), by_lms
        return True

    def _standing(self, member: str) -> object:
        """What must be the same for a group's members, if they are to share one marked sheet."""
        sheet = self.sheets[member]
        return self.final[member], sheet.result.adjusted_for, sheet.solved, sheet.attachments, sheet.scans

    def _together(self, group: tuple[str, ...]) -> str:
        names = "; ".join(self.sheets[member].result.student.name or member for member in group)
        first, reader = self.sheets[group[0]], "\n".join(group)
        self.sheets[reader] = replace(first, result=first.result.but(student=Student(id=names)))
        return reader

    def _reason_to_leave_out(self, student: str, result: StudentResult | None) -> str:
        if student in self.held:
            return "as they are held back until --release"
        if result is None or result.status == "missing":
            return "as they handed in nothing"
        if not result.is_final:
            return "as they await review"
        if not result.out_of:
            return "as every question was dropped"
        if not self.lms.knows(student):
            return f"as their {self.lms_name} id is not known (give a fresh export as --roster)"
        return ""

    def _marked_sheet(self, result: StudentResult, sheet: Sheet, labels: set[str]) -> MarkedSheet:
        key, student, points = self.marked.key, result.student.id, self.points
        solutions = solutions_for(key, result, sheet, labels) if self.reveal or labels else Solutions()
        for remark in solutions.remarks:
            self.remarks[remark].append(student)
        if solutions.given or any(part.outcome.revealed for part in result.parts):
            self.shown.add(student)
            with_cases = {part.question for part in result.parts if part.outcome.revealed}
            self.shows_common_answers |= any(
                is_common(question, key)
                or (question.parts[0].is_code and (number in solutions.given or question.id in with_cases))
                for number, question in enumerate(sheet.questions, 1)
                if question.parts[0].label in labels
            )
        scaled = ""
        if points and points != result.out_of:
            scaled = (
                f"In {self.lms_name} this is scaled to {mark_text(self.final[student])} "
                f"out of {mark_text(points)}."
            )
        return MarkedSheet(
            self.marked.results.title,
            result,
            key,
            owner=result.sheet_of or student,
            scaled=scaled,
            solved=solutions.given,
            withheld=solutions.withheld,
            attachments=solutions.files,
            scans=self._scans(result),
        )

    def _scans(self, result: StudentResult) -> tuple[Path, ...]:
        if not any(part.pictures for part in result.parts):
            return ()
        from workings.returns.marked_pages import marked_pages

        leaves = self._leaves[result.student.id]
        return tuple(marked_pages(result, leaves, self.marked.key, self.marked.log.folder))

    @cached_property
    def _leaves(self) -> dict[str, tuple[Leaf, ...]]:
        intake = Intake(self.marked.key, self.marked.log, self.marked.decisions)
        return {student: team.leaves for team in intake.teams for student in team.ids}

    def notes(self) -> Iterator[str]:
        for remark, about in self.remarks.items():
            yield f"{remark}: {some(about, NAMED_IN_A_SUMMARY)}."
        if self.marks and self.lms.how_to_import_marks:
            yield from self._notes_on_marks()
        if self.carried and self.lms.takes_files:
            yield self.lms.how_to_import_feedback
        if by_hand := [student for student, by_lms in self.told.items() if not by_lms]:
            yield f"Mail their codes, from {TABLE}, to: {some(by_hand, NAMED_IN_A_SUMMARY)}."

    def _notes_on_marks(self) -> Iterator[str]:
        out_of = {self.sheets[student].result.out_of for student in self.final}
        points, totals = self.points, " or ".join(map(mark_text, sorted(out_of)))
        if points is None:
            yield (
                f"The marks are out of {totals}. If {self.lms_name} has other points for the assignment, "
                "give a fresh export as --roster to have them scaled."
            )
        else:
            scaled = "" if out_of == {points} else f", scaled from {totals}"
            yield f"The marks are out of {mark_text(points)}{scaled}."
        yield self.lms.how_to_import_marks
        # Each of these needs a person's hand, so none is left unnamed.
        yield from (
            f"{what}: {', '.join(who)}." for what, who in self.lms.cautions(self.marks).items() if who
        )
