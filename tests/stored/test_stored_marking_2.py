"""A made-up class in format 2, part-way through marking. `marking-2.zip` is never made again.

Its problem set has a story, written questions, a pool and a rubric. Two markers have decided on late work, a
group's work and a withdrawn download, and marks have gone back with one student held. It also has a
paper exam.
"""

import shutil
from pathlib import Path

import pytest

import workings
from tests.workings.course.lms_files import zipped
from tests.workings.support import contents

SET_MARKS = {"ada": 8, "bob": 7, "cy": 7.5, "dee": 9, "eve": 9, "fay": 6, "gus": 7}
PAPER_MARKS = {"ada": 3.5, "bob": 1}


@pytest.fixture(autouse=True)
def stored(tmp_path, monkeypatch):
    shutil.unpack_archive(Path(__file__).with_name("marking-2.zip"), tmp_path)
    monkeypatch.chdir(tmp_path)


def tables(results):
    return [Path(results, name).read_text(encoding="utf-8") for name in ("grades.csv", "review.csv")]


def marks(grading):
    return {grade.student.id: grade.score for grade in grading.grades if grade.status != "missing"}


@pytest.mark.parametrize(
    ("built", "results", "expected"), [("set", "results", SET_MARKS), ("paper", "paper-results", PAPER_MARKS)]
)
def test_the_key_the_log_and_the_decisions_alone_give_the_recorded_marks(built, results, expected):
    for kept in ("received", "decisions"):
        shutil.copytree(Path(results, kept), Path("fresh", kept))
    assert marks(workings.grade(built, None, "fresh", jobs=1)) == expected
    assert tables("fresh") == tables(results)


def test_an_old_download_that_comes_again_changes_nothing():
    received = contents(Path("results/received"))
    assert workings.grade("set", "first.zip", "results", jobs=1).changes == ()
    assert contents(Path("results/received")) == received


@pytest.mark.parametrize("name", ["set", "paper"])
def test_building_again_keeps_every_sheet_and_answer(name):
    built = workings.build(f"{name}.yaml", roster="roster.csv", out=name, formats="md", jobs=1)
    assert (built.new, built.reissued, built.changed_answers) == ((), (), {})


def test_markers_find_their_decisions_rubric_and_pictures():
    review = workings.Review("set", "results", "lee")
    assert len(review.log()) == 16
    assert [item.given for item in review.waiting()] == ["0.1 or 0.9"]
    assert [item.marks for item in review.rubric(review.question("4"))] == [2, 1, -2.5]

    review = workings.Review("paper", "paper-results", "lee")
    (box,) = review.waiting()
    (picture,) = [path for path in Path().glob("paper-results/**/*.jpg") if path.name in review.describe(box)]
    assert picture.stat().st_size > 0


def test_the_hold_the_export_and_its_codes_are_remembered():
    again = workings.return_marks("set", "results", to="mail", out="again", since="back")
    assert (again.marks, again.left_out["as they are held back until --release"]) == ({}, ("gus",))
    whole = workings.return_marks("set", "results", to="mail", out="whole")
    assert whole.codes.read_bytes() == Path("back/codes.csv").read_bytes()


def test_the_reveal_is_remembered():
    Path("late.zip").write_bytes(zipped({"ada/answers.txt": "2a: 0.25"}))
    ada, *_ = workings.grade("set", "late.zip", "results", jobs=1).grades
    assert any("had been given out" in waiting.problem for waiting in ada.pending)
