import shutil
from fractions import Fraction

import pytest

import workings
from grader.errors import WorkingsError
from grader.records.decisions import item_id
from grader.records.key import KeyFolder
from tests.workings.grading.course import Course
from tests.workings.support import contents
from workings.review.deciding import Review


def answer(review, student):
    return next(item for item in review.waiting() if student in item.students)


@pytest.fixture
def ticked(course):
    review = course.review()
    review.add_to_rubric(review.question("4"), "Names the cancelling", 2)
    review.add_to_rubric(review.question("4"), "Says *why*", 1)
    review.add_to_rubric(review.question("4"), "Vague", "-0.5")
    review.tick(answer(review, "ada"), [1, 2])
    review.tick(answer(review, "bob"), [1, 3])
    review.tick(answer(review, "cy"), [3])
    review.regrade()
    return course


def test_items_add_up_and_deductions_alone_come_off_full_marks(ticked):
    assert [ticked.mark_of(id)[0] for id in ("ada", "bob", "cy", "di")] == ["9", "7.5", "8.5", "9"]
    assert "- +2: Names the cancelling\n- +1: Says \\*why\\*" in ticked.feedback("di")


def test_changing_an_item_marks_again_just_those_who_have_it(ticked):
    review = ticked.review("lee")
    review.reword(review.rubric_item(review.question("4"), 3), "Too vague", -1)
    assert review.regrade().marked == ("bob", "cy")
    assert (ticked.mark_of("bob"), ticked.mark_of("cy")) == (("7", "marked"), ("8", "marked"))
    assert "-1: Too vague" in ticked.feedback("cy")
    before = contents(ticked.out)
    ticked.grade(afresh=True)
    assert contents(ticked.out) == before


def test_answers_wait_again_when_their_item_is_removed(ticked):
    assert ticked.command("--part", "4", "--rubric-item", "3", "--undo").exit_code == 0
    assert [item.students for item in ticked.review().waiting()] == [("bob",), ("cy",)]


def test_copies_that_change_an_item_differently_disagree_until_one_settles_it(ticked, tmp_path):
    copy = shutil.copytree(ticked.out, tmp_path / "copy")
    for review, marks in ((ticked.review("lee"), -1), (Review(ticked.built, copy, "max"), -2)):
        review.reword(review.rubric_item(review.question("4"), 3), marks=marks)
    shutil.copytree(copy / "decisions", ticked.out / "decisions", dirs_exist_ok=True)
    ticked.grade()
    (item,) = (review := ticked.review()).waiting()
    assert item.students == ("bob", "cy") and "-1 “Vague” (lee); -2 “Vague” (max)" in item.problem
    assert ticked.mark_of("cy")[1] == "review"
    review.reword(item, marks=-1)
    review.regrade()
    assert ticked.mark_of("cy") == ("8", "marked")


def test_markers_who_tick_differently_are_shown_both_views(ticked):
    said = ticked.command(
        "--item", item_id(ticked.result("cy").shared[0]), "--tick", "2", marker="lee"
    ).output
    assert "given -0.5 “Vague” (kim); given +1 “Says *why*” (lee)" in said


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--student", "ada", "--part", "4", "--tick", "7"], "no item 7"),
        (["--student", "ada", "--part", "4", "--tick", ""], "at least one"),
        (["--part", "4", "--rubric-item", "new", "--words", "Vague", "--worth", "1"], "already"),
        (["--part", "4", "--rubric-item", "new", "--words", "Big", "--worth", "4"], "from -3 to 3"),
        (["--part", "4", "--rubric-item", "new", "--words", "Big"], "--worth"),
        (["--part", "1", "--rubric"], "one of 1a, 1b"),
    ],
)
def test_a_slip_is_named_and_saves_nothing(ticked, options, message):
    before, done = contents(ticked.out), ticked.command(*options)
    assert done.exit_code == 1 and message in done.output
    assert contents(ticked.out) == before


ASSIGNMENT = """
questions:
  - exercise: entropy
    explain:
      prompt: {prompt}
      marks: 3
      rubric: {rubric}
"""


class Built(Course):
    def __init__(self, folder):
        self.built, self.download, self.out = folder / "built", folder / "download", folder / "results"
        self.download.mkdir()
        self.file = folder / "set.yaml"

    def build(self, rubric, prompt="Why bits?"):
        self.file.write_text(ASSIGNMENT.format(rubric=rubric, prompt=prompt))
        workings.build(self.file, out=self.built, variants=3, formats="md", seed=1)


def test_one_answer_to_one_prompt_is_marked_once_and_outlasts_a_rebuild_that_rewords(tmp_path):
    course = Built(tmp_path)
    course.build("[{text: Names the base of the log, marks: 2}, {text: Gives an example, marks: 1}]")
    key = KeyFolder.find(course.built)
    assert (
        key.sheets("variant-1").sheets[0].questions[0].givens
        != key.sheets("variant-2").sheets[0].questions[0].givens
    )
    label = key.sheets("variant-1").sheets[0].parts[-1].label
    for student in ("variant-1", "variant-2"):
        course.hand_in(student, f"{label}: The log is to base two.")
    course.grade()
    (item,) = (review := course.review()).waiting()
    review.tick(item, [1])
    review.reword(review.rubric_item(item, 1), marks=1)
    review.regrade()
    assert course.mark_of("variant-2") == ("1", "marked")

    course.build(
        "[{text: New, marks: 1}, {text: Names the base of the logarithm, marks: 2.5}]", "Why in bits?"
    )
    course.grade()
    assert course.mark_of("variant-1") == course.mark_of("variant-2") == ("2.5", "marked")
    assert course.result("variant-1").parts[-1].rubric[0].marks == Fraction(5, 2)

    course.build("[{text: New, marks: 1}, {text: Something else altogether, marks: 3}]")
    course.grade()
    assert course.mark_of("variant-1")[1] == "review"


def test_a_bad_rubric_is_refused_with_its_line(tmp_path):
    with pytest.raises(WorkingsError, match="line 7: 'marks' is missing"):
        Built(tmp_path).build("[{text: Good}]")
