import re

import numpy as np
import pytest

from solutions.errors import Refused
from solutions.regression import least_squares
from tests.exercises.models.reading import after, floats, followed
from tests.exercises.reading_back import assert_refused
from tests.exercises.support import seen, variants


def test_the_printed_points_give_numpys_line_with_tidy_weights():
    for variant in variants("least-squares", 60):
        x, y = floats([row[1:] for row in variant.tables[0][1:]])
        design, line = np.vander(x, 2, increasing=True), np.polynomial.polynomial.polyfit(x, y, 1)
        assert variant.value("gram") == (design.T @ design).tolist()
        assert variant.value("moments") == list(design.T @ y)
        assert variant.value("weights") == pytest.approx(line.round(2))
        assert variant.value("prediction") == pytest.approx(line @ [1, *after(variant, "predict at $x = ")])


def test_strangs_example_and_weights_from_a_wrong_sum():
    variant = seen("least-squares", points=[[0, 6], [1, 0], [2, 0]], query=0)
    assert (variant.exact("weights"), variant.exact("prediction")) == ([5, -3], 5)
    assert followed(variant, "weights", [4, -2], gram="3 3; 3 6", moments=[6, 0])


def test_the_solver_agrees_with_numpy_on_several_features():
    rng = np.random.default_rng(0)
    for _ in range(10):
        rows, targets = rng.integers(-9, 9, (7, 3)), rng.integers(-9, 9, 7)
        assert np.allclose(
            floats(least_squares(rows.tolist(), targets.tolist())), np.linalg.lstsq(rows, targets)[0]
        )
    with pytest.raises(Refused, match="no inverse"):
        least_squares([[1, 2], [2, 4]], [1, 1])


def test_points_above_one_another_are_refused():
    assert_refused("least-squares", {"points": [[1, 2], [1, 3]]}, "same x")


def test_a_prediction_may_have_the_storys_unit():
    for variant in variants("least-squares", 10):
        unit = re.search("cm|ice creams|marks", variant.question.partition("is fitted")[2])[0]
        assert variant.mark("prediction", f"{variant.value('prediction')} {unit}").verdict == "correct"
