"""Saying when work came, and giving extensions."""

from datetime import datetime
from pathlib import Path

from grader.errors import WorkingsError
from grader.files import StrPath
from grader.records.decisions import Resolution
from grader.records.key import LateRule
from grader.records.results import Subject
from workings.marks.lateness import due_time
from workings.review.items import ReviewItem
from workings.review.typed import ON_TIME, time_for
from workings.review.workspace import Workspace, expect
from workings.support.times import time_text


class LateReview(Workspace):
    def lateness(self, student: str) -> ReviewItem:
        return self.items.own(student, "late")

    def handed_in(self, item: ReviewItem, when: str | datetime, comment: str = "") -> None:
        """Say when a student's work came, or all of a download's: a time, "2 days late" or "on time"."""
        expect(item, "late")
        rule, is_on_time = self._late_rule(), str(when).strip().lower() == ON_TIME
        if item.subject.student and self.items.student(item.subject.student).status == "missing":
            raise WorkingsError(f"{item.subject.student} has handed nothing in. Grade their work first.")
        choice = Resolution(action="date", text="" if is_on_time else time_for(when, rule).isoformat())
        self._recorder.decide(item, choice, comment, item.bases[0])

    def read_times(self, table: StrPath) -> None:
        """Take when each student's work came from Moodle's grading worksheet, or a table of ids and times."""
        from workings.course.timings import read_timings

        self._late_rule()
        done: set[Subject] = set()
        with self.together():
            for student, (line, timing) in read_timings(Path(table), self._marked.index.students).items():
                result = self.items.student(student)
                if result.status == "missing" or not result.parts or self.lateness(student).subject in done:
                    continue
                done.add((item := self.lateness(student)).subject)
                try:
                    self.handed_in(item, timing.handed_in)
                    has_one = self.decisions.ids_on(item.subject.but(kind="extension"))
                    if timing.extended_to and not has_one and self._is_after_due(timing.extended_to):
                        self.extend(student, timing.extended_to)
                except WorkingsError as error:
                    raise WorkingsError(f"{table}, line {line}: {error}") from None

    def extend(self, student: str, until: str | datetime, comment: str = "") -> None:
        """Give a student, with their group, until a time or for a period such as "2 days"."""
        rule = self._late_rule()
        if not self._is_after_due(until):
            raise WorkingsError(f"An extension must end after the due time, {time_text(due_time(rule))}.")
        choice = Resolution(action="extend", text=time_for(until, rule).isoformat())
        self._recorder.decide(self.items.own(student, "extension"), choice, comment)

    def excuse(self, student: str, comment: str = "") -> None:
        """Take no penalty from a student or their group, whenever the work comes."""
        self._late_rule()
        self._recorder.decide(self.items.own(student, "extension"), Resolution(action="extend"), comment)

    def _late_rule(self) -> LateRule:
        if rule := self._marked.index.late:
            return rule
        raise WorkingsError("The assignment has no due time. Give it `due:`, and build it again.")

    def _is_after_due(self, when: str | datetime) -> bool:
        return time_for(when, self._late_rule()) > due_time(self._late_rule())
