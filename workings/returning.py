"""Returning marks and feedback: the files that Canvas and Moodle import."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from os import PathLike
from pathlib import Path

from grader.errors import WorkingsError, suggest
from grader.files import file_name, make_private_folder, write_atomically
from grader.key import FORMAT, KeyFolder, Record, Student, load_record, record_text
from grader.results import Results, StudentResult
from workings.course.owners import Owners
from workings.course.roster import refreshed
from workings.course.spreadsheet import mark_text, write_csv
from workings.course.uploads import Destination, Parcel, Request
from workings.course.uploads.canvas import Canvas
from workings.course.uploads.moodle import Moodle
from workings.feedback import feedback_text, may_reveal
from workings.marked_class import open_marked_class, refuse_if_handed_out
from workings.printable import counted, printable

DESTINATIONS: dict[str, type[Destination]] = {"canvas": Canvas, "moodle": Moodle}

_NAMED_IN_A_SUMMARY = 8


class Sent(Record):
    mark: str
    feedback: str = ""
    """A digest of the files that the student was sent."""


class Ledger(Record):
    """`returned.json`: what the LMS holds once this export, and those that it follows, are imported."""

    format: int
    assignment: str
    to: str
    students: dict[str, Sent]


class Holds(Record):
    """`held.json`, among the results, so that no later export can forget them."""

    format: int
    students: tuple[str, ...] = ()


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
        lines += [f"Left out, {reason}: {_some(students)}." for reason, students in self.left_out.items()]
        return printable("\n".join([*lines, *self.notes]))


def return_marks(
    built: str | PathLike[str],
    results: str | PathLike[str],
    *,
    to: str,
    out: str | PathLike[str],
    reveal: bool = False,
    roster: str | PathLike[str] | None = None,
    column: str | None = None,
    out_of: Fraction | float | None = None,
    hold: Iterable[str] = (),
    release: Iterable[str] = (),
    since: str | PathLike[str] | None = None,
) -> Returned:
    """Write a gradebook and a zip of feedback into the folder `out`, for `to`: "canvas" or "moodle".

    Only final marks go. Students named in `hold` get nothing, in this export or a later one, until they are
    named in `release`. With `since`, an earlier export's folder, only what has changed from it is written.
    """
    if to not in DESTINATIONS:
        raise WorkingsError(f"Marks cannot be returned to {to!r}. {suggest(to, DESTINATIONS)}")
    out, results = Path(out), Path(results)
    key, index, marked = open_marked_class(Path(built), results)
    refuse_if_handed_out(out, key)
    before = _earlier(Path(since), out, marked, to) if since else {}
    export = Path(roster) if roster else None
    students = refreshed(index.students, export) if export else index.students
    lms = DESTINATIONS[to](
        Request(index.title, students, _submitted(marked), export, column, _points(out_of))
    )
    held = _update_holds(results / "held.json", students, hold, release)

    left_out: dict[str, list[str]] = defaultdict(list)
    remarks: dict[str, list[str]] = defaultdict(list)
    marks, parcels, sent = {}, [], dict(before)
    by_id = {result.student.id: result for result in marked.students}
    for student in (student.id for student in students):
        result, earlier = by_id.get(student), before.get(student)
        if reason := _reason_to_leave_out(result, student in held, lms):
            left_out[reason].append(student)
            if earlier:
                remarks[f"{lms.name} keeps the mark that was returned earlier for"].append(student)
            continue
        assert result
        mark = result.score * lms.points / result.out_of if lms.points else result.score
        solution = _solution(key, result) if reveal else None
        parcel = Parcel(student, _feedback(result, index.title, reveal, mark, lms), solution)
        sent[student] = Sent(
            mark=mark_text(mark), feedback=_digest(parcel) if lms.takes_feedback(student) else ""
        )
        if earlier and earlier.mark == sent[student].mark:
            left_out["as their marks have not changed"].append(student)
        else:
            marks[student] = mark
        if not lms.takes_feedback(student):
            remarks[
                f"{lms.name} has no file to attach feedback to (it is in {results / 'feedback'}) for"
            ].append(student)
        elif not earlier or earlier.feedback != sent[student].feedback:
            parcels.append(parcel)
        if reveal and not solution:
            remarks["No worked solution, as they answered a sheet other than their current one"].append(
                student
            )

    gradebook, feedback = out / f"{to}-grades.csv", out / f"{to}-feedback.zip"
    make_private_folder(out)
    # The ledger goes first and comes back last, so that a killed export cannot pass for a finished one.
    for path in (out / "returned.json", gradebook, feedback):
        path.unlink(missing_ok=True)
    if parcels:
        lms.write_feedback(feedback, parcels)
    if marks:
        write_csv(gradebook, lms.gradebook(marks))
    ledger = Ledger(format=FORMAT, assignment=marked.assignment, to=to, students=sent)
    write_atomically(out / "returned.json", record_text(ledger))

    notes = [f"{remark}: {_some(about)}." for remark, about in remarks.items()]
    if reveal and held and parcels and _shares_answers(key, parcels[0].student):
        notes.append("Some questions are the same for all: these solutions answer held-back sheets too.")
    if marks:
        notes += [_scale_note(lms, by_id[next(iter(marks))].out_of), lms.how_to_import]
    reasons = {reason: tuple(about) for reason, about in left_out.items()}
    return Returned(gradebook if marks else None, feedback if parcels else None, marks, reasons, tuple(notes))


def _points(out_of: Fraction | float | None) -> Fraction | None:
    if out_of is not None and not 0 < out_of < 10**9:
        raise WorkingsError(f"--out-of is {out_of}, but it must be a number of points above zero.")
    return None if out_of is None else Fraction(str(out_of))


def _earlier(since: Path, out: Path, marked: Results, to: str) -> dict[str, Sent]:
    if since.resolve() == out.resolve():
        raise WorkingsError("--since and --out are the same folder. Give each export a folder of its own.")
    if not (since / "returned.json").exists():
        raise WorkingsError(f"{since} holds no finished export. Give the folder that you last imported from.")
    ledger = load_record(Ledger, since / "returned.json")
    if (ledger.assignment, ledger.to) != (marked.assignment, to):
        raise WorkingsError(
            f"{since} returned {ledger.assignment!r} to {ledger.to}, not {marked.assignment!r} to {to}."
        )
    return ledger.students


def _submitted(marked: Results) -> dict[str, list[str]]:
    names = defaultdict(list)
    for file in marked.files:
        if file.student:
            names[file.student] += file.name.split("/")
    return names


def _update_holds(
    path: Path, students: Sequence[Student], hold: Iterable[str], release: Iterable[str]
) -> set[str]:
    owners, ids = Owners(students), {student.id for student in students}

    def identified(names: Iterable[str]) -> set[str]:
        found = set()
        for name in [names] if isinstance(names, str) else names:
            if not (student := name if name in ids else owners.same_person(Student(id=name, name=name))):
                raise WorkingsError(f"There is no student {name!r}. {suggest(name, ids)}")
            found.add(student)
        return found

    before = set(load_record(Holds, path).students) if path.exists() else set()
    held = (before - identified(release)) | identified(hold)
    if held != before:
        write_atomically(path, record_text(Holds(format=FORMAT, students=tuple(sorted(held)))))
    return held


def _reason_to_leave_out(result: StudentResult | None, is_held: bool, lms: Destination) -> str:
    if is_held:
        return "as they are held back until --release"
    if result is None or result.status == "missing":
        return "as they handed in nothing"
    if not result.is_final:
        return "as they await review"
    if not result.out_of:
        return "as every question was dropped"
    if not lms.knows(result.student.id):
        return f"as their {lms.name} id is not known (give a fresh export as --roster)"
    return ""


def _solution(key: KeyFolder, result: StudentResult) -> Path | None:
    """Only a student's current sheet has a worked solution, and they may have answered another."""
    student = result.student.id
    if not may_reveal(result) or result.sheet_of or key.sheets(student).sheets[-1].code != result.sheet:
        return None
    return key.path.parent / "solutions" / file_name(student)


