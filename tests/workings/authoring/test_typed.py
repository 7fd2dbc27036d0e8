import re
from fractions import Fraction

import numpy as np
import pytest
import sympy

from grader.errors import AuthorError, Unreadable, WorkingsError
from grader.kinds import kind_of
from grader.kinds.base import RULES
from tests.grader.answers.corpus import further_answers, samples
from tests.typing_guide import SECTIONS
from workings.authoring.typed import mark


@pytest.mark.parametrize("answers", [samples, further_answers])
def test_every_labelled_answer_gets_its_verdict(answers):
    results = [(given[:80], verdict, mark(given, **arguments)) for given, arguments, verdict in answers()]
    assert len(results) >= 260
    assert [(given, verdict, result) for given, verdict, result in results if result.verdict != verdict] == []
    assert all(
        result.message if verdict == "unreadable" else result.read_as for _, verdict, result in results
    )


@pytest.mark.parametrize(
    "expected",
    [
        0.25,
        "1/4",
        Fraction(1, 4),
        np.float32(0.25),
        sympy.Rational(1, 4),
        sympy.Float(0.25),
        sympy.sqrt(0.0625),
    ],
)
def test_an_expected_number_may_be_of_any_usual_type(expected):
    assert mark("25%", expected).verdict == "correct"
    assert mark("26%", expected).verdict == "incorrect"


def test_expected_values_and_settings_may_be_numpy_and_sympy_objects():
    x = sympy.Symbol("x")
    assert mark("2x", sympy.diff(x**2), "expression", variables=[x], domain={x: (0, sympy.pi)}).credit == 1
    assert mark("[1 2; 3 4]", np.array([[1, 2], [3, 4]]), "matrix").credit == 1
    assert mark("[1 2; 3 4]", sympy.Matrix([[1, 2], [3, 4]]), "matrix").credit == 1
    assert mark("(1, 2)", sympy.Matrix([1, 2]), "vector").credit == 1
    assert mark("2x3", np.zeros((2, 3)).shape, "shape").credit == 1
    assert mark("no", np.False_, "boolean").credit == mark("no", sympy.false, "boolean").credit == 1
    assert mark("b, a", {"A", "B"}, "set", universe=None).credit == 1
    assert mark("1, 2", {1, 2}, "set", universe=range(5)).credit == 1
    assert mark("0.5", 0.501, tolerance=Fraction(1, 1000)).credit == 1


def test_a_setting_that_the_kind_has_no_use_for_is_named():
    with pytest.raises(AuthorError, match="tolerence"):
        mark("1", 1, tolerence=0.1)


@pytest.mark.parametrize(
    ("expected", "arguments"),
    [
        ("2x", {}),
        ("1/0", {}),
        ("1", {"tolerance": -0.1}),
        ("1", {"tolerance": "wide"}),
        ("1/2", {"kind": "integer"}),
        ("12", {"kind": "vector"}),
        ([[1, 2], [3]], {"kind": "matrix"}),
        ("23", {"kind": "shape"}),
        ("false", {"kind": "boolean"}),
        ("AB", {"kind": "set"}),
        (["2"], {"kind": "set", "universe": ["1"]}),
        ("2", {"kind": "choice", "options": ["1"]}),
        ("y", {"kind": "expression", "variables": ["x"]}),
        ("log(x)", {"kind": "expression", "variables": ["x"], "domain": {"x": [-2, -1]}}),
        ("x", {"kind": "expression", "variables": ["x"], "domain": {"x": [2, 1]}}),
    ],
)
def test_a_bad_key_is_the_authors_fault_and_never_a_verdict(expected, arguments):
    with pytest.raises(AuthorError):
        mark("1", expected, **arguments)


def test_prose_is_left_to_a_person():
    with pytest.raises(WorkingsError, match="by a person"):
        mark("Because.", "Because.", "text")


GUIDE_KINDS = {
    "Numbers": {},
    "Whole numbers": {"kind": "integer"},
    "Expressions": {"kind": "expression", "variables": ["x", "y", "x1", "mu"], "domain": {"x": [1, 2]}},
    "Vectors": {"kind": "vector"},
    "Matrices and tables": {"kind": "matrix"},
    "Shapes": {"kind": "shape", "may_fail": True},
    "Yes or no": {"kind": "boolean", "yes": ["independent"], "no": ["dependent"]},
    "Sets": {"kind": "set", "universe": ["A", "B", "x1", "T'"]},
    "Choices": {"kind": "choice", "options": ["causal", "common cause"], "lettered": True},
}


def guide_examples():
    """Each table row of the guide, as its section's kind and the code spans of its two cells."""
    for heading, settings in GUIDE_KINDS.items():
        for line in SECTIONS[heading].splitlines():
            if line.startswith("| `"):
                cells = re.split(r"(?<!\\)\|", line)[1:3]
                typed, meant = (
                    [s.replace("\\|", "|") for s in re.findall("`(.+?)`", cell)] for cell in cells
                )
                yield settings, typed, meant, "Unreadable" in cells[1]


def test_the_students_guide_tells_the_truth():
    examples = list(guide_examples())
    assert len(examples) > 40
    for settings, typed, meant, unreadable in examples:
        kind = kind_of({"kind": "number", "rules": RULES} | settings)
        meanings = [kind.read(text) for text in meant]
        for text in typed:
            if unreadable:
                with pytest.raises(Unreadable):
                    kind.read(text)
            else:
                reading = kind.read(text)
                assert reading.value == meanings[0].value or reading.shown.endswith(meant[0]), text


def test_the_guides_table_over_several_lines_is_read():
    table = re.search(r"```text\n(.*?)```", SECTIONS["Matrices and tables"], re.DOTALL)[1]
    expected = [[0.28, 0.72], [0.76, 0.24]]
    assert mark(table, expected, "matrix", rows=["A", "B"], columns=["low", "high"]).verdict == "correct"
