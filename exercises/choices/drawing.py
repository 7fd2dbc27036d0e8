"""Drawing a variant that makes a good item, and the part that an exam asks unless told otherwise."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from itertools import chain, islice
from typing import Any

from exercises.choices.balance import OPTIONS
from exercises.choices.item import STATEMENTS, Item
from exercises.choices.making import (
    FAMILIES,
    NoItem,
    are_right,
    asked_together,
    few_answers,
    has_claims,
    make_item,
)
from exercises.draw import Draw, Redraw
from exercises.exercise import Exercise
from exercises.variant import Variant, draw_variant, solve_stored

_MOST_DRAWS = 60
_MOST_FAILURES = 10


def usual_part(exercise: Exercise, options: Mapping[str, Any]) -> str:
    """The one marked `exam`; or of those with five answers or more, the last with most marks."""
    variant = draw_variant(exercise, Draw("usual part"), options, occasion="a trial draw")
    parts = variant.solution.parts
    if flagged := [part.name for part in parts if part.exam]:
        return flagged[0]
    rich = [part for part in parts if part.kind in FAMILIES and not few_answers(part)]
    if rich:
        return max(reversed(rich), key=lambda part: part.marks).name
    return STATEMENTS if has_claims(variant) else next(filter(few_answers, parts), parts[0]).name


def _suits(variant: Variant, name: str, rank: int, aim: Callable[[str, int], int]) -> bool:
    """An option that is always offered must be right one time in five, whatever the exercise's own odds."""
    part = next((part for part in variant.solution.parts if part.name == name), None)
    if part is None:
        return name == STATEMENTS
    if few_answers(part) and not has_claims(variant):
        # Parts of one question tend to agree, so "the same for all" would otherwise be a good guess.
        together = asked_together(variant, part)
        answers = [few_answers(each)[aim(each.name, len(few_answers(each)))] for each in together]
        return are_right(together, answers)
    form = part.form()
    if form.get("may_fail"):
        return (part.answer == "error") is (rank == 0)
    if part.kind == "choice" and len(form["options"]) == OPTIONS:
        return bool(part.answer == sorted(form["options"])[rank])
    return True


def _variants(
    exercise: Exercise, rng: Draw, options: Mapping[str, Any], name: str, occasion: str
) -> Iterator[Variant]:
    asked = [] if name == STATEMENTS else [name]
    while True:
        variant = draw_variant(exercise, rng, options, occasion=occasion, asked=asked)
        if asked and not any(each.name == name and not few_answers(each) for each in variant.solution.parts):
            # It will be asked together with other parts, so all must be sound.
            asked, variant = [], solve_stored(exercise, variant.stored_givens, occasion=occasion)
            if variant.flaws:
                continue
        yield variant


def draw_item(
    exercise: Exercise,
    rng: Draw,
    options: Mapping[str, Any],
    part: str | None = None,
    *,
    occasion: str,
    beside: Collection[Item] = (),
) -> Item:
    """An item on givens of its own: it shares neither givens nor a statement with those `beside` it."""
    return draw_items(exercise, {occasion: rng}, options, part, beside=beside)[0]


def draw_items(
    exercise: Exercise,
    rngs: Mapping[str, Draw],
    options: Mapping[str, Any],
    part: str | None = None,
    *,
    beside: Collection[Item] = (),
) -> list[Item]:
    """One for each occasion. It is a sixth quicker to draw all their givens first, and then their options."""
    name = part or usual_part(exercise, options)
    related = [item for item in beside if item.variants[0].exercise.name == exercise.name]
    started = []
    for occasion, rng in rngs.items():
        # The answer's rank is drawn first. Otherwise a probability near 1 would too often be the largest.
        rank = rng.integer(0, OPTIONS - 1)
        variants = islice(_variants(exercise, rng, options, name, occasion), _MOST_DRAWS)
        started.append((chain([next(variants)], variants), rng, rank))
    return [_first_item(exercise, options, name, related, *each) for each in started]


def _first_item(
    exercise: Exercise,
    options: Mapping[str, Any],
    name: str,
    related: Collection[Item],
    variants: Iterable[Variant],
    rng: Draw,
    rank: int,
) -> Item:
    taken = [variant.stored_givens for item in related for variant in item.variants]
    said = {option.text for item in related if item.record.claims for option in item.options}
    aim = cache(lambda _part, count: rng.integer(0, count - 1))
    reason = "another question has the same givens, and could give this one away"
    drawn, failures = [], 0
    for variant in variants:
        if variant.stored_givens in taken:
            continue
        drawn.append(variant)
        if _suits(variant, name, rank, aim):
            with suppress(Redraw):
                return make_item(variant, name, rng, options, avoid=said, rank=rank)
            if (failures := failures + 1) == _MOST_FAILURES:
                break
    # Pinned givens, or a narrow range, may not allow that rank. A part that the draws lack is reported here.
    for variant in sorted(drawn, key=lambda variant: name not in [part.name for part in variant.parts]):
        try:
            return make_item(variant, name, rng, options, avoid=said)
        except Redraw as redraw:
            reason = str(redraw)
    raise NoItem(f"{exercise.name} cannot be multiple choice: {reason}.")
