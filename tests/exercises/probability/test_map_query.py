import numpy as np
import pytest

from tests.exercises.models.reading import followed
from tests.exercises.reading_back import assert_refused
from tests.exercises.support import seen, variants


def best_pair(table):
    assert np.isclose(table, table.max()).sum() == 1
    return "(a{}, b{})".format(*np.unravel_index(table.argmax(), table.shape))


def test_the_answers_maximise_the_printed_model_and_always_disagree():
    for variant in variants("map-query", 40):
        first = np.array([row[1:] for row in variant.tables[0][1:]], dtype=float)
        joint = first[:, :1] * first[:, 1:]
        weighted = joint * np.array(variant.tables[1][1][1:], dtype=float)
        a, b = variant.exact("marginal_a"), variant.exact("marginal_b")
        assert variant.exact("map") == best_pair(joint)
        assert variant.value("map_probability") == pytest.approx(joint.max())
        assert (a, b) == (f"a{joint.sum(1).argmax()}", f"b{joint.sum(0).argmax()}")
        assert variant.exact("map_given") == best_pair(weighted)
        assert variant.exact("marginal_given") == f"a{weighted.sum(1).argmax()}"
        assert variant.exact("map") not in (f"({a}, {b})", variant.exact("map_given"))


def test_the_courses_map_differs_from_its_marginal_map():
    variant = seen("map-query", prior=[0.4, 0.6], conditional=[[0.1, 0.9], [0.5, 0.5]])
    assert [part.answer for part in variant.shown.parts[:3]] == ["(a0, b1)", "9/25", "a1"]
    assert "alone" in variant.mark("map", "a1, b1").message


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"prior": [0.5, 0.5]}, "tie"),
        ({"conditional": [[0.1, 0.8], [0.5, 0.5]]}, "sum to 0.9"),
        ({"prior": [0.2, 0.3, 0.5], "conditional": [[0.1, 0.9], [0.5, 0.5]]}, "3 in prior, 2 in conditional"),
    ],
)
def test_senseless_pins_are_refused(options, reason):
    assert_refused("map-query", options, reason)


def test_the_probability_follows_from_the_students_own_pair():
    variant = seen("map-query", prior=[0.4, 0.6], conditional=[[0.1, 0.9], [0.5, 0.5]])
    assert followed(variant, "map_probability", 0.3, map="A=a1, B=b1")
    assert not followed(variant, "map_probability", 0.04, map="A=a1, B=b1")
