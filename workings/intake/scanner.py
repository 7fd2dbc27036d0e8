"""Reading the table that a bubble-sheet scanner writes: a student, a version and a letter per question."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.errors import WorkingsError
from workings.support.headings import ID_HEADINGS, Heading, meaning
from workings.support.names import squashed
from workings.support.spreadsheet import Row, read_rows

SUFFIXES = (".csv", ".tsv", ".txt", ".dat", ".xlsx", ".xls", ".ods")
LETTERS = "ABCDE"

_HEADER_WITHIN = 30
_VERSION = re.compile(
    r"(test|exam|paper|key|quiz)?(version|variant|form|paper|sheet|booklet)(code|number|no|id|letter)?|ver|key"
)
_QUESTION = re.compile(
    r"(?:q|qn|qu|question|item|answer|ans|a|response|resp|r|stu)?0*([1-9]\d{0,3})(?:response|answer)?"
)
_ALL_QUESTIONS = re.compile(r"(student)?(answer|response|letter|choice)s?(string)?")
_BLANK = re.compile(r"|[-–—._]+|blank|omit(ted)?|none|n/?a|null|nan", re.IGNORECASE)
_ONE_MARK = re.compile(r"[(\[]?([a-e])[)\].]?", re.IGNORECASE)
_MARKS = re.compile(r"[(\[{]?[a-e](?:[\s,;|/+&]*[a-e]){1,4}[)\]}]?", re.IGNORECASE)
_IN_A_STRING = re.compile(r"[(\[{][^)\]}]*[)\]}]|.", re.DOTALL)
_BETWEEN = re.compile(r"\s*[,;|](?![^(\[{]*[)\]}])\s*|\s+(?![^(\[{]*[)\]}])")


@dataclass(frozen=True)
class ScannedRow:
    line: int
    student: str
    name: str
    version: str
    answers: tuple[str, ...]
    """For each question a letter, nothing, or words for a marker that no grader will take for an option."""
    problems: tuple[str, ...]
    code: str = ""
    """The sheet that its version stands for, once that is known."""


@dataclass(frozen=True)
class _Layout:
    header: Row | None
    student: int
    version: int | None
    answers: Sequence[int]
    is_one_string: bool
    names: Sequence[int] = ()


def is_scanner_file(path: Path) -> bool:
    return path.is_file() and path.suffix.lower() in SUFFIXES


def read_scanner(path: Path, questions: int) -> list[ScannedRow]:
    """Every row under the headings. A row that cannot be trusted says why, and is never left out."""
    rows = [row for row in read_rows(path) if not row.cell(0).startswith(("# ", "```"))]
    layout = _headed(path, rows, questions) or _headless(path, rows, questions)
    header = layout.header
    body = [row for row in rows if not header or (row.line > header.line and row.cells != header.cells)]
    if not body:
        raise WorkingsError(f"{path} has headings but no rows. Export the responses again.")
    marks = _split(body, layout, questions)
    if _are_numbered(path, marks):
        marks = [[_lettered(mark) for mark in each] for each in marks]
    return [_scanned(row, each, layout, questions) for row, each in zip(body, marks, strict=True)]


def _question_number(heading: str) -> int | None:
    found = _QUESTION.fullmatch(squashed(heading))
    return int(found[1]) if found else None


def _headed(path: Path, rows: Sequence[Row], questions: int) -> _Layout | None:
    for header in rows[:_HEADER_WITHIN]:
        kinds = [meaning(cell) for cell in header.cells]
        plain = [squashed(cell) for cell in header.cells]
        numbers = [_question_number(cell) for cell in header.cells]
        strings = [at for at, cell in enumerate(plain) if _ALL_QUESTIONS.fullmatch(cell)]
        if not any(kinds) or not (1 in numbers or strings):
            continue
        where = f"{path}, line {header.line}"
        below = [row for row in rows if row.line > header.line]
        ids = [at for kind in ID_HEADINGS for at, its in enumerate(kinds) if its is kind]
        if not ids:
            raise WorkingsError(f"{where}: no column holds the students' ids. Head that column 'student'.")
        student = next((at for at in ids if any(row.cell(at) for row in below)), ids[0])
        versions = [at for at, cell in enumerate(plain) if _VERSION.fullmatch(cell)]
        versions.sort(key=lambda at: not re.search("version|variant", plain[at]))
        names = [kinds.index(kind) for kind in (Heading.FIRST_NAME, Heading.LAST_NAME) if kind in kinds]
        names = [kinds.index(Heading.NAME)] if Heading.NAME in kinds and len(names) < 2 else names
        answers = _question_columns(where, numbers, questions) if 1 in numbers else strings[:1]
        return _Layout(header, student, next(iter(versions), None), answers, 1 not in numbers, names)
    return None


def _question_columns(where: str, numbers: Sequence[int | None], questions: int) -> list[int]:
    """In order of question. A printed form often has room for more questions than the exam asks."""
    counts = Counter(filter(None, numbers))
    for number in range(1, questions + 1):
        if counts[number] != 1:
            raise WorkingsError(
                f"{where}: the exam has {questions} questions, but there is "
                f"{'more than one' if counts[number] else 'no'} column for question {number}. "
                "Check that this file is of this exam, and head its columns q1, q2, and so on."
            )
    return [at for _, at in sorted((number, at) for at, number in enumerate(numbers) if number)]


def _headless(path: Path, rows: Sequence[Row], questions: int) -> _Layout:
    """A student and a version, and then a column for each question or one string of letters."""
    width = next(iter(Counter(len(row.cells) for row in rows).most_common(1)), (0, 0))[0]
    if width == questions + 2 and any(_ONE_MARK.fullmatch(row.cell(2)) for row in rows):
        return _Layout(None, 0, 1, range(2, width), is_one_string=False)
    if width == 3 and any(re.fullmatch(f"[a-eA-E]{{{questions}}}", row.cell(2)) for row in rows):
        return _Layout(None, 0, 1, [2], is_one_string=True)
    raise WorkingsError(
        f"{path} is not laid out as a scanner's table of {questions} questions. Give it the headings "
        f"student, version and q1 to q{questions}, or student, version and answers."
    )


def _split(rows: Sequence[Row], layout: _Layout, questions: int) -> list[list[str]]:
    """Each row's marks, as many as it has."""
    if not layout.is_one_string:
        return [[row.cells[at] for at in layout.answers if at < len(row.cells)] for row in rows]
    strings = [row.cell(layout.answers[0]) for row in rows]
    listed = [_BETWEEN.split(string) for string in strings]
    # In "A B C" a space parts the letters, and in "AB C" it is a blank. The whole file shows which.
    if questions > 1 and 2 * sum(len(each) == questions for each in listed) >= len(rows):
        return listed
    packed = [_IN_A_STRING.findall(string) for string in strings]
    unspaced = [[mark for mark in each if mark != " "] for each in packed]
    in_blocks = sum(len(a) > len(b) == questions for a, b in zip(packed, unspaced, strict=True))
    return unspaced if 2 * in_blocks > len(rows) else [[mark.strip() for mark in each] for each in packed]


