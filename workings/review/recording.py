"""Writing one marker's decisions, and keeping up with everybody else's."""

import secrets
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime

from grader.errors import WorkingsError
from grader.records.decisions import Decision, Decisions, Resolution
from grader.records.marker_files import MarkerFiles
from grader.records.results import Subject
from workings.marks.marked_class import MarkedClass
from workings.review.items import ReviewItem
from workings.support.locking import locked


class Overtaken(WorkingsError):
    """What a marker was looking at has changed, so their decision was not saved."""


def differing(old: Decisions, new: Decisions) -> set[Subject]:
    return {each for each in (*old.standing, *new.standing) if old.ids_on(each) != new.ids_on(each)}


class Recorder:
    def __init__(self, marked: MarkedClass, leads: Mapping[str, str], marker: str, overrule: bool) -> None:
        self._folder, self._renamed, self._leads = marked.folder, marked.key.renamed, leads
        self._marker, self._overrule = marker, overrule
        self._files = MarkerFiles(marked.folder.decisions, marked.head.assignment)
        self.decisions = self._everything()
        self.changed: set[Subject] = set()
        """What anybody has decided about since this set was last emptied."""
        self._batch: list[Decision] | None = None

    def _everything(self) -> Decisions:
        return Decisions(self._files.everything(), self._folder.decisions, self._leads, self._renamed)

    def catch_up(self) -> None:
        if (added := self._files.added()) is not None:
            self.changed |= self.decisions.add(added)
            return
        new = self._everything()
        self.changed |= differing(self.decisions, new)
        self.decisions = new

    @contextmanager
    def together(self) -> Iterator[Sequence[Decision]]:
        """The decisions made inside are saved as one, or not at all. Nobody else decides meanwhile."""
        if self._batch is not None:
            yield self._batch
            return
        with locked(self._folder.path):
            self.catch_up()
            batch = self._batch = []
            try:
                yield batch
            finally:
                self._batch = None
            if batch:
                self._files.append(self._marker, batch)
                self.catch_up()

    def decide(self, item: ReviewItem, choice: Resolution, comment: str = "", basis: str = "") -> None:
        """Only decisions that are this marker's, or that they have been shown or overrule, are replaced."""
        shown = self.decisions.ids_on(item.subject) if item.contested else ()
        with self.together():
            replaces = [
                old.id
                for marker, old in self.decisions.standing.get(item.subject, ())
                if (marker == self._marker or self._overrule or old.id in shown)
                and (item.kind != "answer" or not basis or old.basis in ("", basis))
            ]
            self._add(
                item.subject, choice, replaces, basis=basis, comment=comment.strip(), aliases=item.aliases
            )

    def decided_about(self, student: str) -> list[Subject]:
        """With what is about to be saved."""
        saved = (subject for subject in self.decisions.about(student) if subject in self.decisions.standing)
        return [*saved, *(each.subject for each in self._batch or () if each.subject.student == student)]

    def take_back(self, ids: Iterable[str]) -> None:
        """Have things be as they were before these decisions, unless they have been built on."""
        with self.together():
            for id in ids:
                marker, decision = self.decisions.made(id) or ("", None)
                if decision is None or marker != self._marker or decision.choice.action == "undo":
                    raise WorkingsError("That is not a decision of yours.")
                if self.decisions.is_replaced(decision):
                    raise Overtaken("That has been decided again since, so it was not undone.")
                self._add(decision.subject, Resolution(action="undo"), [id])

    def _add(self, subject: Subject, choice: Resolution, replaces: Sequence[str], **more: object) -> None:
        assert self._batch is not None
        when = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        made = Decision(
            id=secrets.token_hex(8), when=when, subject=subject, choice=choice, replaces=(*replaces,)
        )
        self._batch.append(made.but(**more))
