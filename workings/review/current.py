"""The results as a marker has them now. Students are read, and marked again, only when they are needed."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from math import atan2, pi
from pathlib import Path
from typing import TypeAlias

from grader.records.decisions import Decisions
from grader.records.key import Student
from grader.records.results import Pending, StudentResult, Subject
from grader.sandbox.runner import Runner
from workings.intake.teams import Intake, Team, Unowned
from workings.marks.marked_class import MarkedClass
from workings.marks.memo import TeamMemo
from workings.marks.revealing import Embargo
from workings.marks.team_marking import Task, TeamMarker

Holders: TypeAlias = dict[str, Pending]
"""By student. A file that is nobody's is under ""."""

ABOUT_EVERYBODY = ("file", "download", "drop")
"""Decisions of these kinds can change whose work is whose, or every mark."""


def pile_of(subject: Subject) -> Subject:
    """Items are taken a part at a time, and those that are about no part by their kind."""
    if subject.question:
        return Subject(kind="share", question=subject.question, part=subject.part)
    return Subject(kind=subject.kind)


class Current:
    def __init__(self, marked: MarkedClass) -> None:
        self.marked = marked
        self.students = list(marked.lines)
        self.positions = {student: at for at, student in enumerate(marked.lines)}
        self._results: dict[str, StudentResult] = {}
        self._behind: set[str] = set()
        """Students whose marks have changed, though not what waits."""
        self._marker: TeamMarker | None = None
        self._failing: dict[tuple[str, str], dict[str, str]] = {}

    def result(self, student: str) -> StudentResult:
        if student in self._behind:
            self._mark_again([student])
        return self.last(student)

    def last(self, student: str) -> StudentResult:
        """Its status is up to date, though its marks may not be."""
        if student not in self._results:
            self._results[student] = self.marked.result(student)
        return self._results[student]

    def having(self, field: str) -> list[StudentResult]:
        # Results leave out empty fields, and a quotation mark within a text is escaped.
        lines = self.marked.lines.items()
        return [self.last(id) for id, line in lines if f'"{field}":' in line or id in self._results]

    @cached_property
    def leads(self) -> dict[str, str]:
        return {each.student.id: each.group[0] for each in self.having("group") if each.group}

    @cached_property
    def piles(self) -> dict[Subject, dict[Subject, Holders]]:
        """What waits."""
        piles: dict[Subject, dict[Subject, Holders]] = defaultdict(dict)
        theirs = ((result.student.id, item) for result in self.having("pending") for item in result.pending)
        for student, item in (*(("", item) for item in self.marked.head.pending), *theirs):
            piles[pile_of(item.subject)].setdefault(item.subject, {})[student] = item
        return piles

    @cached_property
    def settled(self) -> dict[Subject, Holders]:
        settled: dict[Subject, Holders] = defaultdict(dict)
        for result in self.having("settled"):
            for item in result.settled:
                settled[item.subject][result.student.id] = item
        return settled

    def waiting_on(self, subject: Subject) -> Holders:
        return self.piles.get(pile_of(subject), {}).get(subject, {})

    @cached_property
    def _intake(self) -> Intake:
        return Intake(self.marked.key, self.marked.log, self.marked.decisions)

    @cached_property
    def unowned(self) -> dict[Subject, Unowned]:
        return {each.file.subject: each for each in self._intake.unowned}

    @cached_property
    def _teams(self) -> dict[str, Team]:
        return {student: team for team in self._intake.teams for student in team.ids}

    @cached_property
    def turns(self) -> dict[Path | None, int]:
        """For each scanned page that could be read, the clockwise quarter turns that put it upright."""
        log = self.marked.log
        pages = ((file, file.page.to_picture) for entry in log.entries for file in entry.files if file.page)
        return {file.path(log.folder): round(-2 * atan2(to[3], to[0]) / pi) % 4 for file, to in pages if to}

    def team(self, student: str) -> Team:
        return self._teams.get(student) or Team((Student(id=student),))

    def catch_up(self, changed: Iterable[Subject], decisions: Decisions, runner: Runner) -> None:
        """Mark again those whom decisions bear on. No file is written."""
        if not self._marker or self._marker.decisions is not decisions:
            key, log = self.marked.key, self.marked.log
            self._marker = TeamMarker.of(key, self.marked.index, log, runner, decisions, None)
        now: set[str] = set()
        for subject in changed:
            waiting, settled = self.waiting_on(subject), self.settled.get(subject, {})
            # Half the class may have one item of a rubric, so they are left until they are looked at.
            if subject.kind == "rubric" and not waiting and len(decisions.ids_on(subject)) == 1:
                self._behind.update(settled)
            elif subject.kind == "file":
                self.piles[pile_of(subject)].pop(subject, None)
            else:
                now.update(waiting, settled, [subject.student])
        self._mark_again(now & self.positions.keys())

    def failing_case(self, result: StudentResult, label: str) -> str:
        """Results keep these only if they are revealed, so the student's code is run again, once."""
        assert self._marker
        student = result.student.id
        if (student, result.decision) not in self._failing:
            marked = replace(self._marker, embargo=Embargo())(Task(self.team(student), {}, None))
            parts = StudentResult.model_validate_json(marked.results[student]).parts
            self._failing[student, result.decision] = {part.label: part.outcome.revealed for part in parts}
        return self._failing[student, result.decision].get(label, "")

    def _mark_again(self, students: Iterable[str]) -> None:
        assert self._marker
        for team in {team.id: team for team in map(self.team, sorted(students))}.values():
            before = {id: self.last(id).model_dump_json(exclude_defaults=True) for id in team.ids}
            for student, text in self._marker(Task(team, before, TeamMemo(rows=()))).results.items():
                self._replace(self.last(student), StudentResult.model_validate_json(text))

    def _replace(self, old: StudentResult, new: StudentResult) -> None:
        """What still waits keeps its place."""
        student, piles, settled = new.student.id, self.piles, self.settled
        for subject in {item.subject for item in old.pending} - {item.subject for item in new.pending}:
            pile = piles[pile_of(subject)]
            del pile[subject][student]
            if not pile[subject]:
                del pile[subject]
        for item in new.pending:
            piles[pile_of(item.subject)].setdefault(item.subject, {})[student] = item
        for item in old.settled:
            settled[item.subject].pop(student, None)
        for item in new.settled:
            settled[item.subject][student] = item
        self._results[student] = new
        self._behind.discard(student)
