"""What a module says about its LMS: how its exports list a class, and how its downloads name files."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, ClassVar, Protocol

from workings.support.names import squashed, words

if TYPE_CHECKING:
    from pathlib import Path

    from grader.records.key import Student
    from workings.lms.destination import Destination, Request
    from workings.support.spreadsheet import Row

GROUP = "group"
"""The entry of `Student.lms` that names a student's group."""

_MOST_WORDS = 25
_HEADER_WITHIN = 20


class Table(Protocol):
    """A class list."""

    @property
    def header(self) -> Row: ...

    @property
    def rows(self) -> Sequence[Row]: ...

    def student(self, row: Row) -> Student: ...


def headers_and_bodies(rows: Sequence[Row]) -> Iterator[tuple[Row, tuple[Row, ...]]]:
    """Each row that may be an export's header, with those below it. A title may have been typed above."""
    return ((header, tuple(rows[at + 1 :])) for at, header in enumerate(rows[:_HEADER_WITHIN]))


class System:
    name: ClassVar[str]
    account_entry: ClassVar[str]
    """The entry of `Student.lms` by which this system knows a student."""
    has_lasting_accounts: ClassVar[bool] = True
    """If not, an account is good for one assignment, and a group's number can be the same as a student's."""
    has_loose_names: ClassVar[bool] = False
    """Whether a name that somebody else made can pass for one of this system's."""
    sheets_need: ClassVar[str] = ""
    """The export that `write_sheets` needs, where a system can give every student a different file."""
    how_to_upload_sheets: ClassVar[str] = ""
    flags_late_work: ClassVar[bool] = False
    """Whether work that its downloads do not call late was on time."""
    can_take_penalties: ClassVar[bool] = False
    """Whether it can be set to take a late penalty of its own off the marks that it is given."""

    def table(self, rows: Sequence[Row]) -> Table | None:
        """The class, if these rows are one of this system's exports."""
        raise NotImplementedError

    def readings(self, component: str) -> Iterable[Upload]:
        """What a component of a path can mean, if this system named it, with the likeliest first."""
        raise NotImplementedError

    def destination(self, request: Request) -> Destination:
        raise NotImplementedError

    def account(self, student: Student) -> str:
        """As it is written in the names of files."""
        return student.lms.get(self.account_entry, "")

    def is_named_for(self, upload: Upload, student: Student) -> bool:
        return is_called(student.name, upload.who)

    def time(self, upload: Upload) -> str:
        """When a name says that work was handed in, as digits from the year down, with no time zone."""
        return ""

    def timing(self, header: Row, row: Row) -> Timing | None:
        """What a row of this system's class list says about when the work came."""
        return None

    def hides_id(self, student: Student) -> bool:
        """Whether a student's id is a number of this system's that they never see."""
        return False

    def typed_text(self, receipt: bytes) -> str:
        return ""

    def is_listing(self, parts: tuple[str, ...]) -> bool:
        return False

    def write_sheets(self, path: Path, files: Iterable[tuple[Student, Mapping[str, Path | bytes]]]) -> None:
        raise NotImplementedError


@dataclass(frozen=True)
class Upload:
    """What an LMS's name for a file or folder says."""

    own_name: str | None
    """What the student called the file. None for a folder."""
    late: bool = False
    number: int = 0
    """The LMS's own evidence of order: larger is later. Zero where it gives none."""
    attempt: str = ""
    """Differs between two attempts by one student within one download."""
    is_receipt: bool = False
    """A file that the LMS writes about an attempt."""
    who: str = ""
    """The name of the student or the group."""
    account: str = ""
    """What the LMS knows them by, where its exports have that too."""
    title: str = ""
    """The assignment's, which is the same throughout a download."""
    system: System = field(default=System(), compare=False, repr=False)


@dataclass(frozen=True)
class Timing:
    handed_in: str
    """A time as people write it, or "on time"."""
    extended_to: str = ""


def spellings(name: str) -> set[str]:
    """A name with its family name first or last."""
    parts = words(name)[:_MOST_WORDS]
    return {"".join(parts[start:] + parts[:start]) for start in range(len(parts))}


def is_called(name: str, written: str) -> bool:
    """Whether an LMS wrote this name, perhaps less a middle name or with a login added.

    >>> [is_called("Ada K. Lovelace", who) for who in ("lovelaceadak", "Ada Lovelace", "Team Ada")]
    [True, True, False]
    """
    shorter, longer = sorted((set(words(name)), set(words(written))), key=len)
    return squashed(written) in spellings(name) or (len(shorter) > 1 and shorter <= longer)


def filled(entries: Mapping[str, str]) -> dict[str, str]:
    return {entry: value for entry, value in entries.items() if value}
