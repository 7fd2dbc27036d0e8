"""The assignments in examples/course and examples/ten-weeks."""

from fractions import Fraction
from pathlib import Path

import pytest

import workings
from grader.records.key import KeyFolder

COURSE = Path(__file__).parents[1] / "examples" / "course"
TEN_WEEKS = sorted(path.stem for path in (COURSE.parent / "ten-weeks").glob("*.yaml"))
PARTS = ["probability", "simple-models", "deep-learning", "graphical-models"]


def build(name, out, course=COURSE):
    workings.build(course / f"{name}.yaml", variants=1, out=out, formats=["md"], seed="test", jobs=1)
    return out


@pytest.mark.parametrize("name", [*PARTS, "worked-examples"])
def test_the_model_answers_earn_full_marks(name, tmp_path):
    built = build(name, tmp_path / "set")
    grading = workings.grade(built, built / "private" / "solutions", out=tmp_path / "results", jobs=1)
    [student] = grading.results.students
    assert {part.outcome.verdict for part in student.parts} - {"unmarked"} == {"correct"}
    assert grading.waiting == (name == "simple-models"), "only its free-text part needs a person"


@pytest.mark.parametrize("name", TEN_WEEKS)
def test_the_ten_week_course_builds_and_its_model_answers_earn_full_marks(name, tmp_path):
    built = build(name, tmp_path / "set", COURSE.parent / "ten-weeks")
    grading = workings.grade(built, built / "private" / "solutions", out=tmp_path / "results", jobs=1)
    [student] = grading.results.students
    assert {part.outcome.verdict for part in student.parts} - {"unmarked"} == {"correct"}


def exactly(*decimals):
    return [str(Fraction(decimal)) for decimal in decimals]


def test_the_courses_worked_examples_come_out_exactly(tmp_path):
    sheet = KeyFolder.find(build("worked-examples", tmp_path)).sheets("variant-1").sheets[-1]
    answers = {f"{q.id}.{part.name}": part.answer for q in sheet.questions for part in q.parts}
    published = {
        "joint.joint": "72/15625",
        "letter.posterior": "7849/15625",
        "letter-given-intelligence.posterior": "1943/5000",
        "letter-given-both.posterior": "513/1000",
        "intelligence-given-grade.posterior": "3/38",
        "difficulty-given-grade.posterior": "275/437",
        "intelligence-given-letter.posterior": "5807/41472",
        "cards.given": "1/2",
        "cards.event": "1/13",
        "cards.joint": "1/26",
        "cards.conditional": "1/13",
        "grades.column_marginal": exactly("0.7", "0.3"),
        "grades.table": [exactly("0.28", "0.72"), ["28/37", "9/37"], ["35/38", "3/38"]],
        "map.map": "(a0, b1)",
        "map.map_probability": "9/25",
        "map.marginal_a": "a1",
        "norms.l1": "7",
        "norms.l2": "5",
        "norms.linf": "4",
        "neighbours.euclidean_distances": exactly("27.89", "17.49", "198.76", "5.09"),
        "neighbours.nearest_class": "No",
        "neighbours.euclidean_vote": "No",
        "naive-bayes.joint": str(Fraction("0.0408")),
        "naive-bayes.parameters": "7",
        "valid.output": [2, 3],
        "full.output": [4, 5],
        "arange.arange": exactly("0", "0.2", "0.4", "0.6", "0.8"),
        **{f"traffic.query_{i}": holds for i, holds in enumerate([True, True, False, False, False], 1)},
        **{f"six-nodes.query_{i}": holds for i, holds in enumerate([True, False, True], 1)},
    }
    assert {name: answers[name] for name in published} == published
