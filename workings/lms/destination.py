"""What a module says about returning work to its LMS: a gradebook, and feedback."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from fractions import Fraction
from itertools import islice
from pathlib import Path
from typing import ClassVar

from grader.errors import WorkingsError, suggest
from grader.records.key import Student
from workings.lms.base import System, Upload
from workings.support.names import squashed
from workings.support.spreadsheet import Cell


@dataclass(frozen=True)
class Request:
    title: str
    students: Mapping[str, Student]
    submitted: Mapping[str, Sequence[str]]
    """For each student's id, the paths of the files that they or their group handed in."""
    groups: Mapping[str, Sequence[str]]
    """For each student who worked in a group, its members."""
    roster: Path | None
    """A recent export from the LMS."""
    column: str | None
    out_of: Fraction | None

    def uploads(self, student: str, system: System) -> dict[str, Upload]:
        """By the name that the system gave each. What a student's own folder holds was named by them."""
        found: dict[str, Upload] = {}
        for path in self.submitted.get(student, ()):
            named = [(part, one) for part in path.split("/") for one in islice(system.readings(part), 1)]
            found |= dict(named if system.has_loose_names else named[:1])
        return found


@dataclass(frozen=True)
class Parcel:
    """What one student gets back."""

    student: str
    note: str
    """The mark in plain text, with the code that opens the rest. Empty where the LMS `carries_pages`."""
    files: Callable[[], Mapping[str, bytes]]
    """Makes their marked sheet, and whatever goes with it."""


class Reach(IntEnum):
    """Whom an LMS shows the feedback that is sent for a student."""

    NOBODY = auto()
    STUDENT = auto()
    GROUP = auto()


class Destination(ABC):
    how_to_import_marks: ClassVar[str]
    how_to_import_feedback: ClassVar[str]
    takes_files: ClassVar[bool] = True
    """If not, feedback is text in the gradebook."""
    carries_pages: ClassVar[bool] = True
    """Whether it can give each student a page of their own. If not, one is posted for the class."""

    points: Fraction | None
    """What the assignment is worth in the LMS, where that is known."""
    column: str | None = None
    """The heading that the marks go under, where a gradebook has several assignments."""

    @abstractmethod
    def knows(self, student: str) -> bool:
        """Whether a row of the gradebook can be matched to this student."""

    @abstractmethod
    def gradebook(
        self, marks: Mapping[str, Fraction], parcels: Mapping[str, Parcel]
    ) -> Iterable[Sequence[Cell]]:
        """The rows to import. Students who are not in `marks` get no row, since a blank can erase a mark."""

    def cautions(self, marks: Mapping[str, Fraction]) -> Mapping[str, Sequence[str]]:
        """What the instructor has to see to after importing, and for whom."""
        return {}

    def reach(self, student: str) -> Reach:
        return Reach.STUDENT

    def feedback_files(self, parcel: Parcel) -> Mapping[str, bytes]:
        """By their paths in the zip."""
        return {}


@dataclass(frozen=True)
class Column:
    """An assignment in an exported gradebook."""

    heading: str
    title: str
    points: Fraction | None


def find_column(request: Request, columns: Sequence[Column], if_absent: str) -> Column:
    """The column that `--column` names, or else the one with the assignment's title."""
    wanted = request.column or request.title
    found = [column for column in columns if wanted in (column.heading, column.title)] or [
        column for column in columns if squashed(wanted) in (squashed(column.heading), squashed(column.title))
    ]
    if len(found) > 1:
        raise WorkingsError(
            f"In {request.roster}, {wanted!r} names several assignments: "
            f"{', '.join(column.heading for column in found)}. Give its column's heading as --column."
        )
    if not found:
        # Last week's assignment is always a near miss for this week's title, so that is never suggested.
        other_name = (
            suggest(wanted, (column.heading for column in columns))
            if request.column and columns
            else "If it has another name there, give that as --column."
        )
        raise WorkingsError(f"{request.roster} has no assignment {wanted!r}. {if_absent} {other_name}")
    return found[0]


def read_points(text: str) -> Fraction | None:
    """Points with two decimal places at most, whatever marks the thousands and the point.

    >>> [str(read_points(text)) for text in ("1.000,50", "12.5", "0.00", "(read only)")]
    ['2001/2', '25/2', 'None', 'None']
    """
    found = re.fullmatch(r"([\d\s.,']+?)(?:[.,](\d\d?))?", text)
    return (Fraction(f"0{re.sub('[^0-9]', '', found[1])}.{found[2] or 0}") or None) if found else None
