"""What each result was worked out from, so that only students whose inputs changed are marked again.

It is only ever a short cut. Without it, or if a result or feedback file is not as it was written, the
student is marked afresh.
"""

import hashlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from grader.errors import WorkingsError
from grader.files import file_digest, write_atomically
from grader.records.decisions import Decisions, digest
from grader.records.key import FORMAT, Key, KeyFolder, Record, load_record, record_text
from grader.records.results import FileFate, Subject
from workings.course.results_folder import ResultsFolder
from workings.intake.teams import Team
from workings.marks.result_files import Grade
from workings.marks.revealing import Embargo
from workings.support.release import code_digest


class Row(Record):
    grade: Grade
    result: str
    feedback: str
    """The digests of the student's line of `results.json` and of their feedback."""


class TeamMemo(Record):
    inputs: str = ""
    rows: tuple[Row, ...]
    shared: tuple[Subject, ...] = ()
    """See `StudentResult.shared`."""
    files: tuple[FileFate, ...] = ()
    counted: tuple[str, ...] = ()
    replaced: tuple[str, ...] = ()
    """The digests of the files that are marked, and of the work that they replaced."""
    obstacles: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()
    """What is said of each page of an answer sheet that has not come."""
    shown: tuple[str, ...] = ()
    """The labels of the parts whose answers may be shown."""
    has_answers: bool = False
    has_common_answers: bool = False
    """Whether the feedback gives any, and any that are classmates' too."""
    is_settled: bool = True
    """False where the result also rests on other students' sheets."""


class Memo(Record):
    format: int
    marker: str
    teams: dict[str, TeamMemo]


def text_digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _marker() -> str:
    """Any other release may mark differently."""
    return code_digest("grader", "workings")


def load_memos(folder: ResultsFolder, results: Mapping[str, str]) -> dict[str, TeamMemo]:
    """The memos that this release made of these very results, by team."""
    with suppress(WorkingsError):
        if (memo := load_record(Memo, folder.memo)).marker == _marker():
            return {
                team: its
                for team, its in memo.teams.items()
                if all(text_digest(results.get(row.grade.student.id, "")) == row.result for row in its.rows)
            }
    return {}


def save_memos(folder: ResultsFolder, teams: Mapping[str, TeamMemo]) -> None:
    write_atomically(folder.memo, record_text(Memo(format=FORMAT, marker=_marker(), teams=dict(teams))))


@dataclass(frozen=True)
class Inputs:
    """All that results rest on, besides the code that marks."""

    key: KeyFolder
    index: Key
    decisions: Decisions
    embargo: Embargo | None

    def of(self, team: Team, shared: Iterable[Subject]) -> str:
        decisions = self.decisions
        own = (subject for student in team.ids for subject in decisions.about(student))
        subjects = [*decisions.about(kind="drop"), *own, *filter(None, map(decisions.decided_as, shared))]
        made = sorted({id for subject in subjects for id in decisions.ids_on(subject)})
        sheets = [self.key.sheets_digest(student) for student in team.ids]
        return digest(self._shared, team.digest, sheets, made)

    def are_unchanged(self, team: Team, memo: TeamMemo, folder: ResultsFolder) -> bool:
        if not memo.is_settled or memo.obstacles or self.of(team, memo.shared) != memo.inputs:
            return False
        with suppress(OSError):
            return all(
                file_digest(folder.feedback(row.grade.student.id)) == row.feedback for row in memo.rows
            )
        return False

    @cached_property
    def _shared(self) -> str:
        embargo = self.embargo
        rules = self.index.model_dump_json(include={"title", "rubrics", "late"})
        return digest(rules, embargo and (sorted(embargo.held), sorted(embargo.questions or ())))
