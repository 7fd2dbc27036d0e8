import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import expit, log_expit
from sklearn.metrics import log_loss

from tests.exercises.models.reading import after, floats, followed
from tests.exercises.reading_back import assert_refused
from tests.exercises.support import rounded, seen, variants


def fit(weights, design, y):
    return log_expit((2 * y - 1) * (design @ weights)).sum()


def test_the_printed_model_gives_the_numerical_gradient_and_rounded_working_is_right():
    for variant in variants("logistic-regression", 20):
        rows, w, [rate] = floats(variant.tables[0][1:]), after(variant, "w_2) = "), after(variant, r"\eta = ")
        design, y = np.column_stack([np.ones(3), rows[:, 1:-1]]), rows[:, -1]
        mu, slope = expit(design @ w), approx_fprime(w, fit, 1e-7, design, y)
        assert variant.value("probabilities") == pytest.approx(mu)
        assert variant.value("log_likelihood") == pytest.approx(-log_loss(y, mu, normalize=False))
        assert variant.value("gradient") == pytest.approx(slope, abs=1e-5)
        assert variant.value("weights") == pytest.approx(w + rate * slope, abs=1e-5)
        mu = rounded(mu, 4)
        slope = rounded(rounded((y - mu) * design.T, 4).sum(axis=1), 4)
        by_hand = {
            "log_likelihood": rounded(np.log(np.where(y, mu, 1 - mu)), 4).sum(),
            "gradient": slope,
            "weights": w + rate * slope,
        }
        assert {variant.mark(n, rounded(v, 3).tolist()).verdict for n, v in by_hand.items()} == {"correct"}


def test_the_reversed_sign_is_named_and_then_followed_through():
    variant = seen("logistic-regression", inputs=[[2], [-1], [4]], labels=[1, 0, 1], weights=[0, 0], rate=0.1)
    assert variant.value("gradient") == [0.5, 3.5]
    assert "sign is reversed" in variant.mark("gradient", [-0.5, -3.5]).message
    assert followed(variant, "weights", [-0.05, -0.35], gradient=[-0.5, -3.5])
    assert "no closed form" in variant.shown.solution


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"inputs": [[1], [2]], "labels": [1]}, "examples differs"),
        ({"inputs": [[100]], "weights": [1, 1]}, "flat"),
        ({"rate": -1}, "above 0"),
    ],
)
def test_senseless_givens_are_refused_with_the_reason(options, reason):
    assert_refused("logistic-regression", options, reason)


def test_the_log_likelihood_may_be_named_as_a_logarithm():
    variant = seen("logistic-regression")
    assert variant.mark("log_likelihood", f"ln L = {variant.value('log_likelihood')}").verdict == "correct"
