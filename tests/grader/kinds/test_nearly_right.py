"""Partial marks, and the word that a wrong answer gets."""

from fractions import Fraction

import pytest

from grader.marking.answer import mark_answer
from grader.notation.tolerance import Tolerance
from grader.records.key import Part, StoredMistake
from workings.authoring.typed import mark

HALF = Fraction(1, 2)
NODES = list("ABCDEF")
SET = {"kind": "set", "universe": NODES, "expected": ["A", "B", "C"]}
MATRIX = {"kind": "matrix", "expected": [[1, 2], [3, 4]]}
ARROWS = [["A", "B"], ["B", "C"], ["C", "D"], ["D", "E"], ["E", "F"]]
ORDER = {"kind": "order", "universe": NODES, "expected": {"order": NODES, "before": ARROWS}}
CHAIN = {"kind": "factorisation", "universe": NODES, "expected": [["A", []], *([b, [a]] for a, b in ARROWS)]}
STATEMENT = {
    "kind": "independence",
    "universe": NODES,
    "expected": {"x": ["E"], "y": NODES[:3], "given": ["D"]},
}
ON_B = {"feature": "B", "branches": {"t": "yes", "f": "no"}}
XOR = {"feature": "A", "branches": {"t": {"feature": "B", "branches": {"t": "no", "f": "yes"}}, "f": ON_B}}
TREE = {"kind": "tree", "features": {"A": ["t", "f"], "B": ["t", "f"]}, "classes": ["yes", "no"]}
ANY_TREE, THIS_TREE = (TREE | {"expected": {"tree": XOR, "match": match}} for match in ("equivalent", "same"))
CUBE = [[a, b, c] for a in (0, 1) for b in (0, 1) for c in (0, 1)]
MAJORITY = {
    "rows": CUBE,
    "outputs": [int(sum(row) > 1) for row in CUBE],
    "at_zero": 0,
    "example": [1, 1, 1, -1],
}
WEIGHTS = {"kind": "weights", "inputs": 3, "expected": MAJORITY}
NEARLY = [
    (SET, "A, B", HALF, "missing"),
    (SET, "A, B, C, E", HALF, "whether E belongs"),
    (SET | {"universe": list("ABCDEFGHIJ")}, "A, B, E", HALF, "whether E belongs"),
    (SET, "A, B, E", Fraction(1, 4), "whether E belongs"),
    (SET, "A, E", 0, "whether E belongs"),
    (SET | {"expected": NODES[:5]}, "A B C D E F", 0, "everything"),
    ({"kind": "number_set", "expected": [0, 8]}, "{8}", HALF, "missing"),
    (ORDER, "A, C, B, D, E, F", HALF, "B → C"),
    (ORDER, "F, E, D, C, B, A", 0, "A → B"),
    (ORDER, "A, B, C, D, E", 0, "Check F"),
    (CHAIN, "P(A)P(B|A)P(C|A,B)P(D|C)P(E|D)P(F|E)", Fraction(5, 6), "what C is conditioned on"),
    (CHAIN, "P(B|A)P(C|B)P(D|C)P(E|D)P(F|E)", Fraction(5, 6), "Check A"),
    (CHAIN, "P(A)P(B)P(C)P(D)P(E)P(F)", 0, "what B is conditioned on"),
    (STATEMENT, "E _|_ A, B | D", HALF, "missing"),
    (STATEMENT, "E _|_ A, B, C, F | D", 0, "whether F belongs"),
    (STATEMENT, "E _|_ A, B, C", 0, "given"),
    (ANY_TREE, "A(t: B(t: yes, f: yes), f: B(t: yes, f: no))", HALF, "A = t, B = t"),
    (ANY_TREE, "no", 0, "root"),
    (THIS_TREE, "A(t: no, f: B(t: yes, f: no))", HALF, "branch A = t."),
    (THIS_TREE, "B(t: yes, f: no)", 0, "root"),
    (WEIGHTS, "2, 1, 1, -2.5", HALF, "(0, 1, 1)"),
    (WEIGHTS, "0, 0, 0, 1", 0, "4 of the 8"),
]


