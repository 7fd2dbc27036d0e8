"""From one question of an assignment to its place on a sheet: drawn, given marks and labels, and worded."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import count
from math import floor
from pathlib import Path

from exercises.draw import Draw
from exercises.parts.basic import Text
from exercises.variant import CannotDraw, Variant, draw_variant, solve_stored
from grader.errors import WorkingsError, suggest
from grader.records import key
from templates.content import QuestionText
from templates.plain import as_lines, one_line
from templates.question_text import as_worded, labelled, question_text, with_solution
from workings.course.entries import EXPLAIN, Setting
from workings.sheets.some_parts import narrowed, only


@dataclass(frozen=True)
class SetQuestion:
    record: key.Question
    question: QuestionText
    solution: QuestionText
    warning: str = ""
    """What the instructor must be told of it, as a sentence without its full stop."""


def shared_out(total: Fraction, weights: Sequence[Fraction]) -> list[Fraction]:
    """Marks in about the proportion of `weights`, in halves where possible, that sum to exactly `total`.

    >>> [str(marks) for marks in shared_out(Fraction(4), [Fraction(2), Fraction(1)])]
    ['5/2', '3/2']
    """
    ideal = [total * weight / sum(weights) for weight in weights]
    if all((share * 100).denominator == 1 for share in ideal):
        return ideal
    for halvings in count(1):
        unit = Fraction(1, 2**halvings)
        shares = [floor(share / unit) * unit for share in ideal]
        if all(shares):
            break
    for i in sorted(range(len(shares)), key=lambda i: shares[i] - ideal[i]):
        shares[i] += min(unit, total - sum(shares))
    return shares


def draw(
    setting: Setting, rng: Draw, occasion: str, beside: Sequence[Variant] = (), asked: Sequence[str] = ()
) -> Variant:
    try:
        return draw_variant(
            setting.exercise,
            rng,
            setting.options,
            occasion=occasion,
            marking=setting.marking,
            beside=beside,
            asked=asked,
        )
    except CannotDraw as error:
        raise WorkingsError(f"{setting.where}: {error}") from None


def solve_again(setting: Setting, stored: key.Question, occasion: str) -> Variant:
    return solve_stored(setting.exercise, stored.givens, occasion=occasion, marking=setting.marking)


def titled(text: QuestionText, setting: Setting) -> QuestionText:
    return text if setting.entry.title is None else replace(text, title=setting.entry.title)


def parts_set(setting: Setting, variant: Variant) -> list[key.Part]:
    """Those that the instructor chose, with their shares of the marks."""
    entry, parts = setting.entry, list(variant.parts)
    names = [part.name for part in parts]
    for name in [name for name in entry.parts or () if name not in names]:
        raise WorkingsError(f"{setting.where}: {entry.exercise} has no part {name!r}. {suggest(name, names)}")
    parts = only(entry.parts, parts) if entry.parts else parts
    if entry.marks:
        shares = shared_out(entry.marks, [part.marks for part in parts])
        parts = [part.but(marks=share) for part, share in zip(parts, shares, strict=True)]
    return parts


def _step(part: key.Part, working: str) -> str:
    return "" if part.is_code or part.by_hand else as_lines(working)


def worded(
    setting: Setting,
    variant: Variant,
    number: int,
    overrides: Path | None,
    occasion: str,
    on_paper: bool = False,
) -> tuple[list[key.Part], QuestionText, QuestionText]:
    """The parts that are asked, the question and its solution."""
    parts, prompts = parts_set(setting, variant), {}
    if explain := setting.entry.explain:
        prompts[EXPLAIN], solved = explain.prompt, Text(EXPLAIN, explain.answer)
        parts.append(
            key.Part(name=EXPLAIN, label="", marks=explain.marks, form=solved.form(), answer=explain.answer)
        )
        working = replace(variant.solution, parts=[*variant.solution.parts, solved])
        variant = replace(variant, parts=(*variant.parts, parts[-1]), solution=working)
    parts = labelled(parts, number)
    with setting.exercise.blamed(occasion):
        chosen = setting.entry.parts
        whole = question_text(
            variant, number, overrides, prompts, asked=chosen, typed=True, on_paper=on_paper
        )
        whole = titled(whole, setting)
        question, solution = (
            narrowed(text, variant.parts, parts) for text in (whole, with_solution(whole, variant, overrides))
        )
    return as_worded(parts, question), question, solution


def set_question(
    setting: Setting,
    variant: Variant,
    number: int,
    overrides: Path | None,
    occasion: str,
    on_paper: bool = False,
) -> SetQuestion:
    parts, question, solution = worded(setting, variant, number, overrides, occasion, on_paper)
    prompted = (
        part.but(prompt=one_line(text.prompt), step=_step(part, worked.working or solution.working))
        for part, text, worked in zip(parts, question.parts, solution.parts, strict=True)
    )
    return SetQuestion(recorded(setting, variant, prompted), question, solution)


def recorded(setting: Setting, variant: Variant, parts: Iterable[key.Part]) -> key.Question:
    return key.Question(
        id=setting.id,
        exercise=setting.exercise.name,
        drawn_with=setting.drawn_with,
        givens=variant.stored_givens,
        parts=tuple(parts),
        pool=setting.pool,
        fixed=bool(setting.written and setting.written.is_fixed),
    )
