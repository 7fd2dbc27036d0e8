"""What each system is sent, and what the instructor is told to do with it."""

import pytest

from grader.errors import WorkingsError
from tests.workings.course.lms_course import LmsCourse
from tests.workings.course.lms_files import (
    BLACKBOARD_COLUMN,
    BLACKBOARD_EXPORT,
    BRIGHTSPACE_EXPORT,
    CANVAS_GRADEBOOK,
    MOODLE_WORKSHEET,
    blackboard_imports,
    brightspace_attaches,
    brightspace_imports,
    moodle_attaches,
    moodle_imports,
)
from tests.workings.course.posted import code_in, opened
from workings import hand_out

TITLE = "Problem set 3"


@pytest.fixture
def blackboard(tmp_path):
    course = LmsCourse(tmp_path, BLACKBOARD_EXPORT)
    answers = course.answers("alovelace", without=1).replace("1a:", "1a: 99")
    course.grade({f"{TITLE}_alovelace_attempt_2031-03-03-14-05-09_answers.txt": answers}, reveal=True)
    return course


def test_blackboard_needs_its_exported_heading_and_a_column_of_scores(blackboard):
    with pytest.raises(WorkingsError, match="give it as --roster"):
        blackboard.returned("blackboard")
    with pytest.raises(WorkingsError, match="Primary Display to Score"):
        blackboard.returned("blackboard", roster=blackboard.roster, column="quiz")
    with pytest.raises(WorkingsError, match="no assignment 'Total'"):
        blackboard.returned("blackboard", roster=blackboard.roster, column="Total")
    assert not (blackboard.folder / "back").exists()


def test_blackboards_row_goes_again_when_only_its_feedback_changes(blackboard):
    first = blackboard.returned("blackboard", "first", roster=blackboard.roster)
    mark, before = blackboard_imports(first.gradebook, BLACKBOARD_COLUMN)["alovelace"]
    assert (mark, first.feedback) == (9, None)
    assert blackboard.returned("blackboard", since=blackboard.folder / "first").gradebook is None

    renamed = "Set three [Total Pts: 15 Score] |409578"
    blackboard.roster.write_bytes(BLACKBOARD_EXPORT.replace(BLACKBOARD_COLUMN, renamed).encode())
    later = blackboard.returned(
        "blackboard", reveal=True, roster=blackboard.roster, since=blackboard.folder / "first"
    )
    mark, after = blackboard_imports(later.gradebook, renamed)["alovelace"]
    entries = [opened(back.page, code_in(note)) for back, note in ((first, before), (later, after))]
    assert (mark, ["Answer" in entry for entry in entries]) == (9, [False, True])


def test_a_name_in_blackboards_feedback_stays_text(tmp_path):
    course = LmsCourse(tmp_path, BLACKBOARD_EXPORT.replace('"Ada"', '"<script>Ada"'))
    course.grade({"alovelace/answers.txt": course.answers("alovelace")})
    back = course.returned("blackboard", column=BLACKBOARD_COLUMN)
    _, feedback = blackboard_imports(back.gradebook, BLACKBOARD_COLUMN)["alovelace"]
    assert "&lt;script&gt;Ada" in feedback
    assert "<script" not in feedback


def test_a_plain_roster_goes_back_to_brightspace_with_its_export(tmp_path):
    course = LmsCourse(tmp_path, "id,name\n001201,Ada Lovelace\n")
    files = {"71-900 - Ada Lovelace - Sep 24, 2031 926 PM - answers.txt": course.answers("001201")}
    course.grade(files)
    assert "Brightspace id is not known" in course.returned("brightspace").summary()
    course.roster.write_bytes(BRIGHTSPACE_EXPORT.encode())
    back = course.returned("brightspace", roster=course.roster, column="problem set 3")
    assert brightspace_imports(back.gradebook, TITLE) == {"alovelace": 20}
    assert list(brightspace_attaches(back.feedback, files)["71-900"]) == ["feedback.html"]


def test_a_gradebook_from_before_publishing_is_to_be_exported_again(tmp_path):
    course = LmsCourse(tmp_path, CANVAS_GRADEBOOK.replace("set 3", "set 2"))
    course.grade({"lovelaceada_4101_900_answers.txt": course.answers("alovelace")})
    with pytest.raises(WorkingsError, match="publish it, and export again") as refusal:
        course.returned("canvas", roster=course.roster)
    assert "set 2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("to", "listed"), [("canvas", CANVAS_GRADEBOOK), ("brightspace", BRIGHTSPACE_EXPORT)]
)
def test_work_that_did_not_come_through_the_lms_gets_no_word_of_a_zip(tmp_path, to, listed):
    course = LmsCourse(tmp_path, listed)
    course.grade({"alovelace/answers.txt": course.answers("alovelace")})
    back = course.returned(to)
    assert (list(back.marks), back.feedback) == (["alovelace"], None)
    assert "zip" not in back.summary().replace(str(tmp_path), "")


def test_a_zero_that_moodle_may_skip_is_named_for_entry_by_hand(tmp_path):
    course = LmsCourse(tmp_path, MOODLE_WORKSHEET)
    course.grade(
        {
            "Ada Lovelace_71_assignsubmission_file/answers.txt": course.answers("ada@example.edu"),
            "Zoë Müller_72_assignsubmission_file/answers.txt": course.answers(
                "zoe@example.edu", without="[12]"
            ),
        }
    )
    back = course.returned("moodle")
    assert moodle_imports(back.gradebook, 100, 0) == {71: 100, 72: 0}
    assert "enter it by hand for: zoe@example.edu." in back.summary()


def test_under_anonymous_marking_sheets_go_out_and_marks_come_back_by_participant(tmp_path):
    worksheet = "Identifier,Status,Grade,Maximum grade\nParticipant 71,No submission,,20\n"
    course = LmsCourse(tmp_path, worksheet, "md,html")
    handout = hand_out(course.built, out=tmp_path / "out")
    assert list(handout.files) == ["moodle"]
    assert "No class.html: it asks for an id" in handout.summary()
    assert list(moodle_attaches(handout.files["moodle"])) == [71]
    course.grade({"Participant_71_assignsubmission_file/answers.txt": course.answers("71")})
    course.roster.write_bytes(MOODLE_WORKSHEET.encode())
    assert moodle_imports(course.returned("moodle").gradebook, 20, 0) == {71: 20}
    assert moodle_imports(course.returned("moodle", roster=course.roster).gradebook, 100, 0) == {71: 100}


def test_a_groups_file_is_not_answered_while_an_unknown_member_may_be_held(tmp_path):
    course = LmsCourse(tmp_path, CANVAS_GRADEBOOK)
    course.grade({"teamb_4101_900_answers.txt": course.answers("alovelace")}, reveal=True)
    back = course.returned("canvas", reveal=True, hold=["zmuller"])
    assert (list(back.marks), back.feedback) == (["alovelace"], None)
    assert "--groups" in back.summary()
