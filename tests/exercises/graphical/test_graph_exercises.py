"""The exercises that need only a graph, against networkx."""

import re
from itertools import pairwise
from math import prod

import networkx
import pyagrum
import pytest

from tests.exercises.graphical import printed
from tests.exercises.reading_back import assert_refused
from tests.exercises.support import seen, variants

STUDENT = [["D", "G"], ["I", "G"], ["I", "S"], ["G", "L"]]


def test_the_factorisation_and_parameter_counts_are_those_of_the_printed_graph():
    for variant in variants("bn-factorisation", 80):
        graph = printed.graph(variant)
        states = {name: int(count) for name, count in variant.tables[0][1:]}
        product = "".join(f"P({node}|{','.join(graph.pred[node])})" for node in graph)
        assert variant.mark("factorisation", product).verdict == "correct"
        theirs = pyagrum.fastBN(";".join(f"{a}[{states[a]}]->{b}[{states[b]}]" for a, b in graph.edges))
        assert variant.value("network_parameters") == theirs.dim()
        assert variant.value("joint_parameters") == prod(states.values()) - 1


def test_the_student_network_has_fifteen_free_parameters_and_entries_are_recognised():
    variant = seen("bn-factorisation", network="student")
    assert (variant.value("network_parameters"), variant.value("joint_parameters")) == (15, 47)
    assert "counts entries" in variant.mark("network_parameters", 26).message


def test_non_descendants_and_the_statement_are_right_with_or_without_the_parents():
    for variant in variants("local-independencies", 80):
        graph = printed.graph(variant)
        (node,) = printed.in_maths(printed.prompt(variant, "parents"))
        parents = set(graph.pred[node])
        rest = set(graph) - networkx.descendants(graph, node) - {node}
        assert set(variant.exact("parents")) == parents
        for listed in (",".join(rest), ",".join(rest - parents)):
            assert variant.mark("non_descendants", listed).verdict == "correct"
            assert variant.mark("statement", f"{node} ⊥ {listed} | {','.join(parents)}").verdict == "correct"
            assert variant.mark("statement", f"{node} ⊥ {listed}").verdict == "incorrect"


def test_a_node_with_nothing_to_be_independent_of_has_no_statement():
    variant = seen("local-independencies", edges=[["A", "B"], ["B", "C"]], node="B")
    assert [part.name for part in variant.shown.parts] == ["parents", "non_descendants"]


