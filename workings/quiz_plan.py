"""Which parts of a question a quiz asks as they are, and which become multiple choice.

It is settled on trial draws before any variant is made, so that every student meets a part in one form.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from exercises.draw import Draw
from grader.errors import WorkingsError
from grader.key import FUNCTION, Part
from templates.question_text import labelled
from templates.quizzes.content import Grid, Menu, System
from templates.quizzes.fields import Unmarkable, field_of
from workings.course.assignment import Assignment, Setting
from workings.setting import EXPLAIN, draw, shared_out

_TRIALS = 16
_MOST_UNMARKABLE = _TRIALS // 4
"""A part that is unmarkable in no more of the trials stays typed, and such draws are passed over."""
_REFUSED = {FUNCTION: "is answered with code", "text": "is marked by a person"}


@dataclass(frozen=True)
class Plan:
    """For one pool: the parts that each of its cases asks."""

    number: int
    """The question's, from 1."""
    label: str
    parts: tuple[str, ...]
    marks: Fraction
    is_item: bool
    """Whether it is a five-option item, whose givens no other pool may have."""
    reason: str = ""
    """Why it became an item, unless the instructor asked for that."""
    outline: tuple[tuple[str, Fraction], ...] = ()
    """The names and marks of all the parts that a draw must have."""
    typed: tuple[str, ...] = ()
    """The parts that the system must be able to mark in a draw, here or in the question's other pools."""


def outline(parts: Sequence[Part]) -> tuple[tuple[str, Fraction], ...]:
    return tuple((part.name, part.marks) for part in parts)


def markable(part: Part, system: System) -> Grid | Menu:
    field = field_of(part)
    if isinstance(field, Grid) and (objection := system.objection(field)):
        raise Unmarkable(objection)
    return field


def _reason(trials: Sequence[Part], system: System) -> str:
    reasons = []
    for part in trials:
        try:
            markable(part, system)
        except Unmarkable as reason:
            reasons.append(str(reason))
    return reasons[0] if len(reasons) * _TRIALS > _MOST_UNMARKABLE * len(trials) else ""


def _trial(setting: Setting, seed: int) -> Sequence[Part]:
    return draw(setting, Draw(f"quiz trial {seed}"), "a trial draw").parts


def _refusals(setting: Setting) -> list[str]:
    kinds = {part.name: part.form["kind"] for part in _trial(setting, 0)}
    if setting.entry.multiple_choice:
        kinds = {name: kind for name, kind in kinds.items() if name == (setting.part or setting.usual_part)}
    if setting.entry.explain:
        kinds[EXPLAIN] = "text"
    return [
        f"{setting.where}: the part {name!r} of {setting.exercise.name} {_REFUSED[kind]}."
        for name, kind in kinds.items()
        if kind in _REFUSED
    ]


def _plans(setting: Setting, number: int, system: System) -> list[Plan]:
    marks = setting.entry.marks
    if setting.entry.multiple_choice:
        name = setting.part or setting.usual_part
        return [Plan(number, str(number), (name,), marks or Fraction(1), is_item=True)]
    trials = [_trial(setting, seed) for seed in range(_TRIALS)]
    ((usual, _),) = Counter(map(outline, trials)).most_common(1)
    trials = [parts for parts in trials if outline(parts) == usual]
    parts = labelled(trials[0], number)
    if marks:
        shares = shared_out(marks, [part.marks for part in parts])
        parts = [part.but(marks=share) for part, share in zip(parts, shares, strict=True)]
    reasons = {each[0].name: _reason(each, system) for each in zip(*trials, strict=True)}
    typed = [part for part in parts if not reasons[part.name]]
    groups = [*filter(None, system.together(typed)), *([part] for part in parts if reasons[part.name])]
    plans = [
        Plan(
            number,
            ", ".join(part.label for part in group),
            tuple(part.name for part in group),
            sum((part.marks for part in group), Fraction(0)),
            is_item=bool(reasons[group[0].name]),
            reason=reasons[group[0].name],
            outline=usual,
            typed=tuple(part.name for part in typed),
        )
        for group in sorted(groups, key=lambda group: group[0].label)
    ]
    return plans if len(plans) > 1 else [replace(plans[0], label=str(number))]


def plan_quiz(assignment: Assignment, system: System) -> list[Plan]:
    if refusals := [line for setting in assignment.questions for line in _refusals(setting)]:
        advice = "Take these out of the assignment file, or set them on a sheet with `workings build`."
        raise WorkingsError("\n".join([f"{system.name} cannot mark every part.", *refusals, advice]))
    numbered = enumerate(assignment.questions, 1)
    return [plan for number, setting in numbered for plan in _plans(setting, number, system)]
