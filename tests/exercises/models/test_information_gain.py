from math import log, log2

import numpy as np
import pytest
from sklearn.metrics import mutual_info_score

from tests.exercises.reading_back import assert_refused
from tests.exercises.support import figures, seen, variants

TENNIS = {"Outlook": [[2, 3], [4, 0], [3, 2]], "Wind": {"weak": [6, 2], "strong": [3, 3]}}


def by_hand(counts):
    shares = [figures(count / sum(counts), 4) for count in counts if count]
    return figures(-sum(figures(p * figures(log2(p), 4), 4) for p in shares), 4)


def test_printed_counts_give_scikit_learns_mutual_information_and_rounded_working_is_right():
    for variant in variants("information-gain", 20):
        splits = {}
        for feature, _, *counts in variant.tables[0][1:]:
            if feature:
                split = splits[feature] = []
            split.append(list(map(int, counts)))
        gains = [mutual_info_score(None, None, contingency=np.array(s)) / log(2) for s in splits.values()]
        assert variant.value("gain") == pytest.approx(gains)
        assert variant.exact("split") == list(splits)[np.argmax(gains)]
        totals = np.sum(split, axis=0)
        left = [sum(figures(sum(b) / sum(totals) * by_hand(b), 4) for b in s) for s in splits.values()]
        assert variant.mark("entropy", figures(by_hand(totals), 3)).verdict == "correct"
        assert variant.mark("conditional_entropy", [figures(h, 3) for h in left]).verdict == "correct"
        assert variant.mark("gain", [figures(by_hand(totals) - h, 3) for h in left]).verdict == "correct"


def test_play_tennis_gives_mitchells_gains():
    variant = seen("information-gain", splits=TENNIS)
    assert variant.value("gain") == pytest.approx([0.246, 0.048], abs=1e-3)
    assert variant.exact("split") == "Outlook"
    assert "not weighted" in variant.mark("conditional_entropy", "0.647, 0.906").message


def test_either_of_two_equally_good_features_is_right():
    variant = seen("information-gain", splits=[[[3, 1], [1, 3]], [[1, 3], [0, 0], [3, 1]]])
    assert {variant.mark("split", name).verdict for name in ("X1", "X2")} == {"correct"}


@pytest.mark.parametrize(
    ("splits", "reason"),
    [
        ([[[1, 2], [3, 4]], [[1, 2], [3, 5]]], "class totals"),
        ([[[1, 2], [3, 4, 5]]], "one count for each class"),
        ([[[0, 0], [0, 0]]], "all zero"),
    ],
)
def test_senseless_splits_are_refused_with_the_reason(splits, reason):
    assert_refused("information-gain", {"splits": splits}, reason)
