"""A class list that no LMS wrote: finding its headings and its column of ids."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.errors import WorkingsError, suggest
from grader.records.key import Student
from workings.lms import GROUP
from workings.lms.base import filled
from workings.support.headings import ID_HEADINGS, Heading, group_column, meaning
from workings.support.names import squashed
from workings.support.spreadsheet import Row

_HEADER_WITHIN = 30
_COMMENT = re.compile(r"#(?!\d)")


@dataclass(frozen=True)
class PlainTable:
    header: Row
    rows: Sequence[Row]
    columns: dict[Heading, int]
    id_column: int
    group_column: int | None = None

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
        other_ids = {entry: value for entry, value in known.items() if value != student_id}
        return Student(
            id=student_id,
            name=name,
            email=cell[Heading.EMAIL],
            lms=filled(other_ids | {GROUP: row.cell(self.group_column)}),
        )


def table_of_groups(path: Path, rows: Sequence[Row]) -> PlainTable:
    at = _header_position(rows, None)
    header = Row(1, ()) if at is None else rows[at]
    kinds = {meaning(heading) for heading in header.cells}
    best = next((kind for kind in (*ID_HEADINGS, Heading.NAME) if kind in kinds), None)
    if best is None:
        raise WorkingsError(f"{path} has no column of students. Head one 'id' and another 'group'.")
    return plain_table(path, rows, next(heading for heading in header.cells if meaning(heading) is best))


def named_column(path: Path, header: Row, heading: str) -> int:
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


def plain_table(path: Path, rows: Sequence[Row], id_heading: str | None) -> PlainTable:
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
    used: dict[Heading, list[int]] = {}
    for column, heading in enumerate(header.cells):
        if (kind := meaning(heading)) and any(row.cell(column) for row in body):
            used.setdefault(kind, []).append(column)
    id_column = named_column(path, header, id_heading) if id_heading else _id_column(path, header, body, used)
    first = {kind: columns[0] for kind, columns in used.items()}
    return PlainTable(header, body, first, id_column, group_column(header.cells))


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


def _id_column(path: Path, header: Row, body: Sequence[Row], used: dict[Heading, list[int]]) -> int:
    if not body:
        return 0
    for kind in ID_HEADINGS:
        # "Student" is as often a name as an id.
        if kind is Heading.STUDENT and Heading.EMAIL in used and Heading.NAME not in used:
            continue
        if columns := used.get(kind):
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


def _headless_table(path: Path, rows: Sequence[Row], id_heading: str | None) -> PlainTable:
    """A bare list of ids, or numbered ids with a name beside each."""
    titles = 0
    while titles < len(rows) and " " in rows[titles].cell(0):
        titles += 1
    if 0 < titles < len(rows) - titles and not any(" " in row.cell(0) for row in rows[titles:]):
        rows = rows[titles:]
    if rows and id_heading:
        named_column(path, rows[0], id_heading)
    no_header = Row(0, ())
    numbered = [any(map(str.isdigit, row.cell(0))) for row in rows]
    if not any(any(row.cells[1:]) for row in rows):
        if len(rows) > 3 and not numbered[0] and all(row.cell(0).isdecimal() for row in rows[1:]):
            raise _no_id_column(path, rows[0])
        return PlainTable(no_header, rows, {}, 0)
    if all(numbered) and not any(any(row.cells[2:]) or re.search(r"[\d@]", row.cell(1)) for row in rows):
        return PlainTable(no_header, rows, {Heading.NAME: 1}, 0)
    raise _no_id_column(path, rows[0])
