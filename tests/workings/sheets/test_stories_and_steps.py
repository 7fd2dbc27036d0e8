import re

import pytest

import workings
from workings import WorkingsError


def sheets(course):
    return [text.decode() for name, text in course.files("students").items() if name.endswith("sheet.md")]


@pytest.mark.parametrize(("story", "words"), [("growth", "height of a plant"), ("none", "predicts a target")])
def test_choosing_a_story_rewords_issued_sheets_and_changes_no_number(course, story, words):
    course.set("[regression-loss]")
    course.build()
    before = course.givens()
    course.set(f"[{{exercise: regression-loss, story: {story}}}]")
    assert course.build().reissued == ()
    assert course.givens() == before
    assert all(words in sheet for sheet in sheets(course))


@pytest.mark.parametrize(("story", "waits"), [("journeys", False), ("growth", True)])
def test_an_answer_may_have_the_unit_of_the_story_that_is_told(course, story, waits):
    course.set("[regression-loss]")
    course.build()
    course.set(f"[{{exercise: regression-loss, story: {story}}}]")
    course.build()
    model = course.files("private")["solutions/ada/answers.txt"].decode()
    course.write("in/ada/answers.txt", re.sub(r"(?m)^1c:.*", r"\g<0> minutes²", model))
    workings.grade(course.out, course.folder / "in", course.folder / "results", jobs=1)
    assert ("minutes²" in (course.folder / "results/review.csv").read_text(encoding="utf-8")) is waits


def test_a_story_that_names_the_features_is_drawn(course):
    course.set("[{exercise: id3, story: loans}]")
    course.build()
    assert all("past loans" in sheet and "Income" in sheet for sheet in sheets(course))


@pytest.mark.parametrize(
    ("name", "advice"), [("regression-loss", "energy"), ("id3", "tennis"), ("bn-factorisation", "Leave")]
)
def test_an_unknown_story_is_answered_with_those_that_there_are(course, name, advice):
    course.set(f"[{{exercise: {name}, story: dragons}}]")
    with pytest.raises(WorkingsError, match=f"dragons.*{advice}"):
        course.build()


@pytest.mark.parametrize("reveal", [False, True])
def test_a_parts_worked_step_is_in_the_feedback_only_when_answers_are_revealed(course, reveal):
    course.set("[regression-loss]")
    course.build()
    blank = course.files("students")["ada/answers.txt"].decode()
    course.write("in/ada/answers.txt", blank.replace("1c:", "1c: 12345"))
    workings.grade(course.out, course.folder / "in", course.folder / "results", reveal=reveal, jobs=1)
    told = "".join(path.read_text(encoding="utf-8") for path in course.folder.glob("results/feedback/ada*"))
    assert "12345" in told
    assert ("Square the residuals" in told) is reveal
    assert "frac" not in told
