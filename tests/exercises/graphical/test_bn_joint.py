import re
from fractions import Fraction

import pyagrum
import pytest

from tests.exercises.support import seen, variants
from workings import WorkingsError


def printed_network(variant):
    """The question's tables, as a pyAgrum network."""
    network = pyagrum.BayesNet()
    tables = {re.match(r"P\((\w+)", table[0][0])[1]: table for table in variant.tables}
    for name, (header, *_) in tables.items():
        network.add(pyagrum.LabelizedVariable(name, "", header[1:]))
    for parent, child in variant.edges:
        network.addArc(parent, child)
    for name, (header, *rows) in tables.items():
        parents = re.findall(r"\b[A-Z]\b", header[0])[2:]
        for condition, *row in rows:
            assert sum(map(Fraction, row)) == 1
            network.cpt(name)[dict(zip(parents, condition.split(", "), strict=False))] = list(map(float, row))
    return network


@pytest.mark.parametrize(("network", "seeds"), [("student-random", 150), ("random", 100), ("student", 20)])
def test_the_printed_tables_give_pyagrums_joint(network, seeds):
    for variant in variants("bn-joint", seeds, network=network):
        printed = printed_network(variant)
        states = re.findall(r"\$(.*?)\$", re.search("Consider the assignment (.*)", variant.question)[1])
        names = re.findall(r"\$(.*?)\$", re.search("in the order (\\$.*)", variant.question)[1])
        assignment = printed.completeInstantiation()
        assignment.fromdict(dict(zip(names, states, strict=True)))
        assert variant.value("joint") == pytest.approx(printed.jointProbability(assignment), rel=1e-9)
        assert variant.value("factors") == [printed.cpt(name).get(assignment) for name in names]


def test_the_textbooks_joint_is_exact():
    assignment = {"I": "i1", "D": "d0", "G": "g2", "S": "s1", "L": "l0"}
    assert seen("bn-joint", network="student", assignment=assignment).part("joint").answer == "72/15625"


@pytest.mark.parametrize(
    ("assignment", "reason"), [({"Q": "q0"}, "no variable 'Q'"), ({"G": "g0"}, "g1, g2, g3")]
)
def test_an_assignment_outside_the_network_is_refused(assignment, reason):
    with pytest.raises(WorkingsError, match=reason):
        seen("bn-joint", assignment=assignment)
