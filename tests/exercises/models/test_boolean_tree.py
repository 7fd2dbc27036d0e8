import re
from itertools import product

import pytest

from tests.exercises.reading_back import assert_refused
from tests.exercises.support import seen, variants

PYTHON = {r"\lnot": "~", r"\land": "&", r"\lor": "|", r"\oplus": "^"}


def printed_formula(variant):
    text = re.search(r"computes \$(.*?)\$", variant.question)[1]
    return compile(re.sub(r"\\\w+", lambda sign: PYTHON[sign[0]], text), "formula", "eval")


def full_tree(formula, names, known=(), flip=None):
    if len(known) == len(names):
        return str(eval(formula, dict(zip(names, known, strict=True))) & 1 ^ (known == flip))
    if_true, if_false = (full_tree(formula, names, (*known, bit), flip) for bit in (1, 0))
    return f"if {names[len(known)]} then ({if_true}) else ({if_false})"


def pictured(variant, values):
    rules = re.findall(r"If (.*?): (true|false)", variant.question)
    [leaf] = [leaf for tests, leaf in rules if set(re.findall(r"(\w) is (\w+)", tests)) <= set(values)]
    return leaf == "true"


def test_the_full_tree_of_the_printed_formula_is_right_and_one_wrong_leaf_is_not():
    for variant in variants("boolean-tree", 30):
        formula = printed_formula(variant)
        assert variant.mark("tree", full_tree(formula, "DBCA")).verdict == "correct"
        assert variant.mark("tree", full_tree(formula, "DBCA", flip=(1, 0, 1, 1))).credit < 1


def test_the_pictured_tree_gives_the_keys_inputs_and_count():
    for variant in variants("boolean-tree", 30):
        (_, *names), *rows = variant.tables[0]
        accepted = [n for n, *row in rows if pictured(variant, list(zip(names, row, strict=True)))]
        assert variant.exact("accepted") == accepted
        everything = (list(zip(names, row, strict=True)) for row in product(["true", "false"], repeat=4))
        assert variant.exact("count") == sum(pictured(variant, values) for values in everything)


def test_everything_can_be_pinned_and_swapping_and_with_or_is_recognised():
    variant = seen("boolean-tree", formula="A ∧ ¬B", pictured="x1 xor x2", inputs=[[1, 1], [False, True]])
    assert (variant.exact("accepted"), variant.exact("count")) == (["2"], 2)
    assert "swaps" in variant.mark("tree", "if A then 1 else if B then 0 else 1").message


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"formula": "A and"}, "not a formula"),
        ({"formula": "print(A)"}, "not a formula"),
        ({"formula": "T or A"}, "other than T and F"),
        ({"formula": "A or not A"}, "always true"),
        ({"formula": "A & B & C & D & E & G"}, "6 variables"),
        ({"pictured": "P or Q", "inputs": [[True]]}, "needs 2 values"),
    ],
)
def test_senseless_givens_are_refused_with_the_reason(options, reason):
    assert_refused("boolean-tree", options, reason)


def test_the_drawn_inputs_give_both_results():
    assert all(0 < len(variant.exact("accepted")) < 5 for variant in variants("boolean-tree", 30))


def test_only_the_signs_in_the_formula_are_explained():
    question = seen("boolean-tree", formula="A and not B").question
    assert r'$\lnot$ is "not", $\land$ is "and".' in question
