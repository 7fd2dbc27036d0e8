import pytest
from sklearn.metrics import mean_squared_error

from tests.exercises.models.reading import after, floats, followed
from tests.exercises.reading_back import assert_refused
from tests.exercises.support import seen, variants


def test_the_printed_model_gives_scikit_learns_error():
    for variant in variants("regression-loss", 60):
        rows, (bias, *weights) = floats(variant.tables[0][1:]), after(variant, "w_2) = ")
        fitted = rows[:, 1:-1] @ weights + bias
        assert variant.value("predictions") == list(fitted)
        assert variant.value("residuals") == list(rows[:, -1] - fitted)
        assert variant.value("mse") == pytest.approx(mean_squared_error(rows[:, -1], fitted))


def test_the_sum_and_the_unsquared_mean_are_recognised_and_own_residuals_are_followed():
    variant = seen("regression-loss", inputs=[[1], [2]], weights=[1, 2], targets=[5, 1])
    assert "sum" in variant.mark("mse", 20).message
    assert "not squared" in variant.mark("mse", 3).message
    assert followed(variant, "mse", 9, residuals=[3, -3])


def test_weights_that_do_not_fit_the_inputs_are_refused():
    assert_refused(
        "regression-loss", {"inputs": [[1], [2]], "weights": [1, 2, 3]}, "1 in inputs, 2 in weights"
    )
