"""What every sort of decision needs: the results, the decisions so far, and keeping both up to date."""

import getpass
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from functools import cached_property
from pathlib import Path

from grader.errors import WorkingsError
from grader.files import StrPath
from grader.records.decisions import Decision, Decisions
from grader.records.results import Subject
from grader.sandbox.runner import Runner
from workings.course.results_folder import ResultsFolder
from workings.marks.grading import grade
from workings.marks.marked_class import MarkedClass
from workings.marks.result_files import stored_results
from workings.marks.summary import Grading
from workings.review.current import ABOUT_EVERYBODY, Current
from workings.review.items import ReviewItem, ReviewItems
from workings.review.recording import Recorder, differing

_WAYS = {
    "answer": "say what it means, or give it a mark",
    "part": "say what it means, or give it a mark",
    "submission": "accept it or reject it, or name one of its parts",
    "file": "assign it to a student, or ignore it",
    "download": "withdraw it",
    "drop": "drop it or restore it",
    "rubric": "give it words and marks",
    "share": "share it among markers",
    "late": "say when it was handed in",
    "extension": "extend it or excuse it",
    "adjustment": "adjust it",
    "key": "restore the file that it names, then grade again",
}


class Workspace:
    def __init__(
        self, built: StrPath, results: StrPath, marker: str | None = None, *, overrule: bool = False
    ) -> None:
        self.marker = (marker or "").strip() or getpass.getuser()
        self._overrule = overrule
        self._built, self._folder = Path(built), ResultsFolder(Path(results))
        self._reload()
        _ = self.items

    def _reload(self) -> None:
        for name in ("items", "_recorder"):
            vars(self).pop(name, None)

    @cached_property
    def items(self) -> ReviewItems:
        items = ReviewItems(Current(MarkedClass.open(self._built, self._folder.path)))
        self._inputs = self._inputs_now(items.current.marked)
        return items

    @cached_property
    def _recorder(self) -> Recorder:
        return Recorder(self._marked, self.items.current.leads, self.marker, self._overrule)

    @property
    def _marked(self) -> MarkedClass:
        return self.items.current.marked

    @property
    def private(self) -> list[Path]:
        """What students' code must not be able to read."""
        return [self._marked.key.path, self._folder.path]

    @property
    def decisions(self) -> Decisions:
        return self._recorder.decisions

    def together(self) -> AbstractContextManager[Sequence[Decision]]:
        """The decisions made inside are saved as one, or not at all."""
        return self._recorder.together()

    def take_back(self, ids: Iterable[str]) -> None:
        """Cancel decisions of one's own, so that whatever they replaced stands again."""
        self._recorder.take_back(ids)

    def regrade(self, *, jobs: int | None = None, unconfined: bool = False) -> Grading:
        """Bring the results up to date with every marker's decisions. Code is run only where it has to be."""
        reveal = stored_results(self._folder)[0].revealed  # It may have changed since this was opened.
        grading = grade(self._built, None, self._folder.path, reveal=reveal, jobs=jobs, unconfined=unconfined)
        self._reload()
        return grading

    def catch_up(self, runner: Runner, *, among_files: bool = False) -> None:
        """Bring `items` up to date. Only a change to the whole class costs more in a larger one.

        While a marker goes on `among_files`, those that are settled only leave their pile.
        """
        self._recorder.catch_up()

        def can_wait(subject: Subject) -> bool:
            return among_files and subject.kind == "file" and bool(self.decisions.on(subject).choice)

        while self._inputs != self._inputs_now(self._marked) or any(
            subject.kind in ABOUT_EVERYBODY and not can_wait(subject) for subject in self._recorder.changed
        ):
            self.start(runner)
        recorder = self._recorder
        self.items.current.catch_up(recorder.changed, recorder.decisions, runner)
        recorder.changed = set(filter(can_wait, recorder.changed))

    def start(self, runner: Runner) -> None:
        """Regrade, so that `catch_up` can go on from there."""
        before = self.decisions
        self.regrade(unconfined=not runner.confined)
        # A colleague may have decided something while that ran.
        self._recorder.changed = differing(before, self.decisions)

    def _inputs_now(self, marked: MarkedClass) -> tuple[int, int]:
        """It changes when the assignment is built again or a download is graded."""
        return marked.key.index_path.stat().st_mtime_ns, len(marked.log.as_it_is_now(self._folder).entries)


def expect(item: ReviewItem, *kinds: str) -> None:
    if item.kind not in kinds:
        raise WorkingsError(f"That cannot be done with item {item.id}. Instead, {_WAYS[item.kind]}.")


def basis_of_marks(item: ReviewItem) -> str:
    if len(item.bases) > 1:
        raise WorkingsError(
            "The students who typed this have different keys, so it is not worth the same to all. "
            "Say what it means, give it 0, or mark each student's part."
        )
    return item.bases[0]
