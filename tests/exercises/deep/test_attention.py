import re

import numpy as np
import pytest
from scipy.special import softmax

from tests.exercises.reading_back import matrices
from tests.exercises.support import seen, variants


def test_the_printed_matrices_agree_with_scipy():
    for variant in variants("attention", 6):
        q, k, v = matrices(variant.question)
        t = int(re.search(r"output for token (\d)", variant.question)[1]) - 1
        scores = q @ k.T / np.sqrt(k.shape[1])
        masked = np.where(np.tri(len(q)), scores, -np.inf)
        assert variant.value("scores") == pytest.approx(scores[t])
        assert variant.value("weights") == pytest.approx(softmax(scores, axis=1)[t])
        for name, used in (("output", scores), ("masked", masked), ("limit", 1000 * scores)):
            assert variant.value(name) == pytest.approx((softmax(used, axis=1) @ v)[t])
        assert "axis" in variant.mark("weights", softmax(scores, axis=0)[t].round(5).tolist()).message


def test_tied_scores_share_the_limit():
    variant = seen("attention", queries=[[1]] * 3, keys=[[2], [2], [0]], values=[[1], [4], [9]], token=3)
    assert variant.value("limit") == [2.5]
    assert variant.value("masked") == pytest.approx(variant.value("output"))
