import re

import numpy as np
import pytest
from sklearn.svm import SVC

from tests.exercises.models.reading import after, floats, followed
from tests.exercises.reading_back import assert_refused
from tests.exercises.support import seen, variants


def trained(points, labels):
    machine = SVC(kernel="linear", C=1e6, tol=1e-8).fit(points, labels)
    return np.array([*machine.coef_[0], *machine.intercept_])


def test_the_printed_points_give_scikit_learns_machine():
    for variant in variants("svm-margin", 10):
        (_, *names), *rows = variant.tables[0]
        *columns, y = floats([row[1:] for row in rows])
        x = np.transpose(columns)
        *w, b = best = trained(x, y)
        assert variant.value("weights") == pytest.approx(best, abs=1e-3)
        assert set(variant.exact("support")) == set(np.array(names)[y * (x @ w + b) < 1.001])
        assert variant.value("margin") == pytest.approx(min(abs(x @ w + b)) / np.hypot(*w), abs=1e-3)
        score = after(variant, "with $y = ")[0] * (after(variant, "new example at $") @ w + b)
        assert variant.value("hinge") == pytest.approx(max(0, 1 - score), abs=1e-3)
        mover = names.index(re.search(r"Example (\w) is moved", variant.question)[1])
        for beyond in (-0.05, 0.05):
            moved = x.copy()
            moved[mover] -= y[mover] * (variant.value("room") + beyond) * np.array(w) / np.hypot(*w)
            assert np.allclose(trained(moved, y), best, atol=1e-3) == (beyond < 0)


def test_the_worked_example_of_manning_raghavan_and_schuetze():
    variant = seen("svm-margin", examples=[[1, 1, -1], [2, 0, -1], [2, 3, 1]])
    assert variant.value("weights") == [0.4, 0.8, -2.2]
    assert "whole width" in variant.mark("margin", "sqrt(5)").message
    assert followed(variant, "margin", 0.2, weights=[3, 4, 1])


def test_examples_that_no_line_separates_are_refused():
    assert_refused("svm-margin", {"examples": [[0, 0, 1], [1, 1, -1], [2, 2, 1]]}, "separates")


def test_weights_follow_from_the_students_own_support_vectors():
    examples = np.array([[1, 1, -1], [2, 0, -1], [2, 3, 1], [5, 4, 1], [0, -3, -1]])
    variant = seen("svm-margin", examples=examples.tolist())
    two, three = examples[[1, 2]], examples[[0, 1, 3]]
    for support, own in (
        ("B, C", trained(two[:, :2], two[:, 2])),
        ("A, B, D", np.linalg.solve(np.c_[three[:, :2], np.ones(3)], three[:, 2])),
    ):
        outcome = variant.mark("weights", own.round(4).tolist(), support=support)
        assert (outcome.credit, outcome.followed) == (1, True)
    for support in ("C", "C, D", "{}"):
        assert variant.mark("weights", [0, 0, 1], support=support).credit == 0
