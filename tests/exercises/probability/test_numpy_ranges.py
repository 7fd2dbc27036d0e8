import re

import numpy as np
import pytest

from tests.exercises.reading_back import assert_refused
from tests.exercises.support import seen, variants


def test_what_numpy_prints_for_the_printed_calls_is_right():
    for variant in variants("numpy-ranges", 60):
        listed, spaced, counted = (
            eval(call, {"np": np}) for call in re.findall(r"`(np\..*?)`", variant.question)
        )
        for name, array in (("arange", listed), ("linspace", spaced)):
            assert variant.value(name) == pytest.approx(array)
            assert variant.mark(name, array).credit == variant.mark(name, repr(array)).credit == 1
        assert variant.exact("length") == len(counted)


def test_arange_leaves_the_end_out_and_linspace_keeps_it():
    variant = seen("numpy-ranges", arange=[0, 1, 0.2], linspace=[0, 1, 5])
    assert variant.part("arange").answer == ["0", "1/5", "2/5", "3/5", "4/5"]
    assert "included" in variant.mark("arange", "0, 0.2, 0.4, 0.6, 0.8, 1").message
    assert "left out" in variant.mark("linspace", "0, 0.2, 0.4, 0.6, 0.8").message


@pytest.mark.parametrize(
    ("arange", "reason"),
    [
        ([1, 1.3, 0.1], "4 entries, not 3"),
        ([0, 1, 0], "cannot be 0"),
        ([1, 0, 1], "empty"),
        ([0, 99, 1], "at most 20"),
        ([0, 1, "1/3"], "decimal"),
    ],
)
def test_a_range_that_cannot_be_asked_is_refused(arange, reason):
    assert_refused("numpy-ranges", {"arange": arange}, reason)
