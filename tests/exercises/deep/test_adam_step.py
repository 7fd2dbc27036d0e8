import re

import numpy as np
import pytest
from sklearn.neural_network._stochastic_optimizers import AdamOptimizer, SGDOptimizer

from tests.exercises.models.reading import after, floats, followed
from tests.exercises.reading_back import assert_refused
from tests.exercises.support import seen, variants


def descend(optimiser, gradients):
    weights = [np.zeros(1)]
    for g in gradients:
        optimiser.update_params(weights, [np.array([g])])
    return weights[0][0]


@pytest.mark.parametrize("steps", [1, 2])
def test_the_steps_are_those_of_scikit_learns_optimisers(steps):
    for variant in variants("adam-step", 12, steps=steps):
        [rate], betas = (after(variant, words) for words in (r"\eta = ", r"\beta_2) = "))
        gradients, shape = floats(re.findall(r"\$g = (-?\d+)", variant.question)), [np.zeros(1)]
        momentum = SGDOptimizer(shape, rate, momentum=betas[0], nesterov=False)
        adam = AdamOptimizer(shape, rate, *betas, epsilon=0)
        assert variant.value("momentum") == pytest.approx(descend(momentum, gradients))
        assert variant.value("adam") == pytest.approx(descend(adam, gradients))
        moments = np.concatenate(adam.ms + adam.vs)
        assert variant.value("moments") == pytest.approx(moments)
        assert variant.value("corrected") == pytest.approx(moments / (1 - betas**steps))
        assert descend(adam, [variant.value("halt")]) == pytest.approx(0)


def test_the_papers_settings_move_by_the_rate_and_a_missing_correction_is_named():
    variant = seen("adam-step", gradients=[2], rate=0.1, betas=[0.9, 0.999])
    assert variant.value("adam") == -0.1
    assert "bias correction" in variant.mark("adam", -0.316).message
    assert followed(variant, "adam", -0.2, corrected=[4, 4])


def test_a_small_rate_does_not_let_an_unmoved_weight_pass():
    variant = seen("adam-step", gradients=[2, 3], rate=0.001)
    assert variant.mark("adam", 0).credit == variant.mark("momentum", 0).credit == 0


def test_a_decay_rate_of_1_is_refused():
    assert_refused("adam-step", {"betas": [0.9, 1]}, "below 1")


@pytest.mark.parametrize(
    "typed", ["m̂ = -5.33, v̂ = 34.8", "v_hat = 34.8, m_hat = -5.33", r"\hat{m} = -5.33, \hat{v} = 34.8"]
)
def test_the_corrected_moments_may_be_named_as_the_question_names_them(typed):
    assert seen("adam-step", gradients=[-2, -8], betas=[0.8, 0.95]).mark("corrected", typed).credit == 1
