"""Answers that repeat the question's own words."""

import pytest

from grader.errors import AuthorError, Unreadable
from grader.kinds import kind_of

WHOLE, NUMBER = {"kind": "integer"}, {"kind": "number"}
ROWS = {"kind": "set", "universe": list("123456")}
KINDS = {"kind": "vector", "entries": ["work", "spam"]}
MODELS = {"kind": "vector", "entries": ["A", "B"]}
WEIGHTS = {"kind": "vector", "entries": ["w0", "w1"]}
CONFUSION = {
    "kind": "matrix",
    "rows": ["actual 1", "actual 0"],
    "columns": ["predicted 1", "predicted 0"],
    "cells": ["TP", "FN", "FP", "TN"],
}
PARCELS = {
    "kind": "tree",
    "features": {"Route": ["road", "air"], "Fragile": ["yes", "no"]},
    "classes": ["yes", "no"],
    "target": "Late",
}


@pytest.mark.parametrize(
    ("form", "text", "shown"),
    [
        (WHOLE, "epoch 10", "10"),
        (WHOLE, "After the 5th epoch.", "5"),
        (WHOLE, "8 out of 16 inputs", "8"),
        (NUMBER, "20.3 minutes", "20.3"),
        (ROWS, "rows 6, 1, 3", "{1, 3, 6}"),
        (ROWS, "{row 1, Row 3}", "{1, 3}"),
        (ROWS, "A = points 1, 2 and 5", "{1, 2, 5}"),
        (KINDS, "spam 3/4, work 1/4", "[0.25, 0.75]"),
        (KINDS, "work -1 and spam 2", "[-1, 2]"),
        (KINDS, "H(Y|spam) = 0.6, H(Y | work) = 0.8", "[0.8, 0.6]"),
        (KINDS, "Gain(Y, spam) = 0.6, Gain(Y, work) = 0.8", "[0.8, 0.6]"),
        (KINDS, "P(Y=spam) = 0.2, P(Y=work) = 0.8", "[0.8, 0.2]"),
        (MODELS, "sB = 2, sA = 1", "[1, 2]"),
        (WEIGHTS, "dL/dw1 = 2, dL/dw_0 = 1", "[1, 2]"),
        (CONFUSION, "TP = 6, FP = 3, FN = 2, TN = 7", "[[6, 2], [3, 7]]"),
        (CONFUSION, "tn 7, fp 3, fn 2, tp 6", "[[6, 2], [3, 7]]"),
        (CONFUSION, "6 2; 3 7", "[[6, 2], [3, 7]]"),
        (PARCELS, "Route(road: not late, air: late)", "Route(road: no, air: yes)"),
        (PARCELS, "Fragile(yes: late, no: not late)", "Fragile(yes: yes, no: no)"),
        (PARCELS, "if Route = road then Late else not Late", "Route(road: yes, air: no)"),
        (PARCELS, "Route(road: Late = no, air: Late: yes)", "Route(road: no, air: yes)"),
    ],
)
def test_the_questions_words_may_surround_a_value(form, text, shown):
    assert kind_of(form).read(text).shown == shown


@pytest.mark.parametrize(
    ("form", "text"),
    [
        (WHOLE, "epoch 10 or 11"),
        (WHOLE, "before epoch 10"),
        (WHOLE, "50 of 16"),
        (NUMBER, "8 of 16"),
        (NUMBER, "5th"),
        (PARCELS | {"target": "N"}, "Route(road: N, air: yes)"),
        (ROWS, "not row 1"),
        (ROWS, "row 1 or row 2"),
        (ROWS, "rows 1 to 3"),
        (KINDS, "work 1, work 2"),
        (KINDS, "work 1, 2"),
        (KINDS, "P(not spam) = 0.2, P(not work) = 0.8"),
        (KINDS, "P(¬spam) = 0.2, P(¬work) = 0.8"),
        (KINDS, "H(spam) = 0.2, G(work) = 0.8"),
        (CONFUSION, "TP = 6, FP = 3, FN = 2"),
        (CONFUSION, "TP = 6, TP = 3, FN = 2, TN = 7"),
    ],
)
def test_words_that_change_or_blur_the_meaning_are_not_dropped(form, text):
    with pytest.raises(Unreadable):
        kind_of(form).read(text)


def test_named_cells_must_fill_the_matrix():
    with pytest.raises(AuthorError, match="every cell"):
        kind_of(CONFUSION | {"cells": ["TP"]})


def test_a_boolean_trees_hint_is_boolean_and_uses_none_of_its_variables():
    truth = ["true", "false"]
    hint = kind_of({"kind": "tree", "features": dict.fromkeys("XY", truth), "classes": truth}).hint()
    assert "U(true: V(true: false, false: true), false: false)" in hint
