"""Marking a class: a download goes into the log, and the results are worked out from the log."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from grader.errors import WorkingsError
from grader.files import StrPath, write_atomically
from grader.records.key import FORMAT, KeyFolder
from grader.records.results import Results
from grader.sandbox.runner import Runner
from workings.course.build_folder import refuse_if_handed_out, refuse_if_posted
from workings.course.results_folder import ResultsFolder
from workings.intake.entries import Entry
from workings.intake.log import Log
from workings.intake.receiving import receive
from workings.intake.sitters import with_class
from workings.intake.teams import Intake, Team
from workings.intake.unowned import unowned_fate
from workings.marks.ci_reports import JUNIT, write_reports
from workings.marks.memo import Inputs, TeamMemo, load_memos, save_memos
from workings.marks.result_files import earlier_results, log_changes, write_results, write_tables
from workings.marks.revealing import Embargo, load_holds
from workings.marks.summary import Grading
from workings.marks.team_marking import Marked, Task, TeamMarker
from workings.support.locking import private_and_locked
from workings.support.parallel import run_all


def grade(
    built: StrPath,
    submissions: StrPath | None,
    out: StrPath,
    *,
    roster: StrPath | None = None,
    groups: StrPath | None = None,
    reveal: bool = False,
    afresh: bool = False,
    jobs: int | None = None,
    unconfined: bool = False,
    ci: bool = False,
) -> Grading:
    """Mark `submissions` against the key in the folder `built`, and write the results to `out`.

    Work that an earlier run into `out` received still counts unless later work replaces it. With
    `submissions` None, the results are only brought up to date. `submissions` may be scans, or their table.
    `roster` names the class where the key holds versions and not students, and `groups` says who works
    together. Only students whose inputs have changed are marked again, unless `afresh` is given.
    With `ci`, this run and all later ones also write `junit.xml` and `summary.md`.
    """
    key, folder = KeyFolder.find(Path(built)), ResultsFolder(Path(out))
    source, roster, groups = (None if path is None else Path(path) for path in (submissions, roster, groups))
    assignment = key.index().assignment
    log = Log.open(folder, assignment)
    _check_places(key, source, folder, log)
    with TemporaryDirectory(prefix="workings-") as scratch:
        decisions = folder.load_decisions(assignment)
        entries = receive(
            key, log, decisions, Path(scratch), source=source, roster=roster, groups=groups, jobs=jobs
        )
        with private_and_locked(folder.path):
            before = earlier_results(folder)
            log = log.as_it_is_now(folder).written()
            is_repeat = bool(source) and log.has(entries[-1])
            for entry in entries:
                log = log.append(entry)
            private = [key.path, folder.path, Path(scratch), *filter(None, [source])]
            with Runner(confined=not unconfined, private=private) as runner:
                run = _Run(key, folder, log, reveal, entries[-1] if source else None)
                grading = run.finish(before, runner, jobs, afresh)
            if ci or (folder.path / JUNIT).exists():
                write_reports(grading.results, folder.path)
    return replace(grading, is_repeat=is_repeat)


def _check_places(key: KeyFolder, source: Path | None, folder: ResultsFolder, log: Log) -> None:
    out = folder.path.resolve()
    if source is None:
        if not log.entries:
            raise WorkingsError(f"{folder.path} holds no earlier run. Give the folder or zip of submissions.")
    elif not source.exists():
        raise WorkingsError(f"{source} does not exist. Give the folder or zip of submissions.")
    elif out.is_relative_to(source.resolve()):
        raise WorkingsError(f"The results cannot go inside the submissions, {source}. Choose another folder.")
    elif source.resolve().is_relative_to(folder.received.resolve()):
        raise WorkingsError(f"{source} is what these results have received already. Leave it out.")
    refuse_if_handed_out(folder.path, key)
    if key.path.resolve().is_relative_to(out):
        raise WorkingsError(f"{folder.path} holds the key. Give the results a folder of their own.")
    if not log.entries:
        refuse_if_posted(folder.path)


@dataclass
class _Run:
    """From the log to the files of RESULTS, written in an order that a killed run can be finished from."""

    key: KeyFolder
    folder: ResultsFolder
    log: Log
    reveal: bool
    download: Entry | None

    def __post_init__(self) -> None:
        decisions = self.folder.load_decisions(self.log.assignment)
        self.key = with_class(self.key, self.log, decisions)
        self.index, self.intake = self.key.index(), Intake(self.key, self.log, decisions)
        self.held = load_holds(self.folder, self.key)

    def finish(
        self, earlier: tuple[bool, Mapping[str, str]], runner: Runner, jobs: int | None, afresh: bool
    ) -> Grading:
        folder, intake = self.folder, self.intake
        was_trial, before = earlier
        students = [student.id for student in self.index.students]
        gone, renamed = sorted(before.keys() - set(students)), self.key.renamed
        left_out = [student for student in gone if student not in renamed]
        before = {**{renamed[old]: before[old] for old in gone if old in renamed}, **before}
        if was_trial != intake.is_trial:
            before = {}  # Nobody's marks change when a trial gives way to their work.
        memos, marked = self._mark(before, runner, jobs, afresh)
        if not intake.is_trial:
            shown = (team for team in intake.teams if memos[team.id].has_answers)
            is_common = any(memo.has_common_answers for memo in memos.values())
            self.log.record_reveal((id for team in shown for id in team.ids), is_common=is_common)

        for one in marked:
            for student, text in one.feedback.items():
                write_atomically(folder.feedback(student), text)
        for student in gone:
            folder.feedback(student).unlink(missing_ok=True)
        changed = {student: change for one in marked for student, change in one.changes.items()}
        changes = tuple(changed[student] for student in students if student in changed)
        log_changes(folder, changes)
        if (
            report_is_stale := bool(changes or gone or was_trial != intake.is_trial)
            and folder.report.exists()
        ):
            folder.report.unlink()
        results = {**before, **{student: text for one in marked for student, text in one.results.items()}}
        head = self._head(memos)
        write_results(folder, head, [results[student] for student in students])
        rows = {row.grade.student.id: row.grade for memo in memos.values() for row in memo.rows}
        grades = tuple(rows[student] for student in students)
        set_aside = write_tables(folder.path, grades, head.pending)
        save_memos(folder, memos)

        files = self.download.files if self.download else ()
        came = {file.digest for file in files} if self.download else None
        kept = [team for team in intake.teams if came is not None and memos[team.id].counted]
        return Grading(
            folder=folder.path,
            grades=grades,
            files=head.files,
            unclaimed=head.pending,
            changes=changes,
            obstacles=Counter(why for memo in memos.values() for why in memo.obstacles for _ in memo.rows),
            marked=tuple(student for one in marked for student in one.results),
            carried_over=sum(
                len(t.ids) for t in kept if came is not None and came.isdisjoint(memos[t.id].counted)
            ),
            set_aside=tuple(set_aside),
            left_out=() if was_trial else tuple(left_out),
            resubmitted=tuple(id for t in kept if _is_behind(came or set(), memos[t.id]) for id in t.ids),
            removed_report=report_is_stale,
            is_trial=intake.is_trial,
            black_and_white=sum(bool(file.page and file.page.has_no_greys) for file in files),
            pages=frozenset(file.name for entry in self.log.entries for file in entry.files if file.is_page),
            missing_pages={team: memo.missing for team, memo in memos.items() if memo.missing},
        )

    def _mark(
        self, before: Mapping[str, str], runner: Runner, jobs: int | None, afresh: bool
    ) -> tuple[dict[str, TeamMemo], Sequence[Marked]]:
        """Every team's memo, and the results of those that had to be marked."""
        teams, decisions = self.intake.teams, self.intake.decisions
        embargo = Embargo.of(self.key, self.held, [team.ids for team in teams]) if self.reveal else None
        inputs = Inputs(self.key, self.index, decisions, embargo)
        memos = {} if afresh else load_memos(self.folder, before)

        def is_done(team: Team) -> bool:
            return team.id in memos and inputs.are_unchanged(team, memos[team.id], self.folder)

        tasks = [
            Task(team, {id: before[id] for id in team.ids if id in before}, memos.get(team.id))
            for team in teams
            if not is_done(team)
        ]
        marker = TeamMarker.of(self.key, self.index, self.log, runner, decisions, embargo)
        marked = list(run_all(marker, tasks, doing="Marking", jobs=jobs))
        for task, one in zip(tasks, marked, strict=True):
            memos[task.team.id] = one.memo.but(inputs=inputs.of(task.team, one.memo.shared))
        return {team.id: memos[team.id] for team in teams}, marked

    def _head(self, memos: Mapping[str, TeamMemo]) -> Results:
        """The results, but for their students."""
        intake, students = self.intake, {student.id for student in self.index.students}
        marked_for = {content: team for team, memo in memos.items() for content in memo.counted}
        unowned = [unowned_fate(each.file, intake.decisions, marked_for, students) for each in intake.unowned]
        files = [*(fate for fate, _ in unowned), *(fate for memo in memos.values() for fate in memo.files)]
        return Results(
            format=FORMAT,
            assignment=self.index.assignment,
            title=self.index.title,
            students=(),
            files=tuple(sorted(files, key=lambda fate: (fate.name, fate.fate, fate.reason))),
            pending=tuple(item for _, item in unowned if item),
            decisions=intake.decisions.state,
            received=self.log.state(intake.decisions),
            revealed=self.reveal,
            trial=intake.is_trial,
        )


def _is_behind(came: set[str], memo: TeamMemo) -> bool:
    """Whether a download holds work that a file from another has replaced."""
    return not came.isdisjoint(memo.replaced) and not came.issuperset(memo.counted)
