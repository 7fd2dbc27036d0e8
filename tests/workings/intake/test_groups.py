"""One submission for several students. The class is made up."""

import re

import pytest

import workings
from tests.workings.course.lms_course import LmsCourse

WORKSHEET = """\
Identifier,Full name,Email address,Status,Group,Grade,Maximum grade,Last modified (grade)
Participant 5,Ada Ash,ada@example.edu,Submitted,Team B,,10.00,-
Participant 6,Bob Birch,bob@example.edu,Submitted,Team B,,10.00,-
Participant 7,Cy Cedar,cy@example.edu,Submitted,Team A,,10.00,-
"""
ROSTER = "id,name,group\nada,Ada Ash,Monday\nbob,Bob Birch,Monday\ncy,Cy Cedar,Monday\n"
FOLDER = "Team B_7_assignsubmission_file"
MISSING = (None, "missing")


def marks(grading):
    return [(grade.score, grade.status) for grade in grading.grades]


def nameless(answers):
    return re.sub(r"(?m)^(student|sheet):.*", "", answers)


@pytest.fixture
def moodle(tmp_path):
    return LmsCourse(tmp_path, WORKSHEET)


@pytest.fixture
def plain(tmp_path):
    course = LmsCourse(tmp_path, ROSTER)
    course.groups = tmp_path / "groups.csv"
    course.groups.write_text("id,team\nada,1\nbob,1\n")
    return course


@pytest.mark.parametrize("whose", ["ada@example.edu", "bob@example.edu"])
@pytest.mark.parametrize("change", [str, nameless])
def test_a_groups_mark_reaches_its_members_and_no_stranger(moodle, whose, change):
    grading = moodle.grade({f"{FOLDER}/answers.txt": change(moodle.answers(whose, without=1))})
    assert marks(grading) == [(6, "marked"), (6, "marked"), MISSING]
    assert moodle.returned("moodle").marks == {"ada@example.edu": 6, "bob@example.edu": 6}


def test_answers_that_fit_no_members_sheet_wait(moodle):
    grading = moodle.grade({f"{FOLDER}/answers.txt": nameless(moodle.answers("cy@example.edu"))})
    assert marks(grading) == [(None, "review"), (None, "review"), MISSING]
    assert grading.waiting == 1


def test_a_decision_on_any_member_is_the_groups(moodle):
    moodle.grade({f"{FOLDER}/answers.txt": moodle.answers("bob@example.edu", without=1)})
    review = workings.Review(moodle.built, moodle.results, "kim")
    for student, mark in [("ada@example.edu", 0.5), ("bob@example.edu", 1)]:
        review.mark(review.part(student, "1a"), mark)
    assert marks(review.regrade()) == [(7, "marked"), (7, "marked"), MISSING]


def test_a_rosters_tutorial_group_shares_nothing(plain):
    assert marks(plain.grade({"ashada_1_10_answers.txt": plain.answers("ada")})) == [
        (10, "marked"),
        MISSING,
        MISSING,
    ]


def test_given_the_groups_one_members_file_is_everybodys_until_they_are_withdrawn(plain):
    plain.grade({"birchbob_2_10_answers.txt": plain.answers("ada", without=1)})
    grading = workings.grade(plain.built, None, plain.results, groups=plain.groups)
    assert marks(grading) == [(6, "marked"), (6, "marked"), MISSING]
    grading = plain.grade({"ashada_1_11_answers.txt": plain.answers("ada")})
    assert marks(grading) == [(10, "marked"), (10, "marked"), MISSING]
    assert "Group: ada, bob" in (plain.results / "feedback" / "bob.md").read_text()
    review = workings.Review(plain.built, plain.results, "kim")
    review.withdraw(review.download("groups.csv"))
    assert marks(review.regrade()) == [(10, "marked"), (None, "review"), MISSING]


def test_members_can_share_the_work_out_and_are_not_taken_for_copiers(tmp_path):
    course = LmsCourse(tmp_path, ROSTER, assignment="questions: [{exercise: norms, marks: 4}, code-entropy]")
    files = {"answers.txt": course.answers("bob"), "functions.py": course.solution("cy", "functions.py")}
    grading = course.grade({f"Monday/{name}": text for name, text in files.items()})
    assert {(grade.score == grade.out_of, grade.status) for grade in grading.grades} == {(True, "marked")}
    assert not workings.report(course.built, course.results).copying
