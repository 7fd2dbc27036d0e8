import numpy as np
import pytest

from tests.exercises.models.reading import floats
from tests.exercises.reading_back import assert_refused
from tests.exercises.support import rounded, seen, variants

FLAT, SKEWED = [[0.25, 0.25], [0.25, 0.25]], [[0.09, 0.01], [0.9, 0]]


def test_the_printed_tables_give_numpys_likelihoods_and_the_criteria_disagree():
    for variant in variants("conditional-likelihood", 20):
        models, data = (floats([row[1:] for row in table[1:]]) for table in variant.tables)
        joint, (x, y) = models.reshape(2, 2, 2), data.astype(int)
        for name, table in (("joint", joint), ("conditional", joint / joint.sum(axis=2, keepdims=True))):
            scores = np.log(table[:, x, y]).sum(axis=1)
            assert variant.value(name) == pytest.approx(scores)
            assert variant.mark(f"{name}_prefers", "AB"[scores.argmax()]).verdict == "correct"
            by_hand = rounded(np.log(rounded(table[:, x, y], 4)), 4).sum(axis=1)
            assert variant.mark(name, rounded(by_hand, 3).tolist()).verdict == "correct"
        assert variant.exact("joint_prefers") != variant.exact("conditional_prefers")
        assert len(set(zip(x, y, strict=True))) == 3


def test_the_joint_in_place_of_the_conditional_is_recognised():
    variant = seen("conditional-likelihood", models=[FLAT, SKEWED], data=[[0, 0]])
    assert (variant.exact("joint_prefers"), variant.exact("conditional_prefers")) == ("model A", "model B")
    assert "joint" in variant.mark("conditional", "ln(0.25), ln(0.09)").message


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"models": [FLAT, SKEWED], "data": [[1, 1]]}, "probability 0"),
        ({"models": [FLAT, FLAT]}, "equally well"),
        ({"models": [FLAT, [[1, 1], [0, 0]]]}, "model B sum to 2"),
    ],
)
def test_senseless_givens_are_refused_with_the_reason(options, reason):
    assert_refused("conditional-likelihood", options, reason)


def test_a_logarithm_on_the_left_is_read_and_a_wrong_choice_gets_a_reason():
    variant = seen("conditional-likelihood", models=[FLAT, SKEWED], data=[[0, 0]])
    assert variant.mark("joint", "log L = (-1.386, -2.408)").verdict == "correct"
    assert "nearer zero" in variant.mark("joint_prefers", "B").message
    assert "nearer zero" in variant.mark("conditional_prefers", "A").message