@pytest.mark.parametrize(("part", "given", "credit", "word"), NEARLY)
def test_nearly_right_earns_something_and_the_fault_is_pointed_to(part, given, credit, word):
    result = mark(given, **part)
    assert (result.verdict, result.credit) == ("incorrect", credit)
    assert word in result.message


def test_the_first_rules_give_these_all_or_nothing():
    assert {mark(given, **part, rules=1).credit for part, given, *_ in NEARLY} == {0}


@pytest.mark.parametrize(
    ("given", "now", "at_first"),
    [
        ("1 2; 3 5", "3/4", "3/4"),
        ("1 9; 8 7", "0", "1/4"),
        ("1 3; 2 4", "0", "1/2"),
        ("1 ?; ? ?", "1/4", "1/4"),
    ],
)
def test_entries_that_match_by_chance_earn_nothing(given, now, at_first):
    assert [str(mark(given, **MATRIX, rules=rules).credit) for rules in (2, 1)] == [now, at_first]


@pytest.mark.parametrize(("rules", "credit"), [(2, 0), (1, HALF)])
def test_a_named_mistake_earns_nothing_for_the_half_that_it_shares(rules, credit):
    slip = StoredMistake(answer=[[1, 2], [9, 9]], message="Entry by entry.")
    form = {"kind": "matrix", "rules": rules}
    part = Part(name="p", label="1a", marks=2, form=form, answer=MATRIX["expected"], mistakes=[slip])
    assert mark_answer(part, "1 2; 9 9").credit == credit


FORMULA = {"kind": "expression", "variables": ["x", "y"]}


@pytest.mark.parametrize(
    ("given", "expected", "settings", "word"),
    [
        ("-0.37", "0.37", {}, "signs"),
        ("37", "0.37", {}, "percentage"),
        ("0.037", "0.37", {}, "decimal point"),
        ("0.63", "0.37", {}, "complement"),
        ("2.70", "0.37", {}, "which way up"),
        ("0.562", "0.811", {"log_base": 2}, "base"),
        ("29", "sqrt(29)", {}, "square root"),
        ("7.5", "3.75", {}, "constant factor"),
        ("96", 95, {"kind": "integer"}, "each end"),
        ("0.73", "0.37", {}, "digits"),
        ("0.38", "0.37", {}, "close"),
        ("0.5", "0.37", {}, "too high"),
        ("3, 2, 1", [1, 2, 3], {"kind": "vector"}, "order"),
        ("2, 1, 3", [1, 2, 3], {"kind": "vector"}, "own place"),
        ("0.03, 0.09", ["1/4", "3/4"], {"kind": "vector"}, "sum to 1"),
        ("3, 6, 9", [1, 2, 3], {"kind": "vector"}, "same factor"),
        ("1, -2, 3", [1, 2, 3], {"kind": "vector", "entries": ["u", "v", "z"]}, "for v. Check the signs"),
        ("1 4; 2 5; 3 6", [[1, 2, 3], [4, 5, 6]], {"kind": "matrix"}, "rows and columns"),
        ("(9, 3)", [3, 9], {"kind": "shape"}, "order"),
        ("(3, 8)", [3, 9], {"kind": "shape"}, "axis 2"),
        ("x y", "2*x*y", FORMULA, "constant factor"),
        ("2x", "2*x + 3", FORMULA, "constant term"),
        ("2x", "2*x + y", FORMULA, "term is missing"),
        ("2x - y", "2*x + y", FORMULA, "sign of each"),
        ("exp(x^2)", "x*exp(x**2)", FORMULA, "chain rule"),
        ("0.333x", "x/3", FORMULA, "fractions"),
        ("5x + y", "2*x + y", FORMULA, "coefficient"),
    ],
)
def test_a_general_slip_is_recognised(given, expected, settings, word):
    assert word in mark(given, expected, **settings).message


@pytest.mark.parametrize("expected", ["0.995", "0.9993", "479", "0.37"])
def test_a_quizs_intervals_agree_with_the_grader(expected):
    rule, right = Tolerance(strict=True), Fraction(expected)
    for given in map(
        Fraction, ("0.98", "0.99", "0.995", "0.999", "1", "478", "479", "479.2", "480", "0.372")
    ):
        in_quiz = any(abs(given - centre) <= reach for centre, reach in rule.intervals(right))
        assert in_quiz == rule.accepts(given, right), given
