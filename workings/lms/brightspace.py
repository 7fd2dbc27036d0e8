"""D2L Brightspace: the grade book's export and import, an assignment's download and "Add Feedback Files".

It is closed source. The import follows the vendor's help pages, and the rest other people's parsers.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import compress
from typing import Self

from grader.errors import WorkingsError
from grader.records.key import Student
from workings.lms.base import GROUP, System, Upload, filled, headers_and_bodies
from workings.lms.destination import Column, Destination, Parcel, Reach, Request, find_column
from workings.support.headings import Heading, first_columns, group_column
from workings.support.names import squashed
from workings.support.spreadsheet import Cell, Row, read_rows

_ORG_DEFINED_ID = "brightspace_id"
_POINTS_GRADE = " Points Grade"
_ITEM = re.compile(rf"(?P<title>.*){_POINTS_GRADE}(?: <Numeric MaxPoints:(?P<points>\d+(?:[.,]\d+)?).*>)?")
_IN_ONE_FIELD = "(?:(?! - ).)"
_UPLOAD = re.compile(
    r"[0-9]+-[0-9]+ - (?P<who>.+?) - "
    rf"(?P<time>{_IN_ONE_FIELD}{{0,30}}?\b20[0-9]{{2}}\b{_IN_ONE_FIELD}{{0,20}}?"
    r"[0-9]{1,2}[:_.h]?[0-9]{2}(?:\s?[AaPp]\.?\s?[Mm]\.?)?)"
    r"(?: - (?P<name>.+))?"
)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_TIME = re.compile(
    r"(?:[a-z]+,? )??(?:(?P<day>\d\d?) )?(?P<month>[a-z]{3})[a-z]*\.?(?: (?P<later_day>\d\d?))?,? "
    r"(?P<year>\d{4}),? (?P<hour>\d\d?)[:_.]?(?P<minute>\d\d)(?: ?(?P<half>[ap])\.? ?m\.?)?"
)
_DOWNLOAD = re.compile(r" Download .*20\d\d")


class Brightspace(System):
    name = "Brightspace"
    account_entry = "brightspace_username"

    def table(self, rows: Sequence[Row]) -> "_Export | None":
        return _Export.recognise(rows)

    def readings(self, component: str) -> Iterator[Upload]:
        """No export has the numbers in a name. A group's name can come before that of the member who sent it.

        >>> [u.who for u in SYSTEM.readings("71-900 - Team B - Ada Lovelace - Sep 24, 2031 926 PM")]
        ['Team B - Ada Lovelace', 'Team B', 'Ada Lovelace']
        """
        if found := _UPLOAD.fullmatch(component):
            group, _, member = found["who"].rpartition(" - ")
            for who in dict.fromkeys(filter(None, (found["who"], group, member))):
                yield Upload(
                    found["name"], number=_number(found["time"]), attempt=found["time"], who=who, system=self
                )

    def is_listing(self, parts: tuple[str, ...]) -> bool:
        return parts[-1] == "index.html" and (len(parts) == 1 or bool(_DOWNLOAD.search(parts[-2])))

    def time(self, upload: Upload) -> str:
        return str(upload.number or "")

    def destination(self, request: Request) -> Destination:
        return _Import(request)


SYSTEM = Brightspace()


def _number(time: str) -> int:
    """A time in English as a number. One in another language gives no order.

    >>> _number("Sep 24, 2031 926 PM"), _number("3 March 2031 1205 AM"), _number("3 août 2031 1405")
    (203109242126, 203103030005, 0)
    """
    found = _TIME.fullmatch(" ".join(time.lower().split()))
    if not found or found["month"] not in _MONTHS or not (day := found["day"] or found["later_day"]):
        return 0
    hour = int(found["hour"]) % 12 + 12 * (found["half"] == "p") if found["half"] else int(found["hour"])
    return int(
        f"{found['year']}{_MONTHS.index(found['month']) + 1:02}{int(day):02}{hour:02}{found['minute']}"
    )


@dataclass(frozen=True)
class _Export:
    header: Row
    rows: tuple[Row, ...]
    columns: Mapping[Heading, int]
    group_column: int | None

    @classmethod
    def recognise(cls, rows: Sequence[Row]) -> Self | None:
        for header, below in headers_and_bodies(rows):
            headings = list(map(squashed, header.cells))
            columns = first_columns(header.cells)
            columns.pop(Heading.ID, None)
            if "orgdefinedid" in headings:
                columns[Heading.ID] = headings.index("orgdefinedid")
            if Heading.ID in columns or ("endoflineindicator" in headings and Heading.LOGIN in columns):
                people = (row for row in below if not row.cell(0).startswith("# "))
                # A # in front of an id keeps a spreadsheet from dropping its leading zeros.
                plain = (Row(row.line, tuple(cell.removeprefix("#") for cell in row.cells)) for row in people)
                return cls(
                    header, tuple(row for row in plain if any(row.cells)), columns, group_column(header.cells)
                )
        return None

    def student(self, row: Row) -> Student:
        cell = {kind: row.cell(self.columns.get(kind)) for kind in Heading}
        login, number = cell[Heading.LOGIN], cell[Heading.ID]
        known = {SYSTEM.account_entry: login, _ORG_DEFINED_ID: number, "login": login, "number": number}
        return Student(
            id=login or number,
            name=f"{cell[Heading.FIRST_NAME]} {cell[Heading.LAST_NAME]}".strip(),
            email=cell[Heading.EMAIL],
            lms=filled(known | {GROUP: row.cell(self.group_column)}),
        )

    def items(self) -> list[Column]:
        return [
            Column(
                found["title"] + _POINTS_GRADE,
                found["title"],
                Fraction(found["points"].replace(",", ".")) if found["points"] else None,
            )
            for found in map(_ITEM.fullmatch, self.header.cells)
            if found
        ]


class _Import(Destination):
    how_to_import_marks = "Import the marks under Grades. That publishes them."
    how_to_import_feedback = (
        "Upload the zip with the assignment's Add Feedback Files, and publish the feedback."
    )

    def __init__(self, request: Request) -> None:
        self._request = request
        wanted = request.column or request.title
        self.column = (found["title"] if (found := _ITEM.fullmatch(wanted)) else wanted) + _POINTS_GRADE
        self.points = request.out_of
        if request.roster:
            if not (export := SYSTEM.table(read_rows(request.roster))):
                raise WorkingsError(f"{request.roster} is not a Brightspace export. Export one from Grades.")
            if_absent = "Give the assignment a grade item, and export again with Points grade ticked."
            item = find_column(
                replace(request, column=request.column and self.column), export.items(), if_absent
            )
            self.column, self.points = item.heading, request.out_of or item.points

    def _ids(self, student: str) -> list[str]:
        known = self._request.students[student].lms
        return [
            f"#{known[entry]}" if entry in known else "" for entry in (_ORG_DEFINED_ID, SYSTEM.account_entry)
        ]

    def knows(self, student: str) -> bool:
        return any(self._ids(student))

    def gradebook(
        self, marks: Mapping[str, Fraction], parcels: Mapping[str, Parcel]
    ) -> Iterator[Sequence[Cell]]:
        ids = {student: self._ids(student) for student in marks}
        known = [any(column) for column in zip(*ids.values(), strict=True)]
        yield *compress(("OrgDefinedId", "Username"), known), self.column, "End-of-Line Indicator"
        for student, mark in marks.items():
            yield *compress(ids[student], known), mark, "#"

    def _last_attempt(self, student: str) -> tuple[str, Reach]:
        """What to put before the name of a file so that it lands with that attempt, and who then sees it."""
        request = self._request
        members = [request.students[member] for member in request.groups.get(student, [student])]
        for name, upload in sorted(
            request.uploads(student, SYSTEM).items(), key=lambda named: -named[1].number
        ):
            named = [member.id for member in members if SYSTEM.is_named_for(upload, member)]
            start = f"{name}/" if upload.own_name is None else name.removesuffix(upload.own_name)
            if named and " - " not in upload.who:
                if student in named:
                    return start, Reach.STUDENT
            elif named or student in request.groups:
                return start, Reach.GROUP
        return "", Reach.NOBODY

    def reach(self, student: str) -> Reach:
        return self._last_attempt(student)[1]

    def feedback_files(self, parcel: Parcel) -> dict[str, bytes]:
        start, _ = self._last_attempt(parcel.student)
        return {start + name: content for name, content in parcel.files().items()}
