"""An exam that is sat by version: the key lists the versions, and the results' log says who sat them."""

import re
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from string import ascii_uppercase

from grader.records.codes import same_code
from grader.records.decisions import digest
from grader.records.key import (
    FORMAT,
    Key,
    KeyFolder,
    Sheet,
    Student,
    StudentKey,
)

_VERSION_ID = re.compile(r"variant-([1-9]\d*)")
_VERSION = re.compile(
    r"(?:(?:variant|version|form|paper|test|key|v)[\s_:#-]*)?(\d{1,6}|[a-z])(?:[.,]0+)?", re.I
)


def version_id(number: int) -> str:
    return f"variant-{number}"


def version_name(student_id: str) -> str:
    """
    >>> version_name("variant-2"), version_name("variant-30"), version_name("ada")
    ('Version 2 (B)', 'Version 30', '')
    """
    if not (found := _VERSION_ID.fullmatch(student_id)):
        return ""
    letter = ascii_uppercase[int(found[1]) - 1 : int(found[1])]
    return f"Version {found[1]}" + f" ({letter})" * bool(letter)


def has_versions(index: Key) -> bool:
    """Whether it was built with a number of variants, and not for a roster."""
    return all(_VERSION_ID.fullmatch(student.id) for student in index.students)


class Sitting(KeyFolder):
    """A key of versions, seen as the key of a class in which everybody was issued every version."""

    def __init__(
        self, path: Path, students: tuple[Student, ...], has_roster: bool, renamed: Mapping[str, str]
    ) -> None:
        """Without a roster, every id that is scanned is taken for a student's."""
        super().__init__(path)
        self.students, self.has_roster, self.renamed = students, has_roster, renamed

    @cached_property
    def versions(self) -> dict[str, StudentKey]:
        key = KeyFolder(self.path)
        return {version.id: key.sheets(version.id) for version in key.index().students}

    @cached_property
    def _every_sheet(self) -> tuple[Sheet, ...]:
        earlier = (sheet for version in self.versions.values() for sheet in version.sheets[:-1])
        return (*earlier, *(version.sheets[-1] for version in self.versions.values()))

    def index(self) -> Key:
        return super().index().but(students=self.students)

    def sheets(self, student_id: str) -> StudentKey:
        own = self.versions.get(student_id)
        return own or StudentKey(format=FORMAT, student=student_id, sheets=self._every_sheet)

    def sheets_digest(self, student_id: str) -> str:
        return self._digest

    @cached_property
    def _digest(self) -> str:
        key = KeyFolder(self.path)
        return digest([key.sheets_digest(version.id) for version in key.index().students])

    def issued_to(self, student_id: str, code: str) -> str:
        owners = (id for id, version in self.versions.items() if code in [s.code for s in version.sheets])
        return next(owners, student_id)

    def sheet_named(self, text: str) -> Sheet | None:
        """The sheet that `2`, `B`, `variant-2` or a sheet code stands for."""
        if found := _VERSION.fullmatch(text.strip()):
            name = found[1].upper()
            number = int(name) if name.isdecimal() else ascii_uppercase.find(name) + 1
            if version := self.versions.get(version_id(number)):
                return version.sheets[-1]
        return next((sheet for sheet in reversed(self._every_sheet) if same_code(sheet.code, text)), None)
