"""Moodle: an assignment's grading worksheet, "Download all submissions" and the zip of feedback files."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from fractions import Fraction
from pathlib import Path
from typing import Self

from grader.errors import WorkingsError
from grader.files import write_zip
from grader.records.key import Student
from workings.lms.base import GROUP, System, Timing, Upload, filled, headers_and_bodies
from workings.lms.destination import Destination, Parcel, Request
from workings.support.headings import Heading, is_group_heading, meaning
from workings.support.names import squashed, words
from workings.support.spreadsheet import Cell, Row, mark_text

# Entries of `Student.lms`.
_IDENTIFIER = "moodle_identifier"
"""Such as "Participant 123". The number differs in every assignment."""
_HEADINGS = "moodle_headings"
"""The worksheet's words for Identifier, Full name, Grade and Last modified (grade), one to a line."""
_MAXIMUM = "moodle_maximum"

_SCALE = "scale"
_ENGLISH_HEADINGS = ("Identifier", "Full name", "Grade", "Last modified (grade)")
_NO_GROUP = re.compile("Default group|Not a member of any group.*|Member of more than one group.*")
_STATUS = re.compile("statu[st]?|stato|stav|estado|estat|etat|tila|durum|статус|状态|狀態|ステータス")
_NUMBERED = re.compile(r"(\D+)(\d+)")
_DECIMAL = re.compile(r"\d+([.,]\d+)?")
_TIME = re.compile(r"-|.*\d{4}.*\d[:.h]\s?\d\d.*")
_LATE = re.compile(r"\d \w+ late\b")
_EXTENSION = re.compile(r"Extension granted until: (.+?)(?: - |$)")
_EMAIL = re.compile(r"\S+@\S+")
_UPLOAD = re.compile(r"(?P<who>.*?)(?:_(?P<number>[0-9]+))?_assignsubmission_[a-z]+(?:_(?P<name>.*))?")
_GIVE_THE_WORKSHEET = "Download this assignment's grading worksheet from Moodle and give it as --roster."


class Moodle(System):
    name = "Moodle"
    account_entry = _IDENTIFIER
    has_lasting_accounts = False
    can_take_penalties = True
    sheets_need = "grading worksheet"
    how_to_upload_sheets = "upload it as the assignment's feedback files."

    def table(self, rows: Sequence[Row]) -> "_Worksheet | None":
        return _Worksheet.recognise(rows)

    def readings(self, component: str) -> Iterator[Upload]:
        """The number is a participant's or a group's. Students in no group share a folder that has none.

        With "Download submissions in folders" off, each file has the folder's name in front of its own.

        >>> [(u.who, u.account) for u in SYSTEM.readings("Ada Lovelace_71_assignsubmission_file")]
        [('Ada Lovelace', '71')]
        """
        if found := _UPLOAD.fullmatch(component):
            who = found["who"] if found["number"] else ""
            yield Upload(found["name"] or None, who=who, account=found["number"] or "", system=self)

    def account(self, student: Student) -> str:
        return re.sub(r"\D", "", super().account(student))

    def is_named_for(self, upload: Upload, student: Student) -> bool:
        """Under anonymous marking every name is the word "Participant", in the site's language."""
        word = re.sub(r"\d", "", student.lms.get(_IDENTIFIER, "Participant"))
        return super().is_named_for(upload, student) or squashed(upload.who) == squashed(word)

    def timing(self, header: Row, row: Row) -> Timing | None:
        """From a worksheet in English. Its status allows for whatever time Moodle gave this student."""
        cells = dict(zip(map(squashed, header.cells), row.cells, strict=False))
        status, time = cells.get("status", ""), cells.get("lastmodifiedsubmission", "-")
        if time in ("", "-") or not status.startswith(("Submitted for grading", "Draft", "Reopened")):
            return None
        if not _LATE.search(status):
            return Timing("on time")
        extension = _EXTENSION.search(status)
        return Timing(time, extension[1] if extension else cells.get("duedate", "").strip("-"))

    def hides_id(self, student: Student) -> bool:
        return student.id == self.account(student)

    def destination(self, request: Request) -> Destination:
        return _Import(request)

    def write_sheets(self, path: Path, files: Iterable[tuple[Student, Mapping[str, Path | bytes]]]) -> None:
        write_zip(
            path,
            (
                (f"{_folder(student)}/{name}", content)
                for student, own in files
                for name, content in own.items()
            ),
        )


