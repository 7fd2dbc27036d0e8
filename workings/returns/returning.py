"""Returning marks and feedback: the files that an LMS imports."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from pathlib import Path

from grader.errors import WorkingsError, suggest
from grader.files import StrPath, make_private_folder, write_atomically, write_zip
from grader.records.key import FORMAT, Sheet, Student, record_text
from grader.records.results import Results, StudentResult
from workings.course.build_folder import BuildFolder, refuse_if_handed_out
from workings.course.roster import refreshed
from workings.lms import NAMES, System, systems
from workings.lms.destination import Destination, Parcel, Reach, Request
from workings.marks.feedback import feedback_text
from workings.marks.marked_class import MarkedClass
from workings.marks.revealing import Embargo, is_common, revealing
from workings.returns.holding import embargo_for, held_back, record_holds
from workings.returns.ledger import LEDGER, Ledger, Sent, sent_earlier
from workings.support.locking import locked
from workings.support.names import some
from workings.support.printable import counted, printable
from workings.support.spreadsheet import mark_text, write_csv

_NAMED_IN_A_SUMMARY = 10
_EMBARGOED = "No worked solution until nobody is held back, as it would answer their questions too"


@dataclass(frozen=True)
class Returned:
    """What an export holds. Students are given by id."""

    gradebook: Path | None
    feedback: Path | None
    """Each is None where there was nothing to put in it."""
    marks: dict[str, Fraction]
    """As the gradebook has them, on the LMS's scale."""
    left_out: dict[str, tuple[str, ...]]
    """Everyone else, by reason."""
    notes: tuple[str, ...]

    def summary(self) -> str:
        lines = [f"Marks for {counted(len(self.marks), 'student')}: {self.gradebook or 'nothing to import'}"]
        lines += [f"Feedback: {self.feedback}"] if self.feedback else []
        lines += [
            f"Left out, {reason}: {some(students, _NAMED_IN_A_SUMMARY)}."
            for reason, students in self.left_out.items()
        ]
        return printable("\n".join([*lines, *self.notes]))


def return_marks(
    built: StrPath,
    results: StrPath,
    *,
    to: str,
    out: StrPath,
    reveal: bool = False,
    roster: StrPath | None = None,
    column: str | None = None,
    out_of: Fraction | float | None = None,
    hold: Iterable[str] = (),
    release: Iterable[str] = (),
    since: StrPath | None = None,
    lms_deducts: bool | None = None,
) -> Returned:
    """Write a gradebook and a zip of feedback into the folder `out`, for the LMS that `to` names.

    Only final marks go. Students named in `hold` get nothing, in this export or a later one, until they are
    named in `release`. With `since`, an earlier export's folder, only what has changed from it is written,
    to the same column and on the same scale. With `lms_deducts`, the LMS takes any late penalty.
    """
    if to not in NAMES:
        raise WorkingsError(f"Marks cannot be returned to {to!r}. {suggest(to, NAMES)}")
    out, results = Path(out), Path(results)
    opened = MarkedClass.up_to_date(Path(built), results)
    key, index, marked = opened.key, opened.key.index(), opened.results
    if opened.log.is_trial(opened.decisions):
        raise WorkingsError(
            f"{results} holds a trial with the build's own files, which are nobody's marks. "
            "Grade the students' work first."
        )
    refuse_if_handed_out(out, key)
    if key.path.resolve().is_relative_to(out.resolve()):
        raise WorkingsError(f"{out} holds the key. Give the export a folder of its own.")
    if since and Path(since).resolve() == out.resolve():
        raise WorkingsError("--since and --out are the same folder. Give each export a folder of its own.")
    earlier = sent_earlier(Path(since), marked.assignment, to) if since else None
    fresh, points = Path(roster) if roster else None, _points(out_of)
    if earlier:
        column, points = column or earlier.column, points or (None if fresh else earlier.points)
        lms_deducts = earlier.lms_deducts if lms_deducts is None else lms_deducts
    students = refreshed(index.students, fresh) if fresh else index.students
    system, people = systems()[to], {student.id: student for student in students}
    groups = {result.student.id: result.group for result in marked.students if result.group}
    request = Request(index.title, people, _submitted(marked, groups), groups, fresh, column, points)
    lms = system.destination(request)
    held = held_back(opened, students, hold, release)
    embargo = embargo_for(opened, held) if reveal else None
    export = _Export(opened, system.name, lms, embargo, held, dict(earlier.students if earlier else {}))
    by_id = {result.student.id: _penalised_once(result, system, lms_deducts) for result in marked.students}
    for student in students:
        export.add(student.id, by_id.get(student.id))
    export.add_feedback()
    if export.shown or hold or release or held:
        with locked(results):
            opened.check_unchanged()
            record_holds(opened, held)
            opened.log.record_reveal(export.shown, is_common=export.shows_common_answers)

    gradebook, feedback = out / f"{to}-grades.csv", out / f"{to}-feedback.zip"
    make_private_folder(out)
    # The ledger goes first and comes back last, so that a killed export cannot pass for a finished one.
    for path in (out / LEDGER, gradebook, feedback):
        path.unlink(missing_ok=True)
    if export.parcels:
        write_zip(feedback, (file for one in export.parcels for file in lms.feedback_files(one).items()))
    if export.marks:
        write_csv(gradebook, lms.gradebook(export.marks, export.ready), for_lms=True)
    ledger = Ledger(
        format=FORMAT,
        assignment=marked.assignment,
        to=to,
        students=export.sent,
        column=lms.column,
        points=lms.points,
        lms_deducts=lms_deducts,
    )
    write_atomically(out / LEDGER, record_text(ledger))
    return Returned(
        gradebook if export.marks else None,
        feedback if export.parcels else None,
        export.marks,
        {reason: tuple(about) for reason, about in export.left_out.items()},
        (*_ownerless(marked), *export.notes()),
    )


