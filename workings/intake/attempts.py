"""An attempt: the files that a student, or a group, handed in together."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Self, TypeAlias

from grader.handin.sorts import Sort, sort_of
from grader.records.functions import data_files
from grader.records.key import PublicPart, Sheet
from workings.course.owners import Owner
from workings.intake.entries import File, Parts
from workings.lms import Upload
from workings.support.names import words

_HIDDEN = re.compile(r"\.[^.]|__MACOSX$")
_ROLES = {"answers": Sort.TEXT, "code": Sort.CODE, "aside": Sort.OTHER}
_NOT_FROM_AN_LMS = Upload(None)


@dataclass(frozen=True)
class Owned:
    """A file of the log whose owner is known."""

    file: File
    path: Path | None
    download: int
    """The number of its entry in the log."""
    owner: Owner
    at: int
    """The component of its path that says whose it is."""

    @property
    def upload(self) -> Upload:
        return self.owner.upload or _NOT_FROM_AN_LMS

    @cached_property
    def own_name(self) -> str:
        """What the student called it."""
        renamed = self.at == len(self.file.parts) - 1 and self.upload.own_name
        return renamed or self.file.parts[-1]

    @cached_property
    def sort(self) -> Sort:
        if self.file.skipped or any(_HIDDEN.match(part) for part in self.file.parts[self.at + 1 :]):
            return Sort.CLUTTER
        if self.file.role:
            return _ROLES[self.file.role]
        return Sort.DOCUMENT if self.upload.is_receipt else sort_of(self.own_name)

    def given(self, wanted: "Wanted") -> Self:
        """A data file that comes back is nobody's work, whatever its name suggests."""
        if self.own_name not in wanted.data:
            return self
        return replace(self, file=self.file.but(skipped="part of the handout"))

    @property
    def batch(self) -> Parts:
        """The folder or archive, within its download, that it came in."""
        return self.file.parts[: self.at]

    @property
    def attempt(self) -> tuple[int, Parts, str]:
        return (self.download, (), "") if self.file.role else (self.download, self.batch, self.upload.attempt)

    @property
    def date(self) -> int:
        """The LMS's date for it, or 0. Other dates say nothing of when work was handed in."""
        return self.file.modified if self.owner.upload and self.file.is_dated else 0

    @cached_property
    def late(self) -> bool:
        if self.file.role:
            return self.file.late
        named = self.batch if self.owner.upload else self.file.parts[: self.at + 1]
        flags = sum(words(part).count("late") for part in named)
        return self.upload.late or flags > words(self.owner.student or self.owner.group).count("late")


Attempt: TypeAlias = tuple[Owned, ...]


def attempts_of(files: Iterable[Owned]) -> tuple[Attempt, ...]:
    """One owner's attempts, in the order of the log. One that downloads repeat is there once."""
    attempts: dict[object, list[Owned]] = defaultdict(list)
    for owned in files:
        attempts[owned.attempt].append(owned)
    first: dict[object, int] = {}

    def is_new(attempt: Sequence[Owned]) -> bool:
        content = frozenset(
            (
                o.file.parts[o.at :],
                o.file.digest,
                o.file.trouble,
                o.file.skipped,
                o.file.problems,
                o.upload.number or o.date,
                o.late,
            )
            for o in attempt
        )
        return first.setdefault(content, attempt[0].download) == attempt[0].download

    return tuple(tuple(attempt) for attempt in attempts.values() if is_new(attempt))


@dataclass(frozen=True)
class Wanted:
    """What a student's sheets ask for."""

    typed: Sequence[PublicPart]
    functions: frozenset[str]
    data: frozenset[str] = frozenset()
    """The names of the data files that were handed out."""

    @classmethod
    def by(cls, sheets: Sequence[Sheet]) -> Self:
        """The current sheet's labels stand for any sheet's, if it has some."""
        typed = ([part for part in sheet.parts if not part.is_code] for sheet in reversed(sheets))
        functions = (part.form["name"] for sheet in sheets for part in sheet.parts if part.is_code)
        data = (file.name for sheet in sheets for file in data_files(sheet.parts))
        return cls(next(filter(None, typed), []), frozenset(functions), frozenset(data))
