"""Where everything is in a folder that `build` writes."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from grader.errors import WorkingsError
from grader.files import file_name
from grader.records.key import KeyFolder
from grader.records.paper import is_spare
from grader.sandbox.starter import CODE_FILE, TESTS_FILE

ANSWERS_FILE = "answers.txt"
ANSWER_SHEET = "answer-sheet.pdf"
SHEET_RECORD = "sheet.json"
CLASS_PAGE = "class.html"
EDITABLE = (ANSWERS_FILE, CODE_FILE, TESTS_FILE)
"""The files that a person may have typed into."""
DOCUMENT = re.compile(
    r"((answer-)?sheet|solution|page)\.(md|tex|html|pdf)|solution\.json|(\w+-)?[0-9a-f]{6,}\.(svg|png|jpg)"
)


@dataclass(frozen=True)
class BuildFolder:
    path: Path
    private_name: str = "private"
    """A copy of the private folder may have been given another name."""

    @classmethod
    def around(cls, key: KeyFolder) -> Self:
        """The build that a key is part of. Around a copy of the key alone, none of its files exist."""
        private = key.path.resolve().parent
        return cls(private.parent, private.name)

    @property
    def students(self) -> Path:
        return self.path / "students"

    @property
    def spares(self) -> Path:
        return self.path / "spares"

    @property
    def private(self) -> Path:
        return self.path / self.private_name

    @property
    def solutions(self) -> Path:
        return self.private / "solutions"

    @property
    def key(self) -> KeyFolder:
        return KeyFolder(self.private / "key")

    @property
    def letters(self) -> Path:
        return self.private / "letters.csv"

    @property
    def memo(self) -> Path:
        """What each student's files were made from."""
        return self.private / ".built.json"

    @property
    def checkers(self) -> list[Path]:
        """What the HTML sheets load their grader from: one file, or none."""
        return sorted(self.path.glob(f"checker-{'[0-9a-f]' * 8}.js"))

    def handed_to(self, student_id: str) -> Path:
        return (self.spares if is_spare(student_id) else self.students) / file_name(student_id)

    def solution_of(self, student_id: str) -> Path:
        return (self.private / "spares" if is_spare(student_id) else self.solutions) / file_name(student_id)

    def hands_out(self, path: Path) -> bool:
        return any(path.resolve().is_relative_to(each.resolve()) for each in (self.students, self.spares))


def refuse_if_handed_out(path: Path, key: KeyFolder) -> None:
    """Nothing that holds answers or marks may be written where students would get it."""
    if BuildFolder.around(key).hands_out(path):
        raise WorkingsError(f"{path} is among the files that are handed out. Choose another folder.")


def refuse_if_posted(folder: Path) -> None:
    """The folder of the class page may be one that is shared or published whole."""
    if (folder / CLASS_PAGE).exists():
        raise WorkingsError(
            f"{folder} holds {CLASS_PAGE}, which is handed out. Give the class's marks a folder of their own."
        )
