import re

import numpy as np
import pytest
from scipy.optimize import minimize_scalar
from sklearn.metrics import zero_one_loss

from tests.exercises.models.reading import after, floats
from tests.exercises.reading_back import assert_refused
from tests.exercises.support import seen, variants


def least_exponential_loss(weights, margins):
    return minimize_scalar(lambda alpha: weights @ np.exp(-alpha * margins)).x


def test_the_printed_round_minimises_the_exponential_loss():
    for variant in variants("adaboost", 10):
        y, h, old = floats([row[1:] for row in variant.tables[0][1:]])
        alpha = least_exponential_loss(old, y * h)
        raw = old * np.exp(-alpha * y * h)
        assert variant.value("error") == pytest.approx(zero_one_loss(y, h, sample_weight=old))
        assert variant.value("alpha") == pytest.approx(alpha)
        assert variant.value("new_weights") == pytest.approx(raw / raw.sum())
        vote = after(variant, "add up to $") + alpha * after(variant, "predicts $")
        assert variant.value("vote") == pytest.approx(vote[0])
        h[int(re.search(r"except example (\d)", variant.question)[1]) - 1] *= -1
        assert variant.value("next_error") == pytest.approx(zero_one_loss(y, h, sample_weight=raw))


def test_the_first_round_of_schapire_and_freunds_toy_example():
    variant = seen("adaboost", labels=[1] * 5 + [-1] * 5, predictions=[1] * 2 + [-1] * 8, weights=[0.1] * 10)
    assert variant.value("alpha") == pytest.approx(0.42, abs=0.005)
    assert "½" in variant.mark("alpha", 0.847).message


def test_a_classifier_with_no_mistakes_is_refused():
    assert_refused("adaboost", {"labels": [1, 1, -1], "predictions": [1, 1, -1]}, "weighted error")
