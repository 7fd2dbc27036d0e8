"""An instructor's own code exercise, and the files that students get for any."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import workings
from exercises.registry import Registry
from grader.sandbox.starter import model_file, starter_files
from tests.exercises.functions.submissions import DATA, outcomes, part
from workings.authoring.showing import seeded_variant

DOCS = Path(__file__).parents[3] / "docs" / "own-code.md"
BUILT_IN = [name for name in Registry().names if name.startswith("code-")]

OWN = '''
import math
from collections import Counter

import workings


def commonest(labels):
    """Return a label that occurs most often."""
    return Counter(labels).most_common(math.prod([1]))[0][0]


def _tied(labels):
    return workings.AnyOf(sorted({x for x in labels if labels.count(x) == max(map(labels.count, labels))}))


@workings.exercise("commonest", topic="Own")
class Commonest(workings.FunctionExercise):
    """Write `commonest`."""

    model = commonest
    exact = _tied
    examples = [(["a", "b"],)]

    @classmethod
    def draw(cls, rng):
        return cls.with_cases({"a tie": [(rng.shuffled("ppqqr"),), (["s"],)]})
'''


def own_part(tmp_path, source):
    (tmp_path / "own.py").write_text(source)
    (exercise,) = Registry([tmp_path / "own.py"]).own.values()
    return seeded_variant(exercise, 1, {}).parts[0].but(label="1")


def run_public_tests(folder, files):
    for name, text in files.items():
        (folder / name).write_text(text)
    command = [sys.executable, "-I", "-m", "pytest", "-q", "--tb=no", "-p", "no:hypothesispytest"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout.splitlines()[-1]


def test_plain_pytest_fails_the_starter_and_passes_the_model(tmp_path):
    parts = [*(part(name) for name in BUILT_IN), own_part(tmp_path, OWN)]
    files = starter_files([one.public() for one in parts], "ada", "7K3M-Q2")
    files["plums.csv"] = (DATA / "plums.csv").read_text()
    examples = sum(len(one.form["examples"]) for one in parts)
    assert run_public_tests(tmp_path, files).startswith(f"{examples} failed in")
    assert {outcome.verdict for outcome in outcomes(files["functions.py"], parts)} == {"blank"}
    model = model_file(parts, "ada", "7K3M-Q2")
    assert run_public_tests(tmp_path, {"functions.py": model}).startswith(f"{examples} passed in")
    assert {outcome.verdict for outcome in outcomes(model, parts)} == {"correct"}


@pytest.mark.parametrize(
    "student", ["Zoë O'Brien_#1 & 李明", "x\nraise SystemExit", "coding: ascii é", "a\rb"]
)
def test_a_students_id_stays_a_comment(student):
    text = starter_files([part("code-entropy").public()], student, "7K3M-Q2")["functions.py"]
    exec(compile(text.encode(), "functions.py", "exec"), names := {})
    assert "entropy of a distribution" in names["entropy"].__doc__


@pytest.mark.parametrize("source", re.findall(r"```python\n(.*?)```", DOCS.read_text(), re.S))
def test_each_example_in_the_docs_is_a_sound_exercise(tmp_path, source):
    (tmp_path / "heights.csv").write_text("170,60\n182,75\n")
    (tmp_path / "own.py").write_text(source)
    (verification,) = workings.verify(str(tmp_path / "own.py"), seeds=10)
    assert verification.clean, verification.faults


def test_any_of_several_right_results_is_accepted(tmp_path):
    tie = own_part(tmp_path, OWN)
    pick = "def commonest(labels): return {}(labels, key=lambda x: ({}labels.count(x), x))"
    assert [outcomes(pick.format(*way), [tie])[0].credit for way in [("max", ""), ("min", "-")]] == [1, 1]
    assert outcomes("def commonest(labels): return max(labels)", [tie])[0].credit == 0


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('(["s"],)', '(["p"],)', "one constant answer would pass every case with a tie"),
        ('(["s"],)', '["s"]', r"line 27.*tuple of arguments"),
        ("math.prod([1])", "len(_tied(labels).values)", "uses '_tied', but it must stand alone"),
        ('"""Return a label that occurs most often."""', "", "needs a docstring"),
        ("exact = _tied", "exact = lambda labels: math.nan", "is None or NaN"),
        ("exact = _tied", "exact = lambda labels: object()", "not a number, a string or a container"),
        ('examples = [(["a", "b"],)]', "", "at least one of `examples`"),
    ],
)
def test_an_unsound_exercise_is_refused_with_the_cause(tmp_path, old, new, complaint):
    with pytest.raises(workings.WorkingsError, match=complaint):
        own_part(tmp_path, OWN.replace(old, new))


def test_a_template_cannot_print_the_hidden_cases(tmp_path):
    (tmp_path / "own.py").write_text(OWN)
    (tmp_path / "code.md.j2").write_text("{% block question %}{{ _cases }}{% endblock %}")
    with pytest.raises(workings.WorkingsError, match="'_cases' is undefined"):
        workings.show(str(tmp_path / "own.py"))
