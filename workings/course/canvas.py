"""Canvas's gradebook export and the names in its download of submissions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from grader.key import Student
from workings.course.names import squashed
from workings.course.spreadsheet import Row

USER_ID = "canvas_id"
"""The entry of `Student.lms` by which Canvas names files and matches a gradebook's rows."""
ASSIGNMENT_ID = re.compile(r" \(\d+\)$")

_TEST_STUDENT_LOGIN = re.compile(r"[0-9a-f]{40}")
_UPLOAD = re.compile(
    r"(?P<who>[^\s.]*?)(?P<late>_LATE|_late)?_(?P<user>[0-9]{1,20})_"
    r"(?:(?P<attachment>[0-9]{1,20})_(?P<name>.+)|(?P<page>(?:text|link)\.html))"
)


@dataclass(frozen=True)
class Upload:
    who: str
    user_id: str
    attachment: int
    """Zero for text that was typed into Canvas, or a link."""
    own_name: str
    late: bool


def read_name(name: str) -> Upload | None:
    """
    >>> read_name("lovelaceada_LATE_41_907_answers-1.txt")
    Upload(who='lovelaceada', user_id='41', attachment=907, own_name='answers-1.txt', late=True)
    """
    if not (found := _UPLOAD.fullmatch(name)):
        return None
    own_name = found["name"] or found["page"]
    return Upload(found["who"], found["user"], int(found["attachment"] or 0), own_name, bool(found["late"]))


@dataclass(frozen=True)
class Export:
    """A gradebook as Canvas exports it."""

    header: Row
    points: Row | None
    rows: tuple[Row, ...]
    """Real students only."""

    @classmethod
    def recognise(cls, rows: Sequence[Row]) -> Self | None:
        at = next((at for at, row in enumerate(rows[:20]) if _is_header(row)), None)
        if at is None:
            return None
        header, body = rows[at], rows[at + 1 :]
        user_id, login = _column(header, "ID"), _column(header, "SIS Login ID")
        points = next((row for row in body[:2] if row.cell(0) and not row.cell(user_id)), None)
        people = [
            row for row in body if row.cell(0) and row is not points and not row.cell(0).startswith("#")
        ]
        if not all(row.cell(user_id).isdecimal() for row in people) or (login is None and points is None):
            return None
        return cls(header, points, tuple(row for row in people if not _is_test_student(header, row)))

    def student(self, row: Row) -> Student:
        """The id is the login, which students know and every export has. Canvas's own id they never see."""
        user_id, sis_id, login, section, first, last = (
            row.cell(_column(self.header, heading))
            for heading in ("ID", "SIS User ID", "SIS Login ID", "Section", "FirstName", "LastName")
        )
        known = {USER_ID: user_id, "number": sis_id, "login": login, "section": section}
        return Student(
            id=login or sis_id or user_id,
            name=f"{last}, {first}" if first and last else row.cell(0),
            email=login if "@" in login else "",
            lms={field: value for field, value in known.items() if value},
        )

    def assignments(self) -> dict[str, str]:
        """The points that each assignment is worth, by its heading: "Problem set 3 (881)"."""
        return {
            heading: self.points.cell(at) if self.points else ""
            for at, heading in enumerate(self.header.cells)
            if ASSIGNMENT_ID.search(heading)
            and not re.search("(Current|Final|Override) (Score|Points|Grade)", heading)
        }


def _column(header: Row, heading: str) -> int | None:
    return next((at for at, cell in enumerate(header.cells) if squashed(cell) == squashed(heading)), None)


def _is_header(row: Row) -> bool:
    headings = [squashed(cell) for cell in row.cells]
    starts_right = headings[:2] == ["student", "id"] or headings[:3] == ["lastname", "firstname", "id"]
    return starts_right and ("section" in headings or "sisloginid" in headings)


def _is_test_student(header: Row, row: Row) -> bool:
    if row.cell(_column(header, "SIS User ID")):
        return False
    name = squashed("".join(row.cells[: _column(header, "ID")]))
    login = row.cell(_column(header, "SIS Login ID"))
    return name in ("studenttest", "teststudent") or bool(_TEST_STUDENT_LOGIN.fullmatch(login))
