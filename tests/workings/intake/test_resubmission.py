import os
import shutil
from itertools import permutations

import pytest

from grader.handin.answers_file import answers_text
from tests.workings.course.lms_files import write_tree, zipped
from tests.workings.support import contents
from workings.marks.grading import grade

WRONG = {"2": "no"}


def grade_zip(course, name, files, day=1):
    path = course.download.with_name(name)
    path.write_bytes(zipped(files, (2031, 3, day, 0, 0, 0)))
    return grade(course.built, path, course.out)


@pytest.fixture
def first(course):
    """Ada's first download, which a second one with full marks has replaced."""
    course.hand_in("ada", WRONG)
    os.utime(course.download / "ada" / "answers.txt", (2e9, 2e9))
    first = shutil.copytree(course.download, course.download.with_name("first"))
    grade(course.built, first, course.out)
    course.hand_in("ada")
    course.grade()
    return first


@pytest.mark.parametrize("name", ["first", "renamed", "download"])
def test_an_old_download_does_not_undo_a_resubmission_wherever_it_now_is(course, first, name):
    shutil.rmtree(course.download)
    grading = grade(course.built, first.rename(first.with_name(name)), course.out)
    assert (course.mark_of("ada"), grading.changes) == (("6", "marked"), ())
    assert "Handed in again since this download, and that counts: ada." in str(grading)


def test_an_old_download_is_known_though_copying_has_changed_its_dates(course, first):
    copy = shutil.copytree(first, first.with_name("copy"), copy_function=shutil.copyfile)
    before = contents(course.out)
    assert "graded before" in str(grade(course.built, copy, course.out))
    assert contents(course.out) == before


def test_replaced_work_does_not_come_back_beside_a_classmates_new_work(course, first):
    course.hand_in("ada", WRONG)
    course.hand_in("bob")
    assert course.grade().resubmitted == ("ada",)
    assert course.mark_of("ada") == course.mark_of("bob") == ("6", "marked")


def test_work_that_a_name_replaced_does_not_come_back_alone(course):
    old = {"ada/answers.txt": course.model("ada", WRONG)}
    grade_zip(course, "1.zip", old | {"late/ada/answers.txt": course.model("ada")})
    grade_zip(course, "2.zip", old)
    assert course.mark_of("ada") == ("6", "marked")


@pytest.mark.parametrize(("name", "content"), [("photo.jpg", "a cat"), ("final.txt", {"2": "no"})])
def test_removing_the_file_that_was_in_the_way_settles_it(course, name, content):
    course.hand_in("ada", {"2": ""})
    course.hand_in("ada", content, name)
    assert course.grade().waiting == 1
    (course.download / "ada" / name).unlink()
    assert course.grade().waiting == 0
    assert course.mark_of("ada") == ("5", "marked")


def test_a_photo_that_follows_typed_answers_is_not_passed_over(course):
    grade_zip(course, "1.zip", {"ada/answers.txt": course.model("ada", WRONG)})
    grade_zip(course, "2.zip", {"ada/corrected.jpg": "a photo"})
    assert course.mark_of("ada") == ("5", "review")


def test_a_damaged_archive_is_forgotten_once_the_work_comes(course):
    grade_zip(course, "1.zip", {"ada/work.zip": "cut short"})
    grade_zip(course, "2.zip", {"ada/answers.txt": course.model("ada", {"2": ""})})
    assert course.mark_of("ada") == ("5", "marked")


def test_a_later_file_about_other_questions_does_not_replace_the_first(course):
    grade_zip(course, "1.zip", {"ada/answers.txt": "1a: 1/4\n1b: 1/16"})
    grade_zip(course, "2.zip", {"ada/answers.txt": "2: no"})
    assert course.mark_of("ada") == ("", "review")


@pytest.mark.parametrize("unzipped", [False, True])
def test_moodles_older_files_do_not_replace_its_newer_ones(course, unzipped):
    name = "Ada_71_assignsubmission_file/answers.txt"
    for day, changes in [(9, None), (2, WRONG), (9, None)]:
        if unzipped:
            folder = write_tree(course.download.with_name(f"day {day}"), {name: course.model("ada", changes)})
            os.utime(folder / name, (day * 86400 + 1e9,) * 2)
            grade(course.built, folder, course.out)
        else:
            grade_zip(course, "moodle.zip", {name: course.model("ada", changes)}, day)
        assert course.mark_of("ada") == ("6", "marked")


def test_a_date_that_copying_gave_is_no_evidence(course):
    name = "Ada_71_assignsubmission_file/answers.txt"
    grade(course.built, write_tree(course.download, {name: course.model("ada", WRONG)}), course.out)
    (later := course.download.with_name("later.zip")).write_bytes(
        zipped({name: course.model("ada")}, (2020, 1, 1, 0, 0, 0))
    )
    grade(course.built, later, course.out)
    assert course.mark_of("ada") == ("6", "marked")


@pytest.mark.parametrize("order", list(permutations(range(3))), ids=str)
def test_canvass_last_upload_counts_in_any_order_of_grading(course, order):
    attempts = [WRONG, None, WRONG]
    for at in order:
        name = f"ada{'_LATE' * (at == 2)}_41_90{at}_answers.txt"
        grading = grade_zip(course, f"{at}.zip", {name: course.model("ada", attempts[at])})
    assert course.mark_of("ada") == ("5", "marked")
    assert [file.name for file in grading.files if file.fate == "marked"] == ["ada_LATE_41_902_answers.txt"]
    assert grading.grades[0].late


def test_an_untouched_file_does_not_replace_work(course):
    grade_zip(course, "1.zip", {"ada/answers.txt": course.model("ada")})
    blank = answers_text("ada", "CODE-0", course.sheets["ada"][0].parts)
    for _ in range(2):
        grading = grade_zip(course, "2.zip", {"ada/answers.txt": blank}, day=2)
        assert course.mark_of("ada") == ("6", "marked")
        assert "2 files: 1 marked, 1 ignored." in str(grading)


def test_one_students_folder_or_zip_can_be_graded_by_itself(course):
    course.hand_in("ada")
    grade(course.built, course.download / "ada", course.out)
    assert grade_zip(course, "bob.zip", {"answers.txt": course.model("bob")}).waiting == 0
    assert course.mark_of("ada") == course.mark_of("bob") == ("6", "marked")


def test_downloading_from_canvas_again_marks_only_those_who_handed_in_since(course):
    files = {"ada_41_900_answers.txt": course.model("ada")}
    grade_zip(course, "1.zip", files)
    assert grade_zip(
        course, "2.zip", files | {"bob_42_901_answers.txt": course.model("bob")}, day=2
    ).marked == ("bob",)
