import io
import json
import re
import time
from base64 import b64encode

import pytest

from grader.errors import WorkingsError
from tests.workings.course.lms_course import ASSIGNMENT, LmsCourse
from tests.workings.course.lms_files import (
    CANVAS_GRADEBOOK,
    GERMAN_WORKSHEET,
    MOODLE_WORKSHEET,
    canvas_attaches,
    canvas_imports,
    members,
    moodle_attaches,
    moodle_imports,
    table,
    zipped,
)
from tests.workings.course.posted import code_in, entry_of, opened
from workings import Review, grade, hand_out
from workings.returns import returning

ADA, ZOE = "lovelaceada_4101_900_answers.txt", "müllerzoë_4102_901_answers.txt"
MOODLE_ADA = "Ada Lovelace_71_assignsubmission_file/answers.txt"
TITLE = "Problem set 3"


@pytest.fixture
def canvas(tmp_path):
    """Ada has 10 of 10 and Zoë 6. Sam awaits review, and one student handed in nothing."""
    course = LmsCourse(tmp_path, CANVAS_GRADEBOOK)
    course.grade(
        {
            ADA: course.answers("alovelace"),
            ZOE: course.answers("zmuller", without=1),
            "obriensam_4103_902_answers.txt": re.sub("1b: .*", "1b: 0.3 or 0.4", course.answers("sobrien")),
        },
    )
    return course


def test_only_final_marks_are_exported_and_everyone_else_is_accounted_for(canvas):
    back = canvas.returned("canvas")
    assert canvas_imports(back.gradebook, TITLE) == {4101: 10, 4102: 6}
    assert back.left_out == {"as they await review": ("sobrien",), "as they handed in nothing": ("sum",)}
    assert "out of 10" in back.summary()


def test_an_export_names_the_column_and_sets_the_scale(canvas):
    back = canvas.returned("canvas", roster=canvas.roster)
    assert canvas_imports(back.gradebook, "Problem set 3 (881)") == {4101: 50, 4102: 30}
    assert b"scaled to 30 out of 50" in members(back.feedback)[ZOE]
    canvas.roster.write_text(CANVAS_GRADEBOOK.replace(",5.00,", ',"1.000,50",'), encoding="utf-8")
    back = canvas.returned("canvas", roster=canvas.roster, column="quiz 1")
    assert canvas_imports(back.gradebook, "Quiz 1 (870)") == {4101: 1000.5, 4102: 600.3}
    with pytest.raises(WorkingsError, match=r"Did you mean 'Problem set 3 \(881\)'"):
        canvas.returned("canvas", roster=canvas.roster, column="Problem set 4")


def test_solutions_go_only_with_reveal_and_only_to_their_owners(canvas):
    assert b"olution" not in b"".join(members(canvas.returned("canvas").feedback).values())
    back = canvas.returned("canvas", reveal=True)
    comments = canvas_attaches(back.feedback, [ADA, ZOE])
    for user, student in ((4101, "alovelace"), (4102, "zmuller")):
        entry = opened(back.page, code_in(comments.pop(user)["answers.txt"]))
        assert b64encode(canvas.solution(student, "solution.md").encode()).decode() in entry
    assert not comments


def test_a_student_who_answered_an_earlier_sheet_is_not_sent_the_new_ones_solution(canvas):
    canvas.assignment.write_text(ASSIGNMENT + "  - norms\n")
    canvas.build(formats="md", reissue=True)
    back = canvas.returned("canvas", reveal=True)
    assert not re.search("olution|Answer", entry_of(back, "zmuller"))
    assert "No worked solution" in back.summary()


def test_marks_from_before_the_key_changed_are_refused(canvas):
    canvas.assignment.write_text(ASSIGNMENT.replace("marks: 4", "marks: 8"))
    canvas.build(formats="md")
    with pytest.raises(WorkingsError, match="key has changed"):
        canvas.returned("canvas")
    assert not (canvas.folder / "back").exists()


