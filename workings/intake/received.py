"""RESULTS/received: a copy of everything handed in, so that a later download only has to hold what is new.

index.json                      the assignment, and the files that are nobody's
students/<id>/work.json         which of a student's files count now
students/<id>/<digest>/<name>   every file of theirs that ever counted
unclaimed/<digest>/<name>
"""

import shutil
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from grader.errors import WorkingsError
from grader.files import file_name, replacing, write_atomically
from grader.handin.submission import Submission
from grader.records.decisions import Resolution, digest, file_digest
from grader.records.key import FORMAT, Record, load_record, record_text
from grader.records.results import FileFate
from workings.intake.resubmission import Delivery, KeptFile, Work, merged


class Index(Record):
    format: int
    assignment: str
    unclaimed: tuple[KeptFile, ...] = ()
    trial: bool = False
    """What was graded is the model answers."""


@dataclass(frozen=True)
class Incoming:
    """One student's share of a download."""

    submission: Submission | None = None
    fates: Sequence[FileFate] = ()
    paths: Mapping[str, Path] = field(default_factory=dict)
    """Where the files that are marked or need a person are, by name."""
    download: str = ""
    """A digest of where the download is."""
    dates: Mapping[str, float] = field(default_factory=dict)


class Received:
    def __init__(self, results: Path) -> None:
        self.folder = results / "received"
        self._index_path = self.folder / "index.json"

    def index(self, assignment: str) -> Index:
        if not self._index_path.exists():
            return Index(format=FORMAT, assignment=assignment)
        index = load_record(Index, self._index_path)
        if index.assignment != assignment:
            raise WorkingsError(
                f"{self.folder.parent} holds the results of {index.assignment!r}, not of {assignment!r}. "
                "Give each assignment a results folder of its own."
            )
        return index

    def forget_trial(self) -> None:
        """Remove the model answers, so that they cannot count for students who hand in nothing."""
        (self.folder.parent / "results.json").unlink(missing_ok=True)
        shutil.rmtree(self.folder / "students", ignore_errors=True)

    def write_index(self, index: Index) -> None:
        write_atomically(self._index_path, record_text(index))

    def with_unclaimed(self, index: Index, fates: Iterable[FileFate], paths: Mapping[str, Path]) -> Index:
        """The index after a download. Files that needed a person stay, though the download lacks them."""
        new = _kept(self.folder / "unclaimed", fates, paths)
        subjects = {file.subject for file in new}
        earlier = [
            file for file in index.unclaimed if file.fate.fate == "review" and file.subject not in subjects
        ]
        return index.but(unclaimed=(*earlier, *new))

    def unclaimed_path(self, file: KeptFile) -> Path | None:
        return self.folder / "unclaimed" / file.copy_at if file.copy_at else None

    def student_folder(self, student_id: str) -> Path:
        return self.folder / "students" / file_name(student_id)

    def work(self, student_id: str) -> Work:
        path = self.student_folder(student_id) / "work.json"
        return load_record(Work, path) if path.exists() else Work(format=FORMAT)

    def answers_from_elsewhere(self, student_id: str, download: str) -> bytes | None:
        """A student's answers file, if some other download has had work of theirs."""
        with suppress(WorkingsError, OSError):
            work = self.work(student_id)
            if work.answers and work.deliveries.keys() - {download}:
                return (self.student_folder(student_id) / work.answers).read_bytes()
        return None

    def keep(self, student_id: str, incoming: Incoming) -> Work:
        """A student's work after a download. What it does not replace still counts."""
        folder = self.student_folder(student_id)
        if incoming.submission is None and not incoming.fates:
            return self.work(student_id)
        try:
            earlier = self.work(student_id)
        except WorkingsError:
            earlier = Work(format=FORMAT)
        work = merged(earlier, _delivery(incoming, folder), folder)
        if work != earlier:
            write_atomically(folder / "work.json", record_text(work))
        return work

    def submission(self, student_id: str, work: Work) -> Submission:
        folder = self.student_folder(student_id)
        answers, code = (folder / name if name else None for name in (work.answers, work.code))
        return Submission(answers, code, work.late, work.problems)


def is_code(path: Path) -> bool:
    return path.suffix.lower() in (".py", ".ipynb")


def with_assigned(submission: Submission, assigned: Sequence[tuple[Path, Resolution]]) -> Submission:
    """A submission with the files that markers assigned to its student."""
    result = submission
    for path, choice in assigned:
        own, current = (
            (submission.code, result.code) if is_code(path) else (submission.answers, result.answers)
        )
        if current != own:
            problem = f"Markers assigned more than one file like {path.name} to this student."
        elif own and file_digest(own) not in (choice.instead_of, file_digest(path)):
            problem = f"A marker assigned {path.name} to this student, who has since handed in {own.name}."
        else:
            result = replace(result, code=path) if is_code(path) else replace(result, answers=path)
            continue
        result = replace(result, problems=(*result.problems, problem))
    return result


def _delivery(incoming: Incoming, folder: Path) -> Delivery:
    submission = incoming.submission or Submission()
    answers, code = _copy(submission.answers, folder), _copy(submission.code, folder)
    problems = list(submission.problems) or [
        f"{fate.name}: {fate.reason}" for fate in incoming.fates if fate.fate == "review"
    ]
    for path, copy in ((submission.answers, answers), (submission.code, code)):
        if path and not copy:
            problems.append(f"{path.name} could not be opened.")
    files = tuple(_kept(folder, incoming.fates, incoming.paths))
    work = Work(
        format=FORMAT, answers=answers, code=code, late=submission.late, problems=tuple(problems), files=files
    )
    return Delivery(
        work, incoming.download, digest(sorted(incoming.dates.values())) if incoming.dates else ""
    )


def _kept(folder: Path, fates: Iterable[FileFate], paths: Mapping[str, Path]) -> list[KeptFile]:
    return [KeptFile(fate=fate, copy_at=_copy(paths.get(fate.name), folder)) for fate in fates]


def _copy(path: Path | None, folder: Path) -> str:
    """Copy a file to a place that its content names. Empty if it cannot be opened."""
    if path is None:
        return ""
    try:
        content = file_digest(path)
    except OSError:
        return ""
    place = f"{content}/{file_name(path.stem[:40] + path.suffix[:10])}"
    if not (copy := folder / place).exists():
        copy.parent.mkdir(parents=True, exist_ok=True)
        with path.open("rb") as original, replacing(copy) as file:
            shutil.copyfileobj(original, file)
    return place
