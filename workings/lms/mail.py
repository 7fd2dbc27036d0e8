"""No LMS at all: the instructor posts the page of feedback, and mails each student their code."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction

from grader.errors import WorkingsError
from workings.lms.base import System, Upload
from workings.lms.destination import Destination, Parcel, Reach, Request
from workings.support.spreadsheet import Cell, Row


class Mail(System):
    name = "your gradebook"
    account_entry = ""

    def table(self, rows: Sequence[Row]) -> None:
        return None

    def readings(self, component: str) -> Iterable[Upload]:
        return ()

    def destination(self, request: Request) -> Destination:
        return _Merge(request)


SYSTEM = Mail()


class _Merge(Destination):
    how_to_import_marks = ""
    carries_pages = False

    def __init__(self, request: Request) -> None:
        if request.column:
            raise WorkingsError("Leave out --column: without an LMS there is no gradebook to find it in.")
        self._students, self.points = request.students, request.out_of

    def knows(self, student: str) -> bool:
        return True

    def reach(self, student: str) -> Reach:
        return Reach.NOBODY

    def gradebook(
        self, marks: Mapping[str, Fraction], parcels: Mapping[str, Parcel]
    ) -> Iterator[Sequence[Cell]]:
        yield "id", "name", "mark"
        for student, mark in marks.items():
            yield student, self._students[student].name, mark
