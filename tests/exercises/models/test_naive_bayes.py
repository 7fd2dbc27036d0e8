import re
from fractions import Fraction
from functools import reduce

import numpy as np
import pytest

from tests.exercises.models.reading import floats
from tests.exercises.reading_back import assert_refused
from tests.exercises.support import seen, variants


def test_the_printed_tables_give_what_the_full_joint_gives():
    for variant in variants("naive-bayes", 60):
        (_, *classes), (_, *prior), *rows = variant.tables[0]
        features = {}
        for label, *column in rows:
            features.setdefault(label.split(" = ")[0], {})[label] = floats(column)
        tables = [np.array(list(values.values())) for values in features.values()]
        full = np.array(
            [reduce(np.multiply.outer, [t[:, c] for t in tables], float(prior[c])) for c in (0, 1)]
        )
        example = re.findall(r"\$(.*?)\$", re.search(r"\$x\$ has (.*)", variant.question)[1])
        joints = full[
            :, *(list(values).index(x) for values, x in zip(features.values(), example, strict=True))
        ]
        asked = classes.index(re.search(r"joint probability \$P\((.*?), x\)", variant.question)[1])
        assert full.sum() == pytest.approx(1)
        assert variant.value("joint") == pytest.approx(joints[asked])
        assert variant.value("posterior") == pytest.approx(joints / joints.sum())
        assert variant.exact("prediction") in classes[joints.argmax()]
        assert variant.exact("parameters") == 1 + sum(table[1:].size for table in tables)
        assert variant.exact("full_joint") == full.size - 1


def test_the_courses_student_has_a_joint_of_0_0408_and_seven_parameters():
    variant = seen("naive-bayes", model="student", observed={"S": "s1", "G": "g2"}, asked="i1")
    assert variant.exact("joint") == Fraction("0.0408")
    assert (variant.exact("parameters"), variant.exact("full_joint")) == (7, 11)
    assert "prior" in variant.mark("joint", 0.136).message
    assert "not normalised" in variant.mark("posterior", [0.0119, 0.0408]).message


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"prior": [0.5, 0.4]}, "sum to 0.9"),
        ({"tables": {"A": [[0.5, 0.5], [0.5, 0.6]]}}, "row 2 of the table of A sum to 1.1"),
        ({"tables": {"A": [[1, 0], [1, 0]]}, "prior": [0.2, 0.3, 0.5]}, "classes differs"),
        ({"tables": {"A": [[1, 0], [1, 0]]}, "observed": {"A": "a1"}}, "probability 0"),
        (
            {"tables": {"A": [[1, 0], [1, 0]]}, "prior": [0.5, 0.5], "observed": {"A": "a0"}},
            "equally probable",
        ),
        ({"model": "student", "observed": {"S": "s1", "G": "g0"}}, "one of g1, g2, g3"),
        ({"model": "student", "asked": "i2"}, "not a class"),
        ({"observed": {"S": "s1"}}, "need pinned tables"),
    ],
)
def test_senseless_givens_are_refused_with_the_reason(options, reason):
    assert_refused("naive-bayes", options, reason)
