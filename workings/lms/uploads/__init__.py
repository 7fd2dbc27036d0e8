"""What goes back to an LMS: a gradebook and a zip of feedback. Each LMS is a module here."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import ClassVar

from grader.errors import WorkingsError
from grader.records.key import Student
from workings.support.spreadsheet import Cell

_FORMATS = ("pdf", "html", "md", "tex")


@dataclass(frozen=True)
class Request:
    title: str
    students: Sequence[Student]
    submitted: Mapping[str, Sequence[str]]
    """For each student's id, the components of the paths of the files that they handed in."""
    roster: Path | None
    """A recent export from the LMS."""
    column: str | None
    out_of: Fraction | None


@dataclass(frozen=True)
class Parcel:
    """What one student gets back."""

    student: str
    feedback: str
    solution: Path | None
    """The folder of their worked solution, if they may see it."""

    def files(self) -> dict[str, bytes]:
        """The feedback, and the solution in the most readable format that was built."""
        files = {"feedback.txt": self.feedback.encode()}
        if folder := self.solution:
            built = next((path for kind in _FORMATS if (path := folder / f"solution.{kind}").exists()), None)
            if built is None:
                raise WorkingsError(f"{folder} holds no worked solution. Run `workings build` again.")
            figures = sorted(folder.glob("*.svg")) if built.suffix == ".md" else []
            files |= {path.name: path.read_bytes() for path in (built, *figures)}
        return files


class Destination(ABC):
    name: ClassVar[str]
    how_to_import: ClassVar[str]

    points: Fraction | None
    """What the assignment is worth in the LMS, where that is known."""
    column: str | None = None
    """The heading that the marks go under, where a gradebook has several assignments."""

    @abstractmethod
    def __init__(self, request: Request) -> None: ...

    @abstractmethod
    def knows(self, student: str) -> bool:
        """Whether a row of the gradebook can be matched to this student."""

    @abstractmethod
    def gradebook(self, marks: Mapping[str, Fraction]) -> Iterable[Sequence[Cell]]:
        """The rows to import. Students who are not in `marks` get no row, since a blank can erase a mark."""

    def takes_feedback(self, student: str) -> bool:
        return True

    @abstractmethod
    def write_feedback(self, path: Path, parcels: Iterable[Parcel]) -> None: ...
