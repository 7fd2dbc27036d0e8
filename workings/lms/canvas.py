"""Canvas's gradebook export and the names in its download of submissions."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from grader.records.key import Student
from workings.lms.base import Upload
from workings.support.names import squashed
from workings.support.spreadsheet import Row

USER_ID = "canvas_id"
"""The entry of `Student.lms` by which Canvas names files and matches a gradebook's rows."""
ASSIGNMENT_ID = re.compile(r" \(\d+\)$")

_STUDENT_HEADINGS = {"student", "lastname", "firstname", "id", "sisuserid", "sisloginid", "section"}
_TEST_STUDENT_LOGIN = re.compile(r"[0-9a-f]{40}")
_UPLOAD = re.compile(
    r"(?P<who>[^\s.]*?)(?P<late>_LATE|_late)?_(?P<user>[0-9]{1,20})_"
    r"(?:(?P<attachment>[0-9]{1,20})_(?P<name>.+)|(?P<page>(?:text|link)\.html))"
)


def read_name(name: str) -> Upload | None:
    """
    >>> read_name("lovelaceada_LATE_41_907_answers-1.txt").number
    907
    """
    if not (found := _UPLOAD.fullmatch(name)):
        return None
    own_name = found["name"] or found["page"]
    late, number = bool(found["late"]), int(found["attachment"] or 0)
    return Upload(
        own_name, late, number, "late" if late else "", False, "canvas", found["who"], found["user"]
    )


@dataclass(frozen=True)
class Export:
    """A gradebook as Canvas exports it."""

    header: Row
    columns: Mapping[str, int]
    points: Row | None
    rows: tuple[Row, ...]
    """Real students only."""

    @classmethod
    def recognise(cls, rows: Sequence[Row]) -> Self | None:
        at = next((at for at, row in enumerate(rows[:20]) if _is_header(row)), None)
        if at is None:
            return None
        header, body = rows[at], rows[at + 1 :]
        headings = map(squashed, header.cells)
        columns = {heading: at for at, heading in enumerate(headings) if heading in _STUDENT_HEADINGS}
        named = [row for row in body if _name(row, columns) and not row.cell(0).startswith("#")]
        points = next((row for row in named[:1] if not row.cell(columns["id"])), None)
        is_canvas = "sisloginid" in columns or (
            points and squashed(_name(points, columns)) == "pointspossible"
        )
        if not is_canvas:
            return None
        people = (row for row in named if row is not points and not _is_test_student(row, columns))
        return cls(header, columns, points, tuple(people))

    def student(self, row: Row) -> Student:
        """The id is the login, which students know and every export has. Canvas's own id they never see."""
        user_id, sis_id, login, section = (
            row.cell(self.columns.get(heading)) for heading in ("id", "sisuserid", "sisloginid", "section")
        )
        known = {USER_ID: user_id.removesuffix(".0"), "number": sis_id, "login": login, "section": section}
        return Student(
            id=login or sis_id or known[USER_ID],
            name=_name(row, self.columns),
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


def _is_header(row: Row) -> bool:
    headings = set(map(squashed, row.cells))
    return "id" in headings and bool(
        headings & {"student", "lastname"} and headings & {"section", "sisloginid"}
    )


def _name(row: Row, columns: Mapping[str, int]) -> str:
    return ", ".join(
        filter(None, (row.cell(columns.get(part)) for part in ("student", "lastname", "firstname")))
    )


def _is_test_student(row: Row, columns: Mapping[str, int]) -> bool:
    """Its name is translated, but its login is always a long code."""
    has_its_name = squashed(_name(row, columns)) in ("studenttest", "teststudent")
    has_its_login = bool(_TEST_STUDENT_LOGIN.fullmatch(row.cell(columns.get("sisloginid"))))
    return (has_its_name or has_its_login) and not row.cell(columns.get("sisuserid"))
