"""Which sheet a submission is marked against. Its code only chooses among the sender's own."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from math import comb
from statistics import fmean

from grader.errors import WorkingsError
from grader.handin.answers_file import read_answers
from grader.handin.submission import Script
from grader.marking.answer import mark_answer, mark_question
from grader.records.codes import plain_code, same_code
from grader.records.key import KeyFolder, Sheet, Student, StudentKey
from grader.records.results import StudentResult
from grader.records.sitting import version_name

_BY_CHANCE = 0.05
"""At most this share of those who guess every letter are suspected of having had another sheet."""


@dataclass(frozen=True)
class SheetChoice:
    sheet: Sheet
    """Where there are doubts, the likeliest of the student's own."""
    doubts: tuple[str, ...] = ()
    classmates: tuple[str, ...] = ()
    """Whose sheet each foreign code is. Only markers are told."""


@dataclass(frozen=True)
class OwnSheets:
    """The sheets that a submission may be to: one student's, or those of every member of a group."""

    keys: tuple[StudentKey, ...]

    @property
    def students(self) -> tuple[str, ...]:
        return tuple(key.student for key in self.keys)

    @cached_property
    def sheets(self) -> list[Sheet]:
        """The last is the current one of the first student, who stands for the group."""
        return [sheet for key in reversed(self.keys) for sheet in key.sheets]

    def with_code(self, code: str) -> Sheet | None:
        # A sheet that was issued again has its newest answers last.
        return next((sheet for sheet in reversed(self.sheets) if same_code(sheet.code, code)), None)

    def owner(self, code: str) -> str | None:
        return next((key.student for key in self.keys if OwnSheets((key,)).with_code(code)), None)

    def result_of(self, member: Student, result: StudentResult) -> StudentResult:
        """One member's copy of the group's result."""
        if len(self.keys) == 1:
            return result
        owner = result.sheet_of or result.student.id
        return result.but(student=member, group=self.students, sheet_of="" if owner == member.id else owner)


class IssuedSheets:
    """Every sheet code of a class. The whole key is read only if a strange code turns up."""

    def __init__(self, key: KeyFolder) -> None:
        self._key = key

    @cached_property
    def _owners(self) -> dict[str, str]:
        owners = {}
        for holder in self._key.index().holders:
            # A damaged file is reported when its own student is marked.
            with suppress(OSError, ValueError, LookupError, TypeError):
                for sheet in json.loads(self._key.sheets_path(holder).read_bytes())["sheets"]:
                    owners[plain_code(sheet["code"])] = holder
        return owners

    @cached_property
    def _ids(self) -> set[str]:
        return {student.id.casefold() for student in self._key.index().students}

    def has_student(self, student_id: str) -> bool:
        return student_id.casefold() in self._ids

    def owner(self, code: str) -> str | None:
        return self._owners.get(plain_code(code))

    def version(self, own: OwnSheets, sheet: Sheet) -> str:
        """What a marker calls the sheet, if the class sat numbered versions."""
        owner = self._key.issued_to(own.students[0], sheet.code)
        return f"{version_name(owner)}, sheet {sheet.code}" if owner not in own.students else ""

    def find(self, code: str, own: OwnSheets) -> Sheet:
        """The sheet with a code, whoever's it is."""
        if sheet := own.with_code(code):
            return sheet
        if (owner := self.owner(code)) and (sheet := OwnSheets((self._key.sheets(owner),)).with_code(code)):
            return sheet
        theirs = ", ".join(sheet.code for sheet in own.sheets)
        raise WorkingsError(f"The key has no sheet {code}. {own.students[0]} was issued {theirs}.")


