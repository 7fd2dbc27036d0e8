"""One student's sheet: what is kept from the key, what is drawn, and the files that it becomes."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import product

from exercises.choices import Item
from exercises.draw import Draw
from exercises.variant import Variant, solve_stored
from grader.errors import AuthorError, WorkingsError
from grader.handin.answers_file import answers_text
from grader.kinds.base import Form
from grader.records.codes import CODE_LETTERS
from grader.records.functions import data_files
from grader.records.key import Question, Sheet, Student
from grader.sandbox.starter import CODE_FILE, model_file
from templates.content import Kit, SheetText
from templates.documents import render
from workings.course.assignment import Assignment
from workings.course.build_folder import ANSWER_SHEET, ANSWERS_FILE
from workings.course.entries import Setting
from workings.sheets.answer_sheets import AnswerSheet, question_paper_code, unnamed_title
from workings.sheets.exam_items import draw_exam_item, judged_again, set_item, with_letter
from workings.sheets.picking import picked
from workings.sheets.setting import SetQuestion, draw, set_question, solve_again
from workings.sheets.some_parts import only
from workings.student.files import blank_files, public_sheet


def _asked(question: Question) -> list[object]:
    item = question.item
    options = [item.asked, item.cases, [option.text for option in item.options]] if item else []
    return [question.id, question.givens, [part.name for part in question.parts], *options]


def _with_unit(form: Form, issued: Form) -> Form:
    """A unit can come from the wording, which stays as it was issued."""
    return {**form, "unit": issued["unit"]} if "unit" in issued and issued["kind"] == form["kind"] else form


def _earlier_labels(sheet: Sheet, earlier: Sheet) -> dict[str, str]:
    """For each part whose question is the same on both sheets, its label on the earlier one."""
    return {
        part.label: was.label
        for question, old in product(sheet.questions, earlier.questions)
        if _asked(question) == _asked(old)
        for part, was in zip(question.parts, old.parts, strict=True)
    }


def sheet_code(student_id: str, questions: Sequence[Question]) -> str:
    """A digest of who the sheet is for and what it asks. Wording, marks and answers are not in it."""
    asked = [_asked(question) for question in questions]
    number = int.from_bytes(hashlib.sha256(json.dumps([student_id, asked], sort_keys=True).encode()).digest())
    base = len(CODE_LETTERS)
    letters = "".join(CODE_LETTERS[number // base**place % base] for place in range(6))
    return f"{letters[:4]}-{letters[4:]}"


@dataclass(frozen=True)
class Issuer:
    assignment: Assignment
    secret: str
    reissue: bool
    shared: Mapping[str, Question]
    """The code and `same_for_all` questions that the class has, by id: a late student gets them too."""

    def questions(self, student: Student, current: Sheet | None) -> list[SetQuestion]:
        stored = {
            **self.shared,
            **{question.id: question for question in (current.questions if current else ())},
        }
        occasion = f"the seed of student {student.id!r}"
        own = current.questions if current else ()
        settings = picked(
            self.assignment,
            lambda pool: self.shared.values() if pool.same_for_all else own,
            lambda pool: self._chance(student, pool.id, pool.same_for_all),
        )
        kept = {setting.id: self._kept(setting, stored.get(setting.id), occasion) for setting in settings}
        questions = []
        for number, setting in enumerate(settings, 1):
            drawn = kept[setting.id] = kept[setting.id] or self._drawn(
                setting, student, settings, kept, occasion
            )
            place = (number, self.assignment.templates, occasion)
            questions.append(
                set_item(setting, drawn, *place)
                if isinstance(drawn, Item)
                else set_question(setting, drawn, *place, self.assignment.on_paper)
            )
        return questions

    def _kept(self, setting: Setting, stored: Question | None, occasion: str) -> Variant | Item | None:
        if not stored or (stored.exercise, stored.drawn_with) != (setting.exercise.name, setting.drawn_with):
            return None
        if setting.written and setting.written.difference(setting.exercise.restore(stored.givens)):
            return None
        try:
            if stored.item:
                return judged_again(setting.exercise, stored, occasion)
            return solve_again(setting, stored, occasion)
        except AuthorError as error:
            if self.reissue:
                return None
            advice = "If the exercise's givens have changed, --reissue draws them afresh."
            raise AuthorError(f"{error}\n{advice}") from error

    def _chance(self, student: Student, id: str, is_shared: bool | None) -> Draw:
        return Draw.keyed(self.secret, self.assignment.id, None if is_shared else student.id, id)

    def _drawn(
        self,
        setting: Setting,
        student: Student,
        settings: Sequence[Setting],
        others: Mapping[str, Variant | Item | None],
        occasion: str,
    ) -> Variant | Item:
        # With the same hidden cases, the same code earns everyone the same mark.
        is_shared = setting.entry.same_for_all or setting.is_code
        rng = self._chance(student, setting.id, is_shared)
        # What all the class shares cannot give way to what one student has.
        rivals = [other.id for other in settings if other.entry.same_for_all or not is_shared]
        if not setting.entry.multiple_choice:
            return draw(setting, rng, occasion, [v for id in rivals if isinstance(v := others[id], Variant)])
        beside = [item for id in rivals if isinstance(item := others[id], Item)]
        return draw_exam_item(setting, rng, occasion, beside)

    def solved_again(self, sheet: Sheet) -> Sheet:
        """An earlier sheet with today's answers. A question that can no longer be solved stays as it was."""
        settings = {(setting.id, setting.exercise.name): setting for setting in self.assignment.questions}
        questions = list(sheet.questions)
        for i, question in enumerate(questions):
            with suppress(WorkingsError):
                setting = settings.get((question.id, question.exercise))
                exercise = setting.exercise if setting else self.assignment.registry[question.exercise]
                if question.item:
                    item = judged_again(exercise, question, sheet.code)
                    questions[i] = question.but(
                        parts=(with_letter(question.parts[0], item),), item=item.record
                    )
                    continue
                variant = (
                    solve_again(setting, question, sheet.code)
                    if setting
                    else solve_stored(exercise, question.givens, occasion=sheet.code)
                )
                fresh = {
                    part.name: part for part in only([old.name for old in question.parts], variant.parts)
                }
                parts = [
                    fresh.get(old.name, old).but(
                        label=old.label,
                        prompt=old.prompt,
                        step=old.step if fresh.get(old.name, old).answer == old.answer else "",
                        marks=old.marks,
                        form=_with_unit(fresh.get(old.name, old).form, old.form) if setting else old.form,
                    )
                    for old in question.parts
                ]
                questions[i] = question.but(parts=tuple(parts))
        return sheet.but(questions=tuple(questions))

    def files(
        self,
        student: Student,
        sheets: Sequence[Sheet],
        questions: Sequence[SetQuestion],
        formats: Sequence[str],
    ) -> tuple[dict[str, bytes], dict[str, bytes]]:
        """What goes in `students/<id>/`, which is made from nothing private, and in `solutions/<id>/`."""
        assignment, (*earlier, sheet) = self.assignment, sheets
        is_exam = sheet.is_exam
        name = student.name or (unnamed_title(student.id) if is_exam or assignment.on_paper else "")
        heading = (assignment.title, student.id, name, sheet.code)
        public = public_sheet(sheet, assignment.title, student.id)
        blank = blank_files(public)
        data = {file.name: assignment.data[file].read_bytes() for file in data_files(sheet.parts)}
        kit = Kit(
            # The page saves its own, and a blank one could be handed in by mistake.
            files={name: text for name, text in blank.items() if name != ANSWERS_FILE},
            data=data,
            earlier=tuple((old.code, _earlier_labels(sheet, old)) for old in reversed(earlier)),
        )
        handed_out = render(
            SheetText(
                *heading,
                tuple(q.question for q in questions),
                assignment.instructions,
                figures=assignment.pictures,
                paper_code=question_paper_code(assignment, self.secret),
                kit=kit,
            ),
            formats,
            assignment.templates,
        )
        kept = render(
            SheetText(*heading, tuple(q.solution for q in questions), is_solution=True),
            formats,
            assignment.templates,
        )
        for name in [name for name in handed_out if name.startswith("private/")]:
            kept[name.removeprefix("private/")] = handed_out.pop(name)
        typed = {part.label: part.kind.typed(part.answer) for part in sheet.parts if not part.is_code}
        model = {ANSWERS_FILE: answers_text(student.id, sheet.code, public.parts, typed)}
        if any(part.is_code for part in public.parts):
            model[CODE_FILE] = model_file(sheet.parts, student.id, sheet.code)
        handed_out |= {name: text.encode() for name, text in blank.items()}
        if assignment.on_paper:
            for name in (ANSWERS_FILE, "sheet.html"):  # These are for typing into.
                handed_out.pop(name, None)
            handed_out[ANSWER_SHEET], kept[ANSWER_SHEET] = AnswerSheet(assignment, student, sheet).pdfs(
                self.secret
            )
        return handed_out | data, kept | data | {name: text.encode() for name, text in model.items()}
