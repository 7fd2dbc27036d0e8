from itertools import product

import numpy as np
import pytest

from exercises.catalogue.probability._numpy_code import trace
from tests.exercises.reading_back import assert_refused
from tests.exercises.support import seen, variants


def run(code):
    try:
        return eval(code, {"np": np}).shape
    except ValueError:
        return "error"


def test_numpy_gives_each_printed_line_its_answer():
    for variant in variants("numpy-shapes", 120):
        for part, text in zip(variant.shown.parts, variant.shown.text.parts, strict=True):
            assert variant.mark(part.name, run(text.prompt.strip("`"))).credit == 1


def test_the_rules_are_numpys_for_every_small_pair_of_shapes():
    arrays = [f"np.ones({shape})" for axes in range(4) for shape in product((1, 2, 3), repeat=axes)]
    lines = [f"{a} {sign} {b}" for a, b in product(arrays, repeat=2) for sign in "@+"]
    for code in [*lines, *(f"np.diag({a}.T)" for a in arrays)]:
        assert trace(code).result == run(code), code


def test_a_star_taken_for_a_matrix_product_is_recognised():
    variant = seen("numpy-shapes", expressions="np.ones((2,3))*np.eye(3) # mine")
    assert "`np.ones((2, 3)) * np.eye(3)`" in variant.question
    assert (
        "Only @"
        in seen("numpy-shapes", expressions="np.ones((2,3)) * np.ones((3,4))")
        .mark("shape_1", "2 x 4")
        .message
    )


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("np.ones(2", "not a Python"),
        ("print(1)", "not understood"),
        ("np.ones(0)", "not a size"),
        ("np.ones(2) @ np.ones(3) + x", "not understood"),
    ],
)
def test_a_line_outside_the_language_is_refused(code, reason):
    assert_refused("numpy-shapes", {"expressions": code}, reason)


def test_an_error_that_two_slips_explain_is_given_both_rules():
    message = (
        seen("numpy-shapes", expressions="np.ones((5, 7)).T * np.ones(5)").mark("shape_1", "error").message
    )
    assert "transpose" in message
    assert "broadcast" in message


def test_any_wrong_shape_is_given_the_rule():
    assert (
        "inner sizes"
        in seen("numpy-shapes", expressions="np.ones((2, 3)) @ np.ones(3)").mark("shape_1", "9 x 9").message
    )