def test_a_hold_lasts_until_it_is_released_and_then_only_changes_go(canvas):
    first = canvas.returned("canvas", "first", reveal=True, hold=["ZMuller"])
    assert (list(first.marks), list(members(first.feedback))) == (["alovelace"], [ADA])
    assert list(canvas.returned("canvas", "forgetful", reveal=True).marks) == ["alovelace"]

    resubmitted = "müllerzoë_LATE_4102_950_answers-1.txt"
    canvas.grade({resubmitted: canvas.answers("zmuller")}, reveal=True)
    for _ in range(2):
        second = canvas.returned(
            "canvas", "second", reveal=True, release=["zmuller"], since=canvas.folder / "first"
        )
        assert canvas_imports(second.gradebook, TITLE) == {4102: 10}
        assert list(members(second.feedback)) == [resubmitted]

    third = canvas.returned("canvas", "first", reveal=True, since=canvas.folder / "second")
    assert (third.gradebook, third.feedback) == (None, None)
    assert not list((canvas.folder / "first").glob("canvas-*"))


def test_solutions_can_follow_the_marks(canvas):
    canvas.returned("canvas", "first")
    later = canvas.returned("canvas", reveal=True, since=canvas.folder / "first")
    assert (later.gradebook, list(members(later.feedback))) == (None, [ADA, ZOE])


def test_a_returned_mark_that_is_now_in_doubt_is_pointed_out(canvas):
    canvas.returned("canvas", "first")
    canvas.grade({"lovelaceada_4101_990_answers.txt": canvas.answers("zmuller")})
    later = canvas.returned("canvas", since=canvas.folder / "first")
    assert "Canvas keeps the mark that was returned earlier for: alovelace" in later.summary()


def test_an_export_that_was_cut_short_cannot_be_built_on(canvas, monkeypatch):
    canvas.returned("canvas", "first")
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(returning, "write_csv", lambda *_, **__: 1 / 0)
        canvas.returned("canvas", "first")
    with pytest.raises(WorkingsError, match="no finished export"):
        canvas.returned("canvas", since=canvas.folder / "first")
    assert len(canvas.returned("canvas", "first").marks) == 2


def test_mistaken_options_are_refused_with_the_cause(canvas):
    canvas.returned("canvas", "first")
    for options, cause in [
        ({"hold": ["zmuler"]}, "Did you mean 'zmuller'"),
        ({"out": "first", "since": canvas.folder / "first"}, "same folder"),
        ({"out": "built/students/back"}, "handed out"),
        ({"out": "."}, "holds the key"),
        ({"out_of": 0}, "above zero"),
    ]:
        with pytest.raises(WorkingsError, match=cause):
            canvas.returned("canvas", **options)
    with pytest.raises(WorkingsError, match="to canvas, not"):
        canvas.returned("moodle", since=canvas.folder / "first")


def test_an_export_does_not_replace_one_to_another_system(canvas):
    canvas.returned("canvas", "first")
    before = {path: path.read_bytes() for path in (canvas.folder / "first").iterdir()}
    with pytest.raises(WorkingsError, match=r"holds the export of .* to canvas"):
        canvas.returned("mail", "first")
    assert {path: path.read_bytes() for path in (canvas.folder / "first").iterdir()} == before
    (canvas.folder / "first/returned.json").write_text("{")
    assert len(canvas.returned("canvas", "first").marks) == 2


def test_marks_are_not_written_beside_the_class_page(canvas):
    (posted := canvas.folder / "handout").mkdir()
    (posted / "class.html").touch()
    with pytest.raises(WorkingsError, match="handed out"):
        canvas.returned("canvas", "handout")
    with pytest.raises(WorkingsError, match="handed out"):
        grade(canvas.built, canvas.built / "private/solutions", posted)
    assert [path.name for path in posted.iterdir()] == ["class.html"]


def test_canvas_feedback_takes_the_form_of_the_file_that_it_is_named_as(tmp_path):
    course = LmsCourse(tmp_path, "id,name\nada,Ada Lovelace\nbob,=Points Possible\ncy,Cy Young\n")
    files = {
        "lovelaceada_1_10_work.zip": zipped({"answers.txt": course.answers("ada")}),
        "pointspossible_2_20_answers.txt": course.answers("bob"),
        "pointspossible_2_21_functions.py": "",
        "youngcy_3_30_answers.txt": course.answers("cy"),
        "youngcy_3_31_work.ipynb": "",
    }
    course.grade(files)
    back = course.returned("canvas", out_of=5)
    assert canvas_imports(back.gradebook, TITLE) == {1: 5, 2: 5, 3: 5}
    assert table(back.gradebook)[2][0].startswith("'=")
    comments = canvas_attaches(back.feedback, files)
    assert list(members(io.BytesIO(comments[1]["work.zip"]))) == ["feedback.txt", "feedback.html"]
    assert all(line.startswith(b"#") for line in comments[2]["functions.py"].splitlines())
    assert "10 out of 10" in json.loads(comments[3]["work.ipynb"])["cells"][0]["source"]


