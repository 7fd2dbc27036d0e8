"""The right method on a misread number is told as that, and a stray answer seldom is."""

import random

import pytest

from grader.marking.answer import mark_answer
from tests.grader.marking.keys import part

GIVENS = {"prior": ["3/50", "47/50"], "table": [["39/50", "11/50"], ["3/100", "97/100"]]}
EVIDENCE = part(
    "1a",
    "number",
    "3/40",
    form={"rules": 2},
    step="The terms are 0.06 × 0.78 = 0.0468 and 0.94 × 0.03 = 0.0282. So P(E) = 0.0468 + 0.0282 = 0.075.",
)
SUMS = part(
    "2a",
    "vector",
    ["-1.85", "4.35"],
    form={"rules": 2},
    step="Unit 1: 1.5 × (-2.3) + 1.6 = -1.85.\nUnit 2: -0.5 × (-2.3) + 3.2 = 4.35.",
)


@pytest.mark.parametrize(
    ("which", "typed", "word"),
    [
        (EVIDENCE, "0.0804", "two digits swapped"),  # 0.87 for 0.78
        (EVIDENCE, "0.0414", "wrong place"),  # 0.22, from the next column
        (EVIDENCE, "0.0768", "left out"),  # 0.03 is not weighted
        (EVIDENCE, "0.0844", "miscopied"),  # 0.04 for 0.03
        (SUMS, "[5.05, 2.05]", "wrong sign"),  # 2.3 for -2.3, in both
        (SUMS, "[-1.85, 3.45]", "two digits swapped"),  # 2.3 for 3.2
    ],
)
def test_a_bare_answer_shows_the_misreading(which, typed, word):
    message = mark_answer(which, typed, givens=GIVENS).message
    assert "The method looks right" in message and word in message


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        ("0.06*0.61 + 0.94*0.03 = 0.0648", "check the 0.61 in your working"),
        ("0.0468 + 0.0511", "check the 0.0511 in your working"),
        ("0.0468 * 0.0282", "These are the right numbers"),
    ],
)
def test_typed_working_is_set_beside_the_worked_step(typed, word):
    assert word in mark_answer(EVIDENCE, typed, givens=GIVENS).message


def test_a_misreading_earns_nothing_and_names_no_number_of_the_key():
    outcome = mark_answer(EVIDENCE, "0.0804", givens=GIVENS)
    assert outcome.credit == 0
    assert not any(map(str.isdigit, outcome.message))


def test_arithmetic_that_does_not_reach_the_answer_is_no_method():
    unrelated = EVIDENCE.but(answer="1/7")
    assert "method looks right" not in mark_answer(unrelated, "0.0804", givens=GIVENS).message


def test_few_stray_answers_seem_to_show_the_right_method():
    rng = random.Random(0)
    messages = [
        mark_answer(EVIDENCE, f"{rng.uniform(0.03, 0.15):.3g}", (), GIVENS).message for _ in range(200)
    ]
    assert sum("method looks right" in message for message in messages) <= 10


@pytest.mark.parametrize("typed", ["1e400", "9^300*2", "1/0.0*3", "2*" * 900 + "2", "ln(0.5)*3", "1e-400*3"])
def test_no_working_is_our_fault(typed):
    assert not mark_answer(EVIDENCE, typed, givens=GIVENS).fault


def test_working_that_comes_exactly_to_its_result_is_not_called_rounded():
    gap = part("3", "number", "0.35", form={"rules": 2})
    assert mark_answer(gap, "0.4").over_rounded
    assert not mark_answer(gap, "0.5 - 0.1 = 0.4").over_rounded


def test_one_wrong_term_is_found_after_it_has_been_normalised():
    shares = part("4", "vector", ["1/6", "1/3", "1/2"], form={"rules": 2, "entries": ["a", "b", "c"]})
    assert "the term behind the entry for b" in mark_answer(shares, "1/9, 5/9, 3/9").message
    assert "proportions" not in mark_answer(shares, "0.6, 0.3, 0.1").message


def test_a_step_may_hold_a_term_that_has_no_value_by_itself():
    step = "H = -(0.5 × ln 0.5 + 0.5 × ln 0.5 + 0 × ln 0) = 0.6931."
    entropy = part("1b", "number", "log(2)", form={"rules": 2}, step=step)
    for typed in ("3 * 0.6931", "0 * log(0)"):
        assert mark_answer(entropy, typed).verdict == "incorrect"
