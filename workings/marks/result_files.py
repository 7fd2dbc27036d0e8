"""The files at the top of RESULTS. Each is replaced whole, and none loses what a person typed into it."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any, Self

from grader.files import file_digest, write_atomically
from grader.records.decisions import item_id
from grader.records.key import FORMAT, Student, refuse_later_format
from grader.records.results import Pending, Results, Status, StudentResult, load_results
from workings.course.results_folder import ResultsFolder
from workings.marks.changes import Change
from workings.support.printable import printable
from workings.support.spreadsheet import Cell, csv_text, xlsx_bytes

_GRADES = ("student", "name", "score", "out_of", "status")
_IF_ANY = ("late", "penalty", "adjustment")
_REVIEW = ("item", "student", "name", "part", "given", "problem")
_CHANGES = ("student", "name", "before", "after", "status_before", "status", "parts", "why")


@dataclass(frozen=True)
class Grade:
    """One student's row of `grades.csv`."""

    student: Student
    score: Fraction | None
    """See `StudentResult.mark`."""
    out_of: Fraction
    status: Status
    late: bool
    questions: dict[str, Fraction]
    pending: tuple[Pending, ...]
    penalty: Fraction = Fraction(0)
    adjustment: Fraction = Fraction(0)

    @classmethod
    def of(cls, result: StudentResult) -> Self:
        questions: dict[str, Fraction] = {}
        for part in result.parts:
            column = part.pool or part.question
            questions[column] = questions.get(column, 0) + part.score
        return cls(
            result.student,
            result.mark,
            result.out_of,
            result.status,
            result.late,
            questions,
            result.pending,
            result.penalty,
            result.adjustment,
        )


def earlier_results(folder: ResultsFolder) -> tuple[bool, dict[str, str]]:
    """Whether the last results were a trial's, and each student's as JSON, which workers read.

    Results are worked out afresh if need be, so where these are damaged only the list of changes is lost.
    """
    with suppress(FileNotFoundError, ValueError, LookupError, TypeError):
        head, students = _by_line(folder)
        return head.get("trial", False), students
    return False, {}


def _by_line(folder: ResultsFolder) -> tuple[dict[str, Any], dict[str, str]]:
    text = folder.results.read_bytes().decode()
    opening, *lines = text.split("\n")
    if not opening.startswith(tuple(f'{{"format":{known},' for known in range(1, FORMAT + 1))):
        refuse_later_format(json.loads(text), folder.results)
    read = json.JSONDecoder().raw_decode
    students = {read(line, len('{"student":'))[0]["id"]: line.rstrip(",") for line in lines[:-2] if line}
    return json.loads(opening + lines[-2]), students


def stored_results(folder: ResultsFolder) -> tuple[Results, dict[str, str]]:
    """The results but for their students, and each student's as JSON, which is slow to read."""
    with suppress(ValueError, LookupError, TypeError):
        head, students = _by_line(folder)
        return Results.model_validate(head), students
    whole = load_results(folder.path)
    students = {each.student.id: each.model_dump_json(exclude_defaults=True) for each in whole.students}
    return whole.but(students=()), students


def write_results(folder: ResultsFolder, head: Results, students: Sequence[str]) -> None:
    """Write `results.json`, given all but its students, and each student's JSON, which gets a line."""
    opening = head.model_dump_json(exclude={"students"})[:-1]
    write_atomically(folder.results, opening + ',"students":[\n' + ",\n".join(students) + "\n]}\n")


def log_changes(folder: ResultsFolder, changes: Sequence[Change]) -> None:
    path = folder.changes
    rows = csv_text([getattr(change, column) for column in _CHANGES] for change in changes).encode()
    log = path.read_bytes() if path.exists() else csv_text([_CHANGES]).encode()
    # A run that was killed before it wrote its results may have logged these already.
    if not log.endswith(rows):
        write_atomically(path, log + rows)


def write_tables(folder: Path, grades: Sequence[Grade], unclaimed: Sequence[Pending]) -> list[Path]:
    """Write each table as CSV and as a workbook. Returns where copies that a person had edited were put."""
    tables: dict[str, bytes] = {}
    for name, rows in (("grades", [*_grade_rows(grades)]), ("review", [*_review_rows(grades, unclaimed)])):
        tables |= {f"{name}.csv": csv_text(rows).encode(errors="replace"), f"{name}.xlsx": xlsx_bytes(rows)}
    record = folder / ".written"
    ours = set(record.read_text().split()) if record.exists() else set()
    set_aside, written = [], []
    for name, table in tables.items():
        path = folder / name
        written.append(hashlib.sha256(table).hexdigest()[:16])
        if path.exists() and (found := file_digest(path)) not in (*ours, written[-1]):
            set_aside.append(path.replace(path.with_stem(f"{path.stem}-edited-{found[:6]}")))
        write_atomically(record, "\n".join([*ours, *written]))
        write_atomically(path, table)
    write_atomically(record, "\n".join(written))
    return set_aside


def _grade_rows(grades: Sequence[Grade]) -> Iterator[Sequence[Cell]]:
    questions = list(dict.fromkeys(question for grade in grades for question in grade.questions))
    headings = [f"question {name}" if name in (*_GRADES, *_IF_ANY) else name for name in questions]
    further = [name for name in _IF_ANY if any(getattr(grade, name) for grade in grades)]
    yield [*_GRADES, *headings, *further]
    for grade in grades:
        marks = [None if grade.score is None else grade.questions.get(question) for question in questions]
        out_of = grade.out_of if grade.questions else None
        rest = [name if (value := getattr(grade, name)) is True else value or None for name in further]
        yield [grade.student.id, grade.student.name, grade.score, out_of, grade.status, *marks, *rest]


def _review_rows(grades: Sequence[Grade], unclaimed: Sequence[Pending]) -> Iterator[Sequence[Cell]]:
    yield _REVIEW
    theirs = ((grade.student, item) for grade in grades for item in grade.pending)
    for student, item in (*((Student(id=""), item) for item in unclaimed), *theirs):
        yield [
            item_id(item.subject),
            student.id,
            student.name,
            item.label,
            printable(item.given),
            printable(item.problem),
        ]
