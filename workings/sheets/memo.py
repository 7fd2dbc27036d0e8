"""What each student's files were made from, so that adding one student does not make everybody's again.

It is only ever a short cut. If anything that shapes a sheet has changed, or any file is not as it was
written, that student's files are made afresh.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib import metadata

from exercises.exercise import Exercise
from exercises.written.exercise import WrittenExercise
from grader import PACKAGES
from grader.errors import WorkingsError
from grader.files import file_digest, write_atomically
from grader.records.decisions import digest
from grader.records.key import FORMAT, Record, Student, load_record, record_text
from templates.documents.pictures import PictureFolder
from templates.figures.picture import BadPicture
from workings.course.assignment import Assignment
from workings.course.build_folder import BuildFolder
from workings.support.release import code_digest


class Made(Record):
    """What a build must know of one student's sheet, whether or not it makes it again."""

    code: str
    letters: dict[str, str]
    """The right letters of its multiple-choice questions, by label."""
    warnings: tuple[str, ...]
    digest: str = ""
    """Of what it was made from, and of the files as they were left."""


class _Stored(Record):
    format: int
    students: dict[str, Made]


@dataclass(frozen=True)
class BuildMemo:
    folder: BuildFolder
    inputs: str | None
    """None where they cannot all be known: an instructor's own Python may read anything."""

    @classmethod
    def of(
        cls, folder: BuildFolder, assignment: Assignment, secret: str, formats: Sequence[str]
    ) -> "BuildMemo":
        if assignment.registry.own:
            return cls(folder, None)
        styling = sorted(assignment.templates.rglob("*")) if assignment.templates else []
        files = [(path.name, file_digest(path)) for path in (*assignment.banks, *styling) if path.is_file()]
        questions = assignment.questions
        try:
            pictures = [
                *assignment.pictures,
                *(one for each in questions for one in _pictures(each.exercise)),
            ]
        except BadPicture:  # Its name depends on a draw.
            return cls(folder, None)
        options = repr([question.options for question in questions])  # They hold any network that was read.
        release = code_digest(*PACKAGES), metadata.version("sympy"), metadata.version("typst")
        text = assignment.text, assignment.id, assignment.title
        return cls(folder, digest(release, text, files, pictures, options, secret, formats))

    def still_made(self, students: Sequence[Student]) -> dict[str, Made]:
        with suppress(WorkingsError):
            made = load_record(_Stored, self.folder.memo).students if self.inputs else {}
            return {
                s.id: made[s.id] for s in students if s.id in made and made[s.id].digest == self._digest(s)
            }
        return {}

    def stamped(self, student: Student, made: Made) -> Made:
        """Once the student's files are in place."""
        return made.but(digest=self._digest(student))

    def save(self, made: Mapping[str, Made]) -> None:
        write_atomically(self.folder.memo, record_text(_Stored(format=FORMAT, students=dict(made))))

    def _digest(self, student: Student) -> str:
        folders = (self.folder.handed_to(student.id), self.folder.solution_of(student.id))
        paths = (path for folder in folders for path in sorted(folder.glob("*")) if path.is_file())
        files = [(path.name, file_digest(path)) for path in paths]
        return digest(self.inputs, student.id, student.name, self.folder.key.sheets_digest(student.id), files)


def _pictures(exercise: Exercise) -> Iterator[str]:
    """Those of a written question, by names that change with their content."""
    if isinstance(exercise, WrittenExercise):
        folder = PictureFolder(exercise.file.parent, exercise.folder)
        for _, text in exercise.question.texts():
            yield from folder.placed(text)[1]
