"""Every built-in function: right answers in many styles, typical bugs, and an independent library.

Each module of `attempts` has, by exercise: RIGHT, function bodies; BUGGY, bodies with words that their
feedback must have; and LIBRARY, a function that gives the right result, or a set of the right ones.
"""

import doctest
from textwrap import dedent

import networkx as nx
import numpy as np
import pytest

import workings
from exercises.registry import Registry
from grader.sandbox.inside.values import decode, encode
from grader.sandbox.matching import difference, is_condition
from tests.exercises.functions.attempts import (
    classes,
    deep,
    fixed,
    layers,
    learners,
    models,
    sequences,
    tables,
)
from tests.exercises.functions.submissions import cases, constants, marks, part

NAMES = [name for name in Registry().names if name.startswith("code-")]
ATTEMPTS = (classes, deep, fixed, layers, learners, models, sequences, tables)
RIGHT = {name: bodies for module in ATTEMPTS for name, bodies in module.RIGHT.items()}
BUGGY = {name: bodies for module in ATTEMPTS for name, bodies in module.BUGGY.items()}
LIBRARY = {name: function for module in ATTEMPTS for name, function in module.LIBRARY.items()}
CLASSES = list(classes.RIGHT)


def written(name, body):
    lines = dedent(body).replace("\n.", ".").strip().splitlines()
    opening = f"{'class' if name in CLASSES else 'def'} {part(name).form['signature']}:\n"
    return opening + "".join(f"    {line}\n" for line in lines)


@pytest.mark.parametrize("name", fixed.SIGNATURES)
def test_the_signature_is_the_fixed_one(name):
    assert part(name).form["signature"] == fixed.SIGNATURES[name]


@pytest.mark.parametrize("name", NAMES)
def test_right_functions_in_different_styles_get_full_marks(name):
    assert len(RIGHT[name]) >= 3
    for body in RIGHT[name]:
        for seed in range(3):
            outcome = marks(name, written(name, body), seed)
            assert outcome.verdict == "correct", (body, outcome)


@pytest.mark.parametrize("name", NAMES)
def test_typical_bugs_lose_marks_and_are_told_why(name):
    assert len(BUGGY[name]) >= 5
    for body, feedback in BUGGY[name]:
        for seed in range(2):
            outcome = marks(name, written(name, body), seed)
            assert outcome.credit < 1, body
            assert feedback in outcome.message, body


@pytest.mark.parametrize("name", [name for name in NAMES if name not in CLASSES])
def test_a_constant_answer_earns_nothing(name):
    assert {marks(name, source).credit for source in constants(name)} == {0}


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("code-conditional-table", "return joint"),
        ("code-map-assignment", "return [0] * len(query)"),
        ("code-naive-bayes", "return prior"),
        ("code-posterior", "return np.ones(n := tables[query].shape[-1]) / n"),
        ("code-knn-classification", "return labels[0]"),
        ("code-knn-classification", "return np.bincount(labels).argmax()"),
        ("code-knn-regression", "return targets.mean()"),
        ("code-perceptron", "return w, b"),
        ("code-k-means", "return centres, np.zeros(len(points))"),
        ("code-viterbi", "return observations"),
        ("code-gaussian-mixture", "return weights, means, variances"),
        ("code-attention", "return V"),
        ("code-topological-order", "return nodes"),
        ("code-topological-order", "return sorted(nodes)"),
    ],
)
def test_a_guess_from_the_arguments_earns_nothing(name, body):
    assert {marks(name, written(name, body), seed).credit for seed in range(5)} == {0}


def test_marks_are_by_group_of_cases():
    outcome = marks("code-lp-norm", "def lp_norm(x, p): return np.sqrt(x @ x)")
    assert (outcome.verdict, outcome.credit * 4, outcome.read_as) == (
        "partial",
        1,
        "passes 1 of 4 groups of cases",
    )