@dataclass
class _Export:
    """What goes to each student, worked out before anything is written."""

    marked: MarkedClass
    lms_name: str
    lms: Destination
    embargo: Embargo | None
    """None where no answers are revealed at all."""
    held: frozenset[str]
    sent: dict[str, Sent]
    marks: dict[str, Fraction] = field(default_factory=dict)
    parcels: list[Parcel] = field(default_factory=list)
    """What goes in the zip."""
    final: dict[str, tuple[StudentResult, Fraction]] = field(default_factory=dict)
    ready: dict[str, Parcel] = field(default_factory=dict)
    """These two are for everyone whose mark is returned, now or earlier."""
    left_out: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    remarks: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    totals: set[Fraction] = field(default_factory=set)
    shown: set[str] = field(default_factory=set)
    """Those who are sent answers."""
    shows_common_answers: bool = False

    def add(self, student: str, result: StudentResult | None) -> None:
        earlier, lms = self.sent.get(student), self.lms
        if reason := self._reason_to_leave_out(student, result):
            self.left_out[reason].append(student)
            if earlier:
                self.remarks[f"{self.lms_name} keeps the mark that was returned earlier for"].append(student)
            return
        assert result
        if not (sheet := self.marked.sheet_of(result)):
            raise WorkingsError(
                f"The key has changed since {student} was marked. Run `workings grade` again, then return."
            )
        self.totals.add(result.out_of)
        mark = result.score * lms.points / result.out_of if lms.points else result.score
        result, solution = self._revealed(result, sheet)
        parcel = self.ready[student] = Parcel(student, self._feedback(result, mark), solution)
        self.final[student] = result, mark
        now = Sent(mark=mark_text(mark), feedback=earlier.feedback if earlier else "")
        if not lms.takes_files:
            now = now.but(feedback=_digest(replace(parcel, solution=None)))
            if parcel.solution:
                self.remarks[f"{self.lms_name} takes no files, so hand over the worked solutions of"].append(
                    student
                )
        self.sent[student] = now
        if now == earlier:
            self.left_out["as their marks have not changed"].append(student)
        else:
            self.marks[student] = mark
            if result.status == "empty":
                self.remarks["Given 0, as they handed in files with nothing answered"].append(student)

    def add_feedback(self) -> None:
        """After every student is added, since a group's feedback waits for all of its members."""
        for student, parcel in self.ready.items() if self.lms.takes_files else ():
            reach, (result, mark) = self.lms.reach(student), self.final[student]
            members = (result.group if reach is Reach.GROUP else ()) or (student,)
            if reach is Reach.GROUP and not result.group:
                self.remarks["Handed in under another name (if a group's, grade with --groups)"].append(
                    student
                )
            if obstacle := self._obstacle_to_feedback(result, reach):
                self.remarks[obstacle].append(student)
                continue
            if len(members) > 1:
                names = "; ".join(self.final[member][0].student.name or member for member in members)
                together = self.final[members[0]][0].but(student=Student(id=names))
                parcel = replace(parcel, feedback=self._feedback(together, mark))
            if (digest := _digest(parcel)) != self.sent[student].feedback:
                self.parcels.append(parcel)
            for member in members:
                self.sent[member] = self.sent[member].but(feedback=digest)

    def _obstacle_to_feedback(self, result: StudentResult, reach: Reach) -> str:
        if reach is Reach.NOBODY:
            return f"Send feedback by hand, as {self.lms_name} has no file to attach it to"
        if reach is Reach.STUDENT:
            return ""
        shown = f"as {self.lms_name} shows it to the whole group"
        if not result.group:
            return f"No feedback yet, {shown}, which may have someone held back" if self.held else ""
        if any(member not in self.final for member in result.group):
            return f"No feedback yet, {shown} and a member is left out"
        if len({(self.final[member][1], self.ready[member].solution) for member in result.group}) > 1:
            return f"Send feedback by hand, {shown} and the members' results differ"
        return ""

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

    def _feedback(self, result: StudentResult, mark: Fraction) -> str:
        text, points = feedback_text(result, self.marked.results.title), self.lms.points
        if points and points != result.out_of:
            text += f"\nIn {self.lms_name} this is scaled to {mark_text(mark)} out of {mark_text(points)}.\n"
        return text

    def _revealed(self, result: StudentResult, sheet: Sheet) -> tuple[StudentResult, Path | None]:
        """A result with the answers that its student may see, and the folder of their worked solution."""
        labels = self.embargo.shown(result, sheet) if self.embargo else set()
        result, key, student = revealing(result, labels), self.marked.key, result.student.id
        owner, solution = key.issued_to(result.sheet_of or student, sheet.code), None
        if self.embargo and len(labels) < len(sheet.parts):
            self.remarks[_EMBARGOED].append(student)
        elif self.embargo and key.sheets(owner).sheets[-1].code != sheet.code:
            self.remarks["No worked solution, as they did not answer their current sheet"].append(student)
        elif self.embargo and result.sheet_of not in ("", *result.group):
            self.remarks["No worked solution, as they answered a classmate's sheet"].append(student)
        elif self.embargo:
            solution = BuildFolder.around(key).solution_of(owner)
        if solution or any(part.outcome.revealed for part in result.parts):
            self.shown.add(student)
            self.shows_common_answers |= any(
                is_common(question, key) or (solution is not None and question.parts[0].is_code)
                for question in sheet.questions
                if question.parts[0].label in labels
            )
        return result, solution

    def notes(self) -> Iterator[str]:
        for remark, about in self.remarks.items():
            yield f"{remark}: {some(about, _NAMED_IN_A_SUMMARY)}."
        if self.marks:
            yield from self._notes_on_marks()
        if self.parcels:
            yield self.lms.how_to_import_feedback

    def _notes_on_marks(self) -> Iterator[str]:
        points, totals = self.lms.points, " or ".join(map(mark_text, sorted(self.totals)))
        if points is None:
            yield (
                f"The marks are out of {totals}. If {self.lms_name} has other points for the assignment, "
                "give a fresh export as --roster to have them scaled."
            )
        else:
            scaled = "" if self.totals == {points} else f", scaled from {totals}"
            yield f"The marks are out of {mark_text(points)}{scaled}."
        yield self.lms.how_to_import_marks
        # Each of these needs a person's hand, so none is left unnamed.
        yield from (
            f"{what}: {', '.join(who)}." for what, who in self.lms.cautions(self.marks).items() if who
        )


