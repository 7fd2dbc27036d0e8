import re

import numpy as np
import pytest
from scipy.signal import correlate2d

from tests.exercises.support import seen, variants
from workings import WorkingsError


def printed(pattern, variant):
    return [int(number) for number in re.search(pattern, variant.question, re.DOTALL).groups()]


def slid(shape, kernel, padding):
    return correlate2d(np.pad(np.ones(shape), [(p, p) for p in padding]), np.ones(kernel), mode="valid")


def test_the_printed_sizes_give_the_shape_that_scipy_computes():
    for variant in variants("conv-shape", 200):
        kernel = printed(r"a \$(\d+) \\times (\d+)\$ filter", variant)
        shape = printed(r"shape \$(\d+) \\times (\d+)", variant)
        down, across = printed(r"stride is (\d+) row.*? (\d+) column", variant)
        padding = printed(r"padded with (\d+) row.*? (\d+) column", variant)
        assert variant.exact("output") == list(slid(shape, kernel, padding)[::down, ::across].shape)
        assert list(slid(shape, kernel, map(int, variant.exact("same_padding"))).shape) == shape


@pytest.mark.parametrize(("padding", "shape"), [("valid", [2, 3]), ("full", [4, 5])])
def test_a_2_by_2_filter_on_a_3_by_4_input_is_the_courses_example(padding, shape):
    assert seen("conv-shape", input=[3, 4], kernel=[2, 2], padding=padding).exact("output") == shape


def test_same_padding_keeps_the_printed_shape():
    for variant in variants("conv-shape", 10, padding="same"):
        assert variant.exact("output") == printed(r"shape \$(\d+) \\times (\d+)", variant)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"input": [3, 4], "kernel": [5, 5], "padding": "valid"}, "larger than its input"),
        ({"kernel": [2, 2], "padding": "same"}, "odd sides"),
        ({"stride": [2, 2], "padding": "same"}, "stride 1"),
        ({"padding": "sane"}, "Did you mean 'same'"),
    ],
)
def test_senseless_givens_are_refused_with_the_reason(options, reason):
    with pytest.raises(WorkingsError, match=reason):
        seen("conv-shape", **options)