def assert_close(expected, found):
    if isinstance(expected, tuple):
        for pair in zip(expected, found, strict=True):
            assert_close(*pair)
    else:
        np.testing.assert_allclose(
            np.array(expected, float), np.array(found, float), 1e-9, 1e-11, strict=True
        )


@pytest.mark.parametrize("name", [name for name in NAMES if name != "code-topological-order"])
def test_expected_results_agree_with_an_independent_library(name):
    for arguments, expected in cases(name, seeds=8):
        found = LIBRARY[name](*arguments)
        rights = decode(expected["any"] if is_condition(expected) else [expected])
        if isinstance(found, set):
            assert set(map(tuple, rights)) == found
        elif name in CLASSES:
            assert_close(tuple(result for result in rights[0] if result is not None), tuple(found))
        else:
            assert any(
                difference(encode(found), encode(right), 1e-8, slack=0.001) is None for right in rights
            )


def test_just_the_topological_orders_are_accepted_at_any_size():
    random = np.random.default_rng(0)
    for (nodes, edges), expected in cases("code-topological-order", seeds=10):
        graph = nx.DiGraph(edges)
        graph.add_nodes_from(nodes)
        for _ in range(4):
            order = list(nx.lexicographical_topological_sort(graph, key=lambda _: random.random()))
            assert difference(order, expected, 0) is None
            i, j = random.integers(len(order), size=2)
            order[i], order[j] = order[j], order[i]
            valid = not any(nx.descendants(graph, node) & set(order[:n]) for n, node in enumerate(order))
            assert (difference(order, expected, 0) is None) == valid


@pytest.mark.parametrize("name", ["code-knn-classification", "code-knn-regression"])
def test_no_tie_decides_the_neighbours(name):
    for (points, _, query, k), _ in cases(name, seeds=8):
        distances = [*sorted(np.linalg.norm(points - query, axis=1)), np.inf]
        assert distances[k] - distances[k - 1] > 1e-3


@pytest.mark.parametrize("name", NAMES)
def test_the_question_is_the_same_whatever_the_hidden_cases_and_fits_the_page(name):
    first, second = workings.show(name, seed=1), workings.show(name, seed=2)
    assert first.parts[0].answer != second.parts[0].answer
    assert (first.question, first.parts[0].form) == (second.question, second.parts[0].form)
    code = "".join(first.question.split("```")[1::2]) + first.parts[0].answer["model"]
    assert max(map(len, code.splitlines())) <= 88


@pytest.mark.parametrize("name", NAMES)
def test_the_printed_examples_can_be_typed_in_and_are_true(name, monkeypatch):
    shown = workings.show(name, seed=1)
    stored = shown.parts[0]
    exec(stored.answer["model"], names := {"np": np})
    printed = doctest.DocTestParser().get_examples(shown.question.split("```")[-2])
    monkeypatch.chdir(Registry()[name].source.parent)
    results = [case["expected"] for case in stored.form["examples"]]
    if name in CLASSES:
        results = [result for steps in results for result in (None, *steps)]
    for example, expected in zip(printed, results, strict=True):
        if expected is None:
            exec(example.source, names)
            continue
        for text in (example.source, example.want):
            assert difference(encode(eval(text, names)), expected, stored.form.get("tolerance", 1e-9)) is None


SINGLE_PRECISION = {
    "code-backpropagation": """
        def backpropagate(x, y, W, b, v, c):
            x, y, W, b, v, c = map(np.float32, (x, y, W, b, v, c))
            h = 1 / (1 + np.exp(-(W @ x + b)))
            error = v @ h + c - y
            db = error * v * h * (1 - h)
            return np.outer(db, x), db, error * h, error
    """,
    "code-knn-regression": """
        def knn_regress(points, targets, query, k):
            return np.float32(targets)[np.argsort(((points - query) ** 2).sum(axis=1))[:k]].mean()
    """,
}


@pytest.mark.parametrize("name", SINGLE_PRECISION)
def test_float32_keeps_its_marks_where_terms_cancel(name):
    assert all(marks(name, SINGLE_PRECISION[name], seed).credit == 1 for seed in range(20))
