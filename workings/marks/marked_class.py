"""A key and the results that were marked against it."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

from pydantic import ValidationError

from grader.errors import WorkingsError
from grader.marking.submission import digest_of_key
from grader.records.decisions import Decisions
from grader.records.key import Key, KeyFolder, Sheet
from grader.records.results import Results, StudentResult
from workings.course.results_folder import ResultsFolder
from workings.intake.log import Log
from workings.intake.sitters import with_class
from workings.marks.result_files import stored_results


@dataclass(frozen=True)
class MarkedClass:
    key: KeyFolder
    """With the class that the results are about."""
    folder: ResultsFolder
    log: Log
    decisions: Decisions
    head: Results
    """The results but for their students."""
    lines: Mapping[str, str]
    """Each student's result as JSON, by id."""

    @classmethod
    def open(cls, built: Path, results: Path) -> Self:
        key, folder = KeyFolder.find(built), ResultsFolder(results)
        if not folder.results.exists():
            raise WorkingsError(
                f"There are no results in {results}. Give the folder that `workings grade` wrote."
            )
        assignment, (marked, lines) = key.index().assignment, stored_results(folder)
        if marked.assignment != assignment:
            raise WorkingsError(
                f"{results} holds the results of {marked.assignment!r}, but {built} is {assignment!r}. "
                "Give the folders of one assignment."
            )
        log, decisions = Log.open(folder, assignment), folder.load_decisions(assignment)
        key = with_class(key, log, decisions)
        return cls(key, folder, log, decisions.renaming(key.renamed), marked, lines)

    @cached_property
    def index(self) -> Key:
        return self.key.index()

    @cached_property
    def results(self) -> Results:
        return self.head.but(students=tuple(map(self.result, self.lines)))

    def result(self, student: str) -> StudentResult:
        try:
            return StudentResult.model_validate_json(self.lines[student])
        except ValidationError:
            raise WorkingsError(
                f"{self.folder.results} is damaged. `workings grade` writes it again."
            ) from None

    @classmethod
    def up_to_date(cls, built: Path, results: Path) -> Self:
        """For whatever takes the marks as they stand."""
        marked = cls.open(built, results)
        again = f"Run `workings grade {built} --out {results}` first."
        if marked.decisions.state != marked.results.decisions:
            raise WorkingsError(f"Markers' decisions have changed since {results} was marked. {again}")
        if marked.log.entries and marked.log.state(marked.decisions) != marked.results.received:
            raise WorkingsError(f"The last run into {results} did not finish. {again}")
        return marked

    def check_unchanged(self) -> None:
        """With the folder locked, before anything is written on the strength of what was read."""
        now = self.folder.load_decisions(self.log.assignment)
        if (
            len(self.log.as_it_is_now(self.folder).entries) != len(self.log.entries)
            or now.state != self.decisions.state
        ):
            raise WorkingsError(f"Another run has just changed {self.folder.path}. Try again.")

    def sheet_of(self, result: StudentResult) -> Sheet | None:
        """The sheet that a result is for, unless the key has changed since."""
        with suppress(WorkingsError):
            sheets = self.key.sheets(result.sheet_of or result.student.id).sheets
            return next(
                (s for s in sheets if (s.code, digest_of_key(s)) == (result.sheet, result.key_digest)), None
            )
        return None
