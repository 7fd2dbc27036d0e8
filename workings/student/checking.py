"""For students: how their answers will be read. It needs no key, so it says nothing of right and wrong."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from grader.errors import Unreadable, WorkingsError
from grader.files import StrPath
from grader.handin.answers_file import AnswersFile, read_answers
from grader.handin.documents import read_document
from grader.handin.source import sheet_code_in
from grader.marking.answer import one_answer, our_fault
from grader.marking.functions import check_functions
from grader.records.codes import same_code
from grader.records.key import PublicPart, PublicSheet, load_record
from grader.records.results import Outcome
from grader.sandbox.runner import Runner
from grader.sandbox.starter import CODE_FILE
from workings.course.build_folder import ANSWERS_FILE, SHEET_RECORD
from workings.support.printable import counted, hanging

State = Literal["ok", "blank", "unreadable", "failing", "unchecked"]

_STRAYS_SHOWN = 20
_LONGEST_SHOWN = 300
_STAND_INS = (".docx", ".doc", ".rtf", ".pdf", ".odt", ".pages", ".md", ".txt")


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
        blocks = [
            hanging("", f"{self.sheet.title}: {self.sheet.student}, sheet {self.sheet.code}"),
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
    if typed := [part for part in sheet.parts if not part.is_code]:
        is_answers = named and named.suffix.lower() in _STAND_INS
        try:
            file = read_answers(
                read_document(named if named and is_answers else _answers_in(home, problems)).text, typed
            )
        except Unreadable as cause:
            problems.append(str(cause))
            checked |= {part.label: CheckedPart(part.label, "unchecked") for part in typed}
        else:
            problems += _file_problems(file, sheet)
            checked |= {part.label: _typed(part, file.answers.get(part.label, ())) for part in typed}
    if any(part.is_code for part in sheet.parts):
        source = named if named and named.suffix.lower() in (".py", ".ipynb") else None
        checked |= _functions(source, home, sheet, runner, problems)
    return Check(sheet, [checked[part.label] for part in sheet.parts], problems)


def _answers_in(folder: Path, problems: list[str]) -> Path:
    found = sorted(
        path
        for path in folder.iterdir()
        if "answers" in path.name.lower() and path.suffix.lower() in _STAND_INS
    )
    if not found:
        raise Unreadable("There is no answers.txt in this folder.")
    chosen = folder / ANSWERS_FILE if folder / ANSWERS_FILE in found else found[0]
    if len(found) > 1:
        names = ", ".join(path.name for path in found)
        problems.append(f"There are several answers files: {names}. This is {chosen.name}; keep only one.")
    return chosen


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
    if len(file.strays) > _STRAYS_SHOWN:
        problems.append(f"{counted(len(file.strays) - _STRAYS_SHOWN, 'more line')} belong to no part.")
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
    source: Path | None, folder: Path, sheet: PublicSheet, runner: Runner | None, problems: list[str]
) -> dict[str, CheckedPart]:
    parts = [part for part in sheet.parts if part.is_code]
    # Someone who works in a notebook leaves functions.py as it was handed out.
    candidates = [source] if source else [*folder.glob(CODE_FILE), *sorted(folder.glob("*.ipynb"))]
    outcomes = [Outcome(verdict="blank")] * len(parts)
    for source in candidates:
        outcomes = check_functions(source, parts, runner)
        if any(outcome.verdict != "blank" for outcome in outcomes):
            break
    if source is None:
        problems.append("There is no functions.py, and no notebook, in this folder.")
    elif (code := sheet_code_in(source)) and not same_code(code, sheet.code):
        problems.append(_wrong_code(source.name, code, sheet))
    return {part.label: _function(part, outcome) for part, outcome in zip(parts, outcomes, strict=True)}


def _function(part: PublicPart, outcome: Outcome) -> CheckedPart:
    states: dict[str, State] = {"correct": "ok", "blank": "blank", "unmarked": "unchecked"}
    sentences = [outcome.read_as and f"{outcome.read_as.capitalize()}.", outcome.message, outcome.fault]
    return CheckedPart(
        part.label, states.get(outcome.verdict, "failing"), message=" ".join(filter(None, sentences))
    )
