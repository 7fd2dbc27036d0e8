import re

import numpy as np
import pytest

from tests.exercises.models.reading import after
from tests.exercises.reading_back import matrices
from tests.exercises.support import numbers, variants


def states(inputs, w, u, b, activation):
    found = [np.zeros_like(b)]
    for x in inputs:
        found.append(activation(w @ found[-1] + u * x + b))
    return np.array(found[1:])[..., 0]


@pytest.mark.parametrize(("name", "activation"), [("relu", lambda z: np.maximum(z, 0)), ("tanh", np.tanh)])
def test_the_printed_network_agrees_with_numpy(name, activation):
    for variant in variants("rnn-forward", 4, activation=name):
        network, x = (*matrices(variant.question), activation), after(variant, "x_3) = ")
        found = states(x, *network)
        assert np.allclose([variant.value(f"h{t}") for t in (1, 2, 3)], found)
        nudged = states(x + np.array([1e-6, 0, 0]), *network)
        assert variant.value("reach") == pytest.approx((nudged - found)[-1] / 1e-6, abs=1e-4)
        hidden, steps, features = numbers(re.search(r"form has (.*?) numbers", variant.question)[1])
        count = hidden * hidden + hidden * features + hidden
        assert variant.value("parameters") == count
        assert "each step" in variant.mark("parameters", count * steps).message
