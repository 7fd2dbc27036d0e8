import re

import pytest
from sklearn.preprocessing import StandardScaler, scale

from tests.exercises.models.reading import after, floats, followed
from tests.exercises.reading_back import assert_refused
from tests.exercises.support import seen, variants


def test_the_printed_batch_is_standardised_as_scikit_learn_does_it():
    for variant in variants("batch-normalisation", 15):
        batch, row = (
            floats(variant.tables[0][1:])[:, 1:],
            int(re.search(r"example (\d)", variant.question)[1]) - 1,
        )
        gamma, beta, fitted = (
            after(variant, r"\gamma = "),
            after(variant, r"\beta = "),
            StandardScaler().fit(batch),
        )
        assert variant.value("means") == pytest.approx(fitted.mean_)
        assert variant.value("variances") == pytest.approx(fitted.var_)
        assert variant.value("output") == pytest.approx(gamma * scale(batch)[row] + beta)
        a, b = after(variant, "becomes $")
        assert variant.value("changed") == pytest.approx((gamma * scale(a * batch + b)[row] + beta)[0])


def test_the_wrong_axis_and_divisor_are_named_and_own_means_are_followed():
    variant = seen("batch-normalisation", batch=[[1, 2], [5, 8]])
    assert "along each example" in variant.mark("means", [1.5, 6.5]).message
    assert "n − 1" in variant.mark("variances", [8, 18]).message
    assert followed(variant, "variances", [5, 9], means=[2, 5])


def test_a_constant_feature_is_refused():
    assert_refused("batch-normalisation", {"batch": [[1, 2], [1, 3]]}, "same in every example")
