"""Canvas: its gradebook and its list of groups, "Download Submissions" and "Re-Upload Submissions"."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import PurePosixPath
from typing import Self

from grader.errors import WorkingsError
from grader.files import zipped
from grader.records.key import Student
from workings.lms.base import GROUP, System, Upload, filled, headers_and_bodies
from workings.lms.destination import Column, Destination, Parcel, Reach, Request, find_column, read_points
from workings.support.letters import PLAIN, WRITERS
from workings.support.names import squashed
from workings.support.spreadsheet import Cell, Row, read_rows

_STUDENT_HEADINGS = {"student", "lastname", "firstname", "id", "sisuserid", "sisloginid", "section", GROUP}
_IN_A_LIST_OF_GROUPS = {
    "name": "student",
    "canvasuserid": "id",
    "userid": "sisuserid",
    "loginid": "sisloginid",
    "sections": "section",
    "groupname": GROUP,
}
_ASSIGNMENT = re.compile(r"(?!.*(?:Current|Final|Override) (?:Score|Points|Grade))(.*) \(\d+\)")
_TEST_STUDENT_LOGIN = re.compile(r"[0-9a-f]{40}")
_UPLOAD = re.compile(
    r"(?P<who>[^\s.]*?)(?P<late>_LATE|_late)?_(?P<user>[0-9]{1,20})_"
    r"(?:(?P<attachment>[0-9]{1,20})_(?P<name>.+)|(?P<page>(?:text|link)\.html))"
)


class Canvas(System):
    name = "Canvas"
    account_entry = "canvas_id"
    has_loose_names = True
    flags_late_work = True
    can_take_penalties = True

    def table(self, rows: Sequence[Row]) -> "_Export | None":
        return _Export.recognise(rows)

    def readings(self, component: str) -> Iterator[Upload]:
        """A group's file has the group's name and one member's id. Typed text has no attachment number.

        >>> [(u.who, u.account, u.number) for u in SYSTEM.readings("lovelaceada_LATE_41_907_answers-1.txt")]
        [('lovelaceada', '41', 907)]
        """
        if found := _UPLOAD.fullmatch(component):
            yield Upload(
                found["name"] or found["page"],
                late=bool(found["late"]),
                number=int(found["attachment"] or 0),
                attempt="late" if found["late"] else "",
                who=found["who"],
                account=found["user"],
                system=self,
            )

    def is_named_for(self, upload: Upload, student: Student) -> bool:
        return super().is_named_for(upload, student) if student.name else upload.account == student.id

    def destination(self, request: Request) -> Destination:
        return _Import(request)


SYSTEM = Canvas()


@dataclass(frozen=True)
class _Export:
    """A gradebook, or the list of a group set's members."""

    header: Row
    columns: Mapping[str, int]
    points: Row | None
    rows: tuple[Row, ...]
    """Real students only."""

    @classmethod
    def recognise(cls, rows: Sequence[Row]) -> Self | None:
        header, body = next((each for each in headers_and_bodies(rows) if _columns(each[0])), (None, ()))
        if header is None:
            return None
        columns = _columns(header)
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
        user_id, sis_id, login, section, group = (
            row.cell(self.columns.get(heading))
            for heading in ("id", "sisuserid", "sisloginid", "section", GROUP)
        )
        user_id = user_id.removesuffix(".0")
        known = {SYSTEM.account_entry: user_id, "number": sis_id, "login": login, "section": section}
        return Student(
            id=login or sis_id or user_id,
            name=_name(row, self.columns),
            email=login if "@" in login else "",
            lms=filled(known | {GROUP: group}),
        )

    def assignments(self) -> list[Column]:
        return [
            Column(heading, found[1], read_points(self.points.cell(at)) if self.points else None)
            for at, heading in enumerate(self.header.cells)
            if (found := _ASSIGNMENT.fullmatch(heading))
        ]


