"""Drawing a variant of an exercise, vetting it, and writing its answers as the key stores them."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Set
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, field, fields, replace
from fractions import Fraction
from functools import cache
from inspect import isgenerator
from itertools import compress
from typing import Any

from pydantic import ValidationError

from exercises.blame import Slip, cause_of, place_of, raised_at
from exercises.draw import Draw, Redraw
from exercises.exercise import Exercise
from exercises.givens.drafting import Drafting
from exercises.parts.basic import Mistake, Solution, SolvedPart, Steps
from exercises.parts.notation import notation
from exercises.parts.settling import settled, settled_mistake, snapshot
from exercises.vetting.checks import answer_faults, follow_faults, line_of_chance
from exercises.vetting.marks import confusable
from exercises.vetting.rounding import survives_rounding
from grader.errors import AuthorError, WorkingsError
from grader.kinds import kind_named
from grader.kinds.base import Form
from grader.records import key
from solutions.errors import Refused

EDITION = "_edition"
"""Among stored givens, where it is above 1: the highest `since` of any part when they were drawn."""
MOST_DRAWS = 500
MOST_FLAWED_DRAWS = 60
"""Options can make a flaw unavoidable. After this many, the least flawed draw is taken."""
_REPEATS_WHEN_PINNED = 3
_REPEATS_TO_FIND_CHANCE = 8


class CannotDraw(WorkingsError):
    """The options allow no sound question."""


@dataclass(frozen=True)
class Variant:
    exercise: Exercise
    givens: Any
    stored_givens: dict[str, Any]
    solution: Solution
    """Without the mistakes that would be marked right."""
    parts: tuple[key.Part, ...]
    """The same parts as the key stores them. Their labels and prompts come with the sheet."""
    flaws: tuple[str, ...]
    """Why another draw would be better."""
    withheld: tuple[str, ...] = ()
    """The names of parts that the template words, but that this variant goes without."""
    work: Mapping[str, int] = field(default_factory=dict)
    """How many steps of each sort a fresh draw takes, as far as the exercise counts them."""
    unworded: frozenset[str] = frozenset()
    """The names of parts whose wording will not be shown, and so need not be filled in."""

    def leading_to(self, name: str) -> set[str]:
        """A part, and the earlier ones that it follows from."""
        needed = {name}
        for part in reversed(self.parts):
            if part.name in needed and part.follow:
                needed |= part.follow.sources
        return needed

    def showing(self, names: Collection[str]) -> "Variant":
        # A story that was asked for must be found in the wording, wherever it is.
        if not self.exercise.is_built_in or self.exercise.story is not None:
            return self
        return replace(self, unworded=frozenset(part.name for part in self.parts).difference(names))


def draw_variant(
    exercise: Exercise,
    rng: Draw,
    options: Mapping[str, Any],
    *,
    occasion: str,
    marking: Mapping[str, Any] | None = None,
    beside: Iterable[Variant] = (),
    asked: Collection[str] = (),
) -> Variant:
    """Draw until no mistake would be marked right and honest rounding would not be marked wrong.

    `occasion` names the seed in errors. `marking` holds settings such as the instructor's tolerance.
    `beside` are the sheet's other questions.

    A quiz or an exam names the parts that are `asked`, and follows nothing through. Those and the earlier
    parts are vetted as usual, but later parts get only their answers, and no mistake gets a formula.
    """
    asked = frozenset(asked if exercise.is_built_in else ())
    flawed: list[Variant] = []
    twins = [other.givens for other in beside if other.exercise.name == exercise.name]
    failed, place, drafting = "", "", Drafting(exercise, options, twins)
    for _ in range(MOST_DRAWS):
        try:
            with exercise.blamed(occasion):
                variant = _draw_own(drafting, rng) if exercise.is_own else _draw(drafting, rng, asked)
        except Redraw as redraw:
            failed, place = str(redraw), raised_at(redraw, exercise.source) if exercise.is_own else ""
            continue
        except Refused as refusal:
            stop = "" if str(refusal).endswith((".", "?")) else "."
            raise CannotDraw(f"{exercise.name} cannot be set: {refusal}{stop}") from None
        flawed.append(variant)
        pinned = len(flawed) >= _REPEATS_WHEN_PINNED and all(v.givens == variant.givens for v in flawed)
        if not variant.flaws or pinned or len(flawed) == MOST_FLAWED_DRAWS:
            break
    if not flawed:
        when = f"{place}{', ' * bool(place)}in {MOST_DRAWS} draws, {occasion}"
        raise CannotDraw(f"{exercise.name} cannot be set: {failed} ({when}).")
    best = min(flawed, key=lambda variant: len(variant.flaws))
    # Marking settings come last, so that changing a tolerance changes nobody's numbers.
    if not marking:
        return best
    return replace(
        solve_stored(exercise, best.stored_givens, occasion=occasion, marking=marking), work=best.work
    )


def _draw(drafting: Drafting, rng: Draw, asked: Set[str] = frozenset()) -> Variant:
    return replace(_solve(drafting.exercise, drafting.givens(rng), {}, None, asked), work=drafting.work)


def _draw_own(drafting: Drafting, rng: Draw) -> Variant:
    """An instructor may never run `verify`, so what would make a wrong key is looked for at every draw."""
    exercise, start = drafting.exercise, deepcopy(rng)
    variant = _draw(drafting, rng)
    line = line_of_chance(exercise)
    for _ in range(_REPEATS_TO_FIND_CHANCE if line else 1):
        try:
            again = _draw(drafting, deepcopy(start))
        except Redraw:
            again = None
        if not again or (again.stored_givens, again.parts) != (variant.stored_givens, variant.parts):
            raise Slip(
                "the same seed gave two different variants. Take all chance from `rng`, and only in draw",
                f"{exercise.source}, line {line}" if line else place_of(exercise.cls.draw),
            )
    for i, (part, record) in enumerate(zip(variant.solution.parts, variant.parts, strict=True)):
        # Where the answer is a choice, a tie can upset `follows`, and another draw is the remedy.
        followed = () if part.guessable else follow_faults(record, variant.parts[:i])
        try:
            faults = [*answer_faults(record), *followed]
        except (ArithmeticError, AuthorError) as error:
            faults = [f"in part {part.name!r}: {error}"]
        if faults:
            raise Slip(faults[0], _place_of_part(exercise, part.name))
    return variant


def _place_of_part(exercise: Exercise, name: str) -> str:
    return place_of(exercise.cls.solve, f'("{name}"', f'"{name}",', f"'{name}',")


def solve_stored(
    exercise: Exercise, stored: dict[str, Any], *, occasion: str, marking: Mapping[str, Any] | None = None
) -> Variant:
    try:
        with exercise.blamed(occasion):
            return _solve(exercise, stored, marking or {}, stored.get(EDITION, 1))
    except (Redraw, Refused) as error:
        raise AuthorError(
            f"{exercise.name} now refuses givens that it issued ({occasion}): {error}."
        ) from None


def _solve(
    exercise: Exercise,
    stored: dict[str, Any],
    marking: Mapping[str, Any],
    edition: int | None,
    asked: Set[str] = frozenset(),
) -> Variant:
    # Even a fresh draw goes through its stored form, so a rebuild cannot see other givens.
    try:
        givens = exercise.restore(stored)
    except ValidationError as error:
        name = next(iter(error.errors()[0]["loc"]), "")
        raise Slip(
            f"the given {cause_of(error, exercise.source)}", place_of(exercise.cls, f" {name}: ")
        ) from None
    # An instructor's solve may sort or update a list in place, which must not change what the sheet prints.
    steps = steps_of((deepcopy(givens) if exercise.is_own else givens).solve())
    solution, withheld = _settled(exercise, steps, edition, asked)
    if edition is None and (latest := max(part.since for part in solution.parts)) > 1:
        stored = stored | {EDITION: latest}
    parts: list[SolvedPart] = []
    records: list[key.Part] = []
    flaws: list[str] = []
    for part in solution.parts:
        with _in_part(exercise, part.name):
            form = part.form() | {name: value for name, value in marking.items() if _takes(part.kind, name)}
            record = _record(part, form)
            passes = _mistakes_that_pass(record)
        passing = list(compress(part.mistakes, passes))
        if passing:
            kept = [not each for each in passes]
            part = part.but(mistakes=list(compress(part.mistakes, kept)))
            record = record.but(mistakes=tuple(compress(record.mistakes, kept)))
        flaws += [
            f"in {part.name!r}, this mistake would be marked right: {mistake.message}"
            for mistake in passing
            if not (mistake.sometimes or part.guessable)
        ]
        if not survives_rounding(record, records):
            flaws.append(f"in {part.name!r}, working rounded as the sheet advises would be marked wrong")
        parts.append(part)
        records.append(record)
    solution = replace(solution, parts=parts)
    return Variant(exercise, givens, stored, solution, tuple(records), tuple(flaws), withheld)


def steps_of(solved: Any) -> Steps:
    """What `solve` yielded or returned, with each part's mistakes after it."""
    steps: Any = [*solved.parts, solved.working] if isinstance(solved, Solution) else solved
    for step in steps if isinstance(solved, Solution) or isgenerator(solved) else ():
        if isinstance(step, SolvedPart):
            yield step.but(mistakes=())
            yield from step.mistakes
        else:
            yield step


