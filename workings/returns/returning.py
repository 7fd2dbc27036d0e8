"""Returning marks and feedback: the files that an LMS imports."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from grader.errors import WorkingsError, suggest
from grader.files import StrPath, make_private_folder, write_atomically, write_zip
from grader.records.key import FORMAT, record_text
from grader.records.results import Results, StudentResult
from workings.course.build_folder import refuse_if_handed_out, refuse_if_posted
from workings.course.roster import refreshed
from workings.lms import NAMES, System, systems
from workings.lms.destination import Request
from workings.marks.marked_class import MarkedClass
from workings.returns.export import NAMED_IN_A_SUMMARY, Export
from workings.returns.holding import embargo_for, held_back, record_holds
from workings.returns.ledger import LEDGER, Ledger, refuse_to_replace_another, sent_earlier
from workings.returns.marked_sheet import PAGE
from workings.returns.posting import TABLE, issue_codes, write_page
from workings.support.locking import locked
from workings.support.names import some
from workings.support.printable import counted, printable
from workings.support.spreadsheet import write_csv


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
    page: Path | None = None
    """To post for the class, where the LMS cannot give everyone a file."""
    codes: Path | None = None
    """The table of the codes that open it."""

    def summary(self) -> str:
        lines = [f"Marks for {counted(len(self.marks), 'student')}: {self.gradebook or 'nothing to import'}"]
        lines += [f"Feedback: {self.feedback}"] if self.feedback else []
        lines += [f"Post for the class, in place of any earlier one: {self.page}"] if self.page else []
        lines += [f"The codes that open it, for your eyes only: {self.codes}"] if self.codes else []
        lines += [
            f"Left out, {reason}: {some(students, NAMED_IN_A_SUMMARY)}."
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
    """Write a gradebook and marked sheets into the folder `out`, for the LMS that `to` names.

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
    refuse_if_posted(out)
    refuse_to_replace_another(out, marked.assignment, to)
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
    sent, codes = (dict(earlier.students), earlier.codes) if earlier else ({}, {})
    export = Export(opened, system.name, lms, embargo_for(opened, held), reveal, held, sent)
    by_id = {result.student.id: _penalised_once(result, system, lms_deducts) for result in marked.students}
    for student in students:
        export.add(student.id, by_id.get(student.id))
    export.add_feedback()
    if export.shown or export.posted or hold or release or held:
        with locked(results):
            opened.check_unchanged()
            record_holds(opened, held)
            opened.log.record_reveal(export.shown, is_common=export.shows_common_answers)
            codes = issue_codes(opened.folder, export.posted, codes)

    gradebook, feedback = out / f"{to}-grades.csv", out / f"{to}-feedback.zip"
    page, table = out / PAGE, out / TABLE
    make_private_folder(out)
    # The ledger goes first and comes back last, so that a killed export cannot pass for a finished one.
    for path in (out / LEDGER, gradebook, feedback, page, table):
        path.unlink(missing_ok=True)
    if export.carried and lms.takes_files:
        parcels = (export.parcel(student, codes) for student in export.carried)
        write_zip(feedback, (file for parcel in parcels for file in lms.feedback_files(parcel).items()))
    if export.marks:
        notes = () if lms.takes_files else export.marks
        rows = lms.gradebook(export.marks, {id: export.parcel(id, codes) for id in notes})
        write_csv(gradebook, rows, for_lms=True)
    if export.posted:
        write_page(page, index, codes, export.sheets)
    if merge := export.table(codes, people):
        write_csv(table, merge, for_lms=True)
    ledger = Ledger(
        format=FORMAT,
        assignment=marked.assignment,
        to=to,
        students=export.sent,
        codes=codes,
        column=lms.column,
        points=lms.points,
        lms_deducts=lms_deducts,
    )
    write_atomically(out / LEDGER, record_text(ledger))
    return Returned(
        gradebook if export.marks else None,
        feedback if feedback.exists() else None,
        export.marks,
        {reason: tuple(about) for reason, about in export.left_out.items()},
        (*_ownerless(marked), *export.notes()),
        page if export.posted else None,
        table if merge else None,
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
