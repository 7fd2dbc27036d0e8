"""Marking a class: from the key and a download to the RESULTS folder."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pydantic import ValidationError

from grader.errors import WorkingsError
from grader.files import StrPath, file_name, make_private_folder, write_atomically
from grader.marking.submission import Grader, not_marked
from grader.records.decisions import Decisions, Resolution, digest
from grader.records.key import FORMAT, Key, KeyFolder, Student
from grader.records.results import FileFate, Pending, Results, StudentResult
from grader.records.sitting import Sitting
from grader.sandbox.runner import Runner
from workings.course.build_folder import BuildFolder
from workings.course.roster import read_roster
from workings.intake.received import Incoming, Index, Received, with_assigned
from workings.intake.scanned import collect_rows, scanned_rows, with_class
from workings.intake.scanner import ScannedRow, is_scanner_file
from workings.intake.submissions import collect
from workings.marks.changes import Change, change_between
from workings.marks.ci_reports import JUNIT, write_reports
from workings.marks.feedback import feedback_text, may_reveal
from workings.marks.file_fates import owned_fate, unclaimed_fate
from workings.marks.result_files import (
    REPORT,
    Grade,
    earlier_results,
    log_changes,
    write_results,
    write_tables,
)
from workings.marks.summary import Grading
from workings.student.files import asked_for
from workings.support.locking import locked
from workings.support.parallel import run_all


def grade(
    built: StrPath,
    submissions: StrPath | None,
    out: StrPath,
    *,
    roster: StrPath | None = None,
    reveal: bool = False,
    jobs: int | None = None,
    unconfined: bool = False,
    ci: bool = False,
) -> Grading:
    """Mark `submissions` against the key in the folder `built`, and write the results to `out`.

    Work that an earlier run into `out` received still counts unless `submissions` replaces it.
    With `submissions` None, that work alone is marked again. `submissions` may be a scanner's table.
    `roster` names the class where the key holds versions and not students.
    With `ci`, this run and all later ones also write `junit.xml` and `summary.md`.
    """
    source = None if submissions is None else Path(submissions)
    students = None if roster is None else read_roster(Path(roster))
    return Run(
        KeyFolder.find(Path(built)), source, Path(out), reveal, unconfined, roster=students, ci=ci
    ).finish(jobs)


def load_decisions(results: Path, assignment: str) -> Decisions:
    decisions = Decisions.load(results / "decisions")
    for file in decisions.files:
        if file.assignment != assignment:
            raise WorkingsError(
                f"The decisions of {file.marker!r} in {decisions.folder} are about {file.assignment!r}, "
                f"not {assignment!r}. Move that file away."
            )
    return decisions


@dataclass(frozen=True)
class _Task:
    student: Student
    incoming: Incoming
    assigned: Sequence[tuple[Path, Resolution]]
    before: Any


@dataclass(frozen=True)
class _Marked:
    """What the parent process needs of a result, in forms that are quick to pass."""

    json: str
    grade: Grade
    change: Change | None
    files: Sequence[FileFate]
    digests: Sequence[str]
    obstacles: Sequence[str]
    is_carried_over: bool
    has_later_work: bool


@dataclass(frozen=True)
class Run:
    key: KeyFolder
    source: Path | None
    out: Path
    reveal: bool
    unconfined: bool
    reuse_code_marks: bool = False
    roster: Sequence[Student] | None = None
    ci: bool = False

    def finish(self, jobs: int | None = None) -> Grading:
        self._check_places()
        rows = scanned_rows(self.key, self.source) if self.source and is_scanner_file(self.source) else []
        return replace(self, key=with_class(self.key, self.out, self.roster, rows))._finish(rows, jobs)

    def _finish(self, rows: Sequence[ScannedRow], jobs: int | None) -> Grading:
        index = self.key.index()
        with TemporaryDirectory(prefix="workings-") as scratch:
            incoming = self._collect(index, rows, Path(scratch)) if self.source else None
            make_private_folder(self.out)
            with locked(self.out):
                if isinstance(self.key, Sitting):
                    Received(self.out).index(index.assignment)
                    self.key.save(self.out)
                private = [self.key.path, self.out, Path(scratch), *filter(None, [self.source])]
                with Runner(confined=not self.unconfined, private=private) as runner:
                    return self._mark(index, incoming, runner, jobs)

    def _check_places(self) -> None:
        out = self.out.resolve()
        if self.source is None:
            if not Received(out).folder.is_dir():
                raise WorkingsError(
                    f"{self.out} holds no earlier run. Give the folder or zip of submissions."
                )
        elif not self.source.exists():
            raise WorkingsError(f"{self.source} does not exist. Give the folder or zip of submissions.")
        elif out.is_relative_to(self.source.resolve()):
            raise WorkingsError(
                f"The results cannot go inside the submissions, {self.source}. Choose another folder."
            )
        if BuildFolder.around(self.key).hands_out(out):
            raise WorkingsError(f"{self.out} is among the files that are handed out. Choose another folder.")
        if self.key.path.resolve().is_relative_to(out):
            raise WorkingsError(f"{self.out} holds the key. Give the results a folder of their own.")

    def _collect(
        self, index: Key, rows: Sequence[ScannedRow], scratch: Path
    ) -> Mapping[str | None, Incoming]:
        """Each student's share of the download. What is nobody's is under None."""
        assert self.source
        download = digest(self.source.resolve())
        if rows:
            elsewhere = partial(Received(self.out).answers_from_elsewhere, download=download)
            collection = collect_rows(self.key, self.source, rows, scratch, elsewhere)
        else:
            collection = collect(self.source, index.students, scratch, **self._wanted(index))
        fates: dict[str | None, list[FileFate]] = defaultdict(list)
        for fate in collection.files:
            fates[fate.student].append(fate)
        paths, dates = collection.paths, collection.dates
        return {
            owner: Incoming(
                collection.submissions.get(owner) if owner else None,
                fates[owner],
                {fate.name: paths[fate.name] for fate in fates[owner] if fate.name in paths},
                download,
                {fate.name: dates[fate.name] for fate in fates[owner] if fate.name in dates},
            )
            for owner in {None, *fates, *collection.submissions}
        }

    def _wanted(self, index: Key) -> dict[str, Any]:
        for student in index.students:
            with suppress(WorkingsError):
                return asked_for(self.key.sheets(student.id).sheets)
        return {}

    def _without_trial(self, received: Received, kept: Index) -> Index:
        """Keep a trial with the model answers apart from students' work."""
        if self.source is None:
            return kept
        trial = self.source.resolve().is_relative_to(BuildFolder.around(self.key).solutions)
        if trial and not kept.trial and (received.folder / "students").exists():
            raise WorkingsError(
                f"{self.out} holds students' work, which the model answers would replace. "
                "Give the trial a results folder of its own."
            )
        if kept.trial and not trial:
            received.forget_trial()
        return kept.but(trial=trial)

    def _mark(
        self, index: Key, incoming: Mapping[str | None, Incoming] | None, runner: Runner, jobs: int | None
    ) -> Grading:
        received = Received(self.out)
        kept = self._without_trial(received, received.index(index.assignment))
        decisions = load_decisions(self.out, index.assignment)
        before = earlier_results(self.out)
        if incoming is not None:
            kept = received.with_unclaimed(kept, incoming[None].fates, incoming[None].paths)
            received.write_index(kept)

        assigned: dict[str, list[tuple[Path, Resolution]]] = defaultdict(list)
        for file in kept.unclaimed:
            choice, path = decisions.on(file.subject).choice, received.unclaimed_path(file)
            if choice and choice.student and path:
                assigned[choice.student].append((path, choice))
        tasks = [
            _Task(
                student,
                (incoming or {}).get(student.id, Incoming()),
                assigned[student.id],
                before.pop(student.id, None),
            )
            for student in index.students
        ]
        job = _Job(self, index.title, runner, decisions)
        marked = list(run_all(job, tasks, doing="Marking", jobs=jobs))
        for student_id in before:
            _feedback_path(self.out, student_id).unlink(missing_ok=True)

        unclaimed = list(_unclaimed(kept, decisions, marked))
        files = [*(fate for fate, _ in unclaimed), *(fate for one in marked for fate in one.files)]
        head = Results(
            format=FORMAT,
            assignment=index.assignment,
            title=index.title,
            students=(),
            files=tuple(sorted(files, key=lambda fate: fate.name)),
            pending=tuple(item for _, item in unclaimed if item),
            decisions=decisions.state,
            revealed=self.reveal,
        )
        grades = tuple(one.grade for one in marked)
        changes = tuple(one.change for one in marked if one.change)
        log_changes(self.out, changes)
        report = self.out / REPORT
        if report_is_stale := bool(changes) and report.exists():
            report.unlink()
        write_results(self.out, head, [one.json for one in marked])
        grading = Grading(
            folder=self.out,
            grades=grades,
            files=head.files,
            unclaimed=head.pending,
            changes=changes,
            obstacles=dict(Counter(obstacle for one in marked for obstacle in one.obstacles)),
            carried_over=sum(one.is_carried_over for one in marked) if incoming is not None else 0,
            set_aside=tuple(write_tables(self.out, grades, head.pending)),
            left_out=tuple(before),
            resubmitted=tuple(one.grade.student.id for one in marked if one.has_later_work),
            removed_report=report_is_stale,
        )
        if self.ci or (self.out / JUNIT).exists():
            write_reports(grading.results, self.out)
        return grading


