"""One submission's mark reaches every member's row, and its feedback nobody who is held back."""

import pytest

from tests.workings.course.lms_course import LmsCourse
from tests.workings.course.lms_files import (
    BLACKBOARD_COLUMN,
    BLACKBOARD_EXPORT,
    BLACKBOARD_GROUPS,
    BRIGHTSPACE_EXPORT,
    CANVAS_GRADEBOOK,
    CANVAS_GROUPS,
    GROUP_WORKSHEET,
    blackboard_imports,
    brightspace_imports,
    canvas_imports,
    members,
    moodle_attaches,
    moodle_imports,
)
from workings import Review

TITLE = "Problem set 3"
BRIGHTSPACE_FOLDER = "7-900 - Team B - Zoë Müller - Mar 3, 2031 926 PM"


def graded(folder, listed, groups, path, sheet_of):
    course = LmsCourse(folder, listed)
    (folder / "groups.csv").write_bytes(groups.encode())
    course.grade({path: course.answers(sheet_of)}, groups=folder / "groups.csv", reveal=True)
    return course


def test_a_moodle_groups_mark_goes_to_its_members_and_not_to_the_participant_with_its_number(tmp_path):
    course = LmsCourse(tmp_path, GROUP_WORKSHEET)
    course.grade({"Team B_7_assignsubmission_file/answers.txt": course.answers("zoe@example.edu")})
    back = course.returned("moodle")
    assert moodle_imports(back.gradebook, 100, 0) == {71: 100, 72: 100}
    assert sorted(moodle_attaches(back.feedback)) == [71, 72]


def test_a_moodle_groups_number_is_not_taken_for_the_id_of_the_student_who_is_given_its_file(tmp_path):
    course = LmsCourse(tmp_path, "id,name\nada,Ada Lovelace\n")
    course.grade({"Team B_7_assignsubmission_file/answers.txt": course.answers("ada")})
    review = Review(course.built, course.results, "kim")
    review.assign(review.waiting()[0], "ada")
    review.regrade(jobs=1)
    back = course.returned("moodle", out_of=10)
    assert (back.marks, "Moodle id is not known" in back.summary()) == ({}, True)


def test_a_blackboard_groups_members_each_get_a_row(tmp_path):
    path = f"{TITLE}_Team B_attempt_2031-03-03-14-05-09_answers.txt"
    course = graded(tmp_path, BLACKBOARD_EXPORT, BLACKBOARD_GROUPS, path, "z_muller")
    imported = blackboard_imports(
        course.returned("blackboard", roster=course.roster).gradebook, BLACKBOARD_COLUMN
    )
    assert {student: mark for student, (mark, _) in imported.items()} == {"alovelace": 15, "z_muller": 15}


@pytest.mark.parametrize(
    ("to", "listed", "groups", "path", "carrier"),
    [
        (
            "canvas",
            CANVAS_GRADEBOOK,
            CANVAS_GROUPS,
            "teamb_4102_900_answers.txt",
            "teamb_4102_900_answers.txt",
        ),
        (
            "brightspace",
            BRIGHTSPACE_EXPORT,
            BRIGHTSPACE_EXPORT,
            f"{BRIGHTSPACE_FOLDER}/answers.txt",
            f"{BRIGHTSPACE_FOLDER}/feedback.html",
        ),
    ],
)
def test_feedback_that_a_whole_group_sees_goes_once_and_waits_for_every_member(
    tmp_path, to, listed, groups, path, carrier
):
    course = graded(tmp_path, listed, groups, path, "zmuller")
    first = course.returned(to, "first", hold=["zmuller"])
    assert (list(first.marks), first.feedback) == (["alovelace"], None)
    assert "a member is left out: alovelace" in first.summary()

    second = course.returned(to, "second", release=["zmuller"], since=tmp_path / "first")
    ((name, text),) = members(second.feedback).items()
    assert (list(second.marks), name) == (["zmuller"], carrier)
    assert "Lovelace" in text.decode() and "Müller" in text.decode()
    assert course.returned(to, since=tmp_path / "second").feedback is None

    whole = course.returned(to).gradebook
    imported = (canvas_imports if to == "canvas" else brightspace_imports)(whole, TITLE)
    assert list(imported.values()) == [10, 10]


def test_a_file_that_one_member_sent_as_their_own_takes_only_their_feedback(tmp_path):
    path = "müllerzoë_4102_900_answers.txt"
    course = graded(tmp_path, CANVAS_GRADEBOOK, CANVAS_GROUPS, path, "zmuller")
    back = course.returned("canvas")
    assert (canvas_imports(back.gradebook, TITLE), list(members(back.feedback))) == (
        {4101: 10, 4102: 10},
        [path],
    )
    assert "from codes.csv, to: alovelace." in back.summary()
