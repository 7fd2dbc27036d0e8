"""Moodle's grading worksheet, the names in its download of submissions, and its feedback zip."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from grader.errors import WorkingsError
from grader.files import write_zip
from grader.records.key import Student
from workings.lms.base import Upload
from workings.support.headings import Heading, meaning
from workings.support.names import squashed, words
from workings.support.spreadsheet import Row

IDENTIFIER = "moodle_identifier"
"""The entry of `Student.lms` that holds "Participant 123". The number differs in every assignment."""
HEADINGS = "moodle_headings"
"""The worksheet's words for Identifier, Full name, Grade and Last modified (grade), one to a line."""
MAXIMUM = "moodle_maximum"
SCALE = "scale"
ENGLISH_HEADINGS = ("Identifier", "Full name", "Grade", "Last modified (grade)")

_IDENTIFIER = re.compile(r"(\D+)(\d+)")
_DECIMAL = re.compile(r"\d+([.,]\d+)?")
_TIME = re.compile(r"-|.*\d{4}.*\d[:.h]\s?\d\d.*")
_UPLOAD = re.compile(r"(?P<who>.*?)_(?P<participant>[0-9]+)_assignsubmission_[a-z]+(?:_(?P<name>.*))?")


def read_name(name: str) -> Upload | None:
    """
    >>> read_name("Ada Lovelace_71_assignsubmission_file").account
    '71'
    """
    found = _UPLOAD.fullmatch(name)
    return (
        Upload(found["name"] or None, system="moodle", who=found["who"], account=found["participant"])
        if found
        else None
    )


@dataclass(frozen=True)
class Worksheet:
    """An assignment's offline grading worksheet, in any language."""

    header: Row
    rows: tuple[Row, ...]
    headings: tuple[str, ...]
    maximum: str
    """The maximum grade, or `SCALE` where grades are words."""
    identifier_column: int
    name_column: int | None
    """None under anonymous marking."""

    @classmethod
    def recognise(cls, rows: Sequence[Row]) -> Self | None:
        rows = [row for row in rows if not row.cell(0).startswith("#")]
        at = next((at for at, row in enumerate(rows[:20]) if len(list(filter(None, row.cells))) > 2), None)
        if at is None:
            return None
        header, body = rows[at], tuple(rows[at + 1 :])
        columns = {squashed(heading): at for at, heading in enumerate(header.cells)}
        if body and body[0].cell(columns.get("identifier")).startswith("Participant "):
            maximum = SCALE if "scale" in columns else body[0].cell(columns.get("maximumgrade"))
            return cls(
                header, body, ENGLISH_HEADINGS, maximum, columns["identifier"], columns.get("fullname")
            )
        prefixes = {match and match[1] for match in (_IDENTIFIER.fullmatch(row.cell(0)) for row in body)}
        return cls._translated(header, body) if len(prefixes) == 1 and None not in prefixes else None

    @classmethod
    def _translated(cls, header: Row, body: tuple[Row, ...]) -> Self | None:
        """Whatever the language, the grade comes just before its maximum, and its time is the last one."""
        columns = [{row.cell(column) for row in body} for column in range(len(header.cells))]
        times = [at for at, cells in enumerate(columns) if all(map(_TIME.fullmatch, cells))]
        maxima = [
            at
            for at, cells in enumerate(columns[: times[-1] - 1 if times else 0])
            if at > 2 and len(cells) == 1 and all(_DECIMAL.fullmatch(cell) or "\n" in cell for cell in cells)
        ]
        if not maxima:
            return None
        headings = tuple(header.cell(column) for column in (0, 1, maxima[-1] - 1, times[-1]))
        maximum = body[0].cell(maxima[-1])
        return cls(header, body, headings, SCALE if "\n" in maximum else maximum, 0, 1)

    def student(self, row: Row) -> Student:
        """The id is the email address: students know it, and it is the same in every assignment."""
        identifier, headings = row.cell(self.identifier_column), enumerate(self.header.cells)
        cells = {meaning(heading): row.cell(at) for at, heading in headings if at != self.identifier_column}
        email = cells.get(Heading.EMAIL) or next(
            (c for c in row.cells[2:6] if re.fullmatch(r"\S+@\S+", c)), ""
        )
        login, number = cells.get(Heading.LOGIN, ""), cells.get(Heading.ID, "")
        known = {
            IDENTIFIER: identifier,
            HEADINGS: "" if self.headings == ENGLISH_HEADINGS else "\n".join(self.headings),
            MAXIMUM: self.maximum.replace(",", "."),
            "login": login,
            "number": number,
        }
        return Student(
            id=email or login or number or participant_id(identifier),
            name=row.cell(self.name_column),
            email=email,
            lms={field: value for field, value in known.items() if value},
        )


def participant_id(identifier: str) -> str:
    """
    >>> participant_id("Teilnehmer/in4021")
    '4021'
    """
    return re.sub(r"\D", "", identifier)


def require_participants(students: Iterable[Student]) -> None:
    if unknown := [student.id for student in students if IDENTIFIER not in student.lms]:
        raise WorkingsError(
            f"Moodle's participant id is not known for {len(unknown)} of the students, such as {unknown[0]}. "
            "Download this assignment's grading worksheet from Moodle and give it as --roster."
        )


def moodle_feedback_zip(path: Path, files: Iterable[tuple[Student, Mapping[str, Path | bytes]]]) -> None:
    """Write the zip for "Upload multiple feedback files in a zip": each student's files, by name."""

    def members() -> Iterable[tuple[str, Path | bytes]]:
        for student, theirs in files:
            require_participants([student])
            # Moodle splits the folder's name at underscores. Only the number says whose it is.
            who = " ".join(words(student.name))[:60] or "participant"
            folder = f"{who}_{participant_id(student.lms[IDENTIFIER])}_assignsubmission_file_"
            yield from ((f"{folder}/{name}", content) for name, content in theirs.items())

    write_zip(path, members())