def _are_numbered(path: Path, marks: Sequence[Sequence[str]]) -> bool:
    """Whether the scanner writes 1 to 5 for A to E."""
    seen = Counter(mark.removesuffix(".0") for each in marks for mark in each)
    letters = sum(count for mark, count in seen.items() if _ONE_MARK.fullmatch(mark))
    if sum(seen[digit] for digit in "012345") <= letters:
        return False
    if seen["0"] and not seen["5"]:
        raise WorkingsError(
            f"{path} gives its answers as digits that include 0, which could be A, a blank or a score. "
            "Export the responses as letters."
        )
    return True


def _lettered(mark: str) -> str:
    return mark.removesuffix(".0").translate(str.maketrans("012345", f"-{LETTERS}"))


def _answer(mark: str) -> str:
    if _BLANK.fullmatch(mark):
        return ""
    if one := _ONE_MARK.fullmatch(mark):
        return one[1].upper()
    if _MARKS.fullmatch(mark):
        return f"marks on {' and '.join(re.findall('[A-E]', mark.upper()))}"
    return f"scanned as “{' '.join(mark[:40].split())}”"


def _id(cell: str) -> str:
    """pandas writes a column of numbers that has a gap as 1234.0."""
    return re.sub(r"^(\d+)\.0$", r"\1", unicodedata.normalize("NFKC", cell))


def _scanned(row: Row, marks: Sequence[str], layout: _Layout, questions: int) -> ScannedRow:
    answers = [_answer(mark) for mark in marks]
    width = len(layout.header.cells) if layout.header else layout.answers[-1] + 1
    problems = []
    if not any(answers):
        problems.append("The scanned row has no answers.")
    elif len(answers) < questions or (len(row.cells) < width and layout.answers[-1] + 1 < width):
        problems.append(
            "The scanned row is short, so its letters may have moved. "
            f"It has {len(answers)} places for {questions} questions."
        )
    if any(answers[questions:]) or any(row.cells[width:]):
        problems.append("The scanned row runs past the last question, so its letters may have moved.")
    return ScannedRow(
        row.line,
        _id(row.cell(layout.student)),
        " ".join(" ".join(map(row.cell, layout.names)).split()),
        row.cell(layout.version),
        tuple([*answers, *[""] * questions][:questions]),
        tuple(problems),
    )
