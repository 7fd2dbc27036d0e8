"""The wrong folder, the wrong zip and damaged copies. The class is made up."""

import json
import shutil

import pytest

import workings
from grader.errors import WorkingsError
from tests.workings.course.lms_course import LmsCourse
from tests.workings.course.lms_files import write_tree, zipped
from tests.workings.support import contents

ROSTER = "id,name\nada,Ada Ash\nbob,Bob Birch\ncy,Cy Cedar\n"
WITH_CODE = "questions: [{exercise: norms, marks: 4}, {exercise: code-entropy, marks: 4}]\n"


def marks(grading):
    return {grade.student.id: (grade.score, grade.status) for grade in grading.grades}


def notebook(code):
    return json.dumps({"cells": [{"cell_type": "code", "source": code}]})


@pytest.fixture
def course(tmp_path):
    return LmsCourse(tmp_path, ROSTER)


@pytest.fixture(scope="module")
def other(tmp_path_factory):
    assignment = "id: set4\nquestions: [norms, code-lp-norm]\n"
    return LmsCourse(tmp_path_factory.mktemp("other"), ROSTER, assignment=assignment)


def without_code(course, student):
    return notebook(course.solution(student, "functions.py").replace("# sheet:", "#"))


@pytest.mark.parametrize("typed", [0, 1, 3], ids="{} typed".format)
def test_another_assignments_download_is_refused_and_changes_nothing(tmp_path, other, typed):
    course = LmsCourse(tmp_path, ROSTER, assignment=WITH_CODE)
    wrong = {f"{id}/answers.txt": other.answers(id) for id in ("ada", "bob", "cy")[:typed]}
    wrong |= {f"{id}/work.ipynb": without_code(other, id) for id in ("bob", "cy")}
    with pytest.raises(WorkingsError, match="another assignment's"):
        course.grade(wrong)
    assert not course.results.exists()
    right = {"ada/answers.txt": course.answers("ada"), "bob/work.ipynb": without_code(course, "bob")}
    assert marks(course.grade(right))["bob"] == (4, "marked")
    before = contents(course.results)
    with pytest.raises(WorkingsError, match="Nothing was changed"):
        course.grade(wrong)
    assert contents(course.results) == before


def test_one_students_wrong_notebook_is_no_zero_and_does_not_replace_their_work(tmp_path, other):
    course = LmsCourse(tmp_path, ROSTER, assignment=WITH_CODE)
    course.grade({"ada/work.ipynb": without_code(course, "ada")})
    for student in ("ada", "bob"):
        grading = course.grade({f"{student}/next week.ipynb": without_code(other, student)})
    assert marks(grading) == {"ada": (4, "marked"), "bob": (None, "review"), "cy": (None, "missing")}


def test_students_who_head_their_answers_with_the_sheets_number_are_not_refused(course):
    grading = course.grade({f"{id}/answers.txt": "Sheet: 3\n1b: 1" for id in ("ada", "bob")})
    assert [grade.status for grade in grading.grades] == ["review", "review", "missing"]


def copied(course, folder):
    return shutil.copytree(course.built / folder, course.folder / "elsewhere")


def archived(course, folder):
    return shutil.make_archive(course.folder / "archive", "zip", course.built / folder)


def edited(course, folder):
    copy = copied(course, folder)
    (copy / "bob" / "answers.txt").write_text("1b: 7")
    return copy


@pytest.mark.parametrize(
    ("make", "folder"),
    [
        *((make, folder) for make in (copied, archived) for folder in ("private/solutions", "students", ".")),
        (copied, "private"),
        (edited, "private/solutions"),
        (lambda course, folder: course.built / folder, "private/solutions/bob"),
    ],
)
def test_a_builds_own_files_are_a_trial_wherever_they_are(course, make, folder):
    key = shutil.copytree(course.built / "private" / "key", course.folder / "key")
    trial = make(course, folder)
    grading = workings.grade(key, trial, course.results)
    assert grading.is_trial and grading.grades[1].score is not None
    assert not any(b'"secret"' in data for data in contents(course.results).values())
    with pytest.raises(WorkingsError, match="trial"):
        course.returned("canvas")
    grading = course.grade({"ada/answers.txt": course.answers("ada", without=1)})
    assert marks(grading) == {"ada": (6, "marked"), "bob": (None, "missing"), "cy": (None, "missing")}
    assert not (grading.changes or grading.is_trial)
    with pytest.raises(WorkingsError, match="folder of its own"):
        workings.grade(key, trial, course.results)
    review = workings.Review(key, course.results, "kim")
    review.withdraw(review.download(2))
    assert set(marks(review.regrade()).values()) == {(None, "missing")}


