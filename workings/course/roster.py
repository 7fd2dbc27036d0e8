"""The class list, from whatever table the instructor has."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from grader.errors import WorkingsError, suggest
from grader.files import file_name
from grader.records.key import Student
from workings.course.owners import Owners
from workings.lms import canvas, moodle
from workings.support.headings import ID_HEADINGS, Heading, meaning
from workings.support.names import folded, squashed
from workings.support.spreadsheet import MOST_ROWS, Row, read_rows, too_many_rows

_HEADER_WITHIN = 30
_COMMENT = re.compile(r"#(?!\d)")
_ROUNDED_BY_A_SPREADSHEET = re.compile(r"\d[.,]\d+E\+\d+")


class _Table(Protocol):
    @property
    def header(self) -> Row: ...

    @property
    def rows(self) -> Sequence[Row]: ...

    def student(self, row: Row) -> Student: ...


@dataclass(frozen=True)
class _PlainTable:
    header: Row
    rows: Sequence[Row]
    columns: dict[Heading, int]
    id_column: int

    def student(self, row: Row) -> Student:
        cell = {kind: row.cell(self.columns.get(kind)) for kind in Heading}
        name = cell[Heading.NAME]
        if cell[Heading.FIRST_NAME] and len(name.split()) < 2:
            name = f"{cell[Heading.FIRST_NAME]} {cell[Heading.LAST_NAME] or name}"
        elif cell[Heading.LAST_NAME] not in name:
            name = f"{name} {cell[Heading.LAST_NAME]}"
        if not name and self.columns.get(Heading.STUDENT) != self.id_column:
            name = cell[Heading.STUDENT]
        student_id = row.cell(self.id_column)
        known = {"number": cell[Heading.ID], "login": cell[Heading.LOGIN]}
        return Student(
            id=student_id,
            name=name,
            email=cell[Heading.EMAIL],
            lms={field: value for field, value in known.items() if value and value != student_id},
        )


def read_roster(path: Path, id_column: str | None = None) -> list[Student]:
    """The students in a CSV, TSV or xlsx file, a Canvas gradebook or a Moodle grading worksheet.

    `id_column` is the heading of the column that holds their ids, where the usual choice will not do.
    """
    rows = _without_closing_remarks(read_rows(path))
    table: _Table = (
        canvas.Export.recognise(rows)
        or moodle.Worksheet.recognise(rows)
        or _plain_table(path, rows, id_column)
    )
    if not table.rows:
        raise WorkingsError(f"{path} lists no students. Give a table with a row for each.")
    if len(table.rows) > MOST_ROWS:
        raise too_many_rows(path)
    chosen = _named_column(path, table.header, id_column) if id_column else None
    students: dict[str, tuple[int, Student]] = {}
    for row in table.rows:
        student = table.student(row)
        student = _checked(
            f"{path}, line {row.line}", student if chosen is None else student.but(id=row.cell(chosen))
        )
        line, first = students.setdefault(folded(file_name(student.id)), (row.line, student))
        if first is not student:
            raise WorkingsError(_duplicate(f"{path}, lines {line} and {row.line}", first.id, student.id))
    return [student for _, student in students.values()]


def refreshed(students: Sequence[Student], path: Path) -> list[Student]:
    """The same students under the same ids, with what a newer export from the LMS says about them."""
    owners, rows = Owners(students), defaultdict(list)
    for fresh in read_roster(path):
        rows[owners.same_person(fresh)].append(fresh)
    if list(rows) == [None]:
        raise WorkingsError(f"{path} lists none of this assignment's students. Is it from another course?")
    return [
        student.but(lms=_less_moodle(student) | (found[0].lms if len(found := rows[student.id]) == 1 else {}))
        for student in students
    ]


def read_groups(path: Path, students: Sequence[Student]) -> dict[str, str]:
    """Each student's group, by id, from a table with a row for each member."""
    header, *rows = read_rows(path) or [Row(0, ())]
    column = next(
        (at for at, h in enumerate(header.cells) if squashed(h) in ("group", "groupname", "team")), None
    )
    if column is None:
        raise WorkingsError(f"{path} has no column of groups. Head one 'group'.")
    owners = Owners(students)
    members = zip(map(owners.same_person, read_roster(path)), rows, strict=False)
    return {student: row.cell(column) for student, row in members if student and row.cell(column)}


def _less_moodle(student: Student) -> dict[str, str]:
    """A participant id that the newer export does not confirm is another assignment's."""
    return {field: value for field, value in student.lms.items() if field != moodle.IDENTIFIER}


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


def _named_column(path: Path, header: Row, heading: str) -> int:
    found = [at for at, cell in enumerate(header.cells) if cell == heading] or [
        at for at, cell in enumerate(header.cells) if cell and squashed(cell) == squashed(heading)
    ]
    if not found:
        raise WorkingsError(
            f"{path} has no column {heading!r}. {suggest(heading, filter(None, header.cells))}"
        )
    if len(found) > 1:
        raise WorkingsError(
            f"{path}, line {header.line}: several columns are headed {heading!r}. Rename one."
        )
    return found[0]


