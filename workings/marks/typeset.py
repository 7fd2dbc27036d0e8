"""A sheet's questions in HTML, for whatever shows them after marking. No exercise is imported."""

from collections.abc import Sequence
from fractions import Fraction
from html import escape
from string import ascii_uppercase

from grader.records.key import KeyFolder, Part, Question, Sheet
from templates.documents.stored_views import load_views
from templates.documents.view import PartView, QuestionView, marks_text
from workings.course.build_folder import BuildFolder


def built_views(
    key: KeyFolder, student: str, sheet: Sheet, *, solution: bool = False
) -> Sequence[QuestionView]:
    """As the build typeset one of a student's sheets. Empty where it made no HTML, or the key is a copy."""
    folder = BuildFolder.around(key).solution_of(key.issued_to(student, sheet.code))
    views = load_views(folder, sheet.code, solution=solution)
    labels = [part.label for view in views for part in view.parts]
    return views if labels == [part.label for part in sheet.parts] else ()


def plain_views(sheet: Sheet, *, solution: bool = False) -> Sequence[QuestionView]:
    """From the key alone, which has each part's prompt and answer but not a question's opening."""
    return [
        QuestionView(
            number,
            title="",
            marks=marks_text(sum((part.marks for part in question.parts), Fraction())),
            stem="",
            working="",
            parts=tuple(_plain(part, question, number, solution) for part in question.parts),
        )
        for number, question in enumerate(sheet.questions, 1)
    ]


def _plain(part: Part, question: Question, number: int, solution: bool) -> PartView:
    options = [escape(option.text) for option in question.item.options] if question.item else []
    return PartView(
        label=part.label,
        letter=part.label.removeprefix(str(number)),
        marks=marks_text(part.marks),
        prompt=f"<p>{escape(part.prompt)}</p>",
        hint="",
        grid_hint="",
        options=tuple(zip(ascii_uppercase, options, strict=False)),
        picture_width=0,
        entry=None if part.is_code else part.kind.entry(),
        working="".join(f"<p>{escape(line)}</p>" for line in part.step.splitlines()) if solution else "",
        answer=_answer(part) if solution and not part.is_code else "",
        form=part.form,
    )


def _answer(part: Part) -> str:
    answer = part.answer if part.by_hand else part.kind.typed(part.answer)
    return f"<p>{escape(answer)}</p>" if answer else ""
