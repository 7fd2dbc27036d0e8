"""A scanner's rows as answers files, and whose each row is when several tables have come."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from pathlib import Path

from grader.errors import WorkingsError
from grader.files import write_atomically
from grader.records.codes import same_code
from grader.records.key import KeyFolder, Student
from grader.records.sitting import Sitting
from workings.course.owners import Owners
from workings.intake.entries import File
from workings.intake.scanner import ScannedRow, read_scanner
from workings.support.names import folded, some, squashed

SEVERAL_ROWS = "Several different rows were scanned with this id. Settle each of them, then accept this."

_PLAUSIBLE_ID = re.compile(r"(?!0+$|\d[.,]\d+E\+\d+$)\w[\w.@+'/-]{0,99}(?: [\w.'-]+){0,4}")
"""Not a gap or a star where a digit was missed, nor a number that a spreadsheet has rounded."""
_NOBODY = re.compile(r"(answer|master|exam|test)?key\d*|master|(grand)?totals?|mean|average")


class Finder:
    """Who a scanned id is. A bubble sheet pads numbers with zeros, and a spreadsheet strips them."""

    def __init__(self, students: Sequence[Student]) -> None:
        self._ids = {folded(student.id): student.id for student in students}
        self._owners = Owners(students)
        self._numbers: dict[str, set[str]] = defaultdict(set)
        for student in students:
            for number in filter(str.isdecimal, (student.id, student.lms.get("number", ""))):
                self._numbers[number.lstrip("0")].add(student.id)

    def __call__(self, scanned: str) -> str | None:
        if not scanned:
            return None
        found = self._ids.get(folded(scanned)) or self._owners.same_person(Student(id=scanned))
        alike = self._numbers.get(scanned.lstrip("0"), set())
        return found or (next(iter(alike)) if len(alike) == 1 else None)


def scanned_rows(key: KeyFolder, path: Path) -> list[ScannedRow]:
    plain = KeyFolder(key.path)
    sheet = plain.sheets(plain.index().students[0].id).sheets[-1]
    if typed := [number for number, question in enumerate(sheet.questions, 1) if not question.is_lettered]:
        raise WorkingsError(
            f"{path} is taken for a scanner's table, but this assignment has questions that are not "
            f"multiple choice ({some(typed)}). Give the folder or zip of answers files."
        )
    return read_scanner(path, len(sheet.questions))


def named_in(rows: Sequence[ScannedRow]) -> tuple[Student, ...]:
    """Those whom the rows' ids could be, for an exam that has no roster."""

    def is_plausible(scanned: str) -> bool:
        has_gap = " " in scanned and any(map(str.isdigit, scanned))
        return bool(_PLAUSIBLE_ID.fullmatch(scanned)) and not (
            has_gap or _NOBODY.fullmatch(squashed(scanned))
        )

    return tuple(Student(id=row.student, name=row.name) for row in rows if is_plausible(row.student))


def row_files(key: KeyFolder, table: str, rows: Sequence[ScannedRow], scratch: Path) -> Iterator[File]:
    """Each row as an answers file, which is marked like any other and does not tell where the row stood."""
    find = Finder(key.index().students)
    owned = [(row, find(row.student)) for row in rows]
    # With a sheet for each student, a version column matters only if it holds sheet codes.
    uses_codes = any(
        same_code(sheet.code, row.version)
        for row, student in owned
        if student and len(row.version) > 5
        for sheet in key.sheets(student).sheets
    )
    for row, student in owned:
        code, problems = _sheet(key, row, student, uses_codes)
        lines = [f"student: {' '.join((student or row.student).split())}"]
        lines += [f"sheet: {' '.join(code.split())}"] if code else []
        lines += [f"{number}: {answer}" for number, answer in enumerate(row.answers, 1)]
        write_atomically(path := scratch / str(row.line) / "answers.txt", "\n".join(lines) + "\n")
        yield File(
            parts=(f"{table}, line {row.line}",),
            copy_at=str(path),
            row=replace(row, code=code),
            role="answers",
            problems=(*row.problems, *problems),
        )


