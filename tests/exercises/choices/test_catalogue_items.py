"""What the items of every typed exercise must be. benchmarks/exam_guessing.py measures guessing."""

import re
from dataclasses import replace

import pytest

from exercises.choices import LETTERS, draw_item, judged, usual_part
from exercises.draw import Draw
from exercises.variant import draw_variant, solve_stored
from grader.marking.answer import mark_answer
from grader.records import key
from templates.item_text import item_text
from templates.plain import plain
from tests.exercises.built_in import REGISTRY, TYPED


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


def printed_truths(item):
    """Whether each option is right, going by its printed text."""
    if item.record.claims is not None:
        claims = item.variants[0].givens.claims(Draw(item.record.claims))
        truths = {claim.statement: claim.holds for claim in claims}
        truths |= {claim.negation: not claim.holds for claim in claims}
        return [bool(truths[option.text]) for option in item.options]
    asked = [
        part for case, name in item.record.asked for part in item.variants[case].parts if part.name == name
    ]
    texts = [plain(option.text).replace("`", "") for option in item.options]
    answers = [re.split(r"(?:^|; )\([ivx]+\) ", text)[1:] if asked[1:] else [text] for text in texts]
    return [all(mark_answer(*pair).credit == 1 for pair in zip(asked, each, strict=True)) for each in answers]


def test_the_grader_of_typed_answers_agrees_with_the_options_as_they_are_printed(items):
    for item in items:
        assert printed_truths(item) == [option.right for option in item.options], item.name
        texts = [plain(option.text).replace("`", "") for option in item.options]
        for part in item.variants[0].parts if len(item.record.asked) == 1 else ():
            assert part.name != item.name or all(part.kind.read(text) for text in texts)


def test_a_stored_item_is_judged_and_worded_as_it_was_when_drawn(items):
    for item in items:
        first = item.variants[0]
        record = key.IssuedItem.model_validate_json(item.record.model_dump_json())
        cases = [
            solve_stored(first.exercise, each, occasion="") for each in (first.stored_givens, *record.cases)
        ]
        again = judged(cases, record)
        assert again.options == item.options
        # Drawing leaves out work on the other parts, which must change nothing that is shown.
        for drawn, whole in zip(
            item_text(item), item_text(replace(again, variants=tuple(cases))), strict=True
        ):
            assert (drawn.stem, drawn.parts) == (whole.stem, whole.parts)
            assert drawn.figures.keys() >= {
                name for name in whole.figures if name in repr((whole.stem, whole.parts))
            }
        assert not [flaw for flaw in cases[0].flaws if flaw.startswith(f"in {item.name!r}")]


def test_the_question_is_worded_alike_whichever_option_is_right(items):
    for item in items:
        question, solution = item_text(item)
        blind = type(item)(
            item.variants, item.record, tuple(type(option)(option.text, False) for option in item.options)
        )
        assert item_text(blind)[0] == question
        assert solution.parts[0].answer.startswith(f"**{LETTERS[item.right]}**")
        assert solution.parts[0].working


def test_an_exam_asks_the_flagged_part_though_another_has_more_marks():
    assert usual_part(REGISTRY["perceptron"], {}) == "after_1"
    assert usual_part(REGISTRY["bayes-rule"], {}) == "posterior"


def test_where_parts_are_asked_together_the_same_answer_to_all_is_not_the_usual_one():
    knn = REGISTRY["knn-classification"]
    items = [draw_item(knn, Draw(seed), {}, "nearest_class", occasion="a test") for seed in range(40)]
    uniform = [len(set(item.record.options[item.right].answers)) == 1 for item in items]
    assert 3 <= sum(uniform) <= 16


def test_an_answer_that_is_the_least_possible_is_not_always_the_least_option():
    coding = REGISTRY["prefix-coding"]
    items = [draw_item(coding, Draw(seed), {}, "shortest", occasion="a test") for seed in range(30)]
    values = [[float(plain(option.text)) for option in item.options] for item in items]
    assert {sorted(each).index(each[item.right]) for each, item in zip(values, items, strict=True)} == {
        *range(5)
    }
