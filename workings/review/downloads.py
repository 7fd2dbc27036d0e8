"""The log as a marker sees it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal

from grader.errors import WorkingsError
from grader.records.decisions import Decisions, item_id
from grader.records.results import Subject
from workings.intake.entries import Entry
from workings.intake.log import Log
from workings.support.printable import counted, printable


@dataclass(frozen=True)
class Download:
    number: int
    subject: Subject
    name: str
    holds: str
    """Such as "212 files, the newest of 2031-03-09"."""
    standing: Literal["counts", "withdrawn", "no longer counts"]

    @property
    def id(self) -> str:
        return item_id(self.subject)

    def __str__(self) -> str:
        return printable(f"{self.number:>3}  {self.id}  {self.name}: {self.holds} ({self.standing})")


def downloads_in(log: Log, decisions: Decisions) -> list[Download]:
    counting = {entry.id for entry in log.standing(decisions).values()}
    return [
        Download(
            number,
            entry.subject,
            entry.name,
            _holds(entry),
            "counts"
            if entry.id in counting
            else "withdrawn"
            if decisions.on(entry.subject).choice
            else "no longer counts",
        )
        for number, entry in enumerate((entry for entry in log.entries if entry.kind != "reveal"), 1)
    ]


def _holds(entry: Entry) -> str:
    if entry.kind == "roster":
        return f"a class of {len(entry.students):,}"
    if entry.kind == "groups":
        return counted(len(set(entry.groups.values())), "group")
    are_pages = bool(entry.files) and all(file.is_page for file in entry.files)
    noun = "row" if any(file.row for file in entry.files) else "page" if are_pages else "file"
    files = counted(len(entry.files), noun)
    newest = max((file.modified for file in entry.files if file.is_dated), default=0)
    dated = (
        f", the newest of {datetime.fromtimestamp(newest, UTC):%Y-%m-%d %H:%M}" if 0 < newest < 2**36 else ""
    )
    return f"{'a trial with ' if entry.kind == 'trial' else ''}{files}{dated}"


def download_called(name: str, downloads: Sequence[Download]) -> Download:
    found = [each for each in downloads if name.strip() in (str(each.number), each.id)]
    found = found or [
        each for each in downloads if each.name == name.replace("\\", "/").rstrip("/").split("/")[-1]
    ]
    if len(found) == 1:
        return found[0]
    cause = f"Several downloads are called {name!r}" if found else f"There is no download {name!r}"
    raise WorkingsError("\n".join([f"{cause}. Give one of these numbers:", *map(str, found or downloads)]))