SYSTEM = Moodle()


def _folder(student: Student) -> str:
    """Moodle splits a folder's name at underscores. Only the number says whose it is."""
    who = " ".join(words(student.name))[:60] or "participant"
    return f"{who}_{SYSTEM.account(student)}_assignsubmission_file_"


@dataclass(frozen=True)
class _Worksheet:
    """An assignment's offline grading worksheet, in any language."""

    header: Row
    rows: tuple[Row, ...]
    headings: tuple[str, ...]
    maximum: str
    """The maximum grade, or `_SCALE` where grades are words."""
    identifier_column: int
    name_column: int | None
    """None under anonymous marking."""
    group_column: int | None

    @classmethod
    def recognise(cls, rows: Sequence[Row]) -> Self | None:
        rows = [row for row in rows if not row.cell(0).startswith("#")]
        wide = ((row, below) for row, below in headers_and_bodies(rows) if sum(map(bool, row.cells)) > 2)
        header, body = next(wide, (None, ()))
        if header is None:
            return None
        columns = {squashed(heading): at for at, heading in enumerate(header.cells)}
        if body and body[0].cell(columns.get("identifier")).startswith("Participant "):
            maximum = _SCALE if "scale" in columns else body[0].cell(columns.get("maximumgrade"))
            name, group = columns.get("fullname"), columns.get("group")
            return cls(header, body, _ENGLISH_HEADINGS, maximum, columns["identifier"], name, group)
        prefixes = {match and match[1] for match in (_NUMBERED.fullmatch(row.cell(0)) for row in body)}
        return cls._translated(header, body) if len(prefixes) == 1 and None not in prefixes else None

    @classmethod
    def _translated(cls, header: Row, body: tuple[Row, ...]) -> Self | None:
        """The order is the same in every language, though a site can leave out what is in brackets.

        Identifier, (name, email and the like), status, (group), (marker), grade, maximum, and later times.
        """
        columns = [{row.cell(column) for row in body} for column in range(len(header.cells))]
        times = [at for at, cells in enumerate(columns) if all(map(_TIME.fullmatch, cells))]
        maxima = [
            at
            for at, cells in enumerate(columns[: times[-1] - 1 if times else 0])
            if at > 2 and len(cells) == 1 and all(_DECIMAL.fullmatch(cell) or "\n" in cell for cell in cells)
        ]
        if not maxima:
            return None
        grade, maximum = maxima[-1] - 1, body[0].cell(maxima[-1])
        status = _status_column(header, columns[:grade], len(body))
        # A marker is allocated only under a workflow, whose state is one more column before the times.
        may_have_marker = min(at for at in times if at > grade) - grade > 3
        has_group = status + 1 < grade and (
            status + 2 < grade or not may_have_marker or is_group_heading(header.cell(status + 1))
        )
        name = 1 if status > 1 else None
        headings = (
            header.cell(0),
            header.cell(name) or "Full name",
            header.cell(grade),
            header.cell(times[-1]),
        )
        maximum = _SCALE if "\n" in maximum else maximum
        return cls(header, body, headings, maximum, 0, name, status + 1 if has_group else None)

    def student(self, row: Row) -> Student:
        """The id is the email address: students know it, and it is the same in every assignment."""
        identifier, headings = row.cell(self.identifier_column), enumerate(self.header.cells)
        cells = {meaning(heading): row.cell(at) for at, heading in headings if at != self.identifier_column}
        email = cells.get(Heading.EMAIL) or next(filter(_EMAIL.fullmatch, row.cells[2:6]), "")
        login, number = cells.get(Heading.LOGIN, ""), cells.get(Heading.ID, "")
        group = row.cell(self.group_column)
        known = {
            _IDENTIFIER: identifier,
            _HEADINGS: "" if self.headings == _ENGLISH_HEADINGS else "\n".join(self.headings),
            _MAXIMUM: self.maximum.replace(",", "."),
            "login": login,
            "number": number,
            GROUP: "" if _NO_GROUP.fullmatch(group) else group,
        }
        return Student(
            id=email or login or number or re.sub(r"\D", "", identifier),
            name=row.cell(self.name_column),
            email=email,
            lms=filled(known),
        )


