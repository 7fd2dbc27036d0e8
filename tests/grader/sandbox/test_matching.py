import json
from collections import Counter, deque
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.sandbox.inside.values import as_python, decode, encode
from grader.sandbox.matching import could_share, difference

SHAPE, TYPE, VALUE = "a result of the wrong shape", "a result of the wrong type", "a wrong value"
ORDER = {"order": ["a", "b", "c"], "before": [["a", "b"], ["a", "c"]]}


def compared(returned, expected):
    return difference(json.loads(json.dumps(encode(returned))), encode(expected), 1e-9)


@pytest.mark.parametrize(
    ("returned", "expected"),
    [
        *(
            (number, 0.1)
            for number in (np.float32(0.1), np.array(0.1), Fraction(1, 10), Decimal("0.1"), 0.1 + 0j)
        ),
        *(
            (pair, (2, 3))
            for pair in ([2, 3], np.array([2.0, 3]), (np.int8(2), 3), range(2, 4), deque([2, 3]))
        ),
        (reversed([3, 2]), [2, 3]),
        ([np.array([1, 2]), (3, 4)], np.array([[1.0, 2], [3, 4]])),
        (np.True_, True),
        (np.array([True, False]), [1, 0]),
        (-0.0, 0),
        (1e-13, 0),
        (np.inf, np.inf),
        (np.array(["cat", "dog"]), ["cat", "dog"]),
        (Counter({(np.str_("a"), np.int64(1)): 2}), {("a", 1): 2}),
        (["b", "a"], {"a", "b"}),
        ((np.ones(2), 0.5), ([1, 1], 0.5)),
    ],
)
def test_any_container_or_number_type_is_fine_where_the_value_is_right(returned, expected):
    assert compared(returned, expected) is None


@pytest.mark.parametrize(
    ("returned", "expected", "wrong"),
    [
        (None, 0, "None"),
        (None, False, "None"),
        (np.nan, 1.0, "NaN"),
        ([5, np.nan], [1, 2], "NaN"),
        (np.ma.masked, 0, "None"),
        ([1.0], 1.0, SHAPE),
        (1.0, [1.0], SHAPE),
        ([[1], [2]], [1, 2], SHAPE),
        ([1, 2], [[1, 2]], SHAPE),
        ([], [1], SHAPE),
        ("1.0", 1.0, TYPE),
        ("ab", ["a", "b"], TYPE),
        ("False", False, TYPE),
        ({2, 3}, (2, 3), TYPE),
        (2, True, VALUE),
        (0.1001, 0.1, VALUE),
        (0, 1e-7, VALUE),
        (10**7 + 1, 10**7, VALUE),
        (10**400, 1.0, VALUE),
        (-np.inf, np.inf, VALUE),
        (["a", "a"], {"a", "b"}, VALUE),
        ({"a": 1, "b": 0}, {"a": 1}, "a dictionary with the wrong keys"),
    ],
)
def test_what_is_wrong_is_named(returned, expected, wrong):
    assert compared(returned, expected) == wrong


def test_a_condition_accepts_every_right_value_and_no_other():
    orders = ["abc", "acb", "bac", "abb", "ab", "abcd"]
    assert [order for order in orders if not difference(list(order), ORDER, 0)] == ["abc", "acb"]
    assert difference("abc", ORDER, 0) and difference([["a"], {"dict": []}, None], ORDER, 0)
    assert [label for label in "abc" if not difference(label, {"any": ["a", "c"]}, 0)] == ["a", "c"]


@pytest.mark.parametrize(
    ("first", "second", "shared"),
    [
        (1.0, 1.0000015, True),
        (1.0, 1.1, False),
        ({"any": ["a", "b"]}, {"any": ["b", "c"]}, True),
        ({"any": ["a", "b"]}, "c", False),
        (ORDER, ["a", "c", "b"], True),
        (ORDER, {"order": ["c", "b", "a"], "before": [["c", "b"]]}, True),
        (ORDER, {"order": ["c", "b", "a"], "before": [["c", "a"]]}, False),
    ],
)
def test_cases_that_one_constant_could_pass_are_found(first, second, shared):
    assert could_share(first, second, 1e-9) == could_share(second, first, 1e-9) == shared


LEAVES = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=5)
KEYS = LEAVES | st.tuples(LEAVES, LEAVES)
VALUES = st.recursive(
    LEAVES | st.sets(KEYS, max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.tuples(inner) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=6,
)


@given(VALUES)
def test_a_value_survives_the_key_and_the_test_file(value):
    stored = json.loads(json.dumps(encode(value), allow_nan=False))
    assert decode(stored) == eval(as_python(stored), {"np": np}) == value


@pytest.mark.parametrize(
    "array", [np.eye(2), np.arange(3), np.zeros((0, 3)), np.array(["a"]), np.array([True])]
)
def test_an_array_arrives_with_its_shape_and_type(array):
    for copy in (decode(encode(array)), eval(as_python(encode(array)))):
        np.testing.assert_array_equal(copy, array, strict=True)
