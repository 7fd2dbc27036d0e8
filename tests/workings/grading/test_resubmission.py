import os
import shutil
from itertools import permutations

import pytest

from grader.handin.answers_file import answers_text
from tests.workings.course.lms_files import zipped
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


def test_replaced_files_that_come_back_with_new_dates_are_not_guessed_at(course, first):
    copy = shutil.copytree(first, first.with_name("copy"), copy_function=shutil.copyfile)
    grade(course.built, copy, course.out)
    once = contents(course.out)
    grade(course.built, copy, course.out)
    assert (course.mark_of("ada"), contents(course.out)) == (("6", "review"), once)
    review = course.review()
    assert review.describe(review.submission("ada")).count("File:") == 2


def test_a_file_that_is_edited_back_counts(course, first):
    course.hand_in("ada", WRONG)
    course.grade()
    assert course.mark_of("ada") == ("5", "marked")


def test_removing_a_file_that_was_in_review_settles_it(course):
    course.hand_in("ada", {"2": ""})
    course.grade()
    course.hand_in("ada", "a cat", "photo.jpg")
    assert course.grade().waiting == 1
    (course.download / "ada" / "photo.jpg").unlink()
    assert course.grade().waiting == 0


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
