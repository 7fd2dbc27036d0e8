"""A question as every page shows it: the sheet, practice, returned feedback and the marker's view."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from pathlib import Path

from grader.errors import Unreadable
from grader.kinds import kind_of
from grader.records.decisions import signed
from grader.records.results import PartResult, Verdict
from templates.documents.style import layouts
from templates.documents.view import PartView, QuestionView, marks_text

HEADLINES: dict[Verdict, str] = {
    "correct": "Correct.",
    "partial": "Partly correct.",
    "incorrect": "Not correct.",
    "blank": "Not answered.",
    "unreadable": "Could not be read.",
    "unmarked": "Not marked yet.",
}
_CODE = re.compile(r"`([^`\n]+)`")


@dataclass(frozen=True)
class _Mark:
    """A part's result, with its texts in HTML."""

    given: str
    chosen: tuple[str, ...]
    """The letters of the options, where the answer was read as some."""
    verdict: Verdict
    headline: str
    score: str
    read_as: str
    messages: tuple[str, ...]
    rubric: tuple[tuple[str, str], ...]
    """The marks and the words of each item that a marker ticked."""
    comment: str


def prose(text: str) -> str:
    return _CODE.sub(r"<code>\1</code>", escape(text))


def _chosen(part: PartView, given: str) -> tuple[str, ...]:
    if not part.options:
        return ()
    kind = kind_of(part.form)
    try:
        letters = kind.typed(kind.read(given).value).split(", ")
    except Unreadable:
        return ()
    return tuple(letter for letter, _ in part.options if letter in letters)


def _mark(part: PartView, result: PartResult, is_solved: bool) -> _Mark:
    outcome = result.outcome
    chosen = _chosen(part, result.given)
    score = f"{round(float(result.score), 2):g} of {marks_text(result.out_of)}"
    # The worked solution gives a typed answer, but not a function's failing case.
    revealed = "" if is_solved and part.entry else outcome.revealed
    tested = "" if part.entry else outcome.read_as[:1].upper() + outcome.read_as[1:]
    return _Mark(
        escape(result.given),
        chosen,
        outcome.verdict,
        HEADLINES[outcome.verdict],
        "This part does not count." if result.dropped else "" if outcome.waits else score,
        "" if chosen or tested or outcome.read_as == result.given else escape(outcome.read_as),
        tuple(prose(text) for text in (tested, outcome.message, revealed) if text),
        tuple((signed(item.marks), prose(item.text)) for item in result.rubric),
        prose(result.comment),
    )


def question_html(
    question: QuestionView,
    *,
    boxes: bool = True,
    results: Iterable[PartResult] = (),
    solution: QuestionView | None = None,
) -> str:
    """A `<section>`. Each part shows its result if it has one, or else its empty boxes if `boxes`.

    A `solution` puts its working and answer under each part.
    """
    by_label = {result.label: result for result in results}
    marked = {
        part.label: _mark(part, by_label[part.label], solution is not None)
        for part in question.parts
        if part.label in by_label
    }
    return layouts(None).call("page/question.html.j2", "question", question, boxes, marked, solution)


def stylesheet(overrides: Path | None = None) -> str:
    """All the CSS of a page, with the maths font inside it."""
    return layouts(overrides).fill("page/style.css.j2")