def _columns(row: Row) -> dict[str, int]:
    """Where a row has each of a gradebook's headings for students. Empty unless it is the header."""
    headings = list(map(squashed, row.cells))
    if "canvasuserid" in headings:
        headings = [_IN_A_LIST_OF_GROUPS.get(heading, "") for heading in headings]
    columns = {heading: at for at, heading in enumerate(headings) if heading in _STUDENT_HEADINGS}
    needed = ({"id"}, {"student", "lastname"}, {"section", "sisloginid"})
    return columns if all(one_of & columns.keys() for one_of in needed) else {}


def _name(row: Row, columns: Mapping[str, int]) -> str:
    return ", ".join(
        filter(None, (row.cell(columns.get(part)) for part in ("student", "lastname", "firstname")))
    )


def _is_test_student(row: Row, columns: Mapping[str, int]) -> bool:
    """Its name is translated, but its login is always a long code."""
    has_its_name = squashed(_name(row, columns)) in ("studenttest", "teststudent")
    has_its_login = bool(_TEST_STUDENT_LOGIN.fullmatch(row.cell(columns.get("sisloginid"))))
    return (has_its_name or has_its_login) and not row.cell(columns.get("sisuserid"))


class _Import(Destination):
    how_to_import_marks = "Import the marks under Grades."
    how_to_import_feedback = "Upload the zip with the assignment's Re-Upload Submissions."
    carries_pages = False

    def __init__(self, request: Request) -> None:
        self._students, self._groups = request.students, request.groups
        self._uploads = {student: request.uploads(student, SYSTEM) for student in request.students}
        self.column, self.points = request.column or request.title, request.out_of
        if request.roster:
            if not (export := SYSTEM.table(read_rows(request.roster))):
                raise WorkingsError(
                    f"{request.roster} is not a Canvas gradebook. Export one from the course's Grades page."
                )
            if_absent = "Canvas exports only published assignments: publish it, and export again."
            column = find_column(request, export.assignments(), if_absent)
            self.column, self.points = column.heading, request.out_of or column.points

    def _user_id(self, student: str) -> str:
        person = self._students[student]
        on_files = {
            one.account for one in self._uploads[student].values() if SYSTEM.is_named_for(one, person)
        }
        return SYSTEM.account(person) or (on_files.pop() if len(on_files) == 1 else "")

    def knows(self, student: str) -> bool:
        return bool(self._user_id(student))

    def gradebook(
        self, marks: Mapping[str, Fraction], parcels: Mapping[str, Parcel]
    ) -> Iterator[Sequence[Cell]]:
        # A "Points Possible" row, or a name that passes for one, would change what the assignment is worth.
        yield "Student", "ID", "SIS User ID", "SIS Login ID", "Section", self.column
        for student, mark in marks.items():
            name = (self._students[student].name or student).replace("Points Possible", "points possible")
            known = map(self._students[student].lms.get, ("number", "login", "section"))
            yield name, self._user_id(student), *known, mark

    def _carriers(self, student: str) -> dict[str, Reach]:
        """The submitted files that the feedback is named as: Canvas shows it under their names.

        A text file reads best, but only the newest file is sure to be part of the student's last attempt.
        """
        members = {self._user_id(member): member for member in self._groups.get(student, [student])}
        reached = {}
        for name, upload in sorted(self._uploads[student].items(), key=lambda named: -named[1].number):
            if (member := members.get(upload.account)) and _suffix(name) in (*WRITERS, ".zip"):
                if not SYSTEM.is_named_for(upload, self._students[member]):
                    reached[name] = Reach.GROUP
                elif member == student:
                    reached[name] = Reach.STUDENT
        texts = [name for name in reached if _suffix(name) in PLAIN]
        return {name: reached[name] for name in texts[:1] + list(reached)[:1]}

    def reach(self, student: str) -> Reach:
        return max(self._carriers(student).values(), default=Reach.NOBODY)

    def feedback_files(self, parcel: Parcel) -> dict[str, bytes]:
        return {name: _written(parcel, _suffix(name)) for name in self._carriers(parcel.student)}


def _suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def _written(parcel: Parcel, suffix: str) -> bytes:
    if suffix == ".zip":
        return zipped([("feedback.txt", parcel.note.encode()), *parcel.files().items()])
    return WRITERS[suffix](parcel.note)
