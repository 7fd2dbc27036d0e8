import re

import numpy as np
import pytest
from scipy.signal import correlate2d

from tests.exercises.reading_back import assert_refused
from tests.exercises.support import seen, variants


def printed(pattern, variant):
    return [int(number) for number in re.search(pattern, variant.question, re.DOTALL).groups()]


def slid(shape, kernel, padding):
    return correlate2d(np.pad(np.ones(shape), [(p, p) for p in padding]), np.ones(kernel), mode="valid")


def test_the_printed_sizes_give_the_shape_that_scipy_computes():
    for variant in variants("conv-shape", 200):
        kernel = printed(r"filter of shape \$(\d+) \\times (\d+)", variant)
        shape = printed(r"over .*? shape \$(\d+) \\times (\d+)", variant)
        down, across = printed(r"stride is (\d+) row.*? (\d+) column", variant)
        padding = printed(r"padded with (\d+) row.*? (\d+) column", variant)
        assert variant.exact("output") == list(slid(shape, kernel, padding)[::down, ::across].shape)
        assert list(slid(shape, kernel, map(int, variant.exact("same_padding"))).shape) == shape
        assert all(
            given != asked for given, asked in zip(padding, variant.exact("same_padding"), strict=True)
        )


@pytest.mark.parametrize(("padding", "shape"), [("valid", [2, 3]), ("full", [4, 5])])
def test_a_2_by_2_filter_on_a_3_by_4_input_is_the_courses_example(padding, shape):
    assert seen("conv-shape", input=[3, 4], kernel=[2, 2], padding=padding).exact("output") == shape


def test_same_padding_keeps_the_printed_shape():
    for variant in variants("conv-shape", 10, padding="same"):
        assert variant.exact("output") == printed(r"over .*? shape \$(\d+) \\times (\d+)", variant)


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
    assert_refused("conv-shape", options, reason)


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("4 rows, 1 column", "correct"),
        ("1 col and 4 rows", "correct"),
        ("4 x 1", "correct"),
        ("(9 - 1)/2, (3 - 1)/2", "correct"),
        ("1 row, 4 columns", "incorrect"),
        ("4 rows, 1 row", "unreadable"),
    ],
)
def test_the_padding_may_be_typed_as_a_shape_is(text, verdict):
    assert seen("conv-shape", kernel=[9, 3]).mark("same_padding", text).verdict == verdict