def _status_column(header: Row, columns: Sequence[set[str]], students: int) -> int:
    """Among the columns before the grade. Moodle joins a status to its remarks with dashes."""
    places = range(1, len(columns))
    headed = [at for at in places if _STATUS.fullmatch(squashed(header.cell(at)))]
    dashed = [at for at in places if all(re.search(r" -( |$)", cell) for cell in columns[at])]
    # Failing both, it is the first in which students have the same words, as they have no name or address.
    shared = [at for at in places if all(columns[at]) and 2 * len(columns[at]) <= students]
    return next(iter(headed or dashed or shared), places[-1])


class _Import(Destination):
    how_to_import_marks = "Upload the marks with Upload grading worksheet."
    how_to_import_feedback = "Upload the zip last, with Upload multiple feedback files in a zip."

    def __init__(self, request: Request) -> None:
        if request.column:
            raise WorkingsError("Leave out --column: a Moodle worksheet is about one assignment only.")
        listed = [student for student in request.students.values() if SYSTEM.account(student)]
        if request.roster and not listed:
            raise WorkingsError(f"{request.roster} is not a grading worksheet. {_GIVE_THE_WORKSHEET}")
        # The number on a group's folder is nobody's participant id.
        seen = {
            id: {
                one.account
                for one in request.uploads(id, SYSTEM).values()
                if SYSTEM.is_named_for(one, student)
            }
            for id, student in request.students.items()
            if id not in request.groups
        }
        compared = [SYSTEM.account(student) in seen[student.id] for student in listed if seen.get(student.id)]
        if compared and not any(compared):
            raise WorkingsError(
                f"{request.roster or 'The roster'} is the worksheet of another assignment: "
                f"the submissions have other participant ids. {_GIVE_THE_WORKSHEET}"
            )
        self._students = {student.id: student for student in listed} or {
            id: request.students[id].but(lms={_IDENTIFIER: f"Participant {min(found)}"})
            for id, found in seen.items()
            if len(found) == 1
        }
        worksheet = listed[-1].lms if listed else {}
        self._headings = worksheet.get(_HEADINGS, "").splitlines() or _ENGLISH_HEADINGS
        self.points = request.out_of or _maximum(worksheet.get(_MAXIMUM, ""))

    def knows(self, student: str) -> bool:
        return student in self._students

    def gradebook(
        self, marks: Mapping[str, Fraction], parcels: Mapping[str, Parcel]
    ) -> Iterator[Sequence[Cell]]:
        # Moodle skips a row if its own record is newer than this, and handing out sheets makes such a record.
        # It reads the time with PHP's strtotime, which knows this form but no translated date.
        now = f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S} +0000"
        yield self._headings
        for student, mark in marks.items():
            yield self._students[student].lms[_IDENTIFIER], self._students[student].name, mark, now

    def cautions(self, marks: Mapping[str, Fraction]) -> dict[str, list[str]]:
        """Recent versions test an imported grade for truth, and to PHP no way of writing zero is true."""
        zeros = [student for student, mark in marks.items() if mark_text(mark) == "0"]
        return {"Recent versions of Moodle skip a mark of 0. After uploading, enter it by hand for": zeros}

    def feedback_files(self, parcel: Parcel) -> dict[str, bytes]:
        folder = _folder(self._students[parcel.student])
        return {f"{folder}/{name}": content for name, content in parcel.files().items()}


def _maximum(text: str) -> Fraction:
    if text == _SCALE:
        raise WorkingsError(
            f"Moodle grades this assignment on a scale. Set its grade type to Point. {_GIVE_THE_WORKSHEET}"
        )
    try:
        return Fraction(text)
    except ValueError:
        raise WorkingsError(
            f"The assignment's maximum grade in Moodle is not known. {_GIVE_THE_WORKSHEET} Or give --out-of."
        ) from None