@dataclass(frozen=True)
class _Job:
    """All that is done for one student, which is nearly all the work."""

    run: Run
    title: str
    runner: Runner
    decisions: Decisions

    @cached_property
    def _grader(self) -> Grader:
        return Grader(self.run.key, self.runner, self.decisions)

    def __call__(self, task: _Task) -> _Marked:
        student, received = task.student, Received(self.run.out)
        before = None
        with suppress(ValidationError):
            before = task.before and StudentResult.model_validate(task.before)
        try:
            work = received.keep(student.id, task.incoming)
        except WorkingsError as error:
            result, files, digests, has_later_work = not_marked(student, error), [], [], False
        else:
            submission = with_assigned(received.submission(student.id, work), task.assigned)
            result = self._grader.mark(student, submission, before if self.run.reuse_code_marks else None)
            files = [owned_fate(result, work, file) for file in work.files]
            has_later_work = work.is_later_than(task.incoming.download)
            digests = [name.partition("/")[0] for name in (work.answers, work.code) if name]
        if not (self.run.reveal and may_reveal(result)):
            result = _without_answers(result)
        write_atomically(
            _feedback_path(self.run.out, student.id), feedback_text(result, self.title, self.run.reveal)
        )
        return _Marked(
            json=result.model_dump_json(exclude_defaults=True),
            grade=Grade.of(result),
            change=change_between(before, result) if before else None,
            files=files,
            digests=digests,
            obstacles=_obstacles(result),
            is_carried_over=bool(digests) and task.incoming.submission is None,
            has_later_work=has_later_work,
        )


def _feedback_path(results: Path, student_id: str) -> Path:
    return results / "feedback" / f"{file_name(student_id)}.md"


def _without_answers(result: StudentResult) -> StudentResult:
    parts = (
        part.but(outcome=part.outcome.but(revealed="")) if part.outcome.revealed else part
        for part in result.parts
    )
    return result.but(parts=tuple(parts))


def _obstacles(result: StudentResult) -> list[str]:
    """What kept work from being marked that the instructor, not the student, can put right."""
    faults = (part.outcome.fault for part in result.parts if not part.dropped)
    damage = (item.problem for item in result.pending if item.subject.kind == "key")
    return list(dict.fromkeys(filter(None, [*faults, *damage])))


def _unclaimed(
    kept: Index, decisions: Decisions, marked: Sequence[_Marked]
) -> Iterator[tuple[FileFate, Pending | None]]:
    """What has become of each file that came with no owner."""
    owners = {content: one.grade.student.id for one in marked for content in one.digests}
    students = {one.grade.student.id for one in marked}
    for file in kept.unclaimed:
        yield unclaimed_fate(file, decisions, owners, students)
