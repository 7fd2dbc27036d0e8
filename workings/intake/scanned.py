"""From a scanner's rows to submissions. Each row becomes an answers file, and is marked like any other."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from grader.errors import WorkingsError
from grader.handin.submission import Submission
from grader.records.codes import same_code
from grader.records.decisions import Decisions
from grader.records.key import FORMAT, KeyFolder, Sheet, Student
from grader.records.results import FileFate
from grader.records.sitting import Candidates, Sitting, has_versions, key_for
from workings.course.owners import Owners
from workings.intake.received import Received
from workings.intake.scanner import ScannedRow, read_scanner
from workings.intake.submissions import Collection
from workings.support.names import folded, some, squashed

_PLAUSIBLE_ID = re.compile(r"(?!0+$|\d[.,]\d+E\+\d+$)\w[\w.@+'/-]{0,99}(?: [\w.'-]+){0,4}")
"""Not a gap or a star where a digit was missed, nor a number that a spreadsheet has rounded."""
_NOBODY = re.compile(r"(answer|master|exam|test)?key\d*|master|(grand)?totals?|mean|average")


def scanned_rows(key: KeyFolder, path: Path) -> list[ScannedRow]:
    plain = KeyFolder(key.path)
    sheet = plain.sheets(plain.index().students[0].id).sheets[-1]
    if typed := [number for number, question in enumerate(sheet.questions, 1) if not question.item]:
        raise WorkingsError(
            f"{path} is taken for a scanner's table, but this assignment has questions that are not "
            f"multiple choice ({some(typed)}). Give the folder or zip of answers files."
        )
    return read_scanner(path, len(sheet.questions))


class _Finder:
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


def with_class(
    key: KeyFolder, results: Path, roster: Sequence[Student] | None, rows: Sequence[ScannedRow]
) -> KeyFolder:
    """For a key of versions: the key with those who sat it, earlier or now. Any other key has its class."""
    key, received = key_for(key.path, results), Received(results)

    def with_work(students: Iterable[Student]) -> list[Student]:
        return [student for student in students if received.student_folder(student.id).exists()]

    if isinstance(key, Sitting):
        loaded = earlier = key.candidates
    elif (roster is not None or rows) and has_versions(key.index()):
        loaded, earlier = None, Candidates(format=FORMAT, students=tuple(with_work(key.index().students)))
    elif roster is not None:
        raise WorkingsError("This key has a sheet for each student already. Leave out --roster.")
    else:
        return key
    if roster is not None:
        students = _enrolled(roster, with_work(earlier.students), rows)
        return Sitting(key.path, earlier.but(students=students, has_roster=True), loaded)
    if earlier.has_roster:
        return key
    decided = Decisions.load(results / "decisions").standing.values()
    assigned = [Student(id=id) for made in decided for _, each in made if (id := each.choice.student)]
    scanned = [Student(id=row.student, name=row.name) for row in rows if _could_be_a_student(row.student)]
    known, everyone = _Finder(earlier.students), {folded(each.id): each for each in earlier.students}
    for student in [*(each for each in scanned if not known(each.id)), *assigned]:
        everyone.setdefault(folded(student.id), student)
    return Sitting(key.path, earlier.but(students=tuple(everyone.values())), loaded)


def _enrolled(
    roster: Sequence[Student], earlier: Sequence[Student], rows: Sequence[ScannedRow]
) -> tuple[Student, ...]:
    """The roster, in which those who have work keep the id that it is kept under."""
    find, students = _Finder(roster), {student.id: student for student in roster}
    scanned_again, matched = {folded(row.student) for row in rows}, set()
    strangers = []
    for student in sorted(earlier, key=lambda each: each.id not in students):
        if (id := find(student.id)) and id not in matched:
            matched.add(id)
            students[id] = students[id].but(id=student.id)
        elif folded(student.id) not in scanned_again:
            strangers.append(student)
    return (*students.values(), *strangers)


def _could_be_a_student(scanned: str) -> bool:
    has_gap = " " in scanned and any(map(str.isdigit, scanned))
    return bool(_PLAUSIBLE_ID.fullmatch(scanned)) and not has_gap and not _NOBODY.fullmatch(squashed(scanned))


@dataclass
class _Sorting:
    key: KeyFolder
    source: str
    scratch: Path
    uses_codes: bool
    submissions: dict[str, Submission] = field(default_factory=dict)
    fates: list[FileFate] = field(default_factory=list)
    paths: dict[str, Path] = field(default_factory=dict)

    def _sheet(self, row: ScannedRow, student: str | None) -> tuple[str, list[str]]:
        """The sheet code for a row's answers file, and what is wrong with its version."""
        if not isinstance(self.key, Sitting):
            if self.uses_codes and row.version:
                return row.version, []
            own = self.key.sheets(student).sheets if student else ()
            return own[0].code if len(own) == 1 else "", []
        versions = self.key.versions
        if sheet := self.key.sheet_named(row.version or ("1" if len(versions) == 1 else "")):
            return sheet.code, []
        said = f"the version “{row.version[:40]}”" if row.version else "no version"
        return "", [f"The scanned row gives {said}, but the exam has versions 1 to {len(versions)}."]

    def written(self, row: ScannedRow, student: str | None) -> tuple[Path, list[str]]:
        """The row as an answers file, and its problems. The file does not tell where the row stood."""
        code, problems = self._sheet(row, student)
        lines = [f"student: {' '.join((student or row.student).split())}"]
        lines += [f"sheet: {' '.join(code.split())}"] if code else []
        lines += [f"{number}: {answer}" for number, answer in enumerate(row.answers, 1)]
        path = self.scratch / str(row.line) / "answers.txt"
        path.parent.mkdir()
        path.write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")
        return path, [*row.problems, *problems]

    def name(self, row: ScannedRow) -> str:
        return f"{self.source}, line {row.line}"

    def refer(self, row: ScannedRow, file: tuple[Path, list[str]], cause: str) -> None:
        name, letters = self.name(row), "".join(a if len(a) == 1 else "?" if a else "-" for a in row.answers)
        seen = ", ".join(filter(None, [row.name, row.version and f"version {row.version[:40]}", letters]))
        reason = " ".join([f"{name} ({seen}) {cause}.", *file[1]])
        self.fates.append(FileFate(name=name, fate="review", reason=reason))
        self.paths[name] = file[0]

    def give(self, student: str, rows: Sequence[ScannedRow], elsewhere: bytes | None) -> None:
        distinct: dict[bytes, tuple[ScannedRow, tuple[Path, list[str]]]] = {}
        for row in rows:
            file = self.written(row, student)
            first, _ = distinct.setdefault(file[0].read_bytes(), (row, file))
            if first is not row:
                reason = f"the same as line {first.line}"
                self.fates.append(
                    FileFate(name=self.name(row), student=student, fate="ignored", reason=reason)
                )
        if len(distinct) == 1 and elsewhere in (None, *distinct):
            ((row, (path, problems)),) = distinct.values()
            self.submissions[student] = Submission(answers=path, problems=tuple(problems))
            self.fates.append(FileFate(name=self.name(row), student=student, fate="marked"))
            return
        # One of them may be a classmate's, with a slip in the id, so none is anybody's yet.
        for row, file in distinct.values():
            self.refer(row, file, f"is one of several different rows with the id {student}")
        problem = "Several different rows were scanned with this id. Settle each of them, then accept this."
        self.submissions[student] = Submission(problems=(problem,))