def test_any_topological_order_is_right_and_the_printed_order_is_not():
    for variant in variants("topological-order", 50):
        graph = printed.graph(variant)
        orders = list(networkx.all_topological_sorts(graph))
        for order in orders[:: 1 + len(orders) // 5]:
            assert variant.mark("order", " ".join(order)).verdict == "correct"
            assert variant.mark("order", " ".join(order[::-1])).verdict == "incorrect"
        for order in (graph, variant.part("order").form["universe"]):
            assert variant.mark("order", " ".join(order)).verdict == "incorrect"
        assert set(variant.exact("last")) == {order[-1] for order in orders}


def test_triples_are_named_and_the_path_judged_by_the_textbooks_rules():
    kinds = {(1, 1): "causal", (0, 0): "evidential", (0, 1): "common cause", (1, 0): "common effect"}
    for variant in variants("active-trails", 150):
        graph, given = printed.graph(variant), printed.shaded(variant)
        path = printed.names(re.search(r"the path \$(.*?)\$", variant.question)[1])
        assert networkx.is_simple_path(graph.to_undirected(), path)
        passes = []
        for i, arrows in enumerate(pairwise(graph.has_edge(*step) for step in pairwise(path)), 1):
            assert variant.exact(f"triple_{i}") == kinds[arrows]
            below = networkx.descendants(graph, path[i]) | {path[i]}
            passes.append(bool(below & given) if arrows == (1, 0) else path[i] not in given)
        assert variant.exact("active") == all(passes)


def test_an_ignored_descendant_is_recognised_on_a_trail_and_by_the_ball():
    trail = seen("active-trails", network="student", path=["D", "G", "I", "S"], given="L")
    assert "descendant" in trail.mark("active", "blocked").message
    ball = seen("bayes-ball", network="student", start="D", given="L")
    assert ball.exact("reachable") == ["G", "I", "S"]
    assert "descendant" in ball.mark("reachable", "G").message


def test_the_ball_reaches_what_is_not_d_separated_and_the_solution_shows_a_path_to_each():
    for variant in variants("bayes-ball", 80):
        graph = printed.graph(variant)
        (start,) = printed.in_maths(printed.prompt(variant, "reachable"))
        for text, part, given in zip(
            variant.shown.text.parts, variant.shown.parts, (printed.shaded(variant), set()), strict=True
        ):
            others = set(graph) - given - {start}
            assert set(part.answer) == {
                n for n in others if not networkx.is_d_separator(graph, start, n, given)
            }
            paths = [
                printed.names(re.sub(r"\\\w+", "", p))
                for p in re.findall(r"\$(.*)\$ is \*\*act", text.working)
            ]
            assert sorted(path[-1] for path in paths) == part.answer
            assert all(networkx.is_simple_path(graph.to_undirected(), path) for path in paths)


def test_separation_is_the_lack_of_a_path_once_the_evidence_is_removed():
    for variant in variants("undirected-separation", 100):
        graph = printed.graph(variant)
        for part in variant.shown.parts:
            x, y, *given = printed.in_maths(printed.prompt(variant, part.name))
            assert part.answer != networkx.has_path(networkx.restricted_view(graph, given, []), x, y)


def test_an_undirected_graph_may_have_a_cycle_and_a_network_is_moralised():
    square = [["A", "B"], ["B", "C"], ["C", "D"], ["D", "A"]]
    queries = [{"x": "A", "y": "C", "given": given} for given in (["B"], ["B", "D"])]
    variant = seen("undirected-separation", edges=square, queries=queries)
    assert [part.answer for part in variant.shown.parts] == [False, True]
    moral = networkx.moral_graph(networkx.DiGraph(STUDENT))
    assert networkx.utils.graphs_equal(printed.graph(seen("undirected-separation", network="student")), moral)


@pytest.mark.parametrize(
    ("name", "options", "reason"),
    [
        ("topological-order", {"edges": [["A", "B"], ["B", "A"]]}, "cycle"),
        ("topological-order", {"edges": STUDENT, "network": "student"}, "not both"),
        ("topological-order", {"edges": [["A", "B, C"]]}, "cannot name a variable"),
        ("topological-order", {"nodes": 13}, "at most 12"),
        ("local-independencies", {"node": "G"}, "need pinned edges or a network"),
        ("bn-factorisation", {"edges": STUDENT, "states": {"Q": 3}}, "no node 'Q'"),
        ("active-trails", {"edges": STUDENT, "path": ["D", "I", "S"]}, "no edge joins"),
        ("active-trails", {"edges": STUDENT, "path": ["D", "G", "I"], "given": "D"}, "end of the path"),
        ("bayes-ball", {"edges": STUDENT, "start": "D", "given": "D"}, "'D' twice"),
        ("undirected-separation", {"edges": [["A", "A"]]}, "itself"),
    ],
)
def test_senseless_givens_are_refused_with_the_reason(name, options, reason):
    assert_refused(name, options, reason)


@pytest.mark.parametrize(
    ("part", "typed", "verdict"),
    [
        ("triple_1", "v-structure", "correct"),
        ("triple_1", "fork", "incorrect"),
        ("triple_2", "Evidential trail", "incorrect"),
        ("triple_2", "chain", "unreadable"),
        ("active", "No, blocked at G", "correct"),
        ("active", "yes, blocked at G", "unreadable"),
        ("active", "not blocked at I", "unreadable"),
    ],
)
def test_a_trail_may_be_described_in_the_textbooks_words(part, typed, verdict):
    variant = seen("active-trails", network="student", path=["D", "G", "I", "S"], given=[])
    assert variant.mark(part, typed).verdict == verdict
