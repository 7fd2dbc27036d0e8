import re

import pytest

from tests.exercises.graphical import printed
from tests.exercises.support import seen, variants
from workings import WorkingsError


@pytest.mark.parametrize(("network", "seeds"), [("student-random", 150), ("random", 100), ("student", 20)])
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
    assignment = {"I": "i1", "D": "d0", "G": "g2", "S": "s1", "L": "l0"}
    assert seen("bn-joint", network="student", assignment=assignment).part("joint").answer == "72/15625"


@pytest.mark.parametrize(
    ("assignment", "reason"), [({"Q": "q0"}, "no variable 'Q'"), ({"G": "g0"}, "g1, g2, g3")]
)
def test_an_assignment_outside_the_network_is_refused(assignment, reason):
    with pytest.raises(WorkingsError, match=reason):
        seen("bn-joint", assignment=assignment)
