"""Drawing a variant of an exercise, vetting it, and writing its answers as the key stores them."""

import inspect
from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from functools import partial
from typing import Any

from pydantic import ValidationError
from sympy import Symbol

from exercises.blame import Slip, cause_of, place_of, raised_at
from exercises.draw import Draw, Redraw
from exercises.exercise import Exercise
from exercises.parts.basic import Mistake, Solution, SolvedPart, notation
from exercises.vetting.checks import answer_faults, follow_faults, line_of_chance
from exercises.vetting.rounding import survives_rounding
from grader.errors import AuthorError, WorkingsError
from grader.kinds import kind_named, kind_of
from grader.kinds.base import Form, Place
from grader.records import key
from solutions.errors import Refused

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


def draw_variant(
    exercise: Exercise,
    rng: Draw,
    options: Mapping[str, Any],
    *,
    occasion: str,
    marking: Mapping[str, Any] | None = None,
) -> Variant:
    """Draw until no mistake would be marked right and honest rounding would not be marked wrong.

    `occasion` names the seed in errors. `marking` holds settings such as the instructor's tolerance.
    """
    flawed: list[Variant] = []
    failed = Redraw()
    for _ in range(MOST_DRAWS):
        try:
            with exercise.blamed(occasion):
                variant = (_draw_own if exercise.is_own else _draw)(exercise, rng, options)
        except Redraw as redraw:
            failed = redraw
            continue
        except Refused as refusal:
            stop = "" if str(refusal).endswith((".", "?")) else "."
            raise CannotDraw(f"{exercise.name} cannot be set: {refusal}{stop}") from None
        flawed.append(variant)
        pinned = len(flawed) >= _REPEATS_WHEN_PINNED and all(v.givens == variant.givens for v in flawed)
        if not variant.flaws or pinned or len(flawed) == MOST_FLAWED_DRAWS:
            break
    if not flawed:
        place = raised_at(failed, exercise.source) if exercise.is_own else ""
        when = f"{place}{', ' * bool(place)}in {MOST_DRAWS} draws, {occasion}"
        raise CannotDraw(f"{exercise.name} cannot be set: {failed} ({when}).")
    best = min(flawed, key=lambda variant: len(variant.flaws))
    # Marking settings come last, so that changing a tolerance changes nobody's numbers.
    return solve_stored(exercise, best.stored_givens, occasion=occasion, marking=marking) if marking else best


def _draw(exercise: Exercise, rng: Draw, options: Mapping[str, Any]) -> Variant:
    givens = exercise.cls.draw(rng, **options)
    if not isinstance(givens, exercise.cls | dict):
        raise Slip("draw must end with `return cls(...)`", place_of(exercise.cls.draw))
    return _solve(exercise, exercise.store(givens), {})


def _draw_own(exercise: Exercise, rng: Draw, options: Mapping[str, Any]) -> Variant:
    """An instructor may never run `verify`, so what would make a wrong key is looked for at every draw."""
    start = deepcopy(rng)
    variant = _draw(exercise, rng, options)
    line = line_of_chance(exercise)
    for _ in range(_REPEATS_TO_FIND_CHANCE if line else 1):
        try:
            again = _draw(exercise, deepcopy(start), options)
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
            return _solve(exercise, stored, marking or {})
    except (Redraw, Refused) as error:
        raise AuthorError(
            f"{exercise.name} now refuses givens that it issued ({occasion}): {error}."
        ) from None


