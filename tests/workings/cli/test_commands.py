import json
import subprocess
import sys

import pexpect
import pytest

import workings
from tests.workings.support import run


def test_the_starter_course_builds_and_grades_as_it_stands(tmp_path, monkeypatch):
    assert run("init", tmp_path).exit_code == 0
    monkeypatch.chdir(tmp_path)
    assert "Back up" in run(*"build ps1.yaml --roster roster.csv --out ps1".split()).output
    assert {path.suffix for path in tmp_path.glob("ps1/students/ada/sheet.*")} == {
        ".md",
        ".tex",
        ".html",
        ".pdf",
        ".json",
    }
    assert run(*"grade ps1 ps1/private/solutions --out trial --fail-under 100".split()).exit_code == 0


def test_init_overwrites_nothing(tmp_path):
    (tmp_path / "ps1.yaml").write_text("mine")
    assert tmp_path / "roster.csv" in workings.init(tmp_path)
    assert (tmp_path / "ps1.yaml").read_text() == "mine"


def test_show_gives_exact_answers_as_json():
    shown = json.loads(run("show", "norms", "--set", "vector=[3, 4]", "--json").output)
    assert set(shown) == {"question", "solution", "parts"}
    assert shown["parts"][0] == {"name": "l1", "kind": "number", "answer": "7"}


def test_a_seed_repeats_a_variant():
    first, again, other = (run("show", "bn-joint", "--seed", seed).output for seed in "aab")
    assert first == again != other


@pytest.mark.parametrize(
    ("words", "name"),
    [("Boosting", "adaboost"), ("batch normalization", "batch-normalisation"), ("hidden markov", "viterbi")],
)
def test_list_searches(words, name):
    found = run("list", *words.split()).output
    assert name in found and "conv-shape" not in found


def test_a_search_that_finds_nothing_names_the_topics():
    result = run("list", "astrology")
    assert (result.exit_code, "Decision trees" in result.output) == (1, True)


def test_list_describes_every_exercise_and_option():
    listed = json.loads(run("list", "--json").output)
    assert {"entropy", "d-separation"} < {exercise["name"] for exercise in listed}
    for exercise in listed:
        assert set(exercise) == {"name", "topic", "summary", "options"}
        assert all(option["help"] for option in exercise["options"].values()), exercise["name"]
    assert "conv-shape" in run("list").output


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("show entrpy", "Did you mean 'entropy'"),
        ("show entropy --set count=[1,2]", "Did you mean 'counts'"),
        ("show entropy --set counts", "OPTION=VALUE"),
        ("build gone.yaml --variants 1 --out x", "no assignment file"),
        ("build set.yaml --out x", "either a roster"),
        ("build set.yaml --variants 1 --out x --format pfd", "Did you mean 'pdf'"),
        ("build set.yaml --variants 1 --out roster.csv", "roster.csv"),
    ],
)
def test_bad_input_is_an_error_message(course, monkeypatch, words, message):
    monkeypatch.chdir(course.folder)
    result = run(*words.split())
    assert result.exit_code == 1
    assert message in result.output


def test_help_imports_nothing_heavy():
    script = "import sys, workings.cli; print(*{name.split('.')[0] for name in sys.modules})"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"sympy", "numpy", "pydantic", "jinja2", "rich", "typst", "flask"} & set(loaded)


def test_every_public_name_resolves():
    assert len(workings.__all__) > 50
    assert [name for name in workings.__all__ if not hasattr(workings, name)] == []


def test_a_terminal_sees_a_progress_bar(course):
    words = "-m workings build set.yaml --variants 3 --out out --format md".split()
    terminal = pexpect.spawn(sys.executable, words, cwd=course.folder, env={"TERM": "xterm"}, timeout=120)
    assert b"Building" in terminal.read()
