import re

import numpy as np
import pytest
from scipy.optimize import approx_fprime

from tests.exercises.models.reading import after, followed
from tests.exercises.reading_back import assert_refused
from tests.exercises.support import seen, variants


def printed(variant, output, letter):
    formulas = re.findall(rf"{output}_\d = ([^,$]*)", variant.question)
    code = [re.sub(r"(?<=[\d}]) (?=[xu])", "*", each).replace("_{", "").replace("}", "") for each in formulas]
    return lambda v: np.array([eval(f, {f"{letter}{i + 1}": x for i, x in enumerate(v)}) for f in code])


def check(variant):
    g, f, x = printed(variant, "u", "x"), printed(variant, "y", "u"), after(variant, "point $x = ")
    whole = np.atleast_2d(approx_fprime(x, lambda x: f(g(x))))
    assert variant.value("hidden") == list(g(x))
    for name, expected in (
        ("inner", approx_fprime(x, g)),
        ("outer", approx_fprime(g(x), f)),
        ("product", whole),
    ):
        assert np.array(variant.value(name)) == pytest.approx(np.atleast_2d(expected), abs=1e-4)
    assert whole[0] @ [1, variant.value("trade")] == pytest.approx(0, abs=1e-3)
    n, m, k = map(int, re.findall(r"has \$(\d+)\$", variant.question))
    assert tuple(variant.exact("shape")) == (np.ones((k, m)) @ np.ones((m, n))).shape


@pytest.mark.parametrize("options", [{}, {"hidden": 2, "outputs": 1}])
def test_the_jacobians_are_the_printed_functions_numerical_ones(options):
    for variant in variants("jacobian-chain-rule", 8, **options):
        check(variant)


def test_the_reversed_order_is_named_and_own_jacobians_are_followed():
    variant = seen("jacobian-chain-rule", first=[[1, 2, 0], [0, 1, 0]], second=[[1, 0, 0], [3, 1, 0]])
    assert "order is reversed" in variant.mark("product", [[7, 2], [3, 1]]).message
    assert followed(variant, "product", [[1, 5], [3, 16]], inner=[[1, 5], [0, 1]], outer=[[1, 0], [3, 1]])


def test_rows_of_the_wrong_length_are_refused():
    assert_refused("jacobian-chain-rule", {"first": [[1, 2], [3, 4]]}, "3 coefficients")
