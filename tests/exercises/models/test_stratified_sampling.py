import re

import numpy as np
import pytest
from sklearn.model_selection import train_test_split

from tests.exercises.reading_back import assert_refused
from tests.exercises.support import seen, variants


def test_the_printed_counts_split_as_scikit_learn_splits_them():
    for variant in variants("stratified-sampling", 30):
        labels = np.repeat(range(3), list(map(int, variant.tables[0][1][1:])))
        sizes = [int(percent) * len(labels) // 100 for percent in re.findall(r"(\d+)\\%", variant.question)]
        training, rest = train_test_split(labels, train_size=sizes[0], stratify=labels, random_state=0)
        validation, test = train_test_split(rest, train_size=sizes[1], stratify=rest, random_state=0)
        assert variant.exact("sizes") == sizes
        assert variant.exact("counts") == [list(np.bincount(part)) for part in (training, validation, test)]
        assert variant.value("proportion") == pytest.approx(np.mean(test == 0))


def test_equal_counts_per_class_are_recognised():
    variant = seen("stratified-sampling", counts=[70, 30], shares=[0.6, 0.2, 0.2])
    assert "same count" in variant.mark("counts", "30 30; 10 10; 10 10").message


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"shares": [0.6, 0.2, 0.1]}, "sum to 0.9"),
        ({"shares": [0.8, 0, 0.2]}, "above 0"),
        ({"counts": [7, 30], "shares": [0.6, 0.2, 0.2]}, "whole numbers"),
    ],
)
def test_senseless_givens_are_refused_with_the_reason(options, reason):
    assert_refused("stratified-sampling", options, reason)


@pytest.mark.parametrize("classes", [2, 3, 5])
def test_equal_counts_per_class_are_whole_numbers_in_every_draw(classes):
    for variant in variants("stratified-sampling", 10, classes=classes):
        equal = [[int(size) // classes] * classes for size in variant.exact("sizes")]
        assert "same count" in variant.mark("counts", equal).message
