import re

import numpy as np
import pytest
from scipy.signal import convolve2d, correlate2d

from tests.exercises.reading_back import assert_refused, matrices
from tests.exercises.support import numbers, seen, variants


@pytest.mark.parametrize("options", [{}, {"kernel_shape": [3, 2], "padding": [2, 0], "stride": [1, 3]}])
def test_scipy_agrees_on_the_printed_matrices(options):
    for variant in variants("convolution", 15 if options else 80, **options):
        image, kernel = matrices(variant.question)
        strides = numbers(re.search(r"output with a stride of (.*?), after", variant.question)[1])
        above, beside = map(int, re.findall(r"(\d) \w+ of zeros", variant.question))
        whole = correlate2d(np.pad(image, [(above,), (beside,)]), kernel, "valid")
        assert variant.value("valid") == correlate2d(image, kernel, "valid").tolist()
        assert variant.value("padded") == whole[:: int(strides[0]), :: int(strides[-1])].tolist()


def test_a_2_by_2_filter_on_3_by_4_gives_2_by_3_valid_and_4_by_5_full():
    variant = seen("convolution", image_shape=[3, 4], padding="full")
    assert [np.shape(variant.value(name)) for name in ("valid", "padded")] == [(2, 3), (4, 5)]


def test_the_sheet_says_that_the_filter_is_not_flipped_and_flipping_is_recognised():
    variant = seen("convolution")
    assert "*not* flipped" in variant.question
    assert (
        "flipped" in variant.mark("valid", convolve2d(*matrices(variant.question), "valid").tolist()).message
    )


@pytest.mark.parametrize(
    ("options", "reason"),
    [({"image": [[1, 2]]}, "larger than its input"), ({"padding": "same", "kernel_shape": 2}, "odd sides")],
)
def test_senseless_pins_are_refused(options, reason):
    assert_refused("convolution", options, reason)


def test_named_padding_alone_makes_a_question_that_does_not_repeat_itself():
    assert [part.name for part in seen("convolution", padding="valid").shown.parts] == ["valid"]
    assert "0 rows" not in seen("convolution", padding="valid", stride=2).question
    variant = seen("convolution", padding="same")
    assert np.shape(variant.value("padded")) == matrices(variant.question)[0].shape
