import re

import numpy as np
import pytest

from grader.marking.answer import mark_answer
from tests.exercises.models.reading import after, followed, python
from tests.exercises.reading_back import assert_refused
from tests.exercises.support import rounded, seen, variants


def descend(variant, kept):
    """Each part's value by central differences, which are exact for a quadratic."""
    formula = python(re.search(r"w_2\) = (.*?)\.\$\$", variant.question)[1])
    weights, [rate] = after(variant, "from $(w_1, w_2) = "), after(variant, r"\eta = ")

    def loss(w):
        return eval(formula, {"w1": w[0], "w2": w[1]})

    for number in (1, 2):
        slope = kept(np.array([(loss(weights + axis) - loss(weights - axis)) / 2 for axis in np.eye(2)]))
        weights = kept(weights - rate * slope)
        yield from ((f"gradient_{number}", slope), (f"weights_{number}", weights))
    yield "loss", loss(weights)


def test_the_printed_loss_descends_to_the_keys_weights_and_rounded_working_is_right():
    for variant in variants("gradient-descent", 30):
        for name, value in descend(variant, kept=lambda exact: exact):
            assert variant.value(name) == pytest.approx(value, abs=1e-9)
        for name, value in descend(variant, kept=lambda exact: rounded(exact, 4)):
            assert variant.mark(name, rounded(value, 3).tolist()).verdict == "correct"


def test_a_step_uphill_is_named_and_then_followed_through():
    variant = seen("gradient-descent", coefficients={"x^2": 1, "y^2": 2}, start=[3, 1], rate=0.1)
    assert "uphill" in variant.mark("weights_1", [3.6, 1.4]).message
    assert followed(variant, "gradient_2", [7.2, 5.6], weights_1=[3.6, 1.4])
    earlier = [(variant.part("weights_1"), "3.6, 1.4"), (variant.part("gradient_2"), "7.2, 5.6")]
    assert "uphill" in mark_answer(variant.part("weights_2"), "4.32, 1.96", earlier).message


def test_a_rate_of_zero_is_refused():
    assert_refused("gradient-descent", {"rate": 0}, "above 0")
