"""Blackboard Learn (Original): the Grade Center's "Work Offline", its groups and "Assignment File Download".

It is closed source. The upload follows the vendor's help pages, and the rest other people's parsers.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from html import escape
from typing import Self

from grader.errors import WorkingsError
from grader.files import decode
from grader.records.key import Student
from workings.lms.base import GROUP, System, Upload, filled, headers_and_bodies
from workings.lms.destination import Column, Destination, Parcel, Request, find_column, read_points
from workings.support.headings import Heading, first_columns, is_group_heading
from workings.support.names import folded, squashed
from workings.support.spreadsheet import Cell, Row, read_rows

_UPLOAD = re.compile(r"(?P<head>.+?)_attempt_(?P<time>[0-9]{4}(?:-[0-9]{2}){5})(?:_(?P<name>.+)|\.txt)")
_COLUMN = re.compile(r"(?P<title>.*) \[[^\[\]:]+: ?(?P<points>\d[\d.,]*) ?(?P<shown_as>[^\[\]]*)\] ?\|\d+")
_NOT_A_SCORE = ("Percentage", "Letter", "Text", "Complete/Incomplete")
_TYPED = re.compile(r"^Submission Field:[ \t]*\n(.*)\nComments:[ \t]*$", re.MULTILINE | re.DOTALL)
_NOTHING_TYPED = "There is no student submission text data for this assignment."
_PREVIEW_USER = "_previewuser"
_GIVE_THE_EXPORT = "Download the full Grade Center with Work Offline, and give it as --roster."


class Blackboard(System):
    name = "Blackboard"
    account_entry = "blackboard_username"

    def table(self, rows: Sequence[Row]) -> "_Export | None":
        return _Export.recognise(rows)

    def readings(self, component: str) -> Iterator[Upload]:
        """The title ends at an underscore, but the title, a username and a group's name can each hold one.

        >>> [(u.title, u.who) for u in SYSTEM.readings("Set_3_ada_attempt_2031-03-03-14-05-09_a.txt")]
        [('Set_3', 'ada'), ('Set', '3_ada')]
        """
        if not (found := _UPLOAD.fullmatch(component)):
            return
        pieces = found["head"].split("_")
        for at in reversed(range(1, len(pieces))):
            who = "_".join(pieces[at:])
            yield Upload(
                found["name"] or "receipt.txt",
                number=int(found["time"].replace("-", "")),
                attempt=found["time"],
                is_receipt=not found["name"],
                who=who,
                account=who,
                title="_".join(pieces[:at]),
                system=self,
            )

    def is_named_for(self, upload: Upload, student: Student) -> bool:
        known = (student.id, student.lms.get("login", ""), student.lms.get("number", ""), student.email)
        return folded(upload.who) in {folded(form) for name in known for form in (name, name.split("@")[0])}

    def typed_text(self, receipt: bytes) -> str:
        """A receipt in another language is given whole, so that answers in it are not lost."""
        text = decode(receipt).replace("\r\n", "\n")
        typed = (found[1] if (found := _TYPED.search(text)) else text).strip()
        return "" if typed == _NOTHING_TYPED else typed

    def time(self, upload: Upload) -> str:
        return str(upload.number or "")

    def destination(self, request: Request) -> Destination:
        return _Import(request)


SYSTEM = Blackboard()


@dataclass(frozen=True)
class _Export:
    """The Grade Center, or the list of groups' members."""

    header: Row
    rows: tuple[Row, ...]
    columns: Mapping[Heading, int]
    group_column: int | None

    @classmethod
    def recognise(cls, rows: Sequence[Row]) -> Self | None:
        for header, below in headers_and_bodies(rows):
            headings = list(map(squashed, header.cells))
            columns = first_columns(header.cells)
            has_assignments = any(map(_COLUMN.fullmatch, header.cells))
            if has_assignments and Heading.LOGIN not in columns:
                # In any language, these come first.
                columns = {Heading.LAST_NAME: 0, Heading.FIRST_NAME: 1, Heading.LOGIN: 2}
            is_export = (
                has_assignments or "groupcode" in headings or {"lastaccess", "availability"} <= {*headings}
            )
            if is_export and Heading.LOGIN in columns:
                body = (row for row in below if not row.cell(0).startswith("#"))
                people = tuple(
                    row for row in body if not row.cell(columns[Heading.LOGIN]).endswith(_PREVIEW_USER)
                )
                groups = [column for column, cell in enumerate(header.cells) if is_group_heading(cell)]
                codes = [column for column, heading in enumerate(headings) if heading == "groupcode"]
                return cls(header, people, columns, next(iter(groups or codes), None))
        return None

    def student(self, row: Row) -> Student:
        """The id is the username: marks are matched by it, and a Student ID can be blank."""
        cell = {kind: row.cell(self.columns.get(kind)) for kind in Heading}
        login = cell[Heading.LOGIN]
        # The code that Blackboard makes for a group is its name, with _gc_ for each space.
        group = row.cell(self.group_column).replace("_gc_", " ")
        return Student(
            id=login,
            name=f"{cell[Heading.FIRST_NAME]} {cell[Heading.LAST_NAME]}".strip(),
            email=cell[Heading.EMAIL] or (login if "@" in login else ""),
            lms=filled(
                {SYSTEM.account_entry: login, "login": login, "number": cell[Heading.ID], GROUP: group}
            ),
        )


def _column(heading: str) -> Column | None:
    found = _COLUMN.fullmatch(heading)
    return Column(heading, found["title"], read_points(found["points"])) if found else None


class _Import(Destination):
    how_to_import_marks = (
        "In the Grade Center, choose Work Offline and then Upload. The file holds the feedback too."
    )
    takes_files = carries_pages = False

    def __init__(self, request: Request) -> None:
        self._students = request.students
        column = self._from_export(request) if request.roster else _column(request.column or "")
        if column is None:
            raise WorkingsError(
                f"Blackboard finds a column by the number in its exported heading. {_GIVE_THE_EXPORT}"
            )
        if (found := _COLUMN.fullmatch(column.heading)) and found["shown_as"] in _NOT_A_SCORE:
            raise WorkingsError(
                f"Blackboard shows {column.title!r} as {found['shown_as']}, and might misread points. "
                f"Set the column's Primary Display to Score. {_GIVE_THE_EXPORT}"
            )
        self.column, self.points = column.heading, request.out_of or column.points

    @staticmethod
    def _from_export(request: Request) -> Column:
        assert request.roster
        if not (export := SYSTEM.table(read_rows(request.roster))):
            raise WorkingsError(f"{request.roster} is not a Blackboard export. {_GIVE_THE_EXPORT}")
        columns = list(filter(None, map(_column, export.header.cells)))
        # A heading changes with the column's title and points, but its number stays.
        number = (request.column or "").rpartition("|")[2] if _column(request.column or "") else None
        same = (column for column in columns if column.heading.rpartition("|")[2] == number)
        return next(same, None) or find_column(
            request, columns, "Create it, and download the Grade Center again."
        )

    def knows(self, student: str) -> bool:
        return bool(SYSTEM.account(self._students[student]))

    def gradebook(
        self, marks: Mapping[str, Fraction], parcels: Mapping[str, Parcel]
    ) -> Iterator[Sequence[Cell]]:
        yield (
            "Username",
            self.column,
            "Grading Notes",
            "Notes Format",
            "Feedback to Learner",
            "Feedback Format",
        )
        for student, mark in marks.items():
            html = escape(parcels[student].note.strip(), quote=False).replace("\n", "<br>")
            yield SYSTEM.account(self._students[student]), mark, "", "", html, "SMART_TEXT"
