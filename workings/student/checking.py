"""For students: how their answers will be read. It needs no key, so it says nothing of right and wrong."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from grader.errors import Unreadable, WorkingsError
from grader.files import StrPath
from grader.handin.answers_file import AnswersFile, read_answers
from grader.handin.documents import read_document
from grader.handin.sorts import is_code
from grader.handin.source import imported_by, sheet_code_in
from grader.marking.answer import one_answer, our_fault
from grader.marking.functions import check_functions
from grader.records.codes import same_code
from grader.records.key import PublicPart, PublicSheet, load_record
from grader.records.results import Outcome
from grader.sandbox.runner import Runner
from grader.sandbox.starter import CODE_FILE
from workings.course.build_folder import ANSWERS_FILE, SHEET_RECORD
from workings.student.finding import answers_file_in, code_file_in
from workings.support.printable import counted, hanging

State = Literal["ok", "blank", "unreadable", "failing", "unchecked"]

_STRAYS_SHOWN = 20
_LONGEST_SHOWN = 300


@dataclass(frozen=True)
class CheckedPart:
    label: str
    state: State
    given: str = ""
    read_as: str = ""
    message: str = ""

    def __str__(self) -> str:
        given = self.given[:_LONGEST_SHOWN] + "…" * (len(self.given) > _LONGEST_SHOWN)
        reading = self.read_as and f"read as {self.read_as[:_LONGEST_SHOWN]}"
        details = [reading, self.message] if self.read_as == self.given else [given, reading, self.message]
        return hanging(f"{self.label:<5}{self.state:<12}", "\n".join(filter(None, details))).rstrip()


@dataclass(frozen=True)
class Check:
    sheet: PublicSheet
    parts: Sequence[CheckedPart]
    problems: Sequence[str]
    """What is wrong with the files as a whole."""
    files: Sequence[str] = ()
    """The names of those that were read."""

    @property
    def to_fix(self) -> int:
        return len(self.problems) + sum(part.state in ("unreadable", "failing") for part in self.parts)

    @property
    def blank(self) -> list[str]:
        return [part.label for part in self.parts if part.state == "blank"]

    def __str__(self) -> str:
        closing = [
            self.to_fix and f"{counted(self.to_fix, 'thing')} to fix before you hand in.",
            self.blank and f"Not answered: {', '.join(self.blank)}.",
        ]
        read = f", from {' and '.join(self.files)}" if self.files else ""
        blocks = [
            hanging("", f"{self.sheet.title}: {self.sheet.student}, sheet {self.sheet.code}{read}"),
            "\n".join(map(str, self.parts)),
            "\n".join(hanging("! ", problem) for problem in self.problems),
            " ".join(line for line in closing if isinstance(line, str))
            or "Everything can be read. This does not say whether it is right.",
        ]
        return "\n\n".join(filter(None, blocks))


def check(folder: StrPath = ".", *, runner: Runner | None = None) -> Check:
    """Read the answers in a student's folder as the grader will, and run the public examples.

    The code is taken to be one's own, and runs unconfined, unless a `runner` is given.
    """
    place = Path(folder)
    named = place if place.is_file() else None
    home = place.parent if named else place
    if not (home / SHEET_RECORD).is_file():
        raise WorkingsError(
            f"There is no sheet.json in {home.resolve()}. Give the folder that came with your sheet."
        )
    sheet = load_record(PublicSheet, home / SHEET_RECORD)
    problems: list[str] = []
    checked: dict[str, CheckedPart] = {}
    read: list[str] = []
    if typed := [part for part in sheet.parts if not part.is_code]:
        checked |= {part.label: CheckedPart(part.label, "unchecked") for part in typed}
        try:
            path = named if named and not is_code(named) else answers_file_in(home, typed, problems)
            read.append(path.name)
            checked |= _answers(path, typed, sheet, problems)
        except Unreadable as cause:
            problems.append(str(cause))
    if functions := [part for part in sheet.parts if part.is_code]:
        source = named if named and is_code(named) else code_file_in(home, functions, problems)
        read += [source.name] if source else []
        checked |= _functions(source, functions, sheet, runner, problems)
    return Check(sheet, [checked[part.label] for part in sheet.parts], problems, read)


def _answers(
    path: Path, parts: Sequence[PublicPart], sheet: PublicSheet, problems: list[str]
) -> dict[str, CheckedPart]:
    document = read_document(path)
    file = read_answers(document.text, parts)
    problems += _file_problems(file, sheet)
    doubts = list(document.doubts)
    if document.has_pictures and not all(file.answers.get(part.label) for part in parts):
        doubts.append("The answers file has pictures, and a part is blank. Pictures are not read.")
    problems += [
        f"{doubt} Type the answers in {ANSWERS_FILE}, or they wait for a person." for doubt in doubts
    ]
    return {part.label: _typed(part, file.answers.get(part.label, ())) for part in parts}


def _file_problems(file: AnswersFile, sheet: PublicSheet) -> list[str]:
    problems = [
        _wrong_code("The answers file", code, sheet) for code in file.codes if not same_code(code, sheet.code)
    ]
    if not file.codes:
        problems.append(
            f"The sheet code is missing. Put this line at the top of the answers file: sheet: {sheet.code}"
        )
    for stray in file.strays[:_STRAYS_SHOWN]:
        cause = "is a comment, so it is not marked" if stray.text.startswith("#") else "belongs to no part"
        problems.append(f"Line {stray.line} {cause}: {stray.text[:_LONGEST_SHOWN]}")
    if (more := len(file.strays) - _STRAYS_SHOWN) > 0:
        problems.append(f"{counted(more, 'more line')} {'belongs' if more == 1 else 'belong'} to no part.")
    return problems


def _wrong_code(file: str, code: str, sheet: PublicSheet) -> str:
    return f"{file} is for sheet {code}, but this is sheet {sheet.code}. Use the file that came with it."


def _typed(part: PublicPart, texts: Sequence[str]) -> CheckedPart:
    if not texts:
        return CheckedPart(part.label, "blank")
    given = "\n".join(texts)
    try:
        text = one_answer(part, texts)
        if part.by_hand:
            return CheckedPart(part.label, "ok", given, message="A person marks this part.")
        return CheckedPart(part.label, "ok", given, part.kind.read(text).shown)
    except Unreadable as cause:
        return CheckedPart(part.label, "unreadable", given, message=str(cause))
    except Exception as error:
        fault = our_fault(error)
        return CheckedPart(part.label, "unchecked", given, message=f"{fault.message} {fault.fault}")


def _functions(
    source: Path | None,
    parts: Sequence[PublicPart],
    sheet: PublicSheet,
    runner: Runner | None,
    problems: list[str],
) -> dict[str, CheckedPart]:
    if source is None:
        problems.append(f"There is no {CODE_FILE}, and no notebook, in this folder.")
        return {part.label: CheckedPart(part.label, "blank") for part in parts}
    if (code := sheet_code_in(source)) and not same_code(code, sheet.code):
        problems.append(_wrong_code(source.name, code, sheet))
    others = {
        path.stem: path for path in source.parent.glob("*.py") if path.name not in (source.name, CODE_FILE)
    }
    outcomes = check_functions(source, parts, runner, imported_by(source, others))
    return {part.label: _function(part, outcome) for part, outcome in zip(parts, outcomes, strict=True)}


def _function(part: PublicPart, outcome: Outcome) -> CheckedPart:
    states: dict[str, State] = {"correct": "ok", "blank": "blank", "unmarked": "unchecked"}
    sentences = [outcome.read_as and f"{outcome.read_as.capitalize()}.", outcome.message, outcome.fault]
    return CheckedPart(
        part.label, states.get(outcome.verdict, "failing"), message=" ".join(filter(None, sentences))
    )
