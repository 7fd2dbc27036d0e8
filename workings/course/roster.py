"""The class list, from whatever table the instructor has."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from grader.errors import WorkingsError, suggest
from grader.files import file_name
from grader.records.key import Student
from workings.course.owners import Owners
from workings.course.plain_table import named_column, plain_table, table_of_groups
from workings.lms import GROUP, systems
from workings.lms.base import Table
from workings.support.headings import group_columns
from workings.support.names import folded
from workings.support.spreadsheet import MOST_ROWS, Row, read_rows, too_many_rows

_ROUNDED_BY_A_SPREADSHEET = re.compile(r"\d[.,]\d+E\+\d+")


def read_roster(path: Path, id_column: str | None = None) -> list[Student]:
    """The students in a CSV, TSV or xlsx file, which may be an export from an LMS.

    `id_column` is the heading of the column that holds their ids, where the usual choice will not do.
    """
    table = class_table(path, id_column)
    if not table.rows:
        raise WorkingsError(f"{path} lists no students. Give a table with a row for each.")
    if len(table.rows) > MOST_ROWS:
        raise too_many_rows(path)
    chosen = named_column(path, table.header, id_column) if id_column else None
    students: dict[str, tuple[int, Student]] = {}
    for row in table.rows:
        student = table.student(row)
        student = _checked(
            f"{path}, line {row.line}", student if chosen is None else student.but(id=row.cell(chosen))
        )
        line, first = students.setdefault(folded(file_name(student.id)), (row.line, student))
        if first is not student:
            raise WorkingsError(_duplicate(f"{path}, lines {line} and {row.line}", first.id, student.id))
    return _with_one_spelling_of_groups([student for _, student in students.values()])


def class_table(path: Path, id_column: str | None = None) -> Table:
    rows = _without_closing_remarks(read_rows(path))
    return _export(rows) or plain_table(path, rows, id_column)


def _export(rows: Sequence[Row]) -> Table | None:
    return next(filter(None, (system.table(rows) for system in systems().values())), None)


def _with_one_spelling_of_groups(students: Sequence[Student]) -> list[Student]:
    """Letter case and spaces do not make another group."""
    first: dict[str, str] = {}

    def spelled(group: str) -> str:
        return first.setdefault(folded("".join(group.split())), " ".join(group.split()))

    return [
        student.but(lms=student.lms | {GROUP: spelled(student.lms[GROUP])})
        if GROUP in student.lms
        else student
        for student in students
    ]


def refreshed(students: Sequence[Student], path: Path) -> list[Student]:
    """The same students under the same ids, with what a newer export from the LMS says about them."""
    owners, rows = Owners(students), defaultdict(list)
    for fresh in read_roster(path):
        rows[owners.same_person(fresh)].append(fresh)
    if list(rows) == [None]:
        raise WorkingsError(f"{path} lists none of this assignment's students. Is it from another course?")
    return [
        student.but(lms=_lasting(student) | (found[0].lms if len(found := rows[student.id]) == 1 else {}))
        for student in students
    ]


def _lasting(student: Student) -> dict[str, str]:
    """An account for one assignment that the newer export does not confirm is another assignment's."""
    passing = {system.account_entry for system in systems().values() if not system.has_lasting_accounts}
    return {entry: value for entry, value in student.lms.items() if entry not in passing}


def read_groups(path: Path, students: Sequence[Student]) -> dict[str, str]:
    """Each student's group, by id, from an LMS's export or any table with a row for each member."""
    rows = _without_closing_remarks(read_rows(path))
    export = _export(rows)
    table = export or table_of_groups(path, rows)
    listed = _with_one_spelling_of_groups([table.student(row) for row in table.rows])
    if not any(GROUP in member.lms for member in listed):
        raise _no_groups(path, table.header)
    owners, ids = Owners(students), {student.id for student in students}
    found = [m.id if m.id in ids else owners.same_person(m.but(name="")) for m in listed]
    # Where ids match, a row with another id is another person, whatever their name.
    found = found if any(found) else [owners.same_person(member) for member in listed]
    if not any(found):
        raise WorkingsError(f"{path} lists none of this assignment's students. Is it from another course?")
    groups: dict[str, tuple[int, str]] = {}
    for row, member, student in zip(table.rows, listed, found, strict=True):
        if not (group := member.lms.get(GROUP)):
            continue
        # An LMS may list people who joined after the build, but in a typed table a stranger is a slip.
        if student is None and not export:
            raise WorkingsError(
                f"{path}, line {row.line}: {member.id!r} has no sheet, or could be several students. "
                f"Correct the row or remove it. {suggest(member.id, ids)}"
            )
        line, first = groups.setdefault(student, (row.line, group)) if student else (row.line, group)
        if first != group:
            raise WorkingsError(
                f"{path}, lines {line} and {row.line}: {student} is in both {first!r} and {group!r}. "
                "Keep only the groups of this assignment."
            )
    return {student: group for student, (_, group) in groups.items()}


def _no_groups(path: Path, header: Row) -> WorkingsError:
    if len(rivals := group_columns(header.cells)) > 1:
        return WorkingsError(
            f"{path}, line {header.line}: {' and '.join(repr(header.cell(at)) for at in rivals)} could each "
            "hold the groups. Remove all but one."
        )
    return WorkingsError(
        f"{path} puts nobody in a group. Export the groups' members, or head their column 'group'."
    )


def _duplicate(where: str, first: str, second: str) -> str:
    cause = (
        f"the id {first!r} is there twice"
        if first == second
        else f"the ids {first!r} and {second!r} differ only in letter case, so they would share a folder"
    )
    return f"{where}: {cause}. Remove the duplicate row, or choose another column with --id-column."


def _checked(where: str, student: Student) -> Student:
    if not student.id:
        who = repr(student.name) if student.name else "this row"
        raise WorkingsError(
            f"{where}: {who} has no id. Fill it in, or choose another column with --id-column."
        )
    if any(unicodedata.category(character) in ("Cc", "Zl", "Zp") for character in student.id):
        raise WorkingsError(f"{where}: the id {student.id[:40]!r} holds a line break or a tab. Retype it.")
    if re.search(r"\n.*[,;\t]", student.name):
        raise WorkingsError(
            f'{where}: a name runs on into the next rows. Look for a stray quotation mark (").'
        )
    if _ROUNDED_BY_A_SPREADSHEET.fullmatch(student.id):
        raise WorkingsError(
            f"{where}: a spreadsheet has rounded the id to {student.id}. "
            "Export the list again, and do not save it from a spreadsheet as CSV."
        )
    return student.but(
        id=unicodedata.normalize("NFC", student.id),
        name=unicodedata.normalize("NFC", " ".join(student.name.split())),
    )


def _without_closing_remarks(rows: Sequence[Row]) -> list[Row]:
    """The rows less a total, or a line such as "Exported: 3 May", under the table."""
    kept = [row for row in rows if not row.cell(0).startswith("```")]
    while len(kept) > 2:
        cells = list(filter(None, kept[-1].cells))
        set_apart = kept[-1].line > kept[-2].line + 1 or ":" in cells[0]
        is_remark = set_apart and cells == [kept[-1].cell(0)] and " " in cells[0]
        if not is_remark and not re.fullmatch(r"(grand )?totals?( \d*\s?students)?:?", cells[0].lower()):
            break
        kept.pop()
    return kept
