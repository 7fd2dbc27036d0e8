"""What users stored with an earlier release still opens. A course in this folder is never made again.

Each has a sheet of every exercise that the earlier ones lack, and an exam. With them are their keys, a
made-up student's marked work, a marker's decision and practice scores.
"""

import shutil
from pathlib import Path

import pytest

import workings


@pytest.fixture(params=sorted(Path(__file__).parent.glob("format-*.zip")), ids=lambda path: path.stem)
def course(request, tmp_path, monkeypatch):
    shutil.unpack_archive(request.param, tmp_path)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(("built", "results"), [("sheet", "results"), ("exam", "exam-results")])
def test_marking_again_gives_the_stored_marks(course, built, results):
    stored = Path(results, "grades.csv").read_text(encoding="utf-8")
    grading = workings.grade(built, None, results, jobs=1)
    assert ([grade.status for grade in grading.grades], grading.changes) == (["marked"], ())
    assert Path(results, "grades.csv").read_text(encoding="utf-8") == stored


@pytest.mark.parametrize(("name", "who"), [("sheet", {"roster": "roster.csv"}), ("exam", {"variants": 2})])
def test_building_again_keeps_every_sheet_and_answer(course, name, who):
    built = workings.build(f"{name}.yaml", out=name, formats="md", **who)
    assert (built.new, built.reissued, built.changed_answers) == ((), (), {})


def test_a_student_can_still_check_an_issued_sheet(course):
    assert workings.check("exam/students/variant-1").blank == ["1", "2", "3", "4"]


def test_practice_scores_are_kept(course):
    assert workings.Practice("entropy", progress="progress").standing().topic("Decision trees").percent == 0
