"""What a tutor would do: pay for honest work after a slip, name the mistake, and set everyone as much."""

import re
from fractions import Fraction
from math import prod

import networkx
import numpy as np
import pytest

from grader.marking.answer import mark_answer
from tests.exercises.graphical import printed
from tests.exercises.support import seen, variants

PINS = {
    "local-independencies": {"network": "student", "node": "G"},
    "active-trails": {"network": "student", "path": ["D", "G", "I", "S"], "given": []},
    "topological-order": {"network": "student"},
    "bayes-ball": {"network": "student", "start": "D", "given": "L"},
    "d-separation": {"network": "student", "queries": [{"x": "D", "y": "L", "given": "G"}]},
    "bn-joint": {"network": "student", "assignment": {"I": "i1", "D": "d0", "G": "g2", "S": "s1", "L": "l0"}},
    "bn-query": {"network": "student", "event": {"I": "i1"}, "evidence": {"S": "s1"}},
    "variable-elimination": {
        "network": "student",
        "query": "I",
        "evidence": {"L": "l0"},
        "order": ["D", "G"],
    },
    "cpt-learning": {"variable": "S", "counts": [[3, 0], [1, 4]], "prior": 1},
    "ipf-step": {"table": [[0.1, 0.3], [0.4, 0.2]], "row_targets": [0.8, 0.2], "column_targets": [0.3, 0.7]},
    "em-step": {"prior": 0.6, "chances": [[0.8, 0.8], [0.5, 0.3]], "counts": [2, 10, 3, 5]},
    "bayesian-prediction": {"chances": [0.2, 0.6], "priors": [0.9, 0.1], "successes": 2, "failures": 1},
}
HALF = Fraction(1, 2)


def last(name, *texts):
    """The outcome of the last of these answers, which are to the parts in order."""
    parts = seen(name, **PINS[name]).shown.parts
    return mark_answer(parts[len(texts) - 1], texts[-1], zip(parts, texts[:-1], strict=False))


@pytest.mark.parametrize(
    ("name", "texts"),
    [
        ("local-independencies", ["D", "D, I, S", "G _|_ I, S | D"]),
        ("local-independencies", ["D", "I, S"]),
        ("active-trails", ["causal", "common cause", "yes"]),
        ("bn-query", ["0.2", "0.3", "no"]),
        ("variable-elimination", ["D, G, I", "", "D, I"]),
        ("cpt-learning", ["0 1; 0.8 0.2", "1/5 4/5; 5/7 2/7"]),
        ("ipf-step", ["0.08 0.24; 0.08 0.04", "0.15 0.6; 0.15 0.1"]),
        ("ipf-step", ["", "0.1 0.6; 0.1 0.1", "0.7, 0.2"]),
        ("em-step", ["0.8, 0.4, 0.6, 0.2", "0.5", "0.56 0.34; 0.64 0.16"]),
        ("bayesian-prediction", ["", "0.3, 0.7", "h2", "0.48"]),
    ],
)
def test_honest_work_from_a_slip_is_paid(name, texts):
    outcome = last(name, *texts)
    assert (outcome.credit, outcome.followed) == (1, True)


