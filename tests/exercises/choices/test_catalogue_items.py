"""What the items of every typed exercise must be. benchmarks/exam_guessing.py measures guessing."""

import re

import pytest

from exercises.choices import LETTERS, draw_item, judged, usual_part
from exercises.choices.drawing import _USUAL_PARTS
from exercises.draw import Draw
from exercises.registry import Registry
from exercises.variant import draw_variant, solve_stored
from grader.records import key
from templates.item_text import item_text
from templates.plain import plain

REGISTRY = Registry()
TYPED = [name for name in REGISTRY.names if not name.startswith("code-")]


def part_names(name):
    return [part.name for part in draw_variant(REGISTRY[name], Draw(0), {}, occasion="a test").parts]


@pytest.fixture(scope="module", params=TYPED)
def items(request):
    """An item for each part."""
    exercise = REGISTRY[request.param]
    return [
        draw_item(exercise, Draw(part), {}, part, occasion="a test") for part in part_names(request.param)
    ]


def test_one_of_five_options_is_right_and_no_two_print_alike(items):
    for item in items:
        assert sorted(option.right for option in item.options) == [False] * 4 + [True]
        assert len({plain(option.text).replace(" ", "") for option in item.options}) == 5


def test_the_grader_of_typed_answers_agrees_with_the_options_as_they_are_printed(items):
    for item in items:
        if len(item.record.asked) != 1:
            continue
        (part,) = [part for part in item.variants[0].parts if part.name == item.name]
        for option in item.options:
            typed = part.kind.read(re.sub(r"`", "", plain(option.text))).value
            credits = [part.kind.compare(typed, answer).credit for answer in (part.answer, *part.also)]
            assert (max(credits) == 1) is option.right, (item.name, option.text)


def test_a_stored_item_is_judged_as_it_was_when_drawn(items):
    for item in items:
        first = item.variants[0]
        record = key.IssuedItem.model_validate_json(item.record.model_dump_json())
        cases = [
            solve_stored(first.exercise, each, occasion="") for each in (first.stored_givens, *record.cases)
        ]
        assert judged(cases, record).options == item.options


def test_the_question_is_worded_alike_whichever_option_is_right(items):
    for item in items:
        question, solution = item_text(item)
        blind = type(item)(
            item.variants, item.record, tuple(type(option)(option.text, False) for option in item.options)
        )
        assert item_text(blind)[0] == question
        assert solution.parts[0].answer.startswith(f"**{LETTERS[item.right]}**")
        assert solution.parts[0].working


def test_the_usual_parts_exist():
    for name, part in _USUAL_PARTS.items():
        assert usual_part(REGISTRY[name], {}) == part


def test_where_parts_are_asked_together_the_same_answer_to_all_is_not_the_usual_one():
    knn = REGISTRY["knn-classification"]
    items = [draw_item(knn, Draw(seed), {}, "nearest_class", occasion="a test") for seed in range(40)]
    uniform = [len(set(item.record.options[item.right].answers)) == 1 for item in items]
    assert 3 <= sum(uniform) <= 16
