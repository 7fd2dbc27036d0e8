import pytest
from sklearn.linear_model import LinearRegression, Ridge

from tests.exercises.models.reading import after, floats, followed
from tests.exercises.reading_back import assert_refused
from tests.exercises.support import seen, variants


def test_the_printed_data_give_scikit_learns_lines():
    for variant in variants("ridge-regression", 15):
        x, y = floats([row[1:] for row in variant.tables[0]])
        [noise], [prior] = after(variant, r"\sigma^2 = "), after(variant, r"\tau^2 = ")
        assert variant.value("penalty") == pytest.approx(noise / prior)
        models = LinearRegression(), Ridge(noise / prior), Ridge(variant.value("needed")), Ridge(1e12)
        ml, ridge, shrunk, flat = (model.fit(x[:, None], y) for model in models)
        assert variant.value("ml") == pytest.approx([ml.intercept_, *ml.coef_])
        assert variant.value("map") == pytest.approx([ridge.intercept_, *ridge.coef_])
        assert ml.coef_ / shrunk.coef_ == pytest.approx(after(variant, "slope to $1/"))
        assert [variant.value("limit")] == pytest.approx(flat.predict([after(variant, "at $x = ")]))


def test_a_penalised_bias_is_named_and_an_own_penalty_is_followed():
    variant = seen("ridge-regression", xs=[0, 1, 2], ys=[6, 0, 0], noise_variance=4, prior_variance=1)
    assert "not penalised" in variant.mark("map", "[1, -1/3]").message
    assert followed(variant, "map", [3.5, -1.5], penalty=2)


def test_data_that_give_no_slope_are_refused():
    assert_refused("ridge-regression", {"xs": [2, 2, 2]}, "no slope")
