"""RESULTS/received: all that has come in, in the order in which it came. It only grows.

log/0001.json           one entry
files/<digest>/<name>   a copy of each file, which is checked against its digest when it is used
"""

import shutil
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Self

from grader.errors import WorkingsError
from grader.files import file_digest, file_name, replacing, write_atomically
from grader.records.decisions import Decisions, digest
from grader.records.key import FORMAT, Student, load_record, record_text
from workings.course.results_folder import ResultsFolder
from workings.intake import format_1
from workings.intake.entries import Entry, File


@dataclass(frozen=True)
class Log:
    folder: Path
    assignment: str
    entries: tuple[Entry, ...] = ()

    @classmethod
    def open(cls, results: ResultsFolder, assignment: str) -> Self:
        """The log of a RESULTS folder, which need not exist. Nothing is written."""
        folder = results.received
        paths = [_entry_path(folder / "log", number) for number in range(1, _count(folder) + 1)]
        entries = [load_record(Entry, path) for path in paths] or format_1.entries(folder)
        if other := next((entry.assignment for entry in entries if entry.assignment != assignment), None):
            raise WorkingsError(
                f"{results.path} holds the results of {other!r}, not of {assignment!r}. "
                "Give each assignment a results folder of its own."
            )
        return cls(folder, assignment, tuple(entries))

    def as_it_is_now(self, results: ResultsFolder) -> Self:
        """With whatever another run has added since it was opened."""
        return self if _count(self.folder) == len(self.entries) else self.open(results, self.assignment)

    def standing(self, decisions: Decisions) -> dict[int, Entry]:
        """The entries that count, by number: none that is withdrawn, and no trial once real work has come."""
        return {
            number: entry
            for number, entry in enumerate(self.entries, 1)
            if not (decisions.on(entry.subject).choice or (entry.kind == "trial" and self.has_real_work))
        }

    @cached_property
    def has_real_work(self) -> bool:
        """Withdrawn work too, or withdrawing it would give the whole class a trial's marks."""
        return any(entry.kind != "trial" and file.is_work for entry in self.entries for file in entry.files)

    def is_trial(self, decisions: Decisions) -> bool:
        return any(entry.kind == "trial" for entry in self.standing(decisions).values())

    def state(self, decisions: Decisions) -> str:
        """It changes whenever something comes in that could change a mark."""
        standing = self.standing(decisions).values()
        ids = sorted(
            entry.id for entry in standing if entry.kind != "reveal" and entry.id not in format_1.IDS
        )
        return digest(ids) if ids else ""

    def revealed_at(self, student: str, *, counting_classmates: bool = True) -> int | None:
        """The number of the entry that first says that a student's answers were out."""
        found = (self._reveals.get(student), self._reveals.get(None) if counting_classmates else None)
        return min(filter(None, found), default=None)

    @cached_property
    def _reveals(self) -> dict[str | None, int]:
        """By student, and under None for answers that the class has in common."""
        first: dict[str | None, int] = {}
        for number, entry in enumerate(self.entries, 1):
            if entry.kind == "reveal":
                for who in (
                    *(student.id for student in entry.students),
                    *([None] if entry.is_common else []),
                ):
                    first.setdefault(who, number)
        return first

    def entry(self, kind: str, name: str = "", **content: object) -> Entry:
        """The next entry, for what is known by its place in the log and not by its files."""
        entry = Entry.model_validate(
            {"format": FORMAT, "assignment": self.assignment, "kind": kind, "id": "", "name": name, **content}
        )
        return entry.but(id=digest(len(self.entries), record_text(entry)))

    def has(self, entry: Entry) -> bool:
        return any(known.id == entry.id for known in self.entries)

    def but_with(self, entry: Entry) -> Self:
        """The log as it would be after `append`, with nothing written."""
        return self if self.has(entry) else replace(self, entries=(*self.entries, entry))

    def append(self, entry: Entry) -> Self:
        """Add an entry, unless the log has it. Either way, its files mend their damaged copies."""
        sources = {file.digest: path for file in entry.files if (path := file.path(self.folder))}
        kept = entry.but(files=tuple(file.but(copy_at=_place(file)) for file in entry.files))
        log = self.but_with(kept)
        copies = {
            file.copy_at: file for known in log.entries for file in known.files if file.digest in sources
        }
        for file in copies.values():
            if not is_intact(file, self.folder):
                with sources[file.digest].open("rb") as source, replacing(self.folder / file.copy_at) as copy:
                    shutil.copyfileobj(source, copy)
                if not is_intact(file, self.folder):
                    raise WorkingsError(f"{file.name} changed while it was being read. Grade it again.")
        if log is not self:
            write_atomically(_entry_path(self.folder / "log", len(log.entries)), record_text(kept))
        return log

    def record_reveal(self, students: Iterable[str], *, is_common: bool) -> None:
        """To be called before they are shown any answers."""
        new = [Student(id=student) for student in sorted({*students} - self._reveals.keys())]
        if new or (is_common and None not in self._reveals):
            self.written().append(self.entry("reveal", students=new, is_common=is_common))

    def written(self) -> Self:
        """Store the entries that stand for format 1. All at once, since some would be taken for the whole."""
        if self.entries and not _entry_path(self.folder / "log", 1).exists():
            aside = self.folder / ".log.partial"
            for number, entry in enumerate(self.entries, 1):
                write_atomically(_entry_path(aside, number), record_text(entry))
            shutil.rmtree(self.folder / "log", ignore_errors=True)
            aside.rename(self.folder / "log")
        return self


def is_intact(file: File, log_folder: Path) -> bool:
    with suppress(OSError):
        return not file.copy_at or file_digest(file.path(log_folder)) == file.digest
    return False


def _count(folder: Path) -> int:
    return len(list(folder.glob("log/[0-9]*.json")))


def _entry_path(folder: Path, number: int) -> Path:
    return folder / f"{number:04}.json"


def _place(file: File) -> str:
    if not file.copy_at:
        return ""
    name = PurePosixPath(Path(file.copy_at).name)
    return f"files/{file.digest}/{file_name(name.stem[-40:] + name.suffix[:10])}"
