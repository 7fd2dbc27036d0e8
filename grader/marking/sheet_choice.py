"""Which sheet a submission is marked against. Its code only chooses among the student's own."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from math import comb

from grader.errors import WorkingsError
from grader.handin.answers_file import read_answers
from grader.marking.answer import mark_question
from grader.records.codes import plain_code, same_code
from grader.records.key import KeyFolder, Sheet, StudentKey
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


class IssuedSheets:
    """Every sheet code of a class. The whole key is read only if a strange code turns up."""

    def __init__(self, key: KeyFolder) -> None:
        self._key = key

    @cached_property
    def _owners(self) -> dict[str, str]:
        owners = {}
        for student in self._key.index().students:
            # A damaged file is reported when its own student is marked.
            with suppress(OSError, ValueError, LookupError, TypeError):
                for sheet in json.loads(self._key.sheets_path(student.id).read_bytes())["sheets"]:
                    owners[plain_code(sheet["code"])] = student.id
        return owners

    @cached_property
    def _ids(self) -> set[str]:
        return {student.id.casefold() for student in self._key.index().students}

    def has_student(self, student_id: str) -> bool:
        return student_id.casefold() in self._ids

    def owner(self, code: str) -> str | None:
        return self._owners.get(plain_code(code))

    def version(self, own: StudentKey, sheet: Sheet) -> str:
        """What a marker calls the sheet, if the class sat numbered versions."""
        owner = self._key.issued_to(own.student, sheet.code)
        return f"{version_name(owner)}, sheet {sheet.code}" if owner != own.student else ""

    def find(self, code: str, own: StudentKey) -> tuple[str, Sheet]:
        """The sheet with a code, and whose it is."""
        if sheet := _with_code(own, code):
            return own.student, sheet
        if (owner := self.owner(code)) and (sheet := _with_code(self._key.sheets(owner), code)):
            return owner, sheet
        theirs = ", ".join(sheet.code for sheet in own.sheets)
        raise WorkingsError(f"The key has no sheet {code}. {own.student} was issued {theirs}.")


def choose_sheet(
    own: StudentKey, text: str, code_in_functions: str | None, issued: IssuedSheets
) -> SheetChoice:
    """Choose by the answers file's `text` and the code that `functions.py` carries."""
    header = read_answers(text, own.sheets[-1].parts)
    carried = [("The answers file", code) for code in header.codes]
    if code_in_functions:
        carried.append(("The file of functions", code_in_functions))
    doubts, classmates = [], []
    named: dict[str, Sheet] = {}
    for file, code in carried:
        if sheet := _with_code(own, code):
            named[sheet.code] = sheet
        elif owner := issued.owner(code):
            doubts.append(f"{file} carries the code of another student's sheet, {code}.")
            classmates.append(f"Sheet {code} is {owner}'s.")
        else:
            doubts.append(f"{file} carries an unknown sheet code, {code}.")
    if len(named) > 1:
        doubts.append(f"The submission carries the codes of different sheets: {' and '.join(named)}.")
    names_another = header.student and header.student.casefold() != own.student.casefold()
    if not header.codes and names_another and issued.has_student(header.student):
        doubts.append("The answers file has no sheet code, and it names another student.")
        classmates.append(f"It names {header.student}.")

    sheet = next(iter(named.values()), own.sheets[-1])
    if len(own.sheets) > 1:
        sheets = [sheet, *reversed(own.sheets)]
        if all(question.item for each in sheets for question in each.questions):
            best = _best_fit_of_letters(sheets, header.answers, is_named=bool(named))
        else:
            best = _best_fit(sheets, text)
        version = issued.version(own, best)
        if version and not carried:
            doubts.append(f"The version is not known. The answers best fit {version}.")
        elif version and named and best is not sheet:
            doubts.append(f"The answers fit {version}, better than {issued.version(own, sheet)}.")
        elif not carried:
            doubts.append("The submission has no sheet code, and several sheets were issued to this student.")
        elif named and best is not sheet:
            doubts.append(f"The answers fit this student's sheet {best.code} better than sheet {sheet.code}.")
        if not named:
            sheet = best
    return SheetChoice(sheet, tuple(doubts), tuple(dict.fromkeys(classmates)))


def _with_code(own: StudentKey, code: str) -> Sheet | None:
    # A sheet that was issued again has its newest answers last.
    return next((sheet for sheet in reversed(own.sheets) if same_code(sheet.code, code)), None)


def _best_fit(sheets: Sequence[Sheet], text: str) -> Sheet:
    """The first of the sheets on which most answers are right."""

    def right(sheet: Sheet) -> int:
        answers = read_answers(text, sheet.parts).answers
        texts = {label: given[0] for label, given in answers.items() if given}
        outcomes = (outcome for question in sheet.questions for outcome in mark_question(question, texts))
        return sum(outcome.verdict == "correct" and not outcome.followed for outcome in outcomes)

    return max({id(sheet): sheet for sheet in sheets}.values(), key=right)


def _best_fit_of_letters(
    sheets: Sequence[Sheet], answers: Mapping[str, Sequence[str]], is_named: bool
) -> Sheet:
    """Likewise for an exam. Letters fit any sheet a little, so luck does not unseat one that is named."""
    letters = {label: given[0].strip().upper() for label, given in answers.items() if given}

    def right(sheet: Sheet) -> int:
        return sum(
            letters.get(part.label) == "ABCDE"[part.form["options"].index(part.answer)]
            for part in sheet.parts
            if part.answer is not None
        )

    best = max(sheets, key=right)
    tried, score = len(letters), right(best)
    luck = sum(comb(tried, k) * 4 ** (tried - k) for k in range(score, tried + 1)) / 5**tried
    rivals = len({sheet.code for sheet in sheets}) - 1
    return (
        best if not is_named or (score > right(sheets[0]) + 1 and luck * rivals < _BY_CHANCE) else sheets[0]
    )
