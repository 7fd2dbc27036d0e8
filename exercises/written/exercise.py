"""A written question as an exercise like any other."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from exercises.draw import Draw
from exercises.exercise import Exercise
from exercises.parts.basic import Solution
from exercises.written.question import Issued, Question


@dataclass(frozen=True, kw_only=True)
class WrittenExercise(Exercise):
    question: Question = field(compare=False)
    file: Path
    folder: Path

    @classmethod
    def of(cls, question: Question, name: str, title: str, file: Path, course: Path) -> Self:
        @dataclass(frozen=True)
        class Givens(Issued):
            """A question of your own."""

            template = "written.md.j2"

            @classmethod
            def draw(cls, rng: Draw) -> Self:
                return cls(**vars(question.draw(rng)))

            def solve(self) -> Solution:
                return question.solve(self)

            @property
            def asked(self) -> tuple[str, dict[str, str]]:
                return question.asked(self)

        return cls(name, file.stem, title, Givens, question=question, file=file, folder=course)

    @property
    def source(self) -> Path:
        return self.file

    @property
    def course(self) -> Path:
        return self.folder
