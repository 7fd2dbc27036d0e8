from itertools import product

import numpy as np
import pytest

from tests.exercises.models.reading import after, floats, followed
from tests.exercises.reading_back import assert_refused
from tests.exercises.support import seen, variants

MASKS = np.array(list(product([0, 1], repeat=5)))


@pytest.mark.parametrize("inverted", [True, False])
def test_the_test_output_is_the_average_over_every_mask(inverted):
    for variant in variants("dropout", 15, inverted=inverted):
        h, mask, w = floats([row[1:] for row in variant.tables[0][1:]])
        [p], [b], [other] = (after(variant, words) for words in ("$p = ", "bias of $", "output was $"))
        h /= 1 - p if "inverted dropout" in variant.question else 1
        assert variant.value("layer") == pytest.approx(h * mask)
        assert variant.value("training") == pytest.approx(h * mask @ w + b)
        chances = np.where(MASKS, 1 - p, p).prod(axis=1)
        assert variant.value("test") == pytest.approx(chances @ (MASKS * h @ w + b))
        [lost] = np.flatnonzero(np.isclose((1 - np.eye(5)) * h @ w + b, other))
        assert variant.mark("lost", lost + 1).credit == 1


def test_a_layer_that_is_not_rescaled_is_named_and_followed():
    variant = seen("dropout", activations=[1, 2, 3], mask=[1, 0, 1], weights=[1, 1, 2], bias=1, rate=0.5)
    assert "not rescaled" in variant.mark("layer", [1, 0, 3]).message
    assert followed(variant, "training", 8, layer=[1, 0, 3])


def test_dropping_every_unit_is_refused():
    assert_refused("dropout", {"rate": 1}, "below 1")
