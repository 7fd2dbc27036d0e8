import re

import pytest
from scipy.special import expit, logit

from tests.exercises.models.reading import after, followed
from tests.exercises.reading_back import assert_refused
from tests.exercises.support import figures, seen, variants


def test_the_printed_model_gives_scipys_values_and_textbook_derivatives_are_right():
    for variant in variants("sigmoid", 20):
        score = re.search(r"p = \\sigma\((.*?)\)", variant.question)[1]
        w, b = map(float, score.replace(" ", "").split("x"))
        [x], [p] = after(variant, "Find $p$ at $x = "), after(variant, "{logit}(")
        mu = expit(w * x + b)
        assert variant.value("probability") == pytest.approx(mu)
        assert variant.value("logit") == pytest.approx(logit(p))
        assert expit(w * variant.value("input") + b) == pytest.approx(p)
        assert variant.value("slope") == pytest.approx((expit(w * (x + 1e-7) + b) - mu) / 1e-7, rel=1e-5)
        by_hand = {
            "slope": figures(w * figures(mu, 4) * (1 - figures(mu, 4)), 3),
            "input": figures((figures(logit(figures(p, 4)), 4) - b) / w, 3),
            "sigmoid_derivative": f"{w} σ({score})(1 - sigmoid({score}))",
            "logit_derivative": f"(1/p + 1/(1 - p)) / ({w})",
        }
        assert {variant.mark(name, text).verdict for name, text in by_hand.items()} == {"correct"}


def test_a_missing_chain_rule_is_recognised_and_a_wrong_logit_is_followed():
    variant = seen("sigmoid", weight=2, bias=-1, x=0, p=0.8)
    assert "chain rule" in variant.mark("sigmoid_derivative", "e^(1-2x)/(1+e^(1-2x))^2").message
    assert followed(variant, "input", 0.801, logit=0.602)


@pytest.mark.parametrize(
    ("options", "reason"),
    [({"p": 1}, "strictly between"), ({"weight": 0}, "size of the weight"), ({"weight": 9, "x": 9}, "flat")],
)
def test_senseless_givens_are_refused_with_the_reason(options, reason):
    assert_refused("sigmoid", options, reason)


def test_the_slope_follows_from_a_wrong_probability_or_a_wrong_derivative():
    variant = seen("sigmoid", weight=2, bias=-1, x=1, p=0.8)
    right, no_chain = "2σ(2x-1)(1 - σ(2x-1))", "σ(2x-1)(1 - σ(2x-1))"
    assert followed(variant, "slope", 0.21, probability=0.881, sigmoid_derivative=right)
    assert followed(variant, "slope", 0.197, probability=0.731, sigmoid_derivative=no_chain)
    assert not followed(variant, "slope", 0.197, probability=0.731, sigmoid_derivative=right)


def test_the_answer_box_has_the_formula_as_the_solution_derives_it():
    solution = seen("sigmoid", weight=0.4, bias=-1.5).shown.solution
    assert r"**Answer:** $0.4 \, \sigma(0.4x - 1.5) \left(1 - \sigma(0.4x - 1.5)\right)$" in solution
