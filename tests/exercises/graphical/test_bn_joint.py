import re

import pytest

from tests.exercises.graphical import printed
from tests.exercises.reading_back import assert_refused
from tests.exercises.support import seen, variants

TEXTBOOK = {"I": "i1", "D": "d0", "G": "g2", "S": "s1", "L": "l0"}


@pytest.mark.parametrize(("network", "seeds"), [("student-random", 60), ("random", 40), ("student", 20)])
def test_the_printed_tables_give_pyagrums_joint(network, seeds):
    for variant in variants("bn-joint", seeds, network=network):
        tables = printed.network(variant)
        states = re.search("Consider the assignment (.*)", variant.question)[1]
        assignment = tables.completeInstantiation()
        assignment.fromdict(printed.assignment(states))
        assert variant.value("joint") == pytest.approx(tables.jointProbability(assignment), rel=1e-9)
        order = printed.in_maths(printed.prompt(variant, "factors"))
        assert variant.value("factors") == [tables.cpt(name).get(assignment) for name in order]


def test_the_textbooks_joint_is_exact():
    assert seen("bn-joint", network="student", assignment=TEXTBOOK).part("joint").answer == "72/15625"


@pytest.mark.parametrize(
    ("assignment", "reason"), [({"Q": "q0"}, "no variable 'Q'"), ({"G": "g0"}, "g1, g2, g3")]
)
def test_an_assignment_outside_the_network_is_refused(assignment, reason):
    assert_refused("bn-joint", {"assignment": assignment}, reason)


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        ("0.6 * 0.3 * 0.08 * 0.8 * 0.4", "correct"),
        ("0.6 x 0.3 x 0.08 x 0.8 x 0.4 = 0.004608", "correct"),
        ("(0.6)(0.3)(0.08)(0.8)(0.4)", "correct"),
        ("P(i1) = 0.3, P(D = d0) = 0.6, P(g2|i1,d0) = 0.08, P(s1|i1) = 0.8, P(l0|g2) = 0.4", "correct"),
        ("0.6, 0.3, 0.8*0.1, 0.8, 0.4", "correct"),
        ("0.004608", "incorrect"),
        ("0.6 * 0.3 * 0.9 * 0.8 * 0.4", "partial"),
        ("0.18 * 0.08 * 0.8 * 0.4", "unreadable"),
        ("0.6*0.3*0.08*0.8*0.4 = 0.4*0.3*0.08*0.8*0.4", "unreadable"),
    ],
)
def test_the_factors_may_be_typed_as_a_product_or_by_name(typed, verdict):
    variant = seen("bn-joint", network="student", assignment=TEXTBOOK)
    assert variant.mark("factors", typed).verdict == verdict


@pytest.mark.parametrize("entry", ["0.4", "0.25", "0.3"])
def test_every_wrong_row_is_recognised(entry):
    variant = seen("bn-joint", network="student", assignment=TEXTBOOK)
    assert "wrong row" in variant.mark("factors", f"0.6, 0.3, {entry}, 0.8, 0.4").message
    assert "wrong row" in variant.mark("joint", f"0.6 * 0.3 * {entry} * 0.8 * 0.4").message
