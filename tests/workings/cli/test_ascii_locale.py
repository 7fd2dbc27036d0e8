"""Python with UTF-8 mode and locale coercion off, as some servers and CI images run it."""

import csv
import os
import subprocess
import sys
from pathlib import Path

import pytest

from grader.files import write_zip

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, file names ignore the locale")
ASCII = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


@pytest.fixture
def python(tmp_path):
    (tmp_path / "set.yaml").write_text("title: A set\nquestions: [norms]\n")
    roster = "Student,ID,SIS User ID,SIS Login ID,Section,A set (7)\n    Points Possible,,,,,10\n"
    (tmp_path / "roster.csv").write_text(roster + '"Up, Made",41,zoë,zoë,A,\n', encoding="utf-8")
    environment = os.environ | ASCII | {"PYTHONPATH": str(Path(__file__).parents[3])}
    return lambda *words: subprocess.run(
        [sys.executable, *words], cwd=tmp_path, env=environment, capture_output=True, text=True
    )


def test_the_commands_work_with_accents_in_ids_and_in_a_students_zip(python, tmp_path):
    def workings(words):
        done = python("-m", "workings", *words.split())
        assert done.returncode == 0, done.stderr

    workings("build set.yaml --roster roster.csv --out set --format md")
    answers = tmp_path / "set" / "private" / "solutions" / "zoë" / "answers.txt"
    write_zip(tmp_path / "in" / "zoë" / "work.zip", [("réponses.txt", b"# Mine\n" + answers.read_bytes())])
    workings("grade set in --out results")
    with (tmp_path / "results" / "grades.csv").open(encoding="utf-8-sig") as file:
        (row,) = csv.DictReader(file)
    assert (row["student"], row["status"], row["score"]) == ("zoë", "marked", row["out_of"])
    workings("return set results --to canvas --out back")


def test_a_script_is_told_the_cause(python):
    done = python("-c", "import workings; workings.build('set.yaml', roster='roster.csv', out='set')")
    assert "WorkingsError" in done.stderr
    assert "PYTHONUTF8=1" in done.stderr
