"""What the log stores. An entry is never changed once it is written."""

from pathlib import Path
from typing import Literal, TypeAlias

from pydantic import Field

from grader.records.decisions import digest
from grader.records.key import Record, Student
from grader.records.results import Subject
from workings.intake.scanner import ScannedRow
from workings.scans.pages import ScannedPage

Parts: TypeAlias = tuple[str, ...]
BLANK_PAGE, QUESTION_PAGE = "blank", "questions, which are not marked"
"""Why a scanned page is skipped with nothing kept of it."""


class File(Record):
    """One file of a download, one row of a scanner's table, or one scanned page."""

    parts: Parts
    """Its path within the download, through any archives."""
    digest: str = ""
    copy_at: str = ""
    """Where it can be read, from the log's folder. Empty where it is not needed or could not be had."""
    modified: int = 0
    is_dated: bool = False
    """Whether that date came with the file, and is not just when it was copied."""
    trouble: str = ""
    """Why it could not be had."""
    skipped: str = ""
    """Why it is certainly nobody's work."""

    # The rest is for files whose path says nothing: a scanner's rows and pages, and those kept in format 1.
    row: ScannedRow | None = None
    page: ScannedPage | None = None
    folder: str = ""
    """`file_name` of its student's id."""
    role: Literal["answers", "code", "aside"] | None = None
    late: bool = False
    problems: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return "/".join(self.parts)

    @property
    def subject(self) -> Subject:
        return Subject(kind="file", digest=digest(self.name, self.digest))

    @property
    def is_work(self) -> bool:
        """Whether it may be something that a student did."""
        return not (self.skipped or (self.page and self.page.is_blank))

    @property
    def is_page(self) -> bool:
        return bool(self.page) or self.skipped in (BLANK_PAGE, QUESTION_PAGE)

    def path(self, log_folder: Path) -> Path | None:
        return log_folder / self.copy_at if self.copy_at else None


class Entry(Record):
    format: int
    assignment: str
    kind: Literal["download", "trial", "roster", "groups", "reveal"]
    """A `trial` is a build's own files."""
    id: str
    """For a download or a trial, a digest of what it holds."""
    name: str = ""
    """What it was called, for people only."""
    files: tuple[File, ...] = ()
    students: tuple[Student, ...] = ()
    """A roster's class, those whom a scanner's table names, or those who were shown answers."""
    groups: dict[str, str] = Field(default_factory=dict)
    """Each student's group, by id."""
    is_common: bool = False
    """What was revealed answers everybody's sheet, or part of it."""

    @property
    def subject(self) -> Subject:
        return Subject(kind="download", digest=self.id)
