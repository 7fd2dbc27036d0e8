import re

import numpy as np
import pytest

from grader.marking.answer import mark_answer
from tests.exercises.models.reading import after, followed, python
from tests.exercises.reading_back import assert_refused
from tests.exercises.support import seen, variants


def slopes(formula, names, point):
    """By the complex step, which is exact to rounding."""
    nudged = (dict(zip(names, point + 1e-20j * axis, strict=True)) for axis in np.eye(2))
    return [eval(formula, values).imag / 1e-20 for values in nudged]


@pytest.mark.parametrize(("degree", "part"), [(2, "critical_point"), (3, "critical_points")])
def test_the_printed_function_has_the_keys_derivatives_and_critical_points(degree, part):
    for variant in variants("gradient", 15, degree=degree):
        names, formula = map(python, re.search(r"\$\$\w\((.*?)\) = (.*?)\.\$\$", variant.question).groups())
        names, point = names.split(", "), after(variant, r"= \left")
        wanted = pytest.approx(slopes(formula, names, point), abs=1e-9)
        assert variant.value("gradient") == wanted
        values = dict(zip(names, point, strict=True))
        assert [eval(variant.exact(name), values) for name in ("by_first", "by_second")] == wanted
        critical = np.reshape(variant.value(part), (degree - 1, 2))
        assert np.allclose([slopes(formula, names, point) for point in critical], 0)
        assert (np.diff(critical[:, 0]) > 0).all()


def test_a_pinned_function_may_have_irrational_critical_points():
    variant = seen("gradient", coefficients={"x^3": 1, "x": -6, "y^2": 0.5, 1: 4}, point=[1, 2])
    assert "x^3 + 0.5y^2 - 6x + 4" in variant.question
    assert variant.mark("by_first", "3(x² − 2)").verdict == "correct"
    assert variant.mark("critical_points", "(-1.41, 0), (sqrt(2), 0)").verdict == "correct"


@pytest.mark.parametrize(
    ("coefficients", "reason"),
    [
        ({"x^3": 1, "x": 1, "y^2": 1}, "no critical points"),
        ({"x^2": 1, "xy": 2, "y^2": 1}, "infinitely many"),
        ({"x^2": 1}, "square of its second variable"),
        ({"z": 1}, "xy"),
    ],
)
def test_senseless_functions_are_refused_with_the_reason(coefficients, reason):
    assert_refused("gradient", {"coefficients": coefficients}, reason)


def test_the_gradient_and_critical_point_follow_from_the_students_own_derivatives():
    variant = seen("gradient", coefficients={"x^2": 1, "xy": 1, "y^2": 1, "x": -7, "y": -8}, point=[3, 4])
    slip = {"by_first": "2x + y + 7", "by_second": "x + 2y - 8"}
    assert followed(variant, "gradient", [17, 3], **slip)
    assert followed(variant, "critical_point", [-7.33, 7.67], **slip)
    assert not followed(variant, "gradient", [18, 3], **slip)
    assert followed(variant, "critical_point", [3.5, 4], by_first="2x - 7", by_second="2y - 8")


def test_a_cubics_critical_points_follow_from_the_students_own_derivatives():
    variant = seen("gradient", coefficients={"x^3": 1, "xy": 2, "y^2": 1, "x": -8}, point=[3, 4])
    slip = {"by_first": "3x^2 + 2y - 21", "by_second": "2x + 2y"}
    assert followed(variant, "critical_points", [[-2.33, 2.33], [3, -3]], **slip)
    assert not followed(variant, "critical_points", [[-3, 3], [2.33, -2.33]], **slip)
    assert variant.mark("critical_points", "2 -2; -4/3 4/3").credit == 0.75
    assert "two roots" in variant.mark("critical_points", [[2, -2]]).message


def test_nothing_follows_from_derivatives_that_leave_no_work_or_have_no_value():
    variant = seen("gradient", coefficients={"x^2": 1, "xy": 1, "y^2": 1, "x": -7, "y": -8}, point=[3, 4])
    assert not followed(variant, "gradient", [5, 7], by_first="5", by_second="x - x + 7")
    earlier = [(variant.part("by_first"), "1/(x - 3)"), (variant.part("by_second"), "")]
    assert mark_answer(variant.part("gradient"), "5, 7", earlier).verdict == "incorrect"
