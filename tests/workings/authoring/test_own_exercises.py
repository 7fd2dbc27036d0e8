import re
import shlex
import sys
from pathlib import Path

import pytest

import workings
from exercises import blame
from grader.marking.answer import mark_answer
from tests.workings.support import run
from workings import WorkingsError

ROOT = Path(__file__).parents[3]
PY = "my_exercises.py"
SHARES = 'Distribution("shares", [Rational(count, sum(self.counts)) for count in self.counts])'
PREFER = "        prefer("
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


def test_every_command_of_the_tutorial_succeeds(tutorial):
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
        (
            "my_exercises.py",
            "        yield Distribution",
            "        1 / 0; yield Distribution",
            "ZeroDivisionError.*student 'ada'",
        ),
        ("my_exercises.py", "def solve(self):", "def solve(self)", "SyntaxError"),
        ("my_exercises.py", "from sympy import Rational", "import nowhere", "No module named 'nowhere'"),
        ("gini.md.j2", "{{ counts | length }}", "{{ answers.impurity }}", "'answers' is undefined"),
        ("gini.md.j2", "| frac }}", "| frak }}", "frak"),
        ("gini.md.j2", "block solution", "block solutions", "Did you mean 'solution'"),
        ("gini.md.j2", 'part("shares") %}Give', 'part("share") %}Give', "Did you mean 'shares'"),
        (
            "gini.md.j2",
            "{% block solution %}",
            '{% call part("shares") %}{% endcall %}{% block solution %}',
            "inside the",
        ),
        (PY, SHARES, 'Distribution("shares", [0.5, 0.5])', "in part 'shares'.*never floats"),
        (PY, SHARES, 'YesNo("shares", "no")', "True or False"),
        (PY, SHARES, 'Shape("shares", [Rational(1, 2)])', "whole numbers"),
        (
            PY,
            SHARES,
            f'Integer("half", Rational(1, 2)); yield {SHARES}',
            "not a whole number",
        ),
        (PY, "counts: list[PositiveInt]", "counts: list[list[int]]", "the given counts.0 is"),
        (PY, "rng.counts(self.classes, total=(10, 40))", "[random.randint(1, 9), 10]", "chance from `rng`"),
        (
            PY,
            "rng.counts(self.classes, total=(10, 40))",
            "[int(np.random.default_rng().integers(1, 9)), 10]",
            "`rng`",
        ),
        (PY, "Rational(count,", "Rational(count + random.randint(0, 99),", "only in draw"),
        (PY, "Rational(count,", "Rational(exit(),", "called exit"),
        (PY, "from sympy import Rational", "import beside", "move that code into my_exercises.py"),
        (PY, '@exercise("code-gini"', '@exercise("gini"', "an earlier exercise is called 'gini'"),
    ],
)
def test_an_authors_error_names_file_and_line_before_any_sheet_is_written(tutorial, name, old, new, message):
    tutorial.write("beside.py", "")
    edit(PY, "from pydantic", "import random\nfrom workings import Integer, Shape, YesNo\nfrom pydantic")
    line = edit(name, old, new)
    with pytest.raises(WorkingsError, match=rf"{name}, line {line}: .*{message}"):
        tutorial.build()
    assert not (tutorial.out / "students").exists()


def test_a_wrong_follows_stops_the_build(tutorial):
    edit(PY, "marks=2", "marks=2, follows=lambda shares: 2 - shares[0]")
    with pytest.raises(WorkingsError, match=rf"{PY}, line \d+: the formula of 'impurity'.*'ada'"):
        tutorial.build()


def test_a_requirement_that_never_holds_names_its_line(tutorial):
    line = edit(PY, "len(set(self.counts)) > 1", "False")
    with pytest.raises(WorkingsError, match=rf"equally common.*{PY}, line {line}, .*'ada'"):
        tutorial.build()


@pytest.mark.skipif(sys.platform == "win32", reason="has no interval timers")
def test_an_endless_draw_is_stopped_and_verify_tries_no_later_seed(tutorial, monkeypatch):
    monkeypatch.setattr(blame, "MOST_SECONDS", 0.2)
    line = edit(PY, PREFER, f"        while self.counts: sorted(self.counts)\n{PREFER}")
    [report] = workings.verify(f"{PY}:gini", seeds=50)
    [fault] = report.faults
    assert re.search(rf"{PY}, line {line}: .*endless loop.*seed 1", fault)