def choose_sheet(
    own: OwnSheets, text: str, code_in_functions: str | None, issued: IssuedSheets
) -> SheetChoice:
    """Choose by the answers file's `text` and the code that `functions.py` carries."""
    header = read_answers(text, own.sheets[-1].parts)
    carried = [("The answers file", code) for code in header.codes]
    if code_in_functions:
        carried.append(("The file of functions", code_in_functions))
    doubts, classmates = [], []
    named: dict[str, Sheet] = {}
    for file, code in carried:
        if sheet := own.with_code(code):
            named[sheet.code] = sheet
        elif owner := issued.owner(code):
            doubts.append(f"{file} carries the code of another student's sheet, {code}.")
            classmates.append(f"Sheet {code} is {owner}'s.")
        else:
            doubts.append(f"{file} carries an unknown sheet code, {code}.")
    # In a group, one member may have done the typed answers and another the functions.
    is_shared_out = len(header.codes) == 1 and len({own.owner(code) for code in named}) == len(named)
    if len(named) > 1 and not is_shared_out:
        doubts.append(f"The submission carries the codes of different sheets: {' and '.join(named)}.")
    names_another = header.student and header.student.casefold() not in map(str.casefold, own.students)
    if not header.codes and names_another and issued.has_student(header.student):
        doubts.append("The answers file has no sheet code, and it names another student.")
        classmates.append(f"It names {header.student}.")

    sheet = next(iter(named.values()), own.sheets[-1])
    if len(own.sheets) > 1:
        sheets = [sheet, *reversed(own.sheets)]
        if all(question.is_lettered for each in sheets for question in each.questions):
            best = _best_fit_of_letters(sheets, header.answers, is_named=bool(named))
        else:
            best = _best_fit(sheets, text)
        is_a_groups = len(own.keys) > 1
        version = issued.version(own, best)
        if version and not carried:
            doubts.append(f"The version is not known. The answers best fit {version}.")
        elif version and named and best is not sheet:
            doubts.append(f"The answers fit {version}, better than {issued.version(own, sheet)}.")
        elif is_a_groups and not header.codes and not doubts:
            if not (named and best is sheet) and not _stands_out(best, own.sheets, text):
                doubts.append("The answers carry no sheet code, and clearly fit no one sheet of the group.")
            sheet = best
        elif not carried:
            doubts.append("The submission has no sheet code, and several sheets were issued to this student.")
        elif named and best is not sheet:
            doubts.append(f"The answers fit this student's sheet {best.code} better than sheet {sheet.code}.")
        if not named:
            sheet = best
    return SheetChoice(sheet, tuple(doubts), tuple(dict.fromkeys(classmates)))


def sheet_of_script(own: OwnSheets, script: Script, issued: IssuedSheets) -> SheetChoice:
    """The pages' codes say which answer sheet it is. But it may have been handed out with other questions."""
    sheet = issued.find(script.sheet, own)
    if len(own.sheets) < 2:
        return SheetChoice(sheet)
    sheets = [sheet, *reversed(own.sheets)]
    if all(question.is_lettered for each in sheets for question in each.questions):
        best = _best_fit_of_letters(sheets, script.typed, is_named=True)
    else:
        worked = {part.label for part in sheet.parts if not part.kind.picked}
        texts = {label: given[0] for label, given in script.typed.items() if label in worked}
        best = max(sheets, key=lambda each: _right_among(each, texts) + (each is sheet))
    if best.code == sheet.code:
        return SheetChoice(sheet)
    other = issued.version(own, best) or f"sheet {best.code}"
    return SheetChoice(sheet, (f"The answers fit {other}, better than the sheet that they are written on.",))


def _right(sheet: Sheet, text: str) -> int:
    answers = read_answers(text, sheet.parts).answers
    return _right_among(sheet, {label: given[0] for label, given in answers.items() if given})


def _right_among(sheet: Sheet, texts: Mapping[str, str]) -> int:
    outcomes = (outcome for question in sheet.questions for outcome in mark_question(question, texts))
    return sum(outcome.verdict == "correct" and not outcome.followed for outcome in outcomes)


def _best_fit(sheets: Sequence[Sheet], text: str) -> Sheet:
    """The first of the sheets on which most answers are right."""
    return max({id(sheet): sheet for sheet in sheets}.values(), key=lambda sheet: _right(sheet, text))


def _stands_out(best: Sheet, sheets: Sequence[Sheet], text: str) -> bool:
    """Whether the answers fit it well beyond luck, and better than any sheet that has other answers."""

    def answers(sheet: Sheet) -> list[object]:
        return [(part.label, part.marks, part.is_code or part.answer) for part in sheet.parts]

    rivals = [_right(sheet, text) for sheet in sheets if answers(sheet) != answers(best)]
    return not rivals or _right(best, text) > max(rivals) + 1


def _best_fit_of_letters(
    sheets: Sequence[Sheet], answers: Mapping[str, Sequence[str]], is_named: bool
) -> Sheet:
    """Likewise for an exam. Letters fit any sheet a little, so luck does not unseat one that is named."""
    letters = {label: given[0] for label, given in answers.items() if given}

    def right(sheet: Sheet) -> int:
        return sum(mark_answer(part, letters.get(part.label, "")).credit == 1 for part in sheet.parts)

    best = max(sheets, key=right)
    tried, score = len(letters), right(best)
    chance = fmean(1 / len(part.form["options"]) for part in best.parts)
    luck = sum(comb(tried, k) * chance**k * (1 - chance) ** (tried - k) for k in range(score, tried + 1))
    rivals = len({sheet.code for sheet in sheets}) - 1
    return (
        best if not is_named or (score > right(sheets[0]) + 1 and luck * rivals < _BY_CHANCE) else sheets[0]
    )