def _settled(
    exercise: Exercise, steps: Steps, edition: int | None, asked: Set[str]
) -> tuple[Solution, tuple[str, ...]]:
    """With the names of parts that are newer than `edition`. Each function runs as soon as it is yielded."""
    parts: dict[str, SolvedPart] = {}
    working: dict[str, Any] = {}
    withheld, name, is_later = [], None, False
    for step in steps:
        if isinstance(step, SolvedPart):
            is_later = bool(asked) and asked <= parts.keys()
            with _in_part(exercise, name := step.name):
                if name in parts:
                    raise ValueError(f"two parts are called {name!r}")
                if edition is not None and step.since > edition:
                    withheld.append(name)
                else:
                    parts[name] = settled(step, parts, traced=not is_later)
        elif isinstance(step, Mistake) and name is not None:
            # Of a part that is not asked, a mistake matters only if it can turn the draw down.
            is_idle = is_later or (asked and name not in asked and step.sometimes)
            if name in parts and not is_idle:
                with _in_part(exercise, name):
                    part = parts.pop(name)
                    mistake = settled_mistake(step, part, parts, traced=not asked)
                    kept = [] if mistake.answer is None else [mistake]
                    parts[name] = part.but(mistakes=[*part.mistakes, *kept])
        elif isinstance(step, Mapping):
            working |= snapshot(dict(step))
        else:
            problem = f"solve yields parts, each before its mistakes, and dictionaries; not {step!r:.60}"
            raise Slip(problem, place_of(exercise.cls.solve))
    if not parts:
        raise Slip("solve must yield at least one part, or return a Solution", place_of(exercise.cls.solve))
    return Solution(list(parts.values()), working), tuple(withheld)


