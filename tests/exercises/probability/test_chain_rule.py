from itertools import product

import numpy as np
import pytest
from scipy.optimize import linprog

from tests.exercises.reading_back import assert_refused
from tests.exercises.support import figures, seen, variants


def printed(variant):
    return dict(zip(variant.tables[0][0], map(float, variant.tables[0][1]), strict=True))


def test_some_distribution_has_every_printed_probability_and_gives_the_answers():
    a, b, c, d = np.array(list(product((0, 1), repeat=4))).T
    for variant in variants("chain-rule", 60):
        p = printed(variant)
        rows = [
            a | 1,
            a,
            b,
            c,
            a * b * c * d,
            a * (b - p[r"P(B \mid A)"]),
            a * b * (c - p[r"P(C \mid A, B)"]),
        ]
        sides = [1, p["P(A)"], p["P(B)"], p["P(C)"], p["P(A, B, C, D)"], 0, 0]
        joint = linprog(np.zeros(16), A_eq=rows, b_eq=sides).x
        assert variant.value("two") == pytest.approx(joint @ (a * b))
        assert variant.value("three") == pytest.approx(joint @ (a * b * c))
        rounded = figures(p["P(A, B, C, D)"] / figures(joint @ (a * b * c), 4), 3)
        assert variant.mark("conditional", rounded).credit == 1


def test_a_product_of_marginals_is_recognised():
    variant = seen("chain-rule", conditionals=[0.5, 0.8, 0.5], marginals=[0.6, 0.3], joint=0.05)
    assert [part.answer for part in variant.shown.parts] == ["2/5", "1/5", "1/4"]
    assert "marginal" in variant.mark("three", 0.09).message


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"conditionals": [0.5, 1.2, 0.5]}, "between 0 and 1"),
        ({"conditionals": [0.5, 0.8, 0.5], "marginals": [0.1, 0.3]}, "between 0.4 and 0.9"),
        ({"conditionals": [0.5, 0.8, 0.5], "joint": 0.3}, "cannot exceed"),
    ],
)
def test_probabilities_that_no_distribution_has_are_refused(options, reason):
    assert_refused("chain-rule", options, reason)


def test_a_conditional_follows_through_unless_it_is_impossible():
    variant = seen("chain-rule", conditionals=[0.5, 0.8, 0.5], marginals=[0.6, 0.3], joint=0.05)
    assert variant.mark("conditional", 0.4, three=0.125).credit == 1
    assert variant.mark("conditional", 2.5, three=0.02).credit == 0