def test_moodle_gets_its_own_words_its_own_scale_and_a_time_that_it_will_not_skip(tmp_path):
    course = LmsCourse(tmp_path, GERMAN_WORKSHEET)
    course.grade({MOODLE_ADA: course.answers("ada@example.edu", without=1)})
    sheets_handed_out = time.time()
    back = course.returned("moodle", reveal=True)
    german = ("ID", "Bewertung", "Zuletzt geändert (Bewertung)", "Teilnehmer/in")
    assert moodle_imports(back.gradebook, 20, sheets_handed_out, german) == {71: 12}
    assert moodle_imports(back.gradebook, 20, time.time() + 3600, german) == {}
    assert sorted(moodle_attaches(back.feedback)[71]) == ["feedback.html", "solution.md"]


def test_another_assignments_worksheet_is_refused_until_this_ones_is_given(tmp_path):
    course = LmsCourse(tmp_path, MOODLE_WORKSHEET.replace("Participant 7", "Participant 1"))
    course.grade({MOODLE_ADA: course.answers("ada@example.edu")})
    with pytest.raises(WorkingsError, match="another assignment"):
        course.returned("moodle")
    course.roster.write_bytes(MOODLE_WORKSHEET.encode())
    assert moodle_imports(course.returned("moodle", roster=course.roster).gradebook, 100, 0) == {71: 100}


def test_a_plain_roster_needs_only_moodles_maximum(tmp_path):
    course = LmsCourse(tmp_path, "id,name\nada,Ada Lovelace\n")
    course.grade({MOODLE_ADA: course.answers("ada")})
    with pytest.raises(WorkingsError, match="maximum grade"):
        course.returned("moodle")
    assert moodle_imports(course.returned("moodle", out_of=40).gradebook, 40, 0) == {71: 40}


def test_a_later_export_goes_to_the_same_column_on_the_same_scale(canvas):
    canvas.returned("canvas", "first", roster=canvas.roster)
    canvas.grade({"müllerzoë_4102_950_answers-1.txt": canvas.answers("zmuller")})
    later = canvas.returned("canvas", since=canvas.folder / "first")
    assert canvas_imports(later.gradebook, "Problem set 3 (881)") == {4102: 50}


def test_marks_from_before_a_decision_are_refused(canvas):
    review = Review(canvas.built, canvas.results, "kim")
    review.mark(review.part("alovelace", "1a"), 0)
    with pytest.raises(WorkingsError, match="decisions have changed"):
        canvas.returned("canvas")
    review.regrade(jobs=1)
    assert canvas.returned("canvas").marks["alovelace"] < 10


def test_zeros_and_files_with_no_owner_are_pointed_out(tmp_path):
    course = LmsCourse(tmp_path, CANVAS_GRADEBOOK)
    course.grade({ADA: "", "stranger_9_950_answers.txt": "1a: 3"})
    summary = course.returned("canvas").summary()
    assert "nothing answered: alovelace." in summary
    assert "no owner: 1 file." in summary


def test_sheets_built_from_a_plain_roster_go_out_with_moodles_worksheet(tmp_path):
    course = LmsCourse(tmp_path, "id,name\nada,Ada Lovelace\nleft,Has Left\n")
    with pytest.raises(WorkingsError, match="not a grading worksheet"):
        hand_out(course.built, out=tmp_path / "out", roster=course.roster)
    course.roster.write_bytes(MOODLE_WORKSHEET.encode())
    handout = hand_out(course.built, out=tmp_path / "out", roster=course.roster)
    ((participant, files),) = moodle_attaches(handout.files["moodle"]).items()
    assert (participant, files["answers.txt"][:12]) == (71, b"student: ada")
    assert "did not list them: left." in handout.summary()
    assert "On the grading worksheet, but with no sheet" in handout.summary()


def test_forgetting_the_id_column_does_not_give_everyone_a_second_sheet(canvas):
    before = sorted((canvas.built / "students").iterdir())
    with pytest.raises(WorkingsError, match="under other ids: 'alovelace' is now '4101'"):
        canvas.build(formats="md", id_column="ID")
    assert sorted((canvas.built / "students").iterdir()) == before
