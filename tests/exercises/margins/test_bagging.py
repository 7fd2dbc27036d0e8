import re

import numpy as np
import pytest
from scipy.stats import binom
from sklearn.metrics import zero_one_loss

from tests.exercises.models.reading import floats
from tests.exercises.reading_back import assert_refused
from tests.exercises.support import numbers, variants


def test_the_printed_trees_give_the_out_of_bag_error():
    for variant in variants("bagging", 15):
        _, *trees, last = variant.tables[0]
        y, votes = floats(last[2:]), floats([row[2:] for row in trees])
        unseen = np.array([~np.isin(range(1, len(y) + 1), floats(numbers(row[1]))) for row in trees])
        asked = int(re.search(r"is example (\d)", variant.question)[1])
        assert set(variant.exact("voters")) == set(np.array([row[0] for row in trees])[unseen[:, asked - 1]])
        totals = (votes * unseen).sum(axis=0)
        assert variant.value("totals") == list(totals)
        error = zero_one_loss(y, np.sign(totals))
        assert variant.value("error") == pytest.approx(error)
        draws = int(re.search(r"trained on (\d+) examples", variant.question)[1])
        assert variant.value("unseen") == pytest.approx(binom.pmf(0, draws, error))
        assert "trained on" in variant.mark("totals", votes.sum(axis=0).astype(int).tolist()).message


def test_samples_that_leave_an_example_without_a_vote_are_refused():
    assert_refused("bagging", {"samples": [[1, 1, 2, 3], [1, 2, 4, 4], [1, 3, 3, 4]]}, "every sample")
