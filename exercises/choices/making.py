"""From one part of a variant to an item."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import islice, product
from math import prod
from typing import Any

from exercises.choices import formulas, names, numbers, structures
from exercises.choices.balance import OPTIONS
from exercises.choices.distractors import five_values
from exercises.choices.family import Family
from exercises.choices.item import NUMERALS, STATEMENTS, Item, judged
from exercises.choices.statements import five_statements
from exercises.draw import Draw, require
from exercises.exercise import Exercise
from exercises.parts.basic import SolvedPart
from exercises.variant import Variant, draw_variant
from grader.errors import WorkingsError, suggest
from grader.kinds import kind_of
from grader.records import key

FAMILIES: dict[str, type[Family[Any]]] = {
    **dict.fromkeys(("number", "integer", "vector", "matrix"), numbers.Numbers),
    "weights": numbers.WeightVectors,
    "expression": formulas.Formulas,
    "choice": names.Choices,
    "set": names.Sets,
    "number_set": names.NumberSets,
    "order": names.Orders,
    "shape": names.Shapes,
    "factorisation": structures.Factorisations,
    "independence": structures.Independences,
    "tree": structures.Trees,
}
_CASES_TRIED = 12
_TRIALS = 8


class NoItem(WorkingsError):
    """No draw could make this part into an item."""


def few_answers(part: SolvedPart) -> list[Any]:
    """Every answer that the part could have, if they are too few for five options. Otherwise none."""
    if part.kind == key.FUNCTION:
        return []
    answers = list(islice(kind_of(part.form()).every_answer(), OPTIONS))
    return answers if len(answers) < OPTIONS else []


def has_claims(variant: Variant) -> bool:
    return hasattr(variant.givens, "claims")


def make_item(
    variant: Variant,
    part: str,
    rng: Draw,
    options: Mapping[str, Any] = {},
    *,
    avoid: Collection[str] = (),
    rank: int | None = None,
) -> Item:
    """Five options for the part of that name. Raises `Redraw` if this draw allows none, `NoItem` if none can.

    `options` are those that the variant was drawn with. `avoid` holds statements that must not be used.
    `rank`, from 0 to 4, is the place that the answer must have among options that can be sorted by size.
    """
    exercise, parts = variant.exercise, {each.name: each for each in variant.solution.parts}
    known = [*parts, *([STATEMENTS] if has_claims(variant) else [])]
    if part not in known:
        raise NoItem(f"{exercise.name} has no part {part!r}. {suggest(part, known)}")
    with exercise.blamed(f"the options of part {part!r}"):
        if part not in parts or (few_answers(parts[part]) and has_claims(variant)):
            item = _of_statements(variant, rng, avoid)
        elif few_answers(parts[part]):
            item = _of_combinations(variant, parts[part], rng, options)
        else:
            item = _of_values(variant, parts[part], rng, rank)
    require(sum(option.right for option in item.options) == 1, "not exactly one option is right")
    require(len({option.text for option in item.options}) == OPTIONS, "two options look alike")
    return item


def _in_trials(exercise: Exercise, name: str) -> Iterator[SolvedPart]:
    for seed in range(_TRIALS):
        with suppress(WorkingsError):
            solved = draw_variant(exercise, Draw(seed), {}, occasion="a trial draw").solution.parts
            yield from (part for part in solved if part.name == name)


@cache
def _is_never_negative(exercise: Exercise, name: str) -> bool:
    """Whether a part is like an entropy, as far as a few draws can tell, and not like a gradient."""
    return not any(numbers.has_negative(part.answer) for part in _in_trials(exercise, name))


@cache
def _is_always_at(end: int, exercise: Exercise, name: str) -> bool:
    return all(part.answer == part.within[end] for part in _in_trials(exercise, name))


def _with_evident_range(exercise: Exercise, part: SolvedPart) -> SolvedPart:
    """The part with the range that a student can see without solving it.

    A negative entropy is a real mistake, but is ruled out at a glance. A bound that is the answer itself,
    such as a least length, is dropped: options that kept to it would make the smallest one right.
    """
    if FAMILIES[part.kind] is not numbers.Numbers:
        return part
    low, high = (
        None if bound == part.answer and _is_always_at(end, exercise, part.name) else bound
        for end, bound in enumerate(part.within)
    )
    is_in_doubt = low is None and any(numbers.has_negative(mistake.answer) for mistake in part.mistakes)
    if is_in_doubt and not numbers.has_negative(part.answer) and _is_never_negative(exercise, part.name):
        low = 0
    return part if (low, high) == part.within else replace(part, within=(low, high))


def _of_values(variant: Variant, part: SolvedPart, rng: Draw, rank: int | None) -> Item:
    if part.kind not in FAMILIES:
        cause = key.open_ended(part.kind) or f"is of the kind {part.kind!r}"
        raise NoItem(
            f"part {part.name!r} of {variant.exercise.name} {cause}, so it cannot be multiple choice. "
            "Give it `multiple_choice: false`, or choose another `part:`."
        )
    family = FAMILIES[part.kind](_with_evident_range(variant.exercise, part), variant.stored_givens)
    record = next(record for record in variant.parts if record.name == part.name)
    values = rng.shuffled(five_values(family, record, rng, rank))
    options = [
        key.IssuedOption(text=text, answers=(family.stored(value),))
        for text, value in zip(family.shown(values), values, strict=True)
    ]
    return judged([variant], key.IssuedItem(asked=((0, part.name),), options=tuple(options)))


def _of_statements(variant: Variant, rng: Draw, avoid: Collection[str]) -> Item:
    seed = f"{rng.integer(0, 2**64):x}"
    texts = five_statements(variant.givens.claims(Draw(seed)), rng, avoid)
    options = rng.shuffled(key.IssuedOption(text=text, answers=(text == texts[0],)) for text in texts)
    return judged([variant], key.IssuedItem(claims=seed, options=tuple(options)))


def asked_together(variant: Variant, part: SolvedPart) -> list[SolvedPart]:
    """A part with few answers, and as many others like it as allow five options, if there are enough."""
    names, ways = {part.name}, len(few_answers(part))
    for other in variant.solution.parts:
        if ways < OPTIONS and other is not part and few_answers(other):
            names.add(other.name)
            ways *= len(few_answers(other))
    return [each for each in variant.solution.parts if each.name in names] if ways >= OPTIONS else [part]


def _of_combinations(variant: Variant, part: SolvedPart, rng: Draw, options: Mapping[str, Any]) -> Item:
    """Several short questions in one, with an option for each of five ways to answer them all."""
    variants, asked = [variant], [(0, each) for each in asked_together(variant, part)]

    def enough() -> bool:
        return prod(len(few_answers(each)) for _, each in asked) >= OPTIONS

    for _ in range(_CASES_TRIED):
        if enough():
            break
        case = draw_variant(variant.exercise, rng, options, occasion="a further case")
        same = [each for each in case.solution.parts if each.name == part.name and few_answers(each)]
        if same and all(case.givens != earlier.givens for earlier in variants):
            asked.append((len(variants), same[0]))
            variants.append(case)
    require(enough(), f"part {part.name!r} has fewer than five possible answers, and its givens do not vary")
    parts = [each for _, each in asked]
    right = tuple(each.answer for each in parts)
    wrong = [answers for answers in product(*map(few_answers, parts)) if not are_right(parts, answers)]
    # Any four, with equal chance: then each of the five is as likely as another to be the right one.
    chosen = [
        key.IssuedOption(
            text="; ".join(
                f"({numeral}) {each.show(answer)}"
                for numeral, each, answer in zip(NUMERALS, parts, answers, strict=False)
            ),
            answers=tuple(each.store(answer) for each, answer in zip(parts, answers, strict=True)),
        )
        for answers in rng.shuffled([right, *rng.sample(wrong, OPTIONS - 1)])
    ]
    record = key.IssuedItem(
        asked=tuple((case, each.name) for case, each in asked),
        cases=tuple(case.stored_givens for case in variants[1:]),
        options=tuple(chosen),
    )
    return judged(variants, record)


def are_right(parts: Sequence[SolvedPart], answers: Sequence[Any]) -> bool:
    return all(
        part.store(answer) in map(part.store, (part.answer, *part.also))
        for part, answer in zip(parts, answers, strict=True)
    )
