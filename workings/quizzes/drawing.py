"""Filling a quiz's pools with cases that differ from each other and give nothing away."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, groupby
from math import ceil

from exercises.draw import Draw
from exercises.variant import Variant
from exercises.written.exercise import WrittenExercise
from grader.errors import WorkingsError
from templates.item_text import item_text
from templates.quizzes.cases import has_pictures, item_case, typed_case
from templates.quizzes.content import QuizCase, System
from workings.course.assignment import Assignment
from workings.course.entries import Setting
from workings.quizzes.plan import QuestionPlan, fields
from workings.sheets.exam_items import draw_exam_item
from workings.sheets.setting import draw, parts_set, worded
from workings.support.parallel import run_all

_MOST_DRAWS = 300
_PATIENCE = 40
"""After so many repeats in a row, a pool is taken to have all the variants that there are."""
_WORTH_WORKERS = 50


@dataclass(frozen=True)
class _Drawn:
    case: QuizCase
    givens: frozenset[bytes]
    looks: bytes
    """Alike for two cases that a student would take for the same question."""


def _digest(*values: object) -> bytes:
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).digest()


def _givens(variants: Sequence[Variant]) -> frozenset[bytes]:
    """Givens that differ only in their story have the same answers, and count as the same."""
    return frozenset(
        _digest(
            variant.exercise.name,
            variant.stored_givens["values"]
            if isinstance(variant.exercise, WrittenExercise)
            else variant.stored_givens
            if all(part.guessable for part in variant.solution.parts)
            else [part.answer for part in variant.parts],
        )
        for variant in variants
    )


def _item(assignment: Assignment, setting: Setting, plan: QuestionPlan, rng: Draw, occasion: str) -> _Drawn:
    item = draw_exam_item(replace(setting, part=plan.parts[0]), rng, occasion, ())
    texts = partial(item_text, item, plan.candidate.number, assignment.templates, marks=plan.marks)
    with setting.exercise.blamed(occasion):
        question, solved = texts(letters=False)
        case = item_case(item, texts(letters=True)[1] if has_pictures(question.parts[0]) else solved)
    statements = sorted(option.text for option in item.options) if item.record.claims else []
    return _Drawn(case, _givens(item.variants), _digest(question.stem, question.parts[0].prompt, statements))


def _typed(
    assignment: Assignment,
    setting: Setting,
    plans: Sequence[QuestionPlan],
    system: System,
    rng: Draw,
    occasion: str,
) -> dict[QuestionPlan, _Drawn]:
    """A question's typed pools share their draws, so that with one variant they ask about the same givens."""
    drawn: dict[QuestionPlan, _Drawn] = {}
    draws = (draw(setting, rng, occasion) for _ in range(_MOST_DRAWS))
    while waiting := [plan for plan in plans if plan not in drawn]:
        if not (variant := next(draws, None)):
            raise WorkingsError(
                f"{setting.where}: in {_MOST_DRAWS} draws of {setting.exercise.name}, "
                f"{system.name} could mark none. Give it `multiple_choice: true`."
            )
        if not (markable := fields(waiting, parts_set(setting, variant), system)):
            continue
        *_, solved = worded(setting, variant, plans[0].candidate.number, assignment.templates, occasion)
        # For a written question, options in another order are another variant.
        prompts = [(part.prompt, part.options if setting.written else ()) for part in solved.parts]
        for plan, asked in markable.items():
            with setting.exercise.blamed(occasion):
                case = typed_case(solved, asked, plan.marks, letters=bool(setting.written))
            looks = _digest(case.stem, [prompts[place] for place in asked])
            drawn[plan] = _Drawn(case, _givens([variant]), looks)
    return drawn


