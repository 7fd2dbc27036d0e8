import re
import shlex
from pathlib import Path

import pytest

import workings
from workings import WorkingsError

ROOT = Path(__file__).parents[3]
TUTORIAL = (ROOT / "docs" / "own-exercises.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", TUTORIAL)


@pytest.fixture
def tutorial(course, monkeypatch):
    """The tutorial's files, as a reader would save them."""
    typed, code = blocks("python")
    course.write(
        "my_exercises.py", f"{typed}\nimport numpy as np\nfrom workings import FunctionExercise\n{code}"
    )
    course.write("gini.md.j2", blocks("jinja")[0])
    course.write("trees.yaml", blocks("yaml")[0])
    course.set("[gini]", "exercises: my_exercises.py")
    monkeypatch.chdir(course.folder)
    return course


def edit(name, old, new):
    text = Path(name).read_text(encoding="utf-8")
    assert old in text
    Path(name).write_text(text.replace(old, new), encoding="utf-8")
    return text[: text.index(old)].count("\n") + 1


def test_every_command_of_the_tutorial_succeeds(tutorial, run):
    commands = re.findall(r"(?m)^\$ workings (.*)", TUTORIAL)
    assert len(commands) == 4
    for command in commands:
        result = run(*shlex.split(command))
        assert result.exit_code == 0, result.output
    assert workings.show("my_exercises.py:gini", options={"counts": [3, 1]}).parts[1].answer == "3/8"


def test_the_tutorial_shows_the_example_files():
    folder = ROOT / "examples" / "own-exercises"
    for block in blocks("python"):
        assert block[block.index("@exercise") :] in (folder / "my_exercises.py").read_text()
    assert blocks("jinja")[0] == (folder / "gini.md.j2").read_text()


def test_workers_find_an_own_exercise(tutorial):
    tutorial.build(jobs=2)
    assert b"Gini impurity" in tutorial.files("students")["ben/sheet.md"]


def test_the_tutorials_rewording_replaces_one_prompt(course):
    course.write("wording/norms.md.j2", blocks("jinja")[1])
    course.set("[norms]", "templates: wording")
    course.build()
    sheet = course.files("students")["ada/sheet.md"].decode()
    assert "Manhattan length" in sheet
    assert "$L_1$ norm" not in sheet
    assert "$L_2$ norm" in sheet


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("my_exercises.py", "purity = sum(", "purity = 1 / 0 + sum(", "ZeroDivisionError.*student 'ada'"),
        ("my_exercises.py", "def solve(self):", "def solve(self)", "SyntaxError"),
        ("my_exercises.py", "from sympy import Rational", "import nowhere", "No module named 'nowhere'"),
        ("gini.md.j2", "{{ counts | length }}", "{{ answers.impurity }}", "'answers' is undefined"),
        ("gini.md.j2", "{{ counts | length }}", "{{ purity }}", "'purity' is undefined"),
        ("gini.md.j2", "{{ purity | frac }}", "{{ purity | frak }}", "frak"),
    ],
)
def test_an_authors_error_names_file_and_line_before_any_sheet_is_written(tutorial, name, old, new, message):
    line = edit(name, old, new)
    with pytest.raises(WorkingsError, match=rf"{name}, line {line}: .*{message}"):
        tutorial.build()
    assert not (tutorial.out / "students").exists()


def test_an_error_on_a_later_students_draw_writes_no_sheet_either(tutorial):
    edit(
        "my_exercises.py",
        "        return cls(counts)",
        "        assert counts[0] > 2\n        return cls(counts)",
    )
    tutorial.enrol(*(f"s{number}" for number in range(40)))
    with pytest.raises(WorkingsError, match=r"AssertionError.*student 's[1-9]"):
        tutorial.build(seed=2)
    assert set(tutorial.files()) == {"private/.gitignore"}


@pytest.mark.parametrize(
    ("name", "old", "new", "fault"),
    [
        ("my_exercises.py", " 1 - purity,", " 1.0 - purity,", "never floats"),
        ("my_exercises.py", "Mistake(purity,", "Mistake(1 - purity,", "mistake would be marked right"),
        ("my_exercises.py", "lambda shares: 1 -", "lambda shares: 2 -", "does not give its answer"),
        ("my_exercises.py", "rng.counts(outcomes=3, total=(10, 40))", "[1, 2, 4]", "always answering"),
        ("my_exercises.py", "len(set(counts)) > 1", "False", "equally common"),
        ("my_exercises.py", "marks=2", "marks=self.counts[0]", "different marks"),
        ("gini.md.j2", r"\sum_k", r"\summ_k", "summ"),
        ("gini.md.j2", 'part("shares") %}Give', 'part("share") %}Give', "Did you mean 'shares'"),
    ],
)
def test_verify_finds_an_authors_fault(tutorial, name, old, new, fault):
    edit(name, old, new)
    [report] = workings.verify("my_exercises.py:gini", seeds=8)
    assert any(fault in found for found in report.faults), report.faults
