import re

import pytest
from scipy.optimize import approx_fprime
from scipy.special import log_softmax, softmax

from tests.exercises.models.reading import after, followed
from tests.exercises.reading_back import assert_refused
from tests.exercises.support import seen, variants


def test_the_printed_logits_agree_with_scipy():
    for variant in variants("softmax", 8):
        z, k = after(variant, "logits $z = "), int(re.search(r"is class (\d)", variant.question)[1]) - 1
        assert variant.value("probabilities") == pytest.approx(softmax(z))
        assert variant.value("loss") == pytest.approx(-log_softmax(z)[k])
        assert variant.value("gradient") == pytest.approx(-approx_fprime(z, log_softmax)[k], abs=1e-5)
        z[k] += variant.value("rise")
        assert softmax(z)[k] == pytest.approx(after(variant, "exactly $")[0])


def test_logits_that_are_not_exponentiated_are_named_and_own_probabilities_are_followed():
    variant = seen("softmax", logits=[1, 2, 5], label=3)
    assert "exponentiated" in variant.mark("probabilities", "1/8, 2/8, 5/8").message
    assert followed(variant, "loss", 0.693, probabilities=[0.2, 0.3, 0.5])
    assert len(seen("softmax", label=5).value("probabilities")) == 5
    assert_refused("softmax", {"logits": [1, 2], "label": 3}, "past the last class")
