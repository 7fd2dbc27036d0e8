import re

import numpy as np
import pytest

from tests.exercises.support import numbers, seen, variants


def test_the_printed_vector_has_numpys_norms():
    for variant in variants("norms", 50):
        x = np.array(numbers(re.search(r"x = (.*?)\^", variant.question)[1]), dtype=float)
        p = int(re.search(r"L_([3-9])", variant.question)[1])
        expected = {"l1": 1, "l2": 2, "linf": np.inf, "lp": p}
        for name, order in expected.items():
            assert variant.value(name) == pytest.approx(np.linalg.norm(x, order), rel=1e-12)
        assert variant.value("squared") == x @ x
        assert -x.min() > x.max() > 0


def test_the_norms_of_3_4_are_7_5_and_4():
    variant = seen("norms", vector=[3, 4])
    assert [variant.part(name).answer for name in ("l1", "l2", "linf", "squared")] == ["7", "5", "4", "25"]


def test_kept_signs_and_a_forgotten_root_are_recognised():
    variant = seen("norms", vector=[3, -4])
    assert "signs" in variant.mark("l1", "-1").message
    assert "root" in variant.mark("l2", "25").message


@pytest.mark.parametrize("side", ["xᵀx", "x^T x", r"x^\top x", "x'x", "x·x", "x.T @ x", "||x||^2", "‖x‖₂²"])
def test_the_squared_length_may_be_named(side):
    assert seen("norms", vector=[3, -4]).mark("squared", f"{side} = 25").credit == 1


@pytest.mark.parametrize(("part", "text"), [("l1", "||x||_1 = 7"), ("l2", "‖x‖₂ = 5"), ("linf", "L∞ = 4")])
def test_a_norm_may_be_named(part, text):
    assert seen("norms", vector=[3, -4]).mark(part, text).credit == 1


@pytest.mark.parametrize(
    ("l2", "squared", "credit"),
    [
        ("21.9", "480", 1),
        ("21.9", "479.61", 1),
        ("21.9", "482", 0),
        ("21.89", "480", 0),
        ("sqrt(479)", "480", 0),
    ],
)
def test_a_rounded_norm_excuses_only_its_own_square(l2, squared, credit):
    assert seen("norms", vector=[21, -6, 1, 1]).mark("squared", squared, l2=l2).credit == credit