def test_model_answers_that_lie_among_real_work_count_for_nobody(course):
    download = write_tree(course.folder / "download", {"ada/answers.txt": course.answers("ada", without=1)})
    shutil.copytree(course.built / "private" / "solutions", download / "solutions")
    grading = workings.grade(course.built, download, course.results)
    assert marks(grading) == {"ada": (6, "marked"), "bob": (None, "missing"), "cy": (None, "missing")}


def test_work_typed_into_the_handed_out_folders_counts_and_the_untouched_are_missing(course):
    (course.built / "students" / "ada" / "answers.txt").write_text(course.answers("ada"))
    grading = workings.grade(course.built, course.built / "students", course.results)
    assert marks(grading) == {"ada": (10, "marked"), "bob": (None, "missing"), "cy": (None, "missing")}


def test_a_students_file_that_equals_the_models_is_simply_right(course):
    course.grade({f"{id}/answers.txt": course.answers(id) for id in ("ada", "bob")})
    grading = course.grade({"cy/answers.txt": course.answers("cy")})
    assert set(marks(grading).values()) == {(10, "marked")}


@pytest.mark.parametrize("harm", [lambda path: path.write_text(""), lambda path: path.unlink()])
def test_a_damaged_copy_waits_until_its_download_mends_it(course, harm):
    files = {f"{id}/answers.txt": course.answers(id) for id in ("ada", "bob")}
    course.grade(files)
    harm(next(path for path in course.results.rglob("answers.txt") if "ada" in path.read_text()))
    grading = workings.grade(course.built, None, course.results, afresh=True)
    assert (marks(grading)["ada"], marks(grading)["bob"]) == ((None, "review"), (10, "marked"))
    assert "Grade the download that held it again" in str(grading)
    assert marks(course.grade(files))["ada"] == (10, "marked")


def test_a_log_with_an_entry_lost_is_not_marked_from(course):
    for student in ("ada", "bob"):
        course.grade({f"{student}/answers.txt": course.answers(student)})
    (course.results / "received" / "log" / "0001.json").unlink()
    with pytest.raises(WorkingsError, match=r"0001\.json is missing"):
        workings.grade(course.built, None, course.results)


def test_marks_are_not_returned_from_a_run_that_did_not_finish(course, monkeypatch):
    course.grade({"ashada_1_10_answers.txt": course.answers("ada", without=1)})
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr("workings.marks.grading.write_results", lambda *_: 1 / 0)
        course.grade({"ashada_1_11_answers.txt": course.answers("ada")})
    with pytest.raises(WorkingsError, match="did not finish"):
        course.returned("canvas")


def test_a_student_who_joins_the_roster_gets_the_work_that_came_before(course):
    assert course.grade({"dee/answers.txt": "1b: 99"}).unclaimed
    course.roster.write_text(ROSTER + "dee,Dee Dale\n")
    course.build(formats="md")
    grading = workings.grade(course.built, None, course.results)
    assert (marks(grading)["dee"][1], grading.unclaimed) == ("marked", ())


def test_a_zip_is_known_whatever_it_is_called(course):
    data = zipped({"ada/answers.txt": course.answers("ada")})
    for name in ("submissions.zip", "submissions (1).zip"):
        (course.folder / name).write_bytes(data)
        workings.grade(course.built, course.folder / name, course.results)
    assert [each.name for each in workings.Review(course.built, course.results).downloads()] == [
        "submissions.zip"
    ]
