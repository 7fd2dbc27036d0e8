"""Filling a quiz's pools with cases that differ from each other and give nothing away."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from math import ceil
from typing import TypeAlias

from exercises.choices import NoItem, draw_items
from exercises.draw import Draw
from exercises.variant import CannotDraw, Variant
from exercises.written.exercise import WrittenExercise
from grader.errors import WorkingsError
from templates.item_text import item_text
from templates.quizzes.cases import has_pictures, item_case, typed_case
from templates.quizzes.content import Field, QuizCase, System
from templates.quizzes.markup import Html
from workings.course.assignment import Assignment
from workings.course.entries import Setting
from workings.quizzes.plan import QuestionPlan, fields
from workings.sheets.setting import draw, parts_set, worded
from workings.support.parallel import run_all

_MOST_DRAWS = 300
_PATIENCE = 40
"""After so many repeats in a row, a pool is taken to have all the variants that there are."""
_WORTH_WORKERS = 50
_BATCH = 50


@dataclass(frozen=True)
class _Drawn:
    case: QuizCase
    givens: frozenset[bytes]
    looks: bytes
    """Alike for two cases that a student would take for the same question."""


_Results: TypeAlias = dict[tuple[QuestionPlan, int], _Drawn]
"""By pool and attempt."""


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


@dataclass(frozen=True)
class _Batch:
    """Attempts at one pool of items, or at a question's typed pools. They go through each step together."""

    plans: tuple[QuestionPlan, ...]
    attempts: Sequence[int]


def _occasion(attempt: int) -> str:
    return f"draw {attempt} for the quiz"


def _items(
    assignment: Assignment, setting: Setting, plan: QuestionPlan, rngs: Mapping[int, Draw]
) -> _Results:
    try:
        occasions = {_occasion(n): rng for n, rng in rngs.items()}
        drawn = draw_items(setting.exercise, occasions, setting.options, plan.parts[0])
    except (CannotDraw, NoItem) as error:
        raise WorkingsError(f"{setting.where}: {error}") from None
    items = dict(zip(rngs, drawn, strict=True))
    questions, solutions = {}, {}
    for n, item in items.items():
        texts = partial(item_text, item, plan.candidate.number, assignment.templates, marks=plan.marks)
        with setting.exercise.blamed(_occasion(n)):
            questions[n], solved = texts(letters=False)
            solutions[n] = texts(letters=True)[1] if has_pictures(solved.parts[0]) else solved
    html, results = Html(solutions.values()), {}
    for n, item in items.items():
        with setting.exercise.blamed(_occasion(n)):
            case = item_case(html, item, solutions[n])
        statements = sorted(option.text for option in item.options) if item.record.claims else []
        looks = _digest(questions[n].stem, questions[n].parts[0].prompt, statements)
        results[plan, n] = _Drawn(case, _givens(item.variants), looks)
    return results


def _markable(
    setting: Setting, plans: Sequence[QuestionPlan], system: System, rng: Draw, occasion: str
) -> Iterator[tuple[Variant, dict[QuestionPlan, dict[int, Field]]]]:
    """A question's typed pools share their draws, so that with one variant they ask about the same givens."""
    names = [name for plan in plans for name in (*plan.typed, *plan.parts)]
    for _ in range(_MOST_DRAWS):
        variant = draw(setting, rng, occasion, asked=names)
        if markable := fields(plans, parts_set(setting, variant), system):
            last = max(place for place, part in enumerate(variant.parts) if part.name in names)
            yield variant.showing([part.name for part in variant.parts[: last + 1]]), markable
        if not (plans := [plan for plan in plans if plan not in markable]):
            return
    raise WorkingsError(
        f"{setting.where}: in {_MOST_DRAWS} draws of {setting.exercise.name}, "
        f"{system.name} could mark none. Give it `multiple_choice: true`."
    )


def _typed(
    assignment: Assignment,
    setting: Setting,
    plans: Sequence[QuestionPlan],
    system: System,
    rngs: Mapping[int, Draw],
) -> _Results:
    draws = [
        (n, *each) for n, rng in rngs.items() for each in _markable(setting, plans, system, rng, _occasion(n))
    ]
    number, results = plans[0].candidate.number, {}
    solutions = [
        worded(setting, variant, number, assignment.templates, _occasion(n))[2] for n, variant, _ in draws
    ]
    html = Html(solutions)
    for (n, variant, markable), solved in zip(draws, solutions, strict=True):
        # For a written question, options in another order are another variant.
        prompts = [(part.prompt, part.options if setting.written else ()) for part in solved.parts]
        givens = _givens([variant])
        for plan, asked in markable.items():
            with setting.exercise.blamed(_occasion(n)):
                case = typed_case(html, solved, asked, plan.marks, letters=bool(setting.written))
            results[plan, n] = _Drawn(case, givens, _digest(case.stem, [prompts[place] for place in asked]))
    return results


def _attempt(assignment: Assignment, system: System, secret: str, batch: _Batch) -> _Results:
    first = batch.plans[0]
    setting, part = assignment.questions[first.candidate.at], first.parts[0] if first.is_item else None
    rngs = {n: Draw.keyed(secret, assignment.id, setting.id, part, str(n)) for n in batch.attempts}
    if first.is_item:
        results = _items(assignment, setting, first, rngs)
    else:
        results = _typed(assignment, setting, batch.plans, system, rngs)
    if not all(system.has_room(each.case) for each in results.values()):
        raise WorkingsError(
            f"{setting.where}: the text of {setting.exercise.name} is longer than {system.name} allows. "
            "Make it smaller with its options."
        )
    return results


def _batches(tasks: Sequence[tuple[QuestionPlan, int]]) -> list[_Batch]:
    sharing: dict[tuple[object, int], list[QuestionPlan]] = defaultdict(list)
    for plan, n in tasks:
        sharing[plan if plan.is_item else plan.candidate, n].append(plan)
    attempts: dict[tuple[QuestionPlan, ...], list[int]] = defaultdict(list)
    for (_, n), plans in sharing.items():
        attempts[tuple(plans)].append(n)
    return [
        _Batch(plans, each[i : i + _BATCH])
        for plans, each in attempts.items()
        for i in range(0, len(each), _BATCH)
    ]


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
        workers = jobs if len(tasks) >= _WORTH_WORKERS else 1
        results: _Results = {}
        for each in run_all(job, _batches(tasks), doing="Drawing", jobs=workers):
            results |= each
        for plan, n in tasks:
            drawn = results[plan, n]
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