def _feedback(result: StudentResult, title: str, reveal: bool, mark: Fraction, lms: Destination) -> str:
    text = feedback_text(result, title, reveal)
    if lms.points and lms.points != result.out_of:
        text += f"\nIn {lms.name}, your mark is scaled to {mark_text(mark)} out of {mark_text(lms.points)}.\n"
    return text


def _digest(parcel: Parcel) -> str:
    return hashlib.sha256(b"\0".join(parcel.files().values())).hexdigest()[:16]


def _shares_answers(key: KeyFolder, student: str) -> bool:
    return any(
        question.drawn_with.get("same_for_all") or any(part.is_code for part in question.parts)
        for question in key.sheets(student).sheets[-1].questions
    )


def _scale_note(lms: Destination, out_of: Fraction) -> str:
    if lms.points is None:
        return (
            f"The marks are out of {mark_text(out_of)}. If {lms.name} has other points for the assignment, "
            "give a fresh export as --roster to have them scaled."
        )
    scaled = f", scaled from {mark_text(out_of)}" if lms.points != out_of else ""
    return f"The marks are out of {mark_text(lms.points)}{scaled}."


def _some(students: Sequence[str]) -> str:
    more = len(students) - _NAMED_IN_A_SUMMARY
    return ", ".join(students[:_NAMED_IN_A_SUMMARY]) + (f" and {more:,} more" if more > 0 else "")
