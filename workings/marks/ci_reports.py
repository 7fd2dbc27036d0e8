"""The reports that a CI job publishes: JUnit and a summary."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, tostring

from grader.files import write_atomically
from grader.records.results import PartResult, Results, StudentResult
from workings.support.printable import counted, printable
from workings.support.spreadsheet import mark_text

JUNIT = "junit.xml"
LARGEST_SUMMARY = 1_000_000
"""Bytes. GitHub drops a step's summary that is over 1 MiB."""

_NOT_XML = re.compile("[\ud800-\udfff\ufffe\uffff]")


def write_reports(results: Results, folder: Path) -> None:
    """Write `junit.xml` and `summary.md`."""
    write_atomically(folder / JUNIT, junit(results))
    write_atomically(folder / "summary.md", summary(results))


def junit(results: Results) -> bytes:
    """A suite for each student and a test for each part. What waits for a person is an error."""
    root = Element("testsuites", name=_xml(results.title))
    for result in results.students:
        student = _xml(result.student.id)
        suite = SubElement(root, "testsuite", name=student)
        whole = SubElement(suite, "testcase", classname=student, name="submission")
        if not result.is_final:
            problems = [item.problem for item in result.pending if not item.label] or result.notes
            tag = "skipped" if result.status == "missing" else "error"
            SubElement(whole, tag, message=result.status).text = _xml("\n".join(problems))
        for part in () if result.status == "missing" or result.sheet_in_doubt else result.parts:
            case = SubElement(
                suite, "testcase", classname=student, name=_xml(f"{part.label} {part.question}")
            )
            if tag := _problem_with(part):
                marks = f"{part.outcome.verdict}: {mark_text(part.score)} of {mark_text(part.out_of)}"
                SubElement(case, tag, message=marks).text = _xml(part.outcome.message)
    for element in (root, *root):
        for total, tag in (
            ("tests", "testcase"),
            ("failures", "failure"),
            ("errors", "error"),
            ("skipped",) * 2,
        ):
            element.set(total, str(sum(1 for _ in element.iter(tag))))
    return bytes(tostring(root, encoding="utf-8", xml_declaration=True))


def _problem_with(part: PartResult) -> str:
    if part.dropped:
        return "skipped"
    if part.outcome.waits:
        return "error"
    return "failure" if part.score < part.out_of else ""


def _xml(text: str) -> str:
    return _NOT_XML.sub("?", printable(text))


def summary(results: Results) -> str:
    """Markdown for a job's summary, with those who need a marker first."""
    statuses = Counter(result.status for result in results.students)
    counts = ", ".join(f"{number} {status}" for status, number in statuses.most_common())
    lines = [
        f"# {_markdown(results.title)}",
        "",
        f"{counted(len(results.students), 'student')}: {counts}.",
        "",
    ]
    if results.pending:
        lines += [f"{counted(len(results.pending), 'file')} with no owner: see `review.csv`.", ""]
    lines += ["| student | name | mark | status | waits for |", "|---|---|--:|---|---|"]
    room = LARGEST_SUMMARY - len("\n".join(lines).encode())
    ordered = sorted(results.students, key=lambda result: not result.pending)
    for shown, result in enumerate(ordered):
        row = f"| {' | '.join(map(_markdown, _cells(result)))} |"
        if (room := room - len(row.encode()) - 1) < 0:
            lines += ["", f"The other {len(ordered) - shown} are in `grades.csv`."]
            break
        lines.append(row)
    return "\n".join(lines) + "\n"


def _cells(result: StudentResult) -> Iterator[str]:
    yield from (result.student.id, result.student.name)
    yield "" if result.mark is None else f"{mark_text(result.mark)} of {mark_text(result.out_of)}"
    yield result.status
    yield ", ".join(dict.fromkeys(item.label or "the submission" for item in result.pending))


def _markdown(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|#$~&:@!]", r"\\\g<0>", printable(" ".join(text.split()))[:200])
