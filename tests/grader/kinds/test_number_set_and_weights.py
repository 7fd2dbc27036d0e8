import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.errors import Unreadable
from grader.kinds import kind_of
from tests.typing_guide import SECTIONS

AND = {
    "rows": [["0", "0"], ["0", "1"], ["1", "0"], ["1", "1"]],
    "outputs": [0, 0, 0, 1],
    "at_zero": 0,
    "example": ["1", "1", "-3/2"],
}
CASES = {
    "number-set": ({"kind": "number_set"}, ["-2", "2"]),
    "weights": ({"kind": "weights", "inputs": 2}, AND),
}


def verdict(case, text, expected=None):
    form, stored = CASES[case]
    kind = kind_of(form)
    try:
        return (
            "correct" if kind.compare(kind.read(text).value, expected or stored).credit == 1 else "incorrect"
        )
    except Unreadable:
        return "unreadable"


@pytest.mark.parametrize("case", CASES)
def test_the_documented_examples_get_their_verdicts(case):
    section = SECTIONS[{"number-set": "Sets of numbers", "weights": "Weights for a perceptron"}[case]]
    rows = re.findall(r"(?m)^\| `(.*)` \| (\w+) \|$", section)
    assert rows
    assert [(text, verdict(case, text)) for text, _ in rows] == rows


@pytest.mark.parametrize(
    "text",
    [
        "{-1,3}",
        "3, -1",
        "x=3, x=-1",
        "x = -1 or 3",
        "1 ± 2",
        r"x \in \{-1, \frac{6}{2}\}",
        "array([-1, 3])",
        "{3} ∪ {−1}",
        "argmax x = {3, -1}",
        "{-1; 3,0}",
        "{3, 3.0, -1}",
    ],
)
def test_a_set_of_numbers_may_be_written_in_many_ways(text):
    assert verdict("number-set", text, ["-1", "3"]) == "correct"


@pytest.mark.parametrize("text", ["x =", "x > 2", "2 maybe -2", "±1 ± 1", "{2} = {-2, 2}", "{2, ?}"])
def test_a_doubtful_set_is_unreadable(text):
    assert verdict("number-set", text) == "unreadable"


def test_members_have_the_usual_tolerance_and_over_rounding_is_named():
    kind = kind_of({"kind": "number_set"})
    assert verdict("number-set", "{0.333}", ["1/3"]) == "correct"
    assert verdict("number-set", "{}") == "incorrect"
    assert kind.compare(kind.read("0.3").value, ["1/3"]).over_rounded


@pytest.mark.parametrize(
    "text",
    [
        "2 3 -4.5",
        "e.g. (2, 3, -9/2)",
        "w = [2, 3, -4.5]",
        "bias = -4.5; w₂ = 3; w_1 = 2",
        "w0 = -4,5\nw1 = 2\nw2 = 3",
        "(b, w1, w2) = (-4.5, 2, 3)",
        "w = (2, 3)^T and b = -4.5",
        "Answer: w1: 2, w2: 3, b: -4.5",
    ],
)
def test_named_weights_are_put_in_order(text):
    assert kind_of(CASES["weights"][0]).read(text).shown == "w1 = 2, w2 = 3, b = -4.5"


@pytest.mark.parametrize(
    "text",
    [
        "w1 = 1, w1 = 2, b = 0",
        "1, 1, b = -1.5",
        "[1, ?, 2]",
        "w1 = 1, w3 = 1, b = 0",
        "w1 = 1, w2 = 1, b =",
        "[[1, 1], [1, 1]]",
        "none",
    ],
)
def test_incomplete_weights_are_unreadable(text):
    assert verdict("weights", text) == "unreadable"


def test_a_sum_of_zero_is_found_exactly():
    assert verdict("weights", "0.1, 0.2, -0.3") == "incorrect"  # In floats the last sum is just above 0.
    assert verdict("weights", "0.1, 0.2, -0.3", AND | {"at_zero": 1}) == "correct"
    assert verdict("weights", "w1 = w2 = 1, b = -1.999") == "correct"


PIECES = [*"0123{}[](),;=±-/.?:^ \n", "x", "w", "w1", "w2", "b", " and ", " or ", "∪", "at ", "T", "e.g."]


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_any_text_is_read_or_unreadable(text):
    for form, stored in CASES.values():
        with suppress(Unreadable):
            assert kind_of(form).compare(kind_of(form).read(text).value, stored).credit in (0, 1)
