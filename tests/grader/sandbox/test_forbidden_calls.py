"""Calling the library function that is the task earns nothing, by any name. Other calls are allowed."""

import pytest

from tests.exercises.functions.submissions import marks, outcomes, part
from tests.grader.sandbox.support import attempt

BY_HAND = "abs(x).max() if p == np.inf else (abs(x) ** p).sum() ** (1 / p)"


@pytest.mark.parametrize(
    ("above", "result"),
    [
        ("", "np.linalg.norm(x, p)"),
        ("from numpy.linalg import norm as size", "size(x, p)"),
        ("from numpy.linalg import *", "norm(x, p)"),
        ("import numpy.linalg as la", "getattr(la, 'no' + 'rm')(x, ord=p)"),
        ("", "np.linalg._linalg.norm(x, p)"),
        ("", "np.linalg.norm.__wrapped__(x, p)"),
        ("", "np.linalg.vector_norm(x, ord=p)"),
        ("", "np.apply_along_axis(np.linalg.norm, 0, x, p)"),
        ("from functools import partial", "partial(np.linalg.norm, ord=p)(x)"),
        ("def helper(x, p): return np.linalg.norm(x, p)", "helper(x, p)"),
        ("", "eval('np.linalg.norm(x, p)')"),
        ("from scipy.linalg import norm", "norm(x, p)"),
    ],
)
def test_every_route_to_the_task_earns_nothing(above, result):
    outcome = marks("code-lp-norm", f"{above}\ndef lp_norm(x, p): return {result}")
    assert (outcome.verdict, outcome.credit) == ("incorrect", 0)
    assert "norm`, which earns nothing" in outcome.message


@pytest.mark.parametrize(
    "source",
    [
        f"def lp_norm(x, p): return {BY_HAND}\nassert lp_norm(np.ones(4), 2) == np.linalg.norm(np.ones(4))",
        f"def norm(x, p): return {BY_HAND}\ndef lp_norm(x, p): return norm(x, p)",
        f"def lp_norm(x, p): return np.linalg.cond(np.eye(2), 1) * ({BY_HAND})",
        f"def lp_norm(x, p):\n    # Not np.linalg.norm(x, p).\n    return {BY_HAND}",
    ],
)
def test_trying_it_out_a_namesake_and_a_librarys_own_use_cost_nothing(source):
    assert marks("code-lp-norm", source).credit == 1


def test_it_is_a_helper_like_any_other_in_another_function_of_the_same_file():
    source = f"""
        import numpy as np
        from numpy.linalg import norm
        def lp_norm(x, p): return {BY_HAND}
        def knn_regress(points, targets, query, k):
            return targets[norm(points - query, axis=1).argsort()[:k]].mean()
    """
    both = [part("code-lp-norm"), part("code-knn-regression")]
    assert [outcome.credit for outcome in outcomes(source, both + both)] == [1] * 4
    assert [one.credit for one in outcomes(source.replace(BY_HAND, "norm(x, p)"), both[::-1])] == [1, 0]


@pytest.mark.parametrize(
    ("forbidden", "action"),
    [
        ("sorted", "sorted([x])"),
        ("math.hypot", "from math import hypot as h; h(x, 1)"),
        ("numpy.add", "import numpy; numpy.add(x, 1)"),
        ("numpy.argsort", "import numpy; numpy.ones(2).argsort()"),
        (
            "numpy.polynomial.polynomial.polyfit",
            "import numpy as n; n.polynomial.polynomial.polyfit([1], [1], 0)",
        ),
        (
            "graphlib.TopologicalSorter",
            "import graphlib\nclass Mine(graphlib.TopologicalSorter): pass\nMine()",
        ),
        ("itertools.product", "import itertools; itertools.product([x])"),
    ],
)
def test_any_sort_of_function_can_be_forbidden_and_allowed_again(forbidden, action):
    assert f"called `{forbidden}`" in attempt(action, forbid_calls=[forbidden]).message
    assert attempt(action, task_calls=[forbidden], allow_calls=[forbidden]).credit == 1


def test_a_function_of_an_allowed_package_is_seen_under_its_private_name():
    settings = {"allow_imports": ["scipy"], "forbid_calls": ["scipy.special.softmax"]}
    assert attempt("from scipy.special._logsumexp import softmax; softmax([x])", **settings).credit == 0
    assert attempt("from scipy.special import logsumexp; logsumexp([x])", **settings).credit == 1
