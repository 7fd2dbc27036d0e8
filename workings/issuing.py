"""One student's sheet: what is kept from the key, what is drawn, and the files that it becomes."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from exercises.draw import Draw
from exercises.variant import Variant, solve_stored
from grader.answers_file import answers_text
from grader.code.starter import model_file, starter_files
from grader.errors import AuthorError, WorkingsError
from grader.key import FORMAT, PublicSheet, Question, Sheet, Student, record_text
from templates.content import SheetText
from templates.documents import render
from workings.course.assignment import Assignment, Setting
from workings.setting import SetQuestion, draw, set_question, solve_again

_CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTVWXYZ"


def sheet_code(student_id: str, questions: Sequence[Question]) -> str:
    """A digest of who the sheet is for and what it asks. Wording, marks and answers are not in it."""
    asked = [[question.id, question.givens, [part.name for part in question.parts]] for question in questions]
    number = int.from_bytes(hashlib.sha256(json.dumps([student_id, asked], sort_keys=True).encode()).digest())
    base = len(_CODE_LETTERS)
    letters = "".join(_CODE_LETTERS[number // base**place % base] for place in range(6))
    return f"{letters[:4]}-{letters[4:]}"


@dataclass(frozen=True)
class Issuer:
    assignment: Assignment
    secret: str
    reissue: bool
    shared: Mapping[str, Question]
    """The `same_for_all` questions that the class already has, by id, so that a late student gets them too."""

    def questions(self, student: Student, current: Sheet | None) -> list[SetQuestion]:
        stored = {
            **self.shared,
            **{question.id: question for question in (current.questions if current else ())},
        }
        occasion = f"the seed of student {student.id!r}"
        return [
            set_question(
                setting,
                self._variant(setting, student, stored.get(setting.id), occasion),
                number,
                self.assignment.templates,
                occasion,
            )
            for number, setting in enumerate(self.assignment.questions, 1)
        ]

    def _variant(self, setting: Setting, student: Student, stored: Question | None, occasion: str) -> Variant:
        if stored and (stored.exercise, stored.drawn_with) == (setting.exercise.name, setting.drawn_with):
            try:
                return solve_again(setting, stored, occasion)
            except AuthorError as error:
                if not self.reissue:
                    advice = "If the exercise's givens have changed, --reissue draws them afresh."
                    raise AuthorError(f"{error}\n{advice}") from error
        who = None if setting.entry.same_for_all else student.id
        return draw(setting, Draw.keyed(self.secret, self.assignment.id, who, setting.id), occasion)

    def solved_again(self, sheet: Sheet) -> Sheet:
        """An earlier sheet with today's answers. A question that can no longer be solved stays as it was."""
        settings = {(setting.id, setting.exercise.name): setting for setting in self.assignment.questions}
        questions = list(sheet.questions)
        for i, question in enumerate(questions):
            with suppress(WorkingsError):
                setting = settings.get((question.id, question.exercise))
                variant = (
                    solve_again(setting, question, sheet.code)
                    if setting
                    else solve_stored(
                        self.assignment.registry[question.exercise], question.givens, occasion=sheet.code
                    )
                )
                fresh = {part.name: part for part in variant.parts}
                parts = [
                    fresh.get(old.name, old).but(
                        label=old.label,
                        prompt=old.prompt,
                        marks=old.marks,
                        **({} if setting else {"form": old.form}),
                    )
                    for old in question.parts
                ]
                questions[i] = question.but(parts=tuple(parts))
        return sheet.but(questions=tuple(questions))

    def files(
        self, student: Student, sheet: Sheet, questions: Sequence[SetQuestion], formats: Sequence[str]
    ) -> tuple[dict[str, bytes], dict[str, bytes]]:
        """What goes in `students/<id>/`, which is made from nothing private, and in `solutions/<id>/`."""
        assignment = self.assignment
        heading = (assignment.title, student.id, student.name, sheet.code)
        public = tuple(part.public() for part in sheet.parts)
        handed_out = render(
            SheetText(*heading, tuple(q.question for q in questions), assignment.instructions),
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
        described = PublicSheet(
            format=FORMAT, title=assignment.title, student=student.id, code=sheet.code, parts=public
        )
        blank = {
            "answers.txt": answers_text(student.id, sheet.code, public),
            "sheet.json": record_text(described),
        }
        typed = {part.label: part.kind.typed(part.answer) for part in sheet.parts if not part.is_code}
        model = {"answers.txt": answers_text(student.id, sheet.code, public, typed)}
        if any(part.is_code for part in public):
            blank |= starter_files(public, student.id, sheet.code)
            model["functions.py"] = model_file(sheet.parts, student.id, sheet.code)
        return (
            handed_out | {name: text.encode() for name, text in blank.items()},
            kept | {name: text.encode() for name, text in model.items()},
        )