def collect_rows(
    key: KeyFolder,
    source: Path,
    rows: Sequence[ScannedRow],
    scratch: Path,
    elsewhere: Callable[[str], bytes | None],
) -> Collection:
    """Sort rows by student. `elsewhere` gives the answers that another file brought for a student."""
    find = _Finder(key.index().students)
    theirs: dict[str | None, list[ScannedRow]] = defaultdict(list)
    for row in rows:
        theirs[find(row.student)].append(row)
    # With a sheet for each student, a version column matters only if it holds sheet codes.
    uses_codes = any(
        _has_code(key.sheets(student).sheets, row.version)
        for student, own in theirs.items()
        for row in own
        if student and len(row.version) > 5
    )
    sorting = _Sorting(key, source.name, scratch, uses_codes)
    for row in theirs.pop(None, []):
        cause = f"has the id “{row.student[:100]}”, which is no student's" if row.student else "has no id"
        sorting.refer(row, sorting.written(row, None), cause)
    for student, own in theirs.items():
        assert student
        sorting.give(student, own, elsewhere(student))
    return Collection(sorting.submissions, tuple(sorting.fates), sorting.paths)


def _has_code(sheets: Sequence[Sheet], text: str) -> bool:
    return any(same_code(sheet.code, text) for sheet in sheets)
