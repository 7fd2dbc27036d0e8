"""Which parts of a question a quiz asks as they are, and which become multiple choice.

It is settled on trial draws before any variant is made, so that every student meets a part in one form.
"""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction

from exercises.draw import Draw
from grader.errors import WorkingsError
from grader.records.key import Part, open_ended
from templates.question_text import labelled
from templates.quizzes.content import Field, Grid, System
from templates.quizzes.fields import Unmarkable, field_of, one_by_one
from workings.course.entries import EXPLAIN, Setting
from workings.quizzes.places import Candidate
from workings.sheets.setting import draw, parts_set

_TRIALS = 8


@dataclass(frozen=True)
class QuestionPlan:
    """For one pool: the parts that each of its cases asks."""

    candidate: Candidate
    label: str
    parts: tuple[str, ...]
    marks: Fraction
    is_item: bool
    """Whether it is a five-option item, whose givens no other pool may have."""
    reason: str = ""
    """Why it is not asked as on a sheet, unless the instructor asked for multiple choice."""
    outline: tuple[tuple[str, Fraction], ...] = ()
    """The names and marks of all the parts that a draw must have."""
    typed: tuple[str, ...] = ()
    """The parts that the system must be able to mark in a draw, here or in the question's other pools."""
    entry: int | None = None
    """Where a part is asked one number at a time: which."""

    def __hash__(self) -> int:
        return hash((self.candidate.at, self.parts, self.entry))  # Fractions are slow to hash.


def outline(parts: Sequence[Part]) -> tuple[tuple[str, Fraction], ...]:
    return tuple((part.name, part.marks) for part in parts)


def _markable(part: Part, system: System) -> Field:
    field = field_of(part)
    if isinstance(field, Grid) and (objection := system.objection(field)):
        raise Unmarkable(objection)
    return field


def fields(
    plans: Sequence[QuestionPlan], parts: Sequence[Part], system: System
) -> dict[QuestionPlan, dict[int, Field]]:
    """For each of a question's plans that can use this draw: how its parts are answered, by their places."""
    if outline(parts) != plans[0].outline:
        return {}
    places = {part.name: place for place, part in enumerate(parts)}
    try:
        typed = {name: _markable(parts[places[name]], system) for name in plans[0].typed}
    except Unmarkable:
        return {}
    found = {plan: {places[name]: typed[name] for name in plan.parts} for plan in plans if plan.entry is None}
    for plan in plans:
        with suppress(Unmarkable):
            if plan.entry is not None:
                grid = field_of(parts[place := places[plan.parts[0]]])
                assert isinstance(grid, Grid)
                found[plan] = {place: one_by_one(grid, system.objection)[plan.entry]}
    return found


def _reason(trials: Sequence[Part], system: System) -> str:
    """Empty where most draws can be marked. The part then stays typed, and the others are passed over."""
    reasons = []
    for part in trials:
        try:
            _markable(part, system)
        except Unmarkable as reason:
            reasons.append(str(reason))
    return reasons[0] if 2 * len(reasons) >= len(trials) else ""


def _trial(setting: Setting, seed: int) -> Sequence[Part]:
    return parts_set(setting, draw(setting, Draw(f"quiz trial {seed}"), "a trial draw"))


def _refusals(setting: Setting) -> list[str]:
    kinds = {part.name: part.form["kind"] for part in _trial(setting, 0)}
    if setting.entry.multiple_choice:
        kinds = {name: kind for name, kind in kinds.items() if name == (setting.part or setting.usual_part)}
    else:  # Free text becomes an essay. `explain` cannot: it is about answers that would be on other givens.
        kinds = {name: kind for name, kind in kinds.items() if kind != "text"}
    if setting.entry.explain:
        kinds[EXPLAIN] = "text"
    return [
        f"{setting.where}: the part {name!r} of {setting.exercise.name} {why}."
        for name, kind in kinds.items()
        if (why := open_ended(kind))
    ]


def _entries(part: Part, system: System) -> int:
    """Into how many questions of one number each the part can be split. 0 if it cannot be."""
    with suppress(Unmarkable):
        if isinstance(field := field_of(part), Grid):
            return len(one_by_one(field, system.objection))
    return 0


def _plans(setting: Setting, candidate: Candidate, system: System) -> list[QuestionPlan]:
    marks, number = setting.entry.marks, candidate.number
    if setting.entry.multiple_choice:
        name = setting.part or setting.usual_part
        return [QuestionPlan(candidate, str(number), (name,), marks or Fraction(1), is_item=True)]
    trials = [_trial(setting, seed) for seed in range(_TRIALS)]
    ((usual, _),) = Counter(map(outline, trials)).most_common(1)
    is_pinned = all([part.answer for part in each] == [part.answer for part in trials[0]] for each in trials)
    is_pinned |= bool(setting.written and not setting.written.sources)
    trials = [parts for parts in trials if outline(parts) == usual]
    parts = labelled(trials[0], number)
    reasons = {each[0].name: _reason(each, system) for each in zip(*trials, strict=True)}
    typed = [part for part in parts if not reasons[part.name]]
    for part in [part for part in parts if reasons[part.name] and part.kind.entry().several]:
        advice = "Add an option such as “None of these”"
        raise WorkingsError(f"{setting.where}: a quiz cannot ask this, as {reasons[part.name]}. {advice}.")

    def plan(*group: Part) -> QuestionPlan:
        label = ", ".join(part.label for part in group) if len(group) < len(parts) else str(number)
        names, total = tuple(part.name for part in group), sum((part.marks for part in group), Fraction(0))
        reason = reasons[names[0]]
        return QuestionPlan(
            candidate, label, names, total, bool(reason), reason, usual, tuple(p.name for p in typed)
        )

    plans = [plan(*group) for group in system.together(typed) if group]
    for part in [part for part in parts if reasons[part.name]]:
        # With no other givens to move to, options could give away the other parts. Boxes cannot.
        entries = _entries(part, system) if is_pinned and len(parts) > 1 else 0
        split = [
            replace(plan(part), marks=part.marks / entries, is_item=False, entry=i) for i in range(entries)
        ]
        plans += split or [plan(part)]
    return sorted(plans, key=lambda plan: plan.label)


def plan_quiz(
    settings: Sequence[Setting], candidates: Sequence[Candidate], system: System
) -> list[QuestionPlan]:
    if refusals := [line for setting in settings for line in _refusals(setting)]:
        advice = "Take these out of the assignment file, or set them on a sheet with `workings build`."
        raise WorkingsError("\n".join([f"{system.name} cannot mark every part.", *refusals, advice]))
    return [plan for each in candidates for plan in _plans(settings[each.at], each, system)]