def test_a_solve_that_changes_its_givens_does_not_change_the_sheet(tutorial):
    before = workings.show(f"{PY}:gini", seed=1)
    edit(PY, "        yield Number", "        self.counts[0] = 999\n        yield Number")
    assert workings.show(f"{PY}:gini", seed=1) == before


def test_a_misspelt_block_in_a_rewording_is_not_ignored(course):
    course.write("wording/norms.md.j2", blocks("jinja")[1].replace("block question", "block questions"))
    course.set("[norms]", "templates: wording")
    with pytest.raises(WorkingsError, match=r"wording.norms.md.j2, line 2: .*Did you mean 'question'"):
        course.build()


def test_verify_tells_of_a_fault_once_however_many_seeds_have_it(tutorial):
    edit(PY, "        yield Distribution", "        1 / 0; yield Distribution")
    [report] = workings.verify(f"{PY}:gini", seeds=9)
    assert report.summary().count("ZeroDivisionError") == 1
    assert "8 more seeds" in report.summary()


def test_verify_gives_a_model_the_imports_that_the_assignment_allows(tutorial):
    edit(PY, "import numpy as np", "import numpy as np, mpmath")
    edit(PY, "np.sum(shares**2)", "mpmath.fsum(shares**2)")
    tutorial.write("a.yaml", f"exercises: {PY}\nallow_imports: [mpmath]\nquestions: [code-gini]")
    assert workings.verify("a.yaml", seeds=1)[0].faults == ()


def test_the_starter_file_names_nothing_that_it_does_not_import(tutorial):
    edit(PY, "import numpy as np", "import numpy as np\nfrom numbers import Real")
    edit(PY, "-> float:", "-> Real:")
    assert workings.show(f"{PY}:code-gini").parts[0].form["signature"] == "gini(counts)"
    line = edit(PY, "counts: np.ndarray)", "counts, kind=Real)")
    with pytest.raises(WorkingsError, match=rf"line {line}: a default of gini uses 'Real'"):
        workings.show(f"{PY}:code-gini")


def test_an_error_on_a_later_students_draw_writes_no_sheet_either(tutorial):
    edit(
        "my_exercises.py",
        PREFER,
        f"        assert self.counts[0] > 2\n{PREFER}",
    )
    tutorial.enrol(*(f"s{number}" for number in range(40)))
    with pytest.raises(WorkingsError, match=r"AssertionError.*student 's[1-9]"):
        tutorial.build(seed=2)
    assert tutorial.files() == {}


@pytest.mark.parametrize(
    ("name", "old", "new", "fault"),
    [
        ("my_exercises.py", "shares: 1 -", "shares: 1.0 -", "never floats"),
        ("my_exercises.py", "impurity: 1 - impurity", "impurity: impurity", "mistake would be marked right"),
        ("my_exercises.py", "marks=2", "follows=lambda shares: 2 - shares[0]", "does not give its answer"),
        ("my_exercises.py", "rng.counts(self.classes, total=(10, 40))", "[1, 2, 4]", "always answering"),
        ("my_exercises.py", "len(set(self.counts)) > 1", "False", "equally common"),
        ("my_exercises.py", "marks=2", "marks=self.counts[0]", "different marks"),
        ("gini.md.j2", r"\sum_k", r"\summ_k", "summ"),
        ("gini.md.j2", 'part("shares") %}Give', 'part("share") %}Give', "Did you mean 'shares'"),
    ],
)
def test_verify_finds_an_authors_fault(tutorial, name, old, new, fault):
    edit(name, old, new)
    [report] = workings.verify("my_exercises.py:gini", seeds=8)
    assert any(fault in found for found in report.faults), report.faults


@pytest.mark.parametrize("name", ["norm.md.j2", "norms.j2"])
def test_a_misnamed_rewording_is_pointed_out(course, name):
    course.write(f"wording/{name}", blocks("jinja")[1])
    course.write("wording/entropy.md.j2", "For another assignment.")
    course.set("[norms]", "templates: wording")
    assert course.build().notes == (f"The template {name} was not used. Should it be called norms.md.j2?",)