@pytest.mark.parametrize(
    ("name", "texts", "word", "credit"),
    [
        ("topological-order", ["I, S, D, G, L", "S, L, G"], "whether any other", HALF),
        ("topological-order", ["I, D, G, L, S", "S"], "one order", 0),
        ("local-independencies", ["D, I", "D, I, S, G"], "itself", HALF),
        ("active-trails", ["causal"], "how many point into it", 0),
        ("d-separation", ["no"], "Look again at G", 0),
        ("bayes-ball", ["G, I, S", "G, I, S"], "still uses the evidence", 0),
        ("bn-joint", ["0.6, 0.3, 0.25, 0.8, 0.4", "0.6 * 0.25 * 0.8 * 0.4"], "left out", 0),
        ("bn-query", ["0.24"], "not normalised", HALF),
        ("bn-query", ["0.8"], "reversed", 0),
        ("bn-query", ["0.8 / 0.85"], "prior is left out", 0),
        ("bn-query", ["", "", "", "causal"], "Is S an ancestor of I", 0),
        ("variable-elimination", ["", "", "", "0.5, 0.2", "0.35, 0.06"], "divided by its sum", HALF),
        ("variable-elimination", ["", "", "", "0.6, 0.2", "0.75, 0.25"], "factors that are left", 0),
        ("cpt-learning", ["", "4/4 1/4; 2/6 5/6"], "grows by all", HALF),
        ("em-step", ["0.8, 0.4, 0.6, 0.2", "0.5"], "counted once", 0),
        ("bayesian-prediction", ["", "0.3, 0.7", "h2", "0.6"], "MAP", 0),
    ],
)
def test_a_mistake_gets_its_word_and_its_credit(name, texts, word, credit):
    outcome = last(name, *texts)
    assert word in outcome.message
    assert outcome.credit == credit


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("bn-query", ["P(i1 | s1) = 0.873"]),
        ("variable-elimination", ["tau_1(G, I)"]),
        ("em-step", ["", "P(H = 1) = 0.419"]),
    ],
)
def test_an_answer_may_say_what_it_is(name, typed):
    assert last(name, *typed).verdict == "correct"


def test_separation_queries_differ_in_their_answers_and_their_causes():
    for variant in variants("d-separation", 15):
        assert {part.answer for part in variant.shown.parts} == {True, False}
        steps = [text.working.partition("**What")[0] for text in variant.shown.text.parts]
        assert len({tuple(re.findall(r"\*\*: (.*)", step)) for step in steps}) == 4


def test_a_drawn_trail_has_a_collider_and_a_drawn_node_a_grandchild():
    for variant in variants("active-trails", 10):
        assert "common effect" in [part.answer for part in variant.shown.parts]
    for variant in variants("local-independencies", 10):
        graph, (node,) = printed.graph(variant), printed.in_maths(printed.prompt(variant, "parents"))
        assert networkx.descendants(graph, node) > set(graph.succ[node])


def test_every_elimination_prints_about_as_many_multiplications():
    counts = [
        sum(text.working.count(r"\times") for text in variant.shown.text.parts)
        for variant in variants("variable-elimination", 10)
    ]
    assert 16 <= min(counts) <= max(counts) <= 20


def test_every_query_prints_about_as_many_multiplications_and_no_pattern_is_dropped():
    drawn = list(variants("bn-query", 15))
    assert {variant.exact("reasoning") for variant in drawn} == {"causal", "evidential", "intercausal"}
    for variant in drawn:
        working = " ".join(text.working for text in variant.shown.text.parts)
        assert 7 <= working.count(r"\times") + working.count("Divide") <= 12


def test_drawn_tables_agree_with_what_the_variables_mean():
    for variant in variants("bn-joint", 10):
        grade, score, letter = (printed.grid(table).cumsum(axis=1) for table in variant.tables[2:])
        for better, worse in ((2, 0), (3, 1), (0, 1), (2, 3)):
            assert np.all(grade[better] > grade[worse] - 1e-9)
        assert score[0, 0] > score[1, 0]
        assert letter[0, 0] < letter[1, 0] < letter[2, 0]


@pytest.mark.parametrize(
    "name", ["bn-joint", "bn-query", "variable-elimination", "numerical-independence", "cpt-learning"]
)
def test_the_student_networks_variables_are_explained_and_no_others(name):
    variant = seen(name)
    assert re.findall(r"- \$(\w)\$ is the", variant.question) == list(printed.graph(variant))
    assert "student" not in seen(name, network="random").question


@pytest.mark.parametrize("name", ["variable-elimination", "bn-query", "bayesian-prediction", "bn-joint"])
def test_a_printed_equals_sign_is_true_of_the_printed_numbers(name):
    working = " ".join(text.working for variant in variants(name, 8) for text in variant.shown.text.parts)
    sums = re.findall(r"\$((?:[\d.]+ (?:\\times|\+) )+[\d.]+) = ([\d.]+)\$", working)
    assert sums
    for left, right in sums:
        assert sum(prod(map(Fraction, term.split(r"\times"))) for term in left.split("+")) == Fraction(right)