def _solve(exercise: Exercise, stored: dict[str, Any], marking: Mapping[str, Any]) -> Variant:
    # Even a fresh draw goes through its stored form, so a rebuild cannot see other givens.
    try:
        givens = exercise.restore(stored)
    except ValidationError as error:
        name = next(iter(error.errors()[0]["loc"]), "")
        raise Slip(
            f"the given {cause_of(error, exercise.source)}", place_of(exercise.cls, f" {name}: ")
        ) from None
    # An instructor's solve may sort or update a list in place, which must not change what the sheet prints.
    solution = (deepcopy(givens) if exercise.is_own else givens).solve()
    if not isinstance(solution, Solution) or not solution.parts:
        raise Slip("solve must return a Solution with at least one part", place_of(exercise.cls.solve))
    parts: list[SolvedPart] = []
    records: list[key.Part] = []
    flaws: list[str] = []
    for part in solution.parts:
        try:
            if any(part.name == earlier.name for earlier in parts):
                raise ValueError(f"two parts are called {part.name!r}")
            form = part.form() | {name: value for name, value in marking.items() if _takes(part.kind, name)}
            passing = _mistakes_that_pass(part, form)
            part = replace(part, mistakes=[mistake for mistake in part.mistakes if mistake not in passing])
            record = _record(part, form, parts)
        except (ArithmeticError, TypeError, ValueError) as error:
            cause = f"in part {part.name!r}, {cause_of(error, exercise.source)}"
            raise Slip(cause, _place_of_part(exercise, part.name)) from error
        flaws += [
            f"in {part.name!r}, this mistake would be marked right: {mistake.message}"
            for mistake in passing
            if not (mistake.sometimes or part.guessable)
        ]
        if not survives_rounding(record, records):
            flaws.append(f"in {part.name!r}, working rounded as the sheet advises would be marked wrong")
        parts.append(part)
        records.append(record)
    return Variant(exercise, givens, stored, replace(solution, parts=parts), tuple(records), tuple(flaws))


def _takes(kind: str, setting: str) -> bool:
    """Whether one of an assignment's marking settings applies to a kind of part."""
    if kind == key.FUNCTION:
        return setting == "allow_imports"
    return any(field.name == setting for field in fields(kind_named(kind)))


def _mistakes_that_pass(part: SolvedPart, form: Form) -> list[Mistake]:
    if not part.mistakes:
        return []
    kind = kind_of(form)
    right = [part.store(answer) for answer in (part.answer, *part.also)]
    return [
        mistake
        for mistake in part.mistakes
        if any(kind.confusable(part.store(mistake.answer), answer) for answer in right)
    ]


def _record(part: SolvedPart, form: Form, earlier: Sequence[SolvedPart]) -> key.Part:
    low, high, total = (None if bound is None else notation(bound) for bound in (*part.within, part.total))
    return key.Part(
        name=part.name,
        label="",
        marks=Fraction(part.marks),
        form=form,
        answer=part.store(part.answer),
        also=tuple(map(part.store, part.also)),
        mistakes=tuple(
            key.StoredMistake(answer=part.store(m.answer), message=m.message) for m in part.mistakes
        ),
        possible=key.Possible(low=low, high=high, total=total) if low or high or total else None,
        follow=_follow(part, earlier),
    )


def _follow(part: SolvedPart, earlier: Sequence[SolvedPart]) -> key.Follow | None:
    if part.follows is None:
        return None
    sources = {source.name: source for source in earlier}
    places: dict[str, tuple[str, Place]] = {}

    def unknown(name: str, place: Place) -> Symbol:
        places[variable := f"v{len(places)}"] = name, place
        return Symbol(variable)

    arguments: dict[str, Any] = {}
    for name in inspect.signature(part.follows).parameters:
        if name not in sources:
            raise ValueError(f"part {part.name!r} follows {name!r}, which is not an earlier part")
        arguments[name] = sources[name].unknowns(partial(unknown, name))
    formula = part.follows(**arguments)
    used = {symbol.name for entry in key.flat(formula) for symbol in getattr(entry, "free_symbols", ())}
    # A set keeps all its names, so that its size can be checked.
    inputs = {name: at for name, at in places.items() if name in used or isinstance(at[1], str)}
    return key.Follow(inputs=inputs, formula=notation(formula)) if inputs else None
