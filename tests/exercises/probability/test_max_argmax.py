import re

import numpy as np
import pytest

from tests.exercises.reading_back import assert_refused, polynomial
from tests.exercises.support import seen, variants


@pytest.mark.parametrize("degree", [2, 3])
def test_a_search_of_the_printed_functions_finds_the_answers(degree):
    for variant in variants("max-argmax", 40, degree=degree):
        table = np.array([row[1:] for row in variant.tables[0]], dtype=float)
        g = polynomial(re.search(r"g\(x\) = (.*?)\$", variant.question)[1]).as_poly()
        low, high = map(int, re.search(r"(-?\d+) \\le x \\le (-?\d+)", variant.question).groups())
        grid = np.arange(low * 64, high * 64 + 1) / 64
        curve = grid, np.polyval(np.array(g.all_coeffs(), dtype=float), grid)
        for name, (xs, ys) in (("table", table), ("interval", curve)):
            assert variant.value(f"{name}_max") == ys.max()
            assert list(map(float, variant.part(f"{name}_argmax").answer)) == list(xs[ys == ys.max()])


def test_swapping_the_two_or_dropping_a_tie_is_recognised():
    variant = seen("max-argmax", table={1: 9, 2: 4, 3: 9})
    assert variant.mark("table_argmax", "x = 3 and x = 1").credit == 1
    assert "where" in variant.mark("table_max", 3).message
    assert "largest value" in variant.mark("table_argmax", 9).message
    assert "every point" in variant.mark("table_argmax", 1).message


def test_an_irrational_argmax_may_be_rounded():
    variant = seen("max-argmax", coefficients=[-1, 0, 6, 0], interval=[0, 3])
    assert variant.mark("interval_argmax", "{1.41}").credit == variant.mark("interval_max", "4√2").credit == 1


@pytest.mark.parametrize(
    ("options", "reason"), [({"interval": [2, 2]}, "lower end"), ({"coefficients": [0, 3]}, "constant")]
)
def test_senseless_pins_are_refused(options, reason):
    assert_refused("max-argmax", options, reason)


def test_the_argmax_follows_from_the_students_own_max():
    variant = seen("max-argmax", coefficients=[-1, 4, 0], interval=[0, 3])
    assert "only at the ends" in variant.mark("interval_max", 3).message
    assert variant.mark("interval_argmax", "{3}", interval_max=3).credit == 1
    assert variant.mark("interval_argmax", "{3}", interval_max=4).credit == 0
    assert variant.mark("interval_argmax", "{3}", interval_max=2.5).credit == 0
