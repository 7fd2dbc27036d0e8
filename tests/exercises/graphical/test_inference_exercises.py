"""The exercises that compute with a network's tables, against pyAgrum."""

import re
from functools import reduce
from operator import mul

import networkx
import numpy as np
import pytest

from tests.exercises.graphical import printed
from tests.exercises.reading_back import assert_refused
from tests.exercises.support import figures, seen, variants

NETWORKS = pytest.mark.parametrize("network", ["student-random", "random"])


@NETWORKS
def test_the_printed_tables_give_the_posterior_the_prior_and_the_pattern(network):
    for variant in variants("bn-query", 50, network=network):
        tables, graph = printed.network(variant), printed.graph(variant)
        after, before = (printed.chance(tables, printed.prompt(variant, p)) for p in ("posterior", "prior"))
        assert [variant.value("posterior"), variant.value("prior")] == pytest.approx([after, before])
        assert variant.exact("rises") == (figures(after, 3) > figures(before, 3))
        latest, asked = printed.in_maths(printed.prompt(variant, "reasoning"))
        down, up = networkx.has_path(graph, latest, asked), networkx.has_path(graph, asked, latest)
        assert variant.exact("reasoning") == ("causal" if down else "evidential" if up else "intercausal")


@pytest.mark.parametrize(
    ("event", "evidence", "answer"),
    [
        ({"L": "l1"}, {}, "7849/15625"),
        ({"L": "l1"}, {"I": "i0"}, "1943/5000"),
        ({"L": "l1"}, {"I": "i0", "D": "d0"}, "513/1000"),
        ({"I": "i1"}, {"G": "g3"}, "3/38"),
        ({"D": "d1"}, {"G": "g3"}, "275/437"),
        ({"I": "i1"}, {"L": "l0"}, "5807/41472"),
        ({"I": "i1", "D": "d0"}, {}, "9/50"),
    ],
)
def test_the_courses_posteriors_are_exact(event, evidence, answer):
    assert (
        seen("bn-query", network="student", event=event, evidence=evidence).part("posterior").answer == answer
    )


def test_explaining_away_is_recognised_in_either_order_with_its_mistakes():
    variant = seen("bn-query", network="student", event={"I": "i1"}, evidence={"D": "d1", "G": "g3"})
    assert (variant.exact("reasoning"), variant.exact("rises")) == ("intercausal", True)
    assert "not normalised" in variant.mark("posterior", "0.3 * 0.4 * 0.2").message
    assert "ignored" in variant.mark("posterior", "3/38").message
    marks = [variant.mark("reasoning", text) for text in ("Explaining away", "causal reasoning")]
    assert [mark.verdict for mark in marks] == ["correct", "incorrect"]


@pytest.mark.parametrize("pins", [{"event": {"G": "g1"}}, {"evidence": {"S": "s1", "D": "d0"}}])
def test_half_a_query_can_be_pinned(pins):
    for variant in variants("bn-query", 5, **pins):
        text = printed.prompt(variant, "posterior")
        event, evidence = printed.asked(text)
        assert pins.get("event", pins.get("evidence")) in (printed.assignment(event), evidence)
        assert variant.value("posterior") == pytest.approx(printed.chance(printed.network(variant), text))


@pytest.mark.parametrize(("network", "steps"), [("student-random", 2), ("random", 2), ("student-random", 3)])
def test_each_factor_is_pyagrums_and_rounded_working_is_right(network, steps):
    for variant in variants("variable-elimination", 25, network=network, steps=steps):
        tables = printed.network(variant)
        query, evidence = printed.asked(printed.prompt(variant, "posterior"))
        listing = printed.in_maths(re.search("in the order (.*) and let", variant.question)[1])
        order = printed.in_maths(re.search(r"by eliminating (.*?)\.", variant.question)[1])
        factors = [
            tables.cpt(name).extract(
                {seen: evidence[seen] for seen in evidence if seen in tables.cpt(name).names}
            )
            for name in tables.names()
            if set(tables.cpt(name).names) - set(evidence)
        ]
        for number, name in enumerate(order, 1):
            made = reduce(mul, [factor for factor in factors if name in factor.names]).sumOut([name])
            scope = [other for other in listing if other in made.names]
            values = made.reorganize(scope[::-1]).toarray().flatten()
            assert variant.exact(f"scope_{number}") == scope
            assert variant.mark(f"values_{number}", [figures(v, 3) for v in values]).verdict == "correct"
            made = made.reorganize(scope[::-1]).fillWith([figures(v, 4) for v in values])
            factors = [factor for factor in factors if name not in factor.names] + [made]
        rounded = [figures(p, 3) for p in reduce(mul, factors).normalize().tolist()]
        assert variant.mark("posterior", rounded).verdict == "correct"
        exact = printed.posterior(tables, query.strip(), evidence).tolist()
        assert variant.value("posterior") == pytest.approx(exact)


