import re

import numpy as np
import pytest
from scipy.optimize import brentq
from scipy.special import expit
from sympy import sympify

from tests.exercises.models.reading import after, followed
from tests.exercises.reading_back import assert_refused
from tests.exercises.support import seen, variants


def slope(f, at):
    return (f(at + 1e-5) - f(at - 1e-5)) / 2e-5


def check(variant):
    (x1, x2), [y], [strength] = (after(variant, words) for words in ("x_2) = ", "$y = ", r"now $\lambda = "))
    c = float(re.search(r"\\ell = -?([\d.]*)", variant.question)[1] or 1)

    def loss(z):
        if "sigma" in variant.question:
            return -c * (y * np.log(expit(z)) + (1 - y) * np.log(expit(-z)))
        return c * (y - z) ** 2

    def by_first(w1, w2, penalty):
        return slope(lambda w: loss(w * x1 + w2 * x2) + penalty * (w**2 + w2**2), w1)

    def stored(name, **at):
        return float(sympify(variant.exact(name)).subs(at))

    assert stored("outer", z=0.7) == pytest.approx(slope(loss, 0.7))
    assert variant.value("inner") == x1
    assert stored("derivative", w1=0.3, w2=-0.8) == pytest.approx(by_first(0.3, -0.8, strength))
    point = after(variant, "(w_1, w_2) = ")
    assert variant.value("balance") == pytest.approx(brentq(lambda k: by_first(*point, k), 0, 9999), 1e-5)


@pytest.mark.parametrize("options", [{}, {"loss": "logistic"}, {"penalty": 0, "factor": "1/2"}])
def test_the_derivatives_are_the_printed_objectives_numerical_ones(options):
    for variant in variants("gradient-derivation", 6, **options):
        check(variant)


def test_a_missing_link_is_named_and_a_wrong_sign_is_followed():
    variant = seen("gradient-derivation", inputs=[2, 3], target=5, factor=1, penalty=0)
    assert "inner derivative" in variant.mark("derivative", "2(2w1 + 3w2 - 5)").message
    assert followed(variant, "derivative", "4(5 - 2w1 - 3w2)", outer="2(5 - z)", inner=2)


def test_a_logistic_target_must_be_a_class():
    assert_refused("gradient-derivation", {"loss": "logistic", "target": -1}, "0 or 1")
