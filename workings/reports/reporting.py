"""The class report: how the class did, and whose answers fit another student's sheet."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from grader.analysis.copying import Suspicion, find_copying
from grader.analysis.departures import Departure, find_departures
from grader.analysis.item_analysis import analyse_parts, is_counted, percentages
from grader.analysis.traces import Trace, trace
from grader.errors import WorkingsError
from grader.files import StrPath, write_atomically
from grader.marking.sheet_choice import OwnSheets
from grader.marking.submission import Grader
from grader.records.key import KeyFolder
from grader.records.results import StudentResult
from grader.sandbox.runner import Runner
from templates.report import Findings, report_page
from workings.course.build_folder import refuse_if_handed_out
from workings.intake.scripts import script_of
from workings.intake.submitting import own_work, submission_of
from workings.intake.teams import Intake
from workings.marks.marked_class import MarkedClass
from workings.support.parallel import run_all
from workings.support.printable import counted


@dataclass(frozen=True)
class Report:
    page: Path
    departures: tuple[Departure, ...]
    copying: tuple[Suspicion, ...]

    def summary(self) -> str:
        lines = [f"Report: {self.page}"]
        if self.departures:
            parts = counted(len(self.departures), "part")
            lines.append(f"Many answers depart from the key in the same way on {parts}.")
        if self.copying:
            lines.append(
                f"Wrong answers fit a classmate's sheet for {counted(len(self.copying), 'student')}."
            )
        return "\n".join(lines)


def report(
    built: StrPath,
    results: StrPath,
    *,
    out: StrPath | None = None,
    jobs: int | None = None,
) -> Report:
    """Write the class report to `out`, or else to `report.html` among the results. No mark is changed."""
    opened = MarkedClass.up_to_date(Path(built), Path(results))
    key, marked = opened.key, opened.results
    page = Path(out) if out else opened.folder.report
    if page.suffix.lower() not in (".html", ".htm"):
        raise WorkingsError(f"The report is a web page, so {page} must end in .html.")
    refuse_if_handed_out(page, key)
    rejected = _as_handed_in(opened)
    handed_in = [rejected.get(result.student.id, result) for result in marked.students]
    standing = [result for result in marked.students if result.student.id not in rejected]
    found = list(run_all(partial(_trace, key), handed_in, doing="Comparing", jobs=jobs))
    traces = [each for each in found if each]
    parts = analyse_parts(standing)
    in_statistics = {result.student.id for result in standing if is_counted(result)}
    departures = find_departures(
        [each for each in traces if each.student in in_statistics],
        {part.part: part.answers - part.verdicts["blank"] for part in parts},
    )
    suspicions = find_copying(traces)
    unchecked = [result.student.id for result, each in zip(marked.students, found, strict=True) if not each]
    findings = Findings(
        marked, percentages(standing), parts, departures, suspicions, unchecked, frozenset(rejected)
    )
    write_atomically(page, report_page(findings))
    return Report(page, tuple(departures), tuple(suspicions))


def _as_handed_in(opened: MarkedClass) -> dict[str, StudentResult]:
    """The answers in work that a marker rejected. The results have none, but they are still evidence."""
    decisions = opened.decisions.for_groups(
        {r.student.id: r.group[0] for r in opened.results.students if r.group}
    )
    rejected = {
        subject.student
        for subject, standing in decisions.standing.items()
        if subject.student in opened.lines and standing[0][1].choice.action == "reject"
        if decisions.on(subject, opened.result(subject.student).basis).choice == standing[0][1].choice
    }
    found: dict[str, StudentResult] = {}
    for team in Intake(opened.key, opened.log, opened.decisions).teams if rejected else ():
        with suppress(WorkingsError):
            if team.id in rejected:
                own = OwnSheets(tuple(map(opened.key.sheets, team.ids)))
                script = script_of(team.leaves, opened.key, opened.log.folder)
                chosen = own_work(team, own.sheets, opened.log.folder)
                typed = replace(submission_of(team, chosen, script), code=None)
                result, _ = Grader(opened.key, Runner()).mark(team.members[0], own, typed)
                found |= {member.id: own.result_of(member, result) for member in team.members}
    return found


def _trace(key: KeyFolder, result: StudentResult) -> Trace | None:
    try:
        return trace(key.sheets(result.student.id), result)
    except WorkingsError:
        return None
