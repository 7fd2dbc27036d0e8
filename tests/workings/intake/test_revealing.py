"""Answers reach only those who can no longer gain by them. The class is made up."""

import pytest

import workings
from grader.errors import WorkingsError
from grader.records.results import load_results
from tests.workings.course.lms_course import LmsCourse
from tests.workings.course.lms_files import MOODLE_WORKSHEET, moodle_attaches
from tests.workings.support import contents

ADA, ZOE, SAM = "ada@example.edu", "zoe@example.edu", "sam@example.edu"
SHARED = {
    "same for all": "{exercise: norms, same_for_all: true}",
    "pinned": "{exercise: norms, with: {vector: [3, 4]}}",
    "code": "code-lp-norm",
}
WRONG_CODE = "def lp_norm(x, p):\n    return 0\n"


def course_with(folder, second="conv-shape"):
    return LmsCourse(folder, MOODLE_WORKSHEET, assignment=f"questions: [entropy, {second}]")


def wrong(*students):
    files = {"answers.txt": "1b: 987", "functions.py": WRONG_CODE}
    return {f"{student}/{name}": text for student in students for name, text in files.items()}


def shown(course, student):
    """The questions whose answers are in the student's result."""
    result = next(r for r in load_results(course.results).students if r.student.id == student)
    feedback = (course.results / "feedback" / f"{student}.md").read_text(encoding="utf-8")
    questions = {part.label[0] for part in result.parts if part.outcome.revealed}
    assert bool(questions) == ("Answer:" in feedback)
    return questions


def status(grading, student):
    return next(grade.status for grade in grading.grades if grade.student.id == student)


def test_a_held_student_is_shown_nothing_and_their_later_work_is_final(tmp_path):
    course = course_with(tmp_path)
    course.grade(wrong(ADA, ZOE))
    course.returned("moodle", hold=[ZOE], reveal=True)
    course.grade(wrong(ADA, ZOE), reveal=True)
    assert (shown(course, ADA), shown(course, ZOE)) == ({"1", "2"}, set())
    assert status(course.grade({f"{ZOE}/answers.txt": course.answers(ZOE)}), ZOE) == "marked"


@pytest.mark.parametrize("by", ["grade", "return"])
def test_work_that_follows_a_reveal_waits_for_a_marker(tmp_path, by):
    course = course_with(tmp_path)
    course.grade(wrong(ADA, ZOE), reveal=by == "grade")
    course.returned("moodle", reveal=by == "return")
    grading = course.grade(wrong(ZOE) | {f"{id}/answers.txt": course.answers(id) for id in (ADA, SAM)})
    assert [status(grading, id) for id in (ADA, ZOE, SAM)] == ["review", "marked", "marked"]
    review = workings.Review(course.built, course.results, "kim")
    (item,) = review.waiting()
    assert "had been given out" in item.problem
    review.accept(item)
    assert status(review.regrade(), ADA) == "marked"


@pytest.mark.parametrize("second", ["same for all", "code"])
def test_late_work_waits_once_classmates_have_its_answers(tmp_path, second):
    course = course_with(tmp_path, SHARED[second])
    course.grade(wrong(ADA))
    course.returned("moodle", reveal=True)
    assert status(course.grade({f"{SAM}/answers.txt": course.answers(SAM)}), SAM) == "review"


@pytest.mark.parametrize("second", SHARED.values(), ids=SHARED)
def test_shared_answers_stay_in_until_nobody_is_held(tmp_path, second):
    course = course_with(tmp_path, second)
    course.grade(wrong(ADA, ZOE), reveal=True)
    assert shown(course, ADA) == {"1", "2"}

    back = course.returned("moodle", "first", hold=[SAM], reveal=True)
    assert shown(course, ADA) == {"1"}
    assert list(moodle_attaches(back.feedback)[71]) == ["feedback.html"]
    assert "until nobody is held back" in back.summary()
    course.grade(wrong(ADA, ZOE), reveal=True)
    assert shown(course, ADA) == {"1"}

    back = course.returned("moodle", release=[SAM], reveal=True, since=course.folder / "first")
    assert "solution.md" in moodle_attaches(back.feedback)[71]
    course.grade(wrong(ADA, ZOE), reveal=True)
    assert shown(course, ADA) == {"1", "2"}


def test_a_refused_return_holds_nobody(tmp_path):
    course = course_with(tmp_path)
    course.grade(wrong(ADA))
    course.assignment.write_text("questions: [{exercise: entropy, marks: 9}, conv-shape]")
    course.build(formats="md")
    before = contents(course.results)
    with pytest.raises(WorkingsError, match="key has changed"):
        course.returned("moodle", hold=[ZOE], reveal=True)
    assert contents(course.results) == before