def _plain_table(path: Path, rows: Sequence[Row], id_heading: str | None) -> _PlainTable:
    at = _header_position(rows, id_heading)
    if at is None:
        return _headless_table(path, [row for row in rows if not _COMMENT.match(row.cell(0))], id_heading)
    header = rows[at]
    body = [row for row in rows[at + 1 :] if not _COMMENT.match(row.cell(0)) and row.cells != header.cells]
    for row in body:
        if any(row.cells[len(header.cells) :]):
            raise WorkingsError(
                f"{path}, line {row.line}: there are more cells than headings. "
                'Put quotation marks around text that holds a separator, as in "Lovelace, Ada".'
            )
    filled: dict[Heading, list[int]] = {}
    for column, heading in enumerate(header.cells):
        if (kind := meaning(heading)) and any(row.cell(column) for row in body):
            filled.setdefault(kind, []).append(column)
    id_column = (
        _named_column(path, header, id_heading) if id_heading else _id_column(path, header, body, filled)
    )
    return _PlainTable(header, body, {kind: columns[0] for kind, columns in filled.items()}, id_column)


def _header_position(rows: Sequence[Row], id_heading: str | None) -> int | None:
    def headings(row: Row) -> int:
        named = id_heading is not None and squashed(id_heading) in map(squashed, filter(None, row.cells))
        known = sum(meaning(cell) is not None for cell in row.cells)
        return known + 2 * named - bool(_COMMENT.match(row.cell(0)) and row.cell(0) != "#")

    counts = [headings(row) for row in rows[:_HEADER_WITHIN]]
    if not any(count > 0 for count in counts):
        return None
    at = counts.index(max(counts))
    # In a bare list, a student whose id is "user" does not turn those above into a title.
    in_bare_list = not any(rows[at].cells[1:]) and any(re.fullmatch(r"\w+", row.cell(0)) for row in rows[:at])
    return None if in_bare_list else at


def _without_closing_remarks(rows: Sequence[Row]) -> list[Row]:
    """The rows less a total, or a line such as "Exported: 3 May", under the table."""
    kept = [row for row in rows if not row.cell(0).startswith("```")]
    while len(kept) > 2:
        filled = list(filter(None, kept[-1].cells))
        set_apart = kept[-1].line > kept[-2].line + 1 or ":" in filled[0]
        is_remark = set_apart and filled == [kept[-1].cell(0)] and " " in filled[0]
        if not is_remark and not re.fullmatch(r"(grand )?totals?( \d*\s?students)?:?", filled[0].lower()):
            break
        kept.pop()
    return kept


def _id_column(path: Path, header: Row, body: Sequence[Row], filled: dict[Heading, list[int]]) -> int:
    if not body:
        return 0
    for kind in ID_HEADINGS:
        # "Student" is as often a name as an id.
        if kind is Heading.STUDENT and Heading.EMAIL in filled and Heading.NAME not in filled:
            continue
        if columns := filled.get(kind):
            if len({tuple(row.cell(column) for row in body) for column in columns}) > 1:
                rivals = " and ".join(repr(header.cell(column)) for column in columns)
                raise WorkingsError(
                    f"{path}, line {header.line}: the id column is ambiguous, as {rivals} could each be it. "
                    "Choose one with --id-column."
                )
            return columns[0]
    raise _no_id_column(path, header)


def _no_id_column(path: Path, header: Row) -> WorkingsError:
    found = ", ".join(repr(cell[:30]) for cell in header.cells[:12] if cell)
    return WorkingsError(
        f"{path}, line {header.line}: none of {found} is known as a heading for student ids. "
        "Head that column 'id', or name it with --id-column."
    )


def _headless_table(path: Path, rows: Sequence[Row], id_heading: str | None) -> _PlainTable:
    """A bare list of ids, or numbered ids with a name beside each."""
    titles = 0
    while titles < len(rows) and " " in rows[titles].cell(0):
        titles += 1
    if 0 < titles < len(rows) - titles and not any(" " in row.cell(0) for row in rows[titles:]):
        rows = rows[titles:]
    if rows and id_heading:
        _named_column(path, rows[0], id_heading)
    no_header = Row(0, ())
    numbered = [any(map(str.isdigit, row.cell(0))) for row in rows]
    if not any(any(row.cells[1:]) for row in rows):
        if len(rows) > 3 and not numbered[0] and all(row.cell(0).isdecimal() for row in rows[1:]):
            raise _no_id_column(path, rows[0])
        return _PlainTable(no_header, rows, {}, 0)
    if all(numbered) and not any(any(row.cells[2:]) or re.search(r"[\d@]", row.cell(1)) for row in rows):
        return _PlainTable(no_header, rows, {Heading.NAME: 1}, 0)
    raise _no_id_column(path, rows[0])
