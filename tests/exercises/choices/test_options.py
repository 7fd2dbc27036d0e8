import re
from collections import Counter

import numpy as np
import pytest

from exercises.choices import NoItem, draw_item, make_item
from exercises.choices.balance import fair_slate
from exercises.draw import Draw
from exercises.registry import Registry
from exercises.variant import draw_variant
from templates.item_text import item_text
from templates.plain import plain

REGISTRY = Registry()


def drawn(name, part=None, seed=0, beside=(), **options):
    exercise = REGISTRY[name]
    options = exercise.read_options(options, None)
    return draw_item(exercise, Draw(seed), options, part, occasion="a test", beside=beside)


def numbers(item):
    return [float(plain(option.text)) for option in item.options]


@pytest.fixture(scope="module")
def posteriors():
    return [drawn("bayes-rule", seed=seed) for seed in range(150)]


def test_the_answer_takes_every_letter_and_every_rank_of_value(posteriors):
    letters = Counter(item.right for item in posteriors)
    ranks = Counter(sorted(numbers(item)).index(numbers(item)[item.right]) for item in posteriors)
    for counts in (letters, ranks):
        assert len(counts) == 5
        assert max(counts.values()) <= 45  # Three standard deviations above chance.


def test_most_items_offer_a_named_mistake_with_its_message(posteriors):
    offered = [[option for option in item.options if option.mistake] for item in posteriors]
    assert sum(map(bool, offered)) > 0.85 * len(posteriors)
    for item, options in zip(posteriors, offered, strict=True):
        (part,) = [part for part in item.variants[0].solution.parts if part.name == "posterior"]
        for option in options:
            named = [float(m.answer) for m in part.mistakes if m.message == option.mistake]
            assert float(plain(option.text)) in [pytest.approx(value, rel=0.015) for value in named]


def test_probabilities_stay_in_range_and_have_equally_many_places(posteriors):
    for item in posteriors:
        assert all(0 <= value <= 1 for value in numbers(item))
        assert len({len(option.text) for option in item.options}) == 1


def test_the_same_seed_gives_the_same_item():
    assert drawn("entropy", seed=3).record == drawn("entropy", seed=3).record != drawn("entropy").record


def test_slates_are_dealt_fairly_even_if_those_with_the_answer_in_the_middle_have_more_merit():
    values = np.array([[rank, *sorted({0, 1, 2, 3, 4} - {rank})] for rank in range(5)])
    merit = np.array([0, 0, 100, 0, 0])
    ranks = Counter(fair_slate(values, [(6, values)], merit, Draw(seed))[0] for seed in range(400))
    assert all(55 <= ranks[rank] <= 105 for rank in range(5))


def test_a_rank_can_be_asked_for():
    variant = draw_variant(REGISTRY["norms"], Draw(1), {}, occasion="a test")
    for rank in range(5):
        item = make_item(variant, "l2", Draw(rank), rank=rank)
        assert sorted(numbers(item))[rank] == numbers(item)[item.right]


def test_a_named_mistake_that_is_not_normalised_is_offered_but_made_up_options_are_normalised():
    sums = Counter()
    for seed in range(15):
        for option in drawn("variable-elimination", seed=seed).options:
            total = sum(map(float, re.findall(r"[\d.]+", plain(option.text))))
            sums[bool(option.mistake), abs(total - 1) < 0.01] += 1
    assert sums[True, False] and sums[False, True] and not sums[False, False]


def test_made_up_options_respect_what_the_question_says():
    for seed in range(10):
        item = drawn("bayes-ball", seed=seed)
        givens = item.variants[0].givens
        made_up = [old for old, new in zip(item.record.options, item.options, strict=True) if not new.mistake]
        assert all({givens.start, *givens.given}.isdisjoint(option.answers[0]) for option in made_up)
        item = drawn("early-stopping", seed=seed)
        assert all(1 <= epoch <= len(item.variants[0].givens.training) for epoch in numbers(item))


def test_error_is_offered_whether_or_not_the_line_fails():
    items = [drawn("numpy-shapes", seed=seed) for seed in range(20)]
    assert all("error" in [option.text for option in item.options] for item in items)
    assert 0 < sum(item.options[item.right].text == "error" for item in items) < 10


def test_only_one_of_the_orders_is_topological():
    for seed in range(8):
        item = drawn("topological-order", seed=seed)
        for option in item.options:
            order = re.findall(r"\w+", plain(option.text))
            is_valid = all(order.index(a) < order.index(b) for a, b in item.variants[0].givens.edges)
            assert is_valid is option.right


def test_a_yes_no_part_becomes_which_statement_holds():
    question, solution = item_text(drawn("d-separation", "query_1"))
    assert question.parts[0].prompt == "Which statement holds?"
    assert solution.parts[0].working.count("** does not hold") == 4


def test_a_part_with_few_answers_and_no_claims_is_asked_together_with_others():
    question, _ = item_text(drawn("map-query", "marginal_a"))
    assert "**(i)**" in question.stem and "**(ii)**" in question.stem
    assert all(re.fullmatch(r"\(i\) .+; \(ii\) .+", option) for option in question.parts[0].options)


def test_items_on_one_sheet_repeat_no_statement():
    items = []
    for seed in range(3):
        items.append(drawn("learning-concepts", seed=seed, beside=items))
    assert len({option.text for item in items for option in item.options}) == 15


def test_a_stem_leaves_out_what_only_other_parts_need():
    table, interval = (item_text(drawn("max-argmax", part))[0].stem for part in ("table_max", "interval_max"))
    assert "$f$" in table and "g(x)" not in table
    assert "g(x)" in interval and "$f$" not in interval


def test_pinned_givens_are_kept():
    item = drawn("entropy", counts=[4, 4])
    assert numbers(item)[item.right] == 1


@pytest.mark.parametrize(
    ("name", "part", "message"),
    [
        ("entropy", "entrpy", "entropy has no part 'entrpy'. Did you mean 'entropy'?"),
        ("code-entropy", None, "part 'entropy' of code-entropy is answered with code"),
    ],
)
def test_what_cannot_be_an_item_is_refused_by_name(name, part, message):
    with pytest.raises(NoItem, match=re.escape(message)):
        drawn(name, part)
