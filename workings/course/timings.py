"""A table of when each student's work came: an LMS's, or one that somebody typed."""

from collections.abc import Sequence
from pathlib import Path

from grader.errors import WorkingsError, suggest
from grader.records.key import Student
from workings.course.owners import Owners
from workings.course.roster import class_table
from workings.lms import systems
from workings.lms.base import Timing
from workings.support.names import squashed

_HEADINGS = ("handedin", "submitted", "submittedat", "submissiontime", "time", "timestamp")


def read_timings(path: Path, students: Sequence[Student]) -> dict[str, tuple[int, Timing]]:
    """By id: the line of the table, and what it says."""
    table, owners, ids = class_table(path), Owners(students), {student.id for student in students}
    headings = list(map(squashed, table.header.cells))
    column = next((headings.index(heading) for heading in _HEADINGS if heading in headings), None)
    found: dict[str, tuple[int, Timing]] = {}
    for row in table.rows:
        exported = next(
            filter(None, (system.timing(table.header, row) for system in systems().values())), None
        )
        if not (timing := Timing(row.cell(column)) if row.cell(column) else exported):
            continue
        listed = table.student(row)
        student = listed.id if listed.id in ids else owners.same_person(listed)
        # An LMS may list people who joined after the build, but in a typed table a stranger is a slip.
        if student is None and not exported:
            raise WorkingsError(
                f"{path}, line {row.line}: {listed.id!r} has no sheet. {suggest(listed.id, ids)}"
            )
        if student and found.setdefault(student, (row.line, timing))[1] != timing:
            raise WorkingsError(
                f"{path}, lines {found[student][0]} and {row.line}: {student} has two times. Keep one."
            )
    if not found:
        raise WorkingsError(
            f"{path} has no times for this class. Give Moodle's grading worksheet in English, "
            "or a table with the columns 'id' and 'handed in'."
        )
    return found
