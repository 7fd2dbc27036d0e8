"""What a layout is given: a sheet whose every text is already in that layout's own markup."""

import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from string import ascii_uppercase

from grader.kinds import kind_of
from grader.kinds.base import Entry, Form
from grader.notation import evaluate
from grader.records.key import FUNCTION
from templates.content import Kit, PartText, QuestionText, SheetText
from templates.documents.style import Layouts


@dataclass(frozen=True)
class PartView:
    label: str
    letter: str
    """Empty for a question's only part."""
    marks: str
    prompt: str
    hint: str
    grid_hint: str
    """In place of `hint`, beside a grid of boxes."""
    options: tuple[tuple[str, str], ...]
    """Each one's letter and text."""
    picture_width: int
    """In points, of the widest option that is a picture."""
    entry: Entry | None
    """None for a function. Its texts are plain."""
    working: str
    answer: str
    form: Form
    meaning: str = ""


@dataclass(frozen=True)
class QuestionView:
    number: int
    title: str
    marks: str
    stem: str
    working: str
    parts: tuple[PartView, ...]


@dataclass(frozen=True)
class SheetView:
    title: str
    header: str
    student_id: str
    student_name: str
    code: str
    marks: str
    is_solution: bool
    instructions: str
    how_to_answer: str
    questions: tuple[QuestionView, ...]
    kit: Kit


def marks_text(marks: Fraction) -> str:
    """
    >>> marks_text(Fraction(1)), marks_text(Fraction(5, 2)), marks_text(Fraction(2, 3))
    ('1 mark', '2.5 marks', '0.67 marks')
    """
    return f"{round(float(marks), 2):g} mark{'' if marks == 1 else 's'}"


def one_line(text: str) -> str:
    """Without line breaks and control characters, which no format can print."""
    if not text.isprintable():
        text = "".join(" " if unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp") else c for c in text)
    return unicodedata.normalize("NFC", " ".join(text.split()))


def _hint(part: PartText) -> str:
    if part.form["kind"] == FUNCTION:
        return "your code, in functions.py"
    if part.options:
        return "all the letters that apply" if kind_of(part.form).entry().several else ""
    return ", ".join(filter(None, [kind_of(part.form).hint(), _tolerance(part)]))


def _paper_hint(part: PartText) -> str:
    """Without how to type it. The answer sheet has a labelled place for each entry of a table."""
    if part.form["kind"] == FUNCTION or not (kind := kind_of(part.form)).tall or not kind.numeric:
        return _hint(part)
    numbers = "worked-out number" if part.form.get("evaluated") else "number"
    shape = f"a {numbers} for each entry" if kind.entry().columns else f"a {kind.name} of {numbers}s"
    return ", ".join(filter(None, [shape, _tolerance(part)]))


def _grid_hint(part: PartText) -> str:
    numbers = "a worked-out number" if part.form.get("evaluated") else "a number"
    return ", ".join(filter(None, [f"{numbers} in each box", _tolerance(part)]))


def _tolerance(part: PartText) -> str:
    if (tolerance := part.form.get("tolerance")) is None:
        return ""
    within = evaluate(tolerance) if isinstance(tolerance, str) else Fraction(str(tolerance))
    return f"to within {Decimal(f'{float(within):.4g}'):f}" if within else "exactly"


def how_to_answer(sheet: SheetText, layouts: Layouts, *, boxes: bool) -> str:
    """The Markdown that states the rules once, for the kinds of part that this sheet has."""
    if sheet.is_solution:
        return ""
    parts = [part for question in sheet.questions for part in question.parts]
    typed = [part.form for part in parts if part.form["kind"] != FUNCTION]
    rounded = [form for form in typed if kind_of(form).rounded]
    return layouts.fill(
        "how-to-answer.md.j2",
        boxes=boxes,
        on_paper=bool(sheet.paper_code),
        exam=bool(typed) and sum(bool(part.options) for part in parts) == len(typed),
        kinds={form["kind"] for form in typed},
        code=len(typed) < len(parts),
        rounded=bool(rounded),
        cancels=any(form.get("cancels") for form in rounded),
        exceptions=any(form.get("tolerance") is not None or form.get("evaluated") for form in typed),
    ).strip()


def passages(sheet: SheetText) -> Iterator[tuple[str, str]]:
    """Each piece of Markdown, after where it is."""
    yield "the instructions", sheet.instructions
    for question in sheet.questions:
        where = f"question {question.number}" + (f" ({question.title})" if question.title else "")
        yield where, question.stem
        yield f"the solution of {where}", question.working
        for part in question.parts:
            yield from ((where, text) for text in (part.prompt, *part.options))
            yield from (
                (f"the solution of {where}", text) for text in (part.working, part.answer, part.meaning)
            )


def view(
    sheet: SheetText, header: str, rules: str, markup: Callable[[str], str], escape: Callable[[str], str]
) -> SheetView:
    def text(plain: str) -> str:
        return escape(line) if (line := one_line(plain)) else ""

    def part_view(part: PartText, question: QuestionText) -> PartView:
        # A question's only prompt belongs with its stem, before any of the working.
        working = [question.working if len(question.parts) == 1 else "", part.working]
        pictures = [figure for name, figure in question.figures.items() if name in "".join(part.options)]
        return PartView(
            part.label,
            part.label.removeprefix(str(question.number)),
            marks_text(part.marks),
            markup(part.prompt),
            "" if sheet.is_solution else text(_paper_hint(part) if sheet.paper_code else _hint(part)),
            text(_grid_hint(part)),
            tuple(zip(ascii_uppercase, map(markup, part.options), strict=False)),
            round(max((figure.frame[2] for figure in pictures), default=0)),
            None if part.form["kind"] == FUNCTION else kind_of(part.form).entry(),
            "\n\n".join(markup(passage) for passage in working if passage),
            markup(part.answer),
            part.form,
            markup(part.meaning),
        )

    def marks(*questions: QuestionText) -> str:
        return marks_text(sum((part.marks for question in questions for part in question.parts), Fraction()))

    return SheetView(
        text(sheet.title),
        text(header),
        text(sheet.student_id),
        text(sheet.student_name),
        sheet.code,
        marks(*sheet.questions),
        sheet.is_solution,
        markup(sheet.instructions),
        markup(rules),
        tuple(
            QuestionView(
                question.number,
                text(question.title),
                marks(question),
                markup(question.stem),
                markup(question.working) if len(question.parts) != 1 else "",
                tuple(part_view(part, question) for part in question.parts),
            )
            for question in sheet.questions
        ),
        sheet.kit,
    )
