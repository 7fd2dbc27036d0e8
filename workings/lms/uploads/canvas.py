"""Canvas's gradebook import and "Re-Upload Submissions"."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from pathlib import Path, PurePosixPath

from grader.errors import WorkingsError, suggest
from grader.files import write_zip, zipped
from workings.lms import canvas
from workings.lms.uploads import Destination, Parcel, Request
from workings.support.names import squashed
from workings.support.spreadsheet import Cell, read_rows


class Canvas(Destination):
    name = "Canvas"
    how_to_import = "Import the marks under Grades, and the zip with the assignment's Re-Upload Submissions."

    def __init__(self, request: Request) -> None:
        self._students = {student.id: student for student in request.students}
        self._uploads = {
            student: {name: upload for name in names if (upload := canvas.read_name(name))}
            for student, names in request.submitted.items()
        }
        self.column: str = request.column or request.title
        self.points = request.out_of
        if request.roster:
            self.column, points = _assignment(request.roster, self.column)
            self.points = request.out_of or points

    def _user_id(self, student: str) -> str:
        from_files = {upload.account for upload in self._uploads.get(student, {}).values()}
        return self._students[student].lms.get(canvas.USER_ID) or (
            from_files.pop() if len(from_files) == 1 else ""
        )

    def knows(self, student: str) -> bool:
        return bool(self._user_id(student))

    def gradebook(self, marks: Mapping[str, Fraction]) -> Iterator[Sequence[Cell]]:
        # A "Points Possible" row, or a name that passes for one, would change what the assignment is worth.
        yield "Student", "ID", "SIS User ID", "SIS Login ID", "Section", self.column
        for student, mark in marks.items():
            name = (self._students[student].name or student).replace("Points Possible", "points possible")
            known = self._students[student].lms
            yield (
                name,
                self._user_id(student),
                known.get("number"),
                known.get("login"),
                known.get("section"),
                mark,
            )

    def _carriers(self, student: str) -> list[str]:
        """The submitted files that the feedback is named as: Canvas shows it under their names.

        A text file reads best, but only the newest file is sure to be part of the student's last attempt.
        """
        user_id = self._user_id(student)
        uploads = sorted(self._uploads.get(student, {}).items(), key=lambda named: -named[1].number)
        names = [name for name, upload in uploads if upload.account == user_id and _suffix(name) in _WRITERS]
        texts = [name for name in names if _WRITERS[_suffix(name)] is _as_text]
        return list(dict.fromkeys(texts[:1] + names[:1]))

    def takes_feedback(self, student: str) -> bool:
        return bool(self._carriers(student))

    def write_feedback(self, path: Path, parcels: Iterable[Parcel]) -> None:
        write_zip(
            path,
            (
                (name, _WRITERS[_suffix(name)](parcel))
                for parcel in parcels
                for name in self._carriers(parcel.student)
            ),
        )


def _assignment(roster: Path, wanted: str) -> tuple[str, Fraction | None]:
    """The heading of an assignment's column in an export, and the points that it is worth."""
    export = canvas.Export.recognise(read_rows(roster))
    if export is None:
        raise WorkingsError(f"{roster} is not a Canvas gradebook. Export one from the course's Grades page.")
    columns = export.assignments()
    found = [
        heading
        for heading in columns
        if squashed(wanted) in (squashed(heading), squashed(canvas.ASSIGNMENT_ID.sub("", heading)))
    ]
    if len(found) != 1:
        cause = (
            f"several assignments: {', '.join(found)}."
            if found
            else f"no assignment. {suggest(wanted, columns)}"
        )
        raise WorkingsError(f"In {roster}, {wanted!r} names {cause} Give its column's heading as --column.")
    # Canvas always prints two decimal places, whatever marks the thousands and the point.
    points = re.fullmatch(r"([\d\s.,']+?)(?:[.,](\d\d?))?", columns[found[0]])
    value = Fraction(f"0{re.sub('[^0-9]', '', points[1])}.{points[2] or 0}") if points else None
    return found[0], value or None


def _suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def _text(parcel: Parcel) -> str:
    texts = [parcel.feedback]
    if folder := parcel.solution:
        if not (folder / "solution.md").exists():
            raise WorkingsError(
                f"{folder / 'solution.md'} is missing, and Canvas can only return a solution as text. "
                "Build again with md among the formats."
            )
        texts.append((folder / "solution.md").read_text(encoding="utf-8"))
    return "\n\n".join(texts)


def _as_text(parcel: Parcel) -> bytes:
    return _text(parcel).encode()


def _as_python(parcel: Parcel) -> bytes:
    lines = ["Feedback, as comments", "", *_text(parcel).splitlines()]
    return "".join(f"# {line}".rstrip() + "\n" for line in lines).encode()


def _as_notebook(parcel: Parcel) -> bytes:
    cell = {"cell_type": "markdown", "metadata": {}, "source": _text(parcel)}
    return json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}).encode()


def _as_zip(parcel: Parcel) -> bytes:
    return zipped(parcel.files().items())


_WRITERS: dict[str, Callable[[Parcel], bytes]] = {
    ".txt": _as_text,
    ".md": _as_text,
    "": _as_text,
    ".py": _as_python,
    ".ipynb": _as_notebook,
    ".zip": _as_zip,
}