def _penalised_once(result: StudentResult, system: System, lms_deducts: bool | None) -> StudentResult:
    """No export says whether an LMS has a late policy, so the instructor has to."""
    if lms_deducts and not system.can_take_penalties:
        raise WorkingsError(f"{system.name} takes no late penalty of its own. Leave out --lms-deducts.")
    if result.penalty and system.can_take_penalties and lms_deducts is None:
        raise WorkingsError(
            f"Some marks have a late penalty, and {system.name} can be set to take one too. If it has a late "
            "policy for this assignment, add --lms-deducts to send the marks without ours. "
            "If not, add --we-deduct."
        )
    if not (result.penalty and lms_deducts):
        return result
    return result.but(penalty=Fraction(0), lateness=f"{result.lateness}. {system.name} takes any penalty")


def _digest(parcel: Parcel) -> str:
    return hashlib.sha256(b"\0".join(parcel.files().values())).hexdigest()[:16]


def _ownerless(marked: Results) -> Iterator[str]:
    if marked.pending:
        files = counted(len(marked.pending), "file")
        yield f"Still in review with no owner: {files}. Settle that first, as it may change a mark."


def _points(out_of: Fraction | float | None) -> Fraction | None:
    if out_of is not None and not 0 < out_of < 10**9:
        raise WorkingsError(f"--out-of is {out_of}, but it must be a number of points above zero.")
    return None if out_of is None else Fraction(str(out_of))


def _submitted(marked: Results, groups: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
    """The results list a group's file once, under one of its members."""
    paths: dict[str, list[str]] = defaultdict(list)
    for file in marked.files:
        for student in groups.get(file.student, [file.student]) if file.student else ():
            paths[student].append(file.name)
    return paths
