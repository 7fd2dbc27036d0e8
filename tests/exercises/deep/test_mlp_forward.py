import re
from itertools import product

import numpy as np
import pytest
from scipy.special import expit

from tests.exercises.reading_back import assert_refused, matrices
from tests.exercises.support import figures, numbers, seen, variants


@pytest.mark.parametrize(
    ("activation", "g"), [("relu", lambda z: np.maximum(z, 0)), ("sigmoid", expit), ("tanh", np.tanh)]
)
def test_the_printed_network_gives_the_answers_with_advised_rounding(activation, g):
    for variant in variants("mlp-forward", 20, activation=activation):
        w, b, v = matrices(variant.question)
        c = int(re.search(r"c = (-?\d+)", variant.question)[1])
        x = np.array(numbers(re.search(r"input is \$x = (.*?)\^", variant.question)[1]), dtype=float)
        z = w @ x + b[:, 0]
        assert variant.value("sums") == pytest.approx(z)
        assert variant.value("hidden") == pytest.approx(g(z))
        assert variant.value("output") == pytest.approx(v[:, 0] @ g(z) + c)
        assert variant.mark("output", figures(v[:, 0] @ [figures(h, 4) for h in g(z)] + c, 3)).credit == 1


@pytest.mark.parametrize("x", list(product((0, 1), repeat=2)))
def test_the_xor_network_computes_xor(x):
    assert seen("mlp-forward", network="xor", x=list(x)).exact("output") == x[0] ^ x[1]


def test_a_skipped_activation_is_recognised():
    assert "skipped" in seen("mlp-forward", network="xor", x=[0, 0]).mark("output", 2).message


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"network": "xor", "biases": [1, 1]}, "only x"),
        ({"x": [1], "weights": [[1, 2]]}, "number of inputs differs"),
        ({"biases": [1], "output_weights": [1, 2]}, "number of neurons differs"),
    ],
)
def test_senseless_pins_are_refused(options, reason):
    assert_refused("mlp-forward", options, reason)


def test_a_wrong_sum_of_zero_still_follows_through_the_relu():
    variant = seen("mlp-forward", x=[4, 2], weights=[[4, -2], [-4, -2], [1, -2]], biases=[3, 4, 1])
    assert variant.mark("hidden", [12, 0, 0], sums=[12, -20, 0]).credit == 1