def test_a_drawn_eliminations_last_factor_is_not_already_the_posterior():
    for variant in variants("variable-elimination", 20):
        assert variant.exact("values_2") != variant.exact("posterior")


def test_all_but_one_of_a_random_networks_variables_can_be_eliminated():
    assert len(seen("variable-elimination", network="random", steps=4).shown.parts) == 9


def test_a_drawn_marginal_is_more_than_a_look_up():
    assert all(len(variant.tables) > 1 for variant in variants("bn-query", 10, evidence={}))


def test_a_factor_may_be_typed_as_its_table():
    variant = seen("variable-elimination", network="student", query="G", evidence={}, order=["D", "I"])
    assert variant.mark("values_1", "[[0.2, 0.74], [0.34, 0.168], [0.46, 0.092]]").verdict == "correct"
    turned = variant.mark("values_1", "[[0.2, 0.34, 0.46], [0.74, 0.168, 0.092]]")
    assert (turned.verdict, "another order" in turned.message) == ("partial", True)


@NETWORKS
def test_independence_is_that_of_the_printed_tables(network):
    answers = set()
    for variant in variants("numerical-independence", 40, network=network):
        tables = printed.network(variant)
        parent, child = printed.in_maths(printed.prompt(variant, "independent"))
        assert printed.graph(variant).has_edge(parent, child)
        rows = [
            printed.posterior(tables, child, {parent: s}).tolist() for s in tables.variable(parent).labels()
        ]
        assert np.allclose(variant.value("conditional"), rows)
        assert variant.exact("independent") == np.allclose(*rows) == np.allclose(*rows, atol=0.005)
        answers.add(variant.exact("independent"))
    assert answers == {True, False}


def two(**changes):
    first = {"name": "A", "states": ["a0", "a1"], "table": [0.4, 0.6]}
    second = {"name": "B", "states": ["b0", "b1"], "parents": "A", "table": [[0, 1], [0.5, 0.5]]}
    return [first | changes, second]


def test_a_network_can_be_written_in_the_assignment():
    variant = seen("bn-query", network=two(), event={"A": "a0"}, evidence={"B": "b1"})
    assert variant.part("posterior").answer == "4/7"


@pytest.mark.parametrize(
    ("name", "options", "reason"),
    [
        ("bn-query", {"network": "studnet"}, r"Did you mean 'student'\?$"),
        ("bn-query", {"network": two(table=[0.4, 0.5])}, "table of A sum to 0.9"),
        ("bn-query", {"network": two(table=[0.4, 0.3, 0.3])}, "must be 1 × 2"),
        ("bn-query", {"network": two(parents="B", table=[[1, 0], [1, 0]])}, "cycle"),
        ("bn-query", {"network": two(parent="B")}, "Did you mean 'parents'"),
        (
            "bn-query",
            {"network": two(table=[1, 0]), "event": {"A": "a0"}, "evidence": {"B": "b0"}},
            "probability 0",
        ),
        ("bn-query", {"event": {"G": "g1"}, "evidence": {"G": "g2"}}, "both the event and the evidence"),
        ("bn-query", {"event": {"L": "l1"}, "pattern": "evidential"}, "no such query"),
        ("variable-elimination", {"query": "L", "order": ["G", "L"]}, "'L' twice"),
        ("variable-elimination", {"query": "D", "evidence": {}}, "no variable to eliminate"),
        ("variable-elimination", {"network": two()}, "too few unobserved variables to eliminate 2"),
        ("bn-query", {"network": "random", "event": {"A": "a0"}}, "cannot be pinned"),
        ("numerical-independence", {"edge": ["D", "I"]}, "no edge from D to I"),
    ],
)
def test_senseless_givens_are_refused_with_the_reason(name, options, reason):
    assert_refused(name, options, reason)


@pytest.mark.parametrize("pins", [{"event": {"S": "s1"}}, {"evidence": {"I": "i1", "L": "l1"}}])
def test_half_a_query_gives_every_student_the_same_parts(pins):
    assert len({len(variant.shown.parts) for variant in variants("bn-query", 12, **pins)}) == 1