@contextmanager
def _in_part(exercise: Exercise, name: str) -> Iterator[None]:
    try:
        yield
    except Refused:
        raise
    except (ArithmeticError, TypeError, ValueError) as error:
        cause = f"in part {name!r}, {cause_of(error, exercise.source)}"
        raise Slip(
            cause, raised_at(error.__cause__, exercise.source) or _place_of_part(exercise, name)
        ) from error


def _takes(kind: str, setting: str) -> bool:
    """Whether one of an assignment's marking settings applies to a kind of part."""
    if kind == key.FUNCTION:
        return setting in ("allow_imports", "forbid_calls", "allow_calls")
    return any(field.name == setting for field in fields(kind_named(kind)))


def _mistakes_that_pass(part: key.Part) -> list[bool]:
    if not part.mistakes:
        return []
    kind, rights = part.kind, (part.answer, *part.also)
    return [any(confusable(kind, mistake.answer, right) for right in rights) for mistake in part.mistakes]


def _record(part: SolvedPart, form: Form) -> key.Part:
    low, high, total = (None if bound is None else notation(bound) for bound in (*part.within, part.total))
    return key.Part(
        name=part.name,
        label="",
        marks=Fraction(part.marks),
        form=form,
        answer=part.store(part.answer),
        also=tuple(map(part.store, part.also)),
        mistakes=tuple(_stored_mistake(part, mistake) for mistake in part.mistakes),
        possible=key.Possible(low=low, high=high, total=total) if low or high or total else None,
        follow=next(iter(part.formulas), None),
        routes=tuple(part.formulas[1:]),
        why=part.why,
    )


_share = cache(Fraction)


def _stored_mistake(part: SolvedPart, mistake: Mistake) -> key.StoredMistake:
    credit = None if mistake.credit is None else _share(str(mistake.credit))
    if credit is not None and not 0 <= credit < 1:
        raise ValueError(f"a mistake's credit is a share of the marks, from 0 and below 1, not {credit}")
    answer = part.store(mistake.answer)
    return key.StoredMistake(answer=answer, message=mistake.message, credit=credit, follow=mistake.formula)
