"""Markov blankets, Markov networks and sampling, read back from the sheet and checked another way."""

import re

import networkx
import numpy as np
import pytest
from pytest import approx

from tests.exercises.graphical.printed import graph, grid, in_maths, prompt
from tests.exercises.reading_back import assert_refused
from tests.exercises.support import numbers, seen, variants

MISCONCEPTION = {  # Koller and Friedman, figure 4.1
    "edges": [["A", "B"], ["B", "C"], ["C", "D"], ["D", "A"]],
    "potentials": [[[30, 5], [1, 10]], [[100, 1], [1, 100]], [[1, 100], [100, 1]], [[100, 1], [1, 100]]],
}


@pytest.mark.parametrize("options", [{}, {"nodes": 12}, {"network": "student", "node": "D"}])
def test_blankets_agree_with_the_moral_graph_of_networkx(options):
    for variant in variants("markov-blanket", 3, **options):
        dag, (start, end, node) = graph(variant), in_maths(prompt(variant, "reversed"))
        moral = networkx.moral_graph(dag)
        assert variant.exact("blanket") == sorted(moral[node])
        pairs = {n: {a, b} for n, a, b in re.findall(r"\((\d+)\) \$(\w)\$ and \$(\w)\$", variant.question)}
        added = sorted(map(sorted, networkx.difference(moral, dag.to_undirected()).edges))
        assert [sorted(pairs[n]) for n in variant.exact("added")] == added
        dag.remove_edge(start, end)
        dag.add_edge(end, start)
        assert networkx.is_directed_acyclic_graph(dag)
        assert variant.exact("reversed") == sorted(networkx.moral_graph(dag)[node])


def test_a_numbered_pair_may_be_called_a_pair():
    [variant] = variants("markov-blanket", 1)
    assert variant.mark("added", ", ".join(f"pair {n}" for n in variant.exact("added"))).credit == 1


@pytest.mark.parametrize("options", [{}, {"links": 3}, {"edges": [["U", "V"]]}, MISCONCEPTION])
def test_a_markov_network_agrees_with_einsum(options):
    for variant in variants("markov-network", 3, **options):
        scopes = ",".join("".join(re.findall("[A-Z]", row[0])) for row in variant.tables[0][1:])
        asked, _, observed, value = in_maths(prompt(variant, "conditional"))
        joint = np.einsum(f"{scopes}->{asked}{observed}", *grid(variant.tables[0]).reshape(-1, 2, 2))
        assert variant.value("partition") == approx(joint.sum())
        assert variant.value("marginal") == approx(joint[1].sum() / joint.sum())
        assert variant.value("conditional") == approx(joint[1, int(value)] / joint[:, int(value)].sum())
        joint[1] *= variant.value("factor")
        assert joint[1].sum() / joint.sum() == approx(float(numbers(prompt(variant, "factor"))[-1]))


def test_the_misconception_network_has_its_published_partition_function():
    assert seen("markov-network", **MISCONCEPTION).value("partition") == 7_201_840


@pytest.mark.parametrize(
    "options", [{}, {"prior": 0.2, "middle": [0.4, 0.01], "evidence": [0, 0.9, 0.8, 0.99]}]
)
def test_sampling_agrees_with_weighted_averages_and_the_full_joint(options):
    for variant in variants("sampling-inference", 4, **options):
        evidence, (xs, _, es), clamped = (grid(table) for table in variant.tables)
        evidence, (hits, ys) = evidence.reshape(2, 2), clamped.astype(int)
        weights = evidence[hits, ys]
        assert variant.value("rejection") == approx(xs[es == 1].mean())
        assert variant.value("weights") == approx(weights)
        now = np.average(hits, weights=weights)
        assert variant.value("weighted") == approx(now)
        prior, *middle = ([1 - float(p), float(p)] for p in re.findall(r"\) = ([\d.]+)\$", variant.question))
        column = np.einsum("x,xy,xy->yx", prior, middle, evidence)[int(numbers(prompt(variant, "gibbs"))[0])]
        assert variant.value("gibbs") == approx(column[1] / column.sum())
        moves = {
            f"X = {x}, Y = {y}": abs(np.average([*hits, x], weights=[*weights, weight]) - now)
            for (x, y), weight in np.ndenumerate(evidence)
        }
        assert moves[variant.exact("furthest")] == approx(max(moves.values()))


@pytest.mark.parametrize(
    ("name", "options", "reason"),
    [
        ("markov-blanket", {"network": "student", "node": "Q"}, "no node 'Q'"),
        ("markov-network", {"potentials": [[[1, -1], [1, 1]]]}, "no negative"),
        ("markov-network", {"edges": [["A", "A"]]}, "two different variables"),
        ("sampling-inference", {"samples": [[0, 0, 0], [1, 1, 0]]}, "keeps none"),
    ],
)
def test_bad_options_are_refused_with_the_cause(name, options, reason):
    assert_refused(name, options, reason)


def test_one_estimate_by_sampling_does_not_answer_for_the_other():
    for variant in variants("sampling-inference", 30):
        assert variant.mark("weighted", variant.exact("rejection")).verdict != "correct"
