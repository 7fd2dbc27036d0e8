import re

import networkx
import pytest

from tests.exercises.reading_back import assert_refused
from tests.exercises.support import seen, variants

RAIN = [["L", "R"], ["R", "D"], ["R", "T"], ["B", "T"], ["T", "T′"]]
NUMBERED = [[1, 2], [1, 3], [2, 4], [3, 5], [2, 6], [5, 6]]


def test_the_drawn_graph_gives_networkxs_verdicts_and_the_working_agrees():
    for variant in variants("d-separation", 80):
        graph = networkx.DiGraph(variant.edges)
        asked = re.findall(r"guarantee \$(\w) \\perp (\w)(.*)\$\?", variant.question)
        assert len(asked) == 4
        for (x, y, given), part, text in zip(
            asked, variant.shown.parts, variant.shown.text.parts, strict=True
        ):
            assert part.answer == networkx.is_d_separator(graph, x, y, set(re.findall("[A-Z]", given)))
            paths = list(networkx.all_simple_paths(graph.to_undirected(), x, y))
            assert text.working.count("- $") == len(paths)
            assert ("**active**" not in text.working) == part.answer


@pytest.mark.parametrize(
    ("edges", "x", "y", "given", "guaranteed"),
    [
        (RAIN, "L", "T′", ["T"], True),
        (RAIN, "L", "B", [], True),
        (RAIN, "L", "B", ["T"], False),
        (RAIN, "L", "B", ["T'"], False),
        (RAIN, "R", "T′", ["L", "B"], False),
        (NUMBERED, 1, 6, [2, 3], True),
        (NUMBERED, 2, 3, [1, 6], False),
        (NUMBERED, 4, [1, 3], [2], True),
    ],
)
def test_the_courses_examples(edges, x, y, given, guaranteed):
    variant = seen("d-separation", edges=edges, queries=[{"x": x, "y": y, "given": given}])
    assert variant.exact("query_1") is guaranteed


def test_an_ignored_descendant_is_recognised():
    variant = seen("d-separation", edges=RAIN, queries=[{"x": "L", "y": "B", "given": ["T′"]}])
    assert "descendant" in variant.mark("query_1", "independent").message


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"edges": [["A", "B"], ["B", "C"], ["C", "A"]]}, "cycle"),
        ({"edges": RAIN, "queries": [{"x": "L", "y": "Z"}]}, "no node 'Z'"),
        ({"edges": RAIN, "queries": [{"x": "L", "y": "B", "given": "B"}]}, "'B' twice"),
        ({"edges": RAIN, "queries": [{"x": "L", "y": "B", "givn": "T"}]}, "Did you mean 'given'"),
        ({"edges": [["A", "B"]]}, "too small"),
    ],
)
def test_senseless_givens_are_refused_with_the_reason(options, reason):
    assert_refused("d-separation", options, reason)
