from itertools import product

import numpy as np
import pytest
from scipy.optimize import linprog

from exercises.catalogue.deep.linear_separability import LinearSeparability
from exercises.draw import Draw
from solutions.perceptron import crossing, separating_weights, threshold_functions
from tests.exercises.reading_back import assert_refused
from tests.exercises.support import seen, variants


def programmed_weights(inputs, outputs):
    signed = np.c_[inputs, np.ones(len(inputs))] * (1 - 2 * outputs)[:, None]
    return linprog(np.zeros(signed.shape[1]), A_ub=signed, b_ub=-np.ones(len(inputs)), bounds=(None, None)).x


@pytest.mark.parametrize(("inputs", "at_zero"), [(2, 1), (3, 0), (4, 0)])
def test_a_linear_programme_agrees_on_the_printed_tables_and_its_weights_are_right(inputs, at_zero):
    for variant in variants("linear-separability", 20, inputs=inputs, at_zero=at_zero):
        table = np.array(variant.tables[0][1:], dtype=int)
        first, second, weights = (
            programmed_weights(table[:, :inputs], column) for column in table.T[inputs:]
        )
        assert [variant.exact("separable_1"), variant.exact("separable_2")] == [
            first is not None,
            second is not None,
        ]
        assert variant.mark("weights", weights.round(3).tolist()).credit == 1
        assert "opposite" in variant.mark("weights", (-weights).round(3).tolist()).message
        assert len({tuple(column) for column in table.T[inputs:]}) == 3


def test_every_table_has_either_weights_or_a_proof_that_there_are_none():
    assert len(threshold_functions(4)) == 1882  # OEIS A000609
    for outputs in product((0, 1), repeat=8):
        assert (separating_weights(outputs) is None) != (crossing(outputs) is None)


@pytest.mark.parametrize(
    ("at_zero", "right", "wrong"), [(0, "1, 1, -1", "1, 1, -2"), (1, "1, 1, -2", "1, 1, -1")]
)
def test_xor_is_inseparable_and_the_threshold_at_zero_counts(at_zero, right, wrong):
    variant = seen("linear-separability", tables=[[0, 1, 1, 0]], target=[0, 0, 0, 1], at_zero=at_zero)
    assert variant.exact("separable_1") is False
    assert variant.mark("weights", right).credit == 1
    assert variant.mark("weights", wrong).credit == 0.5
    assert "exactly 0" in variant.mark("weights", wrong).message


def test_claims_are_about_the_tables_and_their_neighbours():
    claims = LinearSeparability([[0, 1, 1, 0]], [0, 0, 0, 1], 0).claims(Draw(1))
    assert len({claim.statement for claim in claims}) == 9
    # XOR itself, and AND flipped at (0, 0), which is XNOR.
    assert sum(not claim.holds for claim in claims) == 2


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"target": [0, 1, 1, 0]}, "no perceptron"),
        ({"target": [0, 1, 1]}, "4, 8 or 16"),
        ({"tables": [[0] * 8], "target": [0, 0, 0, 1]}, "differ"),
    ],
)
def test_senseless_pins_are_refused(options, reason):
    assert_refused("linear-separability", options, reason)
