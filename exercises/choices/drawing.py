"""Drawing a variant that makes a good item, and the part that an exam asks unless told otherwise."""

from collections.abc import Collection, Mapping
from typing import Any

from exercises.choices.balance import OPTIONS
from exercises.choices.item import STATEMENTS, Item
from exercises.choices.making import FAMILIES, NoItem, few_answers, has_claims, make_item
from exercises.draw import Draw, Redraw
from exercises.exercise import Exercise
from exercises.variant import Variant, draw_variant

_MOST_DRAWS = 40

_USUAL_PARTS = {
    "bayes-rule": "posterior",
    "conditional-table": "conditional",
    "matrix-product": "product",
    "norms": "l2",
    "numpy-ranges": "arange",
    "numpy-shapes": "shape_1",
    "max-argmax": "interval_argmax",
    "learning-task": "task_1",
    "map-query": "map_given",
    "confusion-matrix": "precision",
    "early-stopping": "stop",
    "gradient": "gradient",
    "gradient-descent": "weights_1",
    "information-gain": "gain",
    "knn-classification": "euclidean_neighbours",
    "knn-regression": "prediction",
    "logistic-regression": "gradient",
    "sigmoid": "probability",
    "convolution": "valid",
    "perceptron": "after_1",
    "bn-joint": "joint",
    "bayesian-prediction": "prediction",
    "cpt-learning": "maximum_likelihood",
    "em-step": "responsibilities",
    "ipf-step": "after_rows",
    "variable-elimination": "posterior",
}
"""The built-in exercises whose point is not their weightiest part."""


def usual_part(exercise: Exercise, options: Mapping[str, Any]) -> str:
    """Of the parts with five answers or more, the last with most marks. Alike for every version."""
    variant = draw_variant(exercise, Draw("usual part"), options, occasion="a trial draw")
    parts = variant.solution.parts
    usual = _USUAL_PARTS.get(exercise.name) if exercise.cls.__module__.startswith("exercises.") else None
    if usual and usual in [part.name for part in parts]:
        return usual
    rich = [part for part in parts if part.kind in FAMILIES and not few_answers(part)]
    if rich:
        return max(reversed(rich), key=lambda part: part.marks).name
    return STATEMENTS if has_claims(variant) else next(filter(few_answers, parts), parts[0]).name


def _suits(variant: Variant, name: str, turn: int) -> bool:
    """An option that is always offered must be right one time in five, whatever the exercise's own odds."""
    part = next((part for part in variant.solution.parts if part.name == name), None)
    if part is None:
        return name == STATEMENTS
    form = part.form()
    if form.get("may_fail"):
        return (part.answer == "error") is (turn == 0)
    if part.kind == "choice" and len(form["options"]) == OPTIONS:
        return bool(part.answer == sorted(form["options"])[turn])
    return True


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
    name = part or usual_part(exercise, options)
    related = [item for item in beside if item.variants[0].exercise.name == exercise.name]
    taken = [variant.stored_givens for item in related for variant in item.variants]
    said = {option.text for item in related if item.record.claims for option in item.options}
    turn, reason = (
        rng.integer(0, OPTIONS - 1),
        "another item has the same givens, and could give this one away",
    )
    passed_over: list[Variant] = []
    for attempt in range(2 * _MOST_DRAWS):
        if attempt >= _MOST_DRAWS and not passed_over:
            break
        if attempt < _MOST_DRAWS:
            variant = draw_variant(exercise, rng, options, occasion=occasion)
            if variant.stored_givens in taken:
                continue
            if not _suits(variant, name, turn):
                passed_over.append(variant)
                continue
        else:
            variant = passed_over.pop(0)
        try:
            return make_item(variant, name, rng, options, said)
        except Redraw as redraw:
            reason = str(redraw)
    raise NoItem(f"{exercise.name} cannot be multiple choice: {reason}.")
