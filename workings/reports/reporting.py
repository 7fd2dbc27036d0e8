"""The class report: how the class did, and whose answers fit another student's sheet."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from grader.analysis.copying import Suspicion, find_copying
from grader.analysis.departures import Departure, find_departures
from grader.analysis.item_analysis import analyse_parts, is_counted, percentages
from grader.analysis.traces import Trace, trace
from grader.errors import WorkingsError
from grader.files import StrPath, write_atomically
from grader.records.key import KeyFolder
from grader.records.results import StudentResult
from templates.report import Findings, report_page
from workings.course.build_folder import refuse_if_handed_out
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
    found = list(run_all(partial(_trace, key), marked.students, doing="Comparing", jobs=jobs))
    traces = [each for each in found if each]
    parts = analyse_parts(marked.students)
    in_statistics = {result.student.id for result in marked.students if is_counted(result)}
    departures = find_departures(
        [each for each in traces if each.student in in_statistics],
        {part.part: part.answers - part.verdicts["blank"] for part in parts},
    )
    suspicions = find_copying(traces)
    unchecked = [result.student.id for result, each in zip(marked.students, found, strict=True) if not each]
    findings = Findings(marked, percentages(marked.students), parts, departures, suspicions, unchecked)
    write_atomically(page, report_page(findings))
    return Report(page, tuple(departures), tuple(suspicions))


def _trace(key: KeyFolder, result: StudentResult) -> Trace | None:
    try:
        return trace(key.sheets(result.student.id), result)
    except WorkingsError:
        return None