def _attempt(
    assignment: Assignment, system: System, secret: str, task: tuple[Sequence[QuestionPlan], int]
) -> list[_Drawn]:
    """A case for each of some pools of one question."""
    plans, attempt = task
    setting, occasion = assignment.questions[plans[0].candidate.at], f"draw {attempt} for the quiz"

    def chance(part: str | None) -> Draw:
        return Draw.keyed(secret, assignment.id, setting.id, part, str(attempt))

    typed = [plan for plan in plans if not plan.is_item]
    drawn = _typed(assignment, setting, typed, system, chance(None), occasion)
    cases = [
        drawn.get(plan) or _item(assignment, setting, plan, chance(plan.parts[0]), occasion) for plan in plans
    ]
    if not all(system.has_room(each.case) for each in cases):
        raise WorkingsError(
            f"{setting.where}: the text of {setting.exercise.name} is longer than {system.name} allows. "
            "Make it smaller with its options."
        )
    return cases


@dataclass
class _Filling:
    wanted: int
    cases: dict[bytes, QuizCase] = field(default_factory=dict)
    attempts: int = 0
    repeats: int = 0

    @property
    def is_open(self) -> bool:
        return len(self.cases) < self.wanted and self.repeats < _PATIENCE

    def next_attempts(self) -> range:
        """Enough to fill it at the rate so far, but no more than it would take to fill it afresh."""
        missing, first = self.wanted - len(self.cases), self.attempts
        likely = missing * (first + 1) // (len(self.cases) + 1)
        self.attempts += min(max(likely, self.repeats), max(self.wanted, _PATIENCE))
        return range(first, self.attempts)


def wanted(assignment: Assignment, plan: QuestionPlan, variants: int) -> int:
    is_shared = assignment.questions[plan.candidate.at].entry.same_for_all
    return 1 if is_shared else ceil(variants / plan.candidate.rivals)


def draw_pools(
    assignment: Assignment,
    plans: list[QuestionPlan],
    system: System,
    secret: str,
    variants: int,
    jobs: int | None,
) -> dict[QuestionPlan, list[QuizCase]]:
    """A pool has fewer cases than were asked for where the options allow no more."""
    pools = {plan: _Filling(wanted(assignment, plan, variants)) for plan in plans}
    owners: dict[bytes, QuestionPlan] = {}
    job = partial(_attempt, assignment, system, secret)
    while tasks := [(plan, n) for plan, pool in pools.items() if pool.is_open for n in pool.next_attempts()]:
        # Pools take turns, so that the first does not use up givens that are scarce.
        tasks.sort(key=lambda task: task[1])
        batches = [
            ([plan for plan, _ in batch], attempt)
            for (_, attempt), batch in groupby(tasks, lambda task: (task[0].candidate, task[1]))
        ]
        results = run_all(job, batches, doing="Drawing", jobs=jobs if len(tasks) >= _WORTH_WORKERS else 1)
        for (plan, _), drawn in zip(tasks, chain.from_iterable(results), strict=True):
            if not (pool := pools[plan]).is_open:
                continue
            rivals = {owners.get(givens, plan) for givens in drawn.givens} - {plan}
            if drawn.looks in pool.cases or any(plan.is_item or rival.is_item for rival in rivals):
                pool.repeats += 1
                if not pool.cases and not pool.is_open:
                    raise _shared_givens(assignment, plan, min(rivals, key=plans.index))
                continue
            pool.cases[drawn.looks], pool.repeats = drawn.case, 0
            owners |= {givens: plan for givens in drawn.givens if givens not in owners}
    return {plan: list(pool.cases.values()) for plan, pool in pools.items()}


def _shared_givens(assignment: Assignment, plan: QuestionPlan, rival: QuestionPlan) -> WorkingsError:
    item, other = (plan, rival) if plan.is_item else (rival, plan)
    setting = assignment.questions[plan.candidate.at]
    why = f" ({item.reason})" if item.reason else ""
    advice = (
        "Add a `draw:`, or make that part a question of its own."
        if setting.written
        else "Pin fewer givens under `with:`, or ask one part alone with `multiple_choice: true` and `part:`."
    )
    return WorkingsError(
        f"{setting.where}: the part {item.parts[0]!r} of {setting.exercise.name} is multiple choice{why}. "
        f"Its options could give away {other.parts[0]!r}, and there are no other givens to ask it of. "
        f"{advice}"
    )