def _sheet(key: KeyFolder, row: ScannedRow, student: str | None, uses_codes: bool) -> tuple[str, list[str]]:
    """The sheet code for a row's answers file, and what is wrong with its version."""
    if not isinstance(key, Sitting):
        if uses_codes and row.version:
            return row.version, []
        own = key.sheets(student).sheets if student else ()
        return own[0].code if len(own) == 1 else "", []
    if sheet := key.sheet_named(row.version or ("1" if len(key.versions) == 1 else "")):
        return sheet.code, []
    said = f"the version “{row.version[:40]}”" if row.version else "no version"
    return "", [f"The scanned row gives {said}, but the exam has versions 1 to {len(key.versions)}."]


@dataclass(frozen=True)
class _Row:
    table: int
    file: File
    scanned: ScannedRow
    student: str | None

    def referred(self, cause: str) -> File:
        row = self.scanned
        letters = "".join(answer if len(answer) == 1 else "?" if answer else "-" for answer in row.answers)
        seen = ", ".join(filter(None, [row.name, row.version and f"version {row.version[:40]}", letters]))
        return self.file.but(problems=(f"{self.file.name} ({seen}) {cause}.", *self.file.problems))


@dataclass
class SortedRows:
    owned: list[tuple[str, int, File]] = field(default_factory=list)
    """Each after its student and its table's number."""
    unowned: list[tuple[int, File]] = field(default_factory=list)
    contested: set[str] = field(default_factory=set)
    """The students whose id is on different rows. Any row may be a classmate's, with a slip in the id."""


def sort_rows(tables: Mapping[int, Sequence[File]], students: Sequence[Student]) -> SortedRows:
    """A table adds to the others, unless it is plainly a corrected copy of one."""
    find, result = Finder(students), SortedRows()
    rows = {
        table: [_Row(table, file, file.row, find(file.row.student)) for file in files if file.row]
        for table, files in tables.items()
    }
    in_a_copy: dict[int, set[str | None]] = {}
    for earlier, later in combinations(rows, 2):
        if _is_corrected_copy(rows[later], rows[earlier]):
            in_a_copy.setdefault(earlier, set()).update(row.student for row in rows[later])
    theirs: dict[str, list[_Row]] = defaultdict(list)
    for row in (row for table in rows.values() for row in table):
        if row.student is None:
            id = row.scanned.student
            cause = f"has the id “{id[:100]}”, which is no student's" if id else "has no id"
            result.unowned.append((row.table, row.referred(cause)))
        elif row.table not in in_a_copy:
            theirs[row.student].append(row)
        elif row.student in in_a_copy[row.table]:
            result.owned.append(
                (row.student, row.table, row.file.but(skipped="replaced by a corrected table"))
            )
        else:
            cause = f"has the id {row.student}, which the corrected table does not have"
            result.unowned.append((row.table, row.referred(cause)))
    for student, own in theirs.items():
        distinct: dict[object, _Row] = {}
        for row in own:
            if (first := distinct.setdefault((row.scanned.answers, row.scanned.code), row)) is not row:
                result.owned.append(
                    (student, row.table, row.file.but(skipped=f"the same as {first.file.name}"))
                )
        if len(distinct) == 1:
            result.owned.append((student, own[0].table, own[0].file))
        else:
            cause = f"is one of several different rows with the id {student}"
            result.unowned += [(row.table, row.referred(cause)) for row in distinct.values()]
            result.contested.add(student)
    return result


def _is_corrected_copy(later: Sequence[_Row], earlier: Sequence[_Row]) -> bool:
    """Half of the earlier rows come again with the same letters, under the same id if they had one."""
    again = {(row.student, row.scanned.answers) for row in later}
    letters = {answers for _, answers in again}
    same_id = sum((row.student, row.scanned.answers) in again for row in earlier if row.student)
    no_id = sum(row.scanned.answers in letters for row in earlier if not row.student)
    return same_id > 0 and 2 * (same_id + no_id) >= len(earlier)
