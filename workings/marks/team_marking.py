"""All that is done for one student or group, which is nearly all the work of grading."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

from pydantic import ValidationError

from grader.errors import WorkingsError
from grader.handin.submission import Submission
from grader.marking.sheet_choice import OwnSheets
from grader.marking.submission import Grader, not_marked
from grader.records.decisions import Decisions
from grader.records.key import Key, KeyFolder, Sheet
from grader.records.results import FileFate, StudentResult
from grader.sandbox.runner import Runner
from workings.intake.choosing import Chosen
from workings.intake.log import Log
from workings.intake.scripts import page_fates, script_of
from workings.intake.submitting import own_work, submission_of
from workings.intake.teams import Team
from workings.marks.adjusting import adjusted
from workings.marks.changes import Change, change_between
from workings.marks.feedback import feedback_text
from workings.marks.lateness import Deadline
from workings.marks.memo import Row, TeamMemo, text_digest
from workings.marks.result_files import Grade
from workings.marks.revealing import Embargo, is_common, revealing


@dataclass(frozen=True)
class Task:
    team: Team
    before: Mapping[str, str]
    """The members' last results, as JSON."""
    memo: TeamMemo | None
    """Of the last run, if its marks for code can be used again."""


@dataclass(frozen=True)
class Marked:
    """What the parent process needs of a team's results, in forms that are quick to pass."""

    memo: TeamMemo
    results: Mapping[str, str]
    feedback: Mapping[str, str]
    changes: Mapping[str, Change]


@dataclass(frozen=True)
class TeamMarker:
    key: KeyFolder
    title: str
    log_folder: Path
    runner: Runner
    decisions: Decisions
    embargo: Embargo | None
    """None where no answers are revealed at all."""
    deadline: Deadline | None

    @classmethod
    def of(
        cls,
        key: KeyFolder,
        index: Key,
        log: Log,
        runner: Runner,
        decisions: Decisions,
        embargo: Embargo | None,
    ) -> Self:
        deadline = Deadline.of(index.late, log, decisions) if index.late else None
        return cls(key, index.title, log.folder, runner, decisions, embargo, deadline)

    @cached_property
    def _grader(self) -> Grader:
        return Grader(self.key, self.runner, self.decisions)

    def __call__(self, task: Task) -> Marked:
        team, before = task.team, {}
        for student, text in task.before.items():
            with suppress(ValidationError):
                before[student] = StudentResult.model_validate_json(text)
        chosen, script, shown, common = None, None, set[str](), set[str]()
        try:
            own = OwnSheets(tuple(map(self.key.sheets, team.ids)))
            chosen = own_work(team, own.sheets, self.log_folder)
            known = before.get(team.id) if task.memo else None
            script = script_of(team.leaves, self.key, self.log_folder)
            result, sheet, shown = self._mark(
                team, own, submission_of(team, chosen, script), known, task.memo
            )
            questions = (question for question in sheet.questions if is_common(question, self.key))
            common = {part.label for question in questions for part in question.parts}
            common |= {part.label for part in sheet.parts if part.is_code}  # A class shares its hidden cases.
            result = self.deadline.applied(result, team, chosen) if self.deadline else result
            results = [adjusted(own.result_of(member, result), self.decisions) for member in team.members]
        except (WorkingsError, OSError) as error:
            results = [not_marked(member, error) for member in team.members]
        results = [revealing(result, shown) for result in results]
        texts = {result.student.id: result.model_dump_json(exclude_defaults=True) for result in results}
        feedback = {result.student.id: feedback_text(result, self.title) for result in results}
        changes = (change_between(before[r.student.id], r) for r in results if r.student.id in before)
        result = results[0]
        memo = TeamMemo(
            rows=tuple(
                Row(grade=Grade.of(each), result=text_digest(texts[id]), feedback=text_digest(feedback[id]))
                for id, each in zip(team.ids, results, strict=True)
            ),
            shared=result.shared,
            files=(*_fates(team, result, chosen), *page_fates(team.id, team.leaves)),
            counted=tuple(owned.file.digest for owned in chosen.counted) if chosen else (),
            replaced=tuple(sorted(chosen.replaced)) if chosen else (),
            obstacles=_obstacles(result),
            missing=script.missing if script and result.pending else (),
            shown=tuple(sorted(shown)),
            has_answers=any(part.outcome.revealed for part in result.parts),
            has_common_answers=any(part.outcome.revealed for part in result.parts if part.label in common),
            is_settled=not (result.sheet_in_doubt or result.sheet_of not in ("", *team.ids)),
        )
        return Marked(memo, texts, feedback, {change.student: change for change in changes if change})

    def _mark(
        self,
        team: Team,
        own: OwnSheets,
        submission: Submission,
        known: StudentResult | None,
        memo: TeamMemo | None,
    ) -> tuple[StudentResult, Sheet, set[str]]:
        """The result, its sheet, and the labels whose answers it may show."""
        result, sheet = self._grader.mark(team.members[0], own, submission, known)
        shown = self.embargo.shown(result, sheet) if self.embargo else set()
        failing = {part.label for part in result.parts if part.outcome.verdict in ("partial", "incorrect")}
        newly_shown = shown.difference(memo.shown if memo else ()) & failing
        if known and any(part.is_code and part.label in newly_shown for part in sheet.parts):
            # The earlier result was stored without its failing cases.
            result, _ = self._grader.mark(team.members[0], own, submission)
        return result, sheet, shown


def _fates(team: Team, result: StudentResult, chosen: Chosen | None) -> Iterable[FileFate]:
    """What has become of each file, now that it has been read and markers have had their say."""
    if chosen is None:
        names = {
            owned.file.name: None for attempt in team.attempts for owned in attempt if not owned.file.skipped
        }
        reason = result.pending[0].problem
        yield from (FileFate(name=name, student=team.id, fate="review", reason=reason) for name in names)
        return
    for owned, fate in chosen.fates:
        is_garbled = result.status == "garbled" and owned.path == chosen.submission.answers
        if fate.fate == "review" and result.decision:
            yield fate.but(fate="ignored", reason="a marker settled this submission")
        elif fate.fate == "marked" and (is_garbled or result.sheet_in_doubt or not result.parts):
            yield fate.but(fate="review", reason=result.pending[0].problem)
        else:
            yield fate


def _obstacles(result: StudentResult) -> tuple[str, ...]:
    """What kept work from being marked that the instructor, not the student, can put right."""
    faults = (part.outcome.fault for part in result.parts if not part.dropped)
    damage = (item.problem for item in result.pending if item.subject.kind == "key")
    return tuple(dict.fromkeys(filter(None, [*faults, *damage])))