def test_an_exercise_written_to_the_first_tutorial_still_builds_verifies_and_follows_through(course):
    for path in (ROOT / "tests" / "stored" / "first-tutorial").glob("*.*"):
        course.write(path.name, path.read_text(encoding="utf-8"))
    name = f"{course.folder / PY}:gini"
    assert workings.verify(name, seeds=8)[0].faults == ()
    shares, impurity = workings.show(name, options={"counts": [3, 1]}).parts
    assert mark_answer(impurity, "0.48", [(shares, "0.6, 0.4")]).followed
    assert "sum of squares" in mark_answer(impurity, "5/8").message
    course.set("[gini, code-gini]", f"exercises: {PY}")
    assert course.build().new


@pytest.mark.parametrize("step", ["{{ answers.shares | vec }}", "{{ kept | map('dec') | vec }}"])
def test_verify_reports_a_part_without_follow_through_unless_it_stands_alone(tutorial, step):
    shares = "[Rational(count, sum(self.counts)) for count in self.counts]"
    edit(PY, "        yield Number", f"        yield {{'kept': (kept := {shares})}}\n        yield Number")
    edit(PY, "lambda shares: 1 - sum(share**2 for share in shares)", "1 - sum(x**2 for x in kept)")
    assert workings.verify(f"{PY}:gini", seeds=6)[0].faults == ()
    edit("gini.md.j2", r"$1 - \sum_k", rf"With ${step}$, $1 - \sum_k")
    [fault] = workings.verify(f"{PY}:gini", seeds=6)[0].faults
    assert "'impurity' has no follow-through" in fault
    edit(PY, "marks=2", "marks=2, alone=True")
    assert workings.verify(f"{PY}:gini", seeds=6)[0].faults == ()


def test_a_dozen_seeds_find_a_yes_or_no_that_is_always_yes(tutorial):
    edit(PY, "from pydantic", "from workings import YesNo\nfrom pydantic")
    edit(
        PY,
        'Number("impurity", lambda shares: 1 - sum(share**2 for share in shares)',
        'YesNo("impurity", True',
    )
    edit(PY, "impurity: 1 - impurity", ": False")
    edit("gini.md.j2", "{{ (1 - answers.impurity) | frac }} {{ answers.impurity | equals }}", "0")
    assert "always answering yes" in workings.verify(f"{PY}:gini", seeds=12)[0].faults[0]


def test_verify_gives_options_to_the_questions_of_an_assignment(tutorial):
    tutorial.write("a.yaml", f"exercises: {PY}\nquestions: [gini, norms]")
    reports = workings.verify("a.yaml", seeds=3, options={"counts": [3, 1]}, jobs=1)
    assert [report.distinct_answers for report in reports] == [1, 3]
    with pytest.raises(WorkingsError, match="Did you mean 'counts'"):
        workings.verify("a.yaml", options={"count": [3, 1]})


def test_verify_is_not_clean_if_it_could_not_typeset(monkeypatch):
    def lack(formats):
        raise WorkingsError("Install pandoc.")

    monkeypatch.setattr("templates.documents.require", lack)
    [report] = workings.verify("bn-factorisation", seeds=2, jobs=1)
    assert not report.clean
    assert re.search(r"NOT FULLY CHECKED.*to \d+ table rows.*\n.*Install pandoc", report.summary())


def test_a_part_that_is_added_later_is_kept_from_sheets_that_are_out(tutorial):
    tutorial.build()
    before = tutorial.files("students")["ada/sheet.md"]
    edit(
        PY,
        "        yield Number",
        "        yield Number('most', lambda shares: shares[0] / 2, since=2)\n        yield Number",
    )
    edit("gini.md.j2", "{% endblock %}", '{% call part("most") %}Halve the first.{% endcall %}{% endblock %}')
    tutorial.enrol("ada", "late")
    assert tutorial.build().reissued == ()
    sheets = tutorial.files("students")
    assert sheets["ada/sheet.md"] == before
    assert b"Halve" in sheets["late/sheet.md"]
    assert tutorial.build().reissued == ()
