import re

import pytest
from sympy.abc import u, v, x

from tests.exercises.models.reading import followed
from tests.exercises.reading_back import assert_refused, polynomial
from tests.exercises.support import seen, variants


def test_substituting_first_and_differentiating_once_gives_the_answers():
    for variant in variants("backpropagation", 35):
        first, second, z = map(polynomial, re.findall(r"[uvz] = (.*?)(?:,|\.\$)", variant.question)[:3])
        at = int(re.search(r"at \$x = (-?\d+)", variant.question)[1])
        whole = z.subs({u: first, v: second})
        assert variant.exact("forward") == [int(f.subs(x, at)) for f in (first, second, whole)]
        for name, answer in (("dz_du", z.diff(u)), ("dz_dv", z.diff(v)), ("derivative", whole.diff(x))):
            assert variant.mark(name, answer).credit == 1
        assert variant.exact("value") == int(whole.diff(x).subs(x, at))


PINS = {"u": [1, 0, 0], "v": [3, 1], "z": [[1, 1, 1]], "at": 2}


def test_one_path_is_recognised_and_the_value_follows_the_forward_pass():
    variant = seen("backpropagation", **PINS)
    assert variant.exact("value") == 40
    assert "one path" in variant.mark("derivative", "2x(3x + 1)").message
    assert "one path" in variant.mark("value", 12).message
    assert followed(variant, "value", 36, forward=[4, 6, 24], dz_du="", dz_dv="", derivative="")


@pytest.mark.parametrize("options", [{"z": [[1, 2, 0]]}, {"u": [0, 4]}])
def test_a_graph_with_a_missing_edge_is_refused(options):
    assert_refused("backpropagation", options, "depend on x")


def test_the_value_follows_from_the_students_own_derivative():
    variant = seen("backpropagation", **PINS)
    assert followed(variant, "value", 38, forward=[4, 7, 28], derivative="9x^2 + x")
    assert followed(variant, "value", 42, forward=[-4, 7, -28], derivative="9x^2 + 3x")
    assert not followed(variant, "value", 37, forward="", derivative="9x^2 + x")
    assert not followed(variant, "value", 38, forward="", derivative="38")


def test_the_derivative_follows_from_the_students_own_partial_derivatives():
    assert followed(seen("backpropagation", **PINS), "derivative", "4x(3x + 1) + 3x^2", dz_du="2v", dz_dv="u")
