"""Results in format 1, with every sort of decision, a hold, a reveal and an export. The class is made up.

`marking-1.zip` also holds the downloads that they came from. It is never made again.
"""

import shutil
from pathlib import Path

import pytest

import workings
from grader.errors import WorkingsError
from tests.workings.course.lms_files import zipped
from tests.workings.support import contents

RESULTS = [("set", "results", ["first.zip", "second.zip"]), ("exam", "exam-results", ["scan.csv"])]


@pytest.fixture(autouse=True)
def stored(tmp_path, monkeypatch):
    shutil.unpack_archive(Path(__file__).with_name("marking-1.zip"), tmp_path)
    monkeypatch.chdir(tmp_path)


def tables(results):
    return [Path(results, name).read_text(encoding="utf-8") for name in ("grades.csv", "review.csv")]


@pytest.mark.parametrize(("built", "results", "downloads"), RESULTS)
def test_marks_decisions_and_what_waits_stay_though_the_old_downloads_come_again(built, results, downloads):
    before, received = tables(results), contents(Path(results, "received"))
    assert workings.grade(built, None, results).changes == ()
    assert tables(results) == before
    for download in reversed(downloads):
        assert workings.grade(built, download, results).changes == ()
    assert tables(results) == before
    assert received.items() <= contents(Path(results, "received")).items()


def test_they_can_be_reviewed_reported_and_returned_as_they_are():
    before = tables("results")
    review = workings.Review("set", "results", "lee")
    assert len(review.log()) == 9
    assert [item.given or item.students for item in review.waiting()] == ["other/answers.txt", ("hal",)]
    assert "unclaimed" in review.describe(review.waiting()[0])
    back = workings.return_marks("set", "results", to="canvas", out="again", since="back")
    assert (back.marks, back.left_out["as they are held back until --release"]) == ({}, ("eve",))
    assert tables("results") == before
    assert workings.report("exam", "exam-results").page.exists()


def test_the_hold_and_the_reveal_are_remembered():
    Path("late.zip").write_bytes(zipped({"ida/answers.txt": "1b: 1\n2b: 1", "jo/answers.txt": "1b: 1"}))
    statuses = {
        grade.student.id: grade for grade in workings.grade("set", "late.zip", "results", reveal=True).grades
    }
    assert "had been given out" in statuses["ida"].pending[0].problem
    assert statuses["jo"].status == "marked"
    assert "Answer:" in Path("results/feedback/jo.md").read_text(encoding="utf-8")
    assert "Answer:" not in Path("results/feedback/eve.md").read_text(encoding="utf-8")


def test_a_refused_run_does_not_migrate_them():
    before = contents(Path("results"))
    with pytest.raises(WorkingsError):
        workings.grade("set", "scan.csv", "results")
    assert contents(Path("results")) == before


def test_decisions_alone_apply_to_a_fresh_run_as_in_ci():
    shutil.copytree("results/decisions", "fresh/decisions")
    for download in ("first.zip", "second.zip"):
        workings.grade("set", download, "fresh")
    assert tables("fresh")[0] == tables("results")[0]
