import re
from itertools import count, product
from math import exp

from tests.exercises.models.reading import after, followed
from tests.exercises.reading_back import assert_refused
from tests.exercises.support import numbers, seen, variants


def test_the_printed_task_agrees_with_listing_the_rules_and_counting_up():
    for variant in variants("pac-bound", 15):
        values = numbers(re.search(r"with (.*?) possible values", variant.question)[1])
        epsilon, delta = after(variant, r"want $\varepsilon = ")[0], after(variant, r"and $\delta = ")[0]
        budget = int(re.search(r"(\d+) examples are to hand", variant.question)[1])
        rules = len(list(product(*([None, *range(int(k))] for k in values))))
        assert variant.value("hypotheses") == rules
        assert variant.value("examples") == next(m for m in count() if rules * exp(-epsilon * m) <= delta)
        too_many = next(k for k in count() if rules * 3**k * exp(-epsilon * budget) > delta)
        assert variant.value("extra") == too_many - 1


def test_mitchells_ten_boolean_attributes_need_140_examples():
    variant = seen("pac-bound", values=[2] * 10, epsilon=0.1, delta=0.05)
    assert variant.value("examples") == 140
    assert "rounded down" in variant.mark("examples", 139).message
    assert followed(variant, "examples", 100, hypotheses=1024)


def test_a_budget_below_the_bound_is_refused():
    assert_refused("pac-bound", {"budget": 3}, "budget is less")
