"""The workflows that `workings init` writes: linted, and their commands run as a runner would run them."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from fractions import Fraction
from xml.etree import ElementTree

import pytest
import yaml

import workings
from grader.records.key import Student
from grader.records.results import Outcome, PartResult, Pending, Results, StudentResult, Subject
from workings.marks import ci_reports as ci


@pytest.fixture
def runner_python(tmp_path_factory):
    """Stands for setup-python: an environment without Workings, which borrows its dependencies from ours."""
    folder = tmp_path_factory.mktemp("python")
    venv.create(folder, symlinks=True)
    (next(folder.glob("lib/*/site-packages")) / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    pip = folder / "bin" / "pip"
    pip.write_text(
        f'#!/bin/sh\nexec "{folder}/bin/python" -m pip "$@" --no-deps --no-compile --ignore-installed\n'
    )
    pip.chmod(0o755)
    return folder / "bin"


def run_workflow(repository, name, python, visibility="private"):
    """Run the `run` steps. Gives the one that failed, if any, its output, and the job's summary."""
    workflow = yaml.safe_load((repository / ".github" / "workflows" / name).read_text())
    (job,) = workflow["jobs"].values()
    values = {
        "${{ github.event.repository.visibility }}": visibility,
        "${{ inputs.built || 'ps1' }}": "ps1",
        "${{ inputs.submissions || 'submissions' }}": "submissions",
    }
    summary = repository.parent / "summary.md"
    summary.write_text("")
    runner = {"GITHUB_STEP_SUMMARY": str(summary), "RUNNER_TEMP": str(repository.parent)}
    runner["PATH"] = f"{python}{os.pathsep}{os.defpath}"
    for step in (step for step in job["steps"] if "run" in step):
        if step["name"] == "Install Workings" and (python / "workings").exists():
            continue
        settings = {
            name: values[text] for name, text in (workflow.get("env", {}) | step.get("env", {})).items()
        }
        command = ["bash", "-eo", "pipefail", "-c", step["run"]]
        done = subprocess.run(
            command, cwd=repository, env=os.environ | runner | settings, capture_output=True, text=True
        )
        if done.returncode:
            return step["name"], done.stdout + done.stderr, summary.read_text()
    return None, "", summary.read_text()


def git(folder, *words):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    subprocess.run(["git", *identity, *map(str, words)], cwd=folder, check=True, capture_output=True)


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not installed")
def test_the_workflows_pass_actionlint(built_course):
    workflows = list(built_course.glob("**/.github/workflows/*.yml"))
    done = subprocess.run(["actionlint", *workflows], capture_output=True, text=True)
    assert (len(workflows), done.returncode) == (2, 0), done.stdout


@pytest.mark.skipif(sys.platform != "linux", reason="the workflows run on Linux")
def test_the_instructors_workflow_grades_with_the_key_that_was_added(built_course, runner_python, tmp_path):
    course, clone = shutil.copytree(built_course, tmp_path / "course"), tmp_path / "clone"
    shutil.copytree(course / "ps1/private/solutions/ada", course / "submissions/ada")
    shutil.copytree(course / "ps1/students/ben", course / "submissions/ben")
    git(course, "init")
    git(course, "add", ".")
    git(course, "commit", "-m", "Submissions")
    git(tmp_path, "clone", course, clone)
    assert run_workflow(clone, "grade.yml", runner_python)[0] == "Find the key"

    git(course, "add", "--force", "ps1/private/key")
    git(course, "commit", "-m", "The key")
    git(clone, "pull")
    for visibility in ("public", "internal", ""):
        step, said, _ = run_workflow(clone, "grade.yml", runner_python, visibility)
        assert step.startswith("Refuse") and "not private" in said
    assert not (clone / "results").exists()

    step, said, summary = run_workflow(clone, "grade.yml", runner_python)
    assert step is None, said
    assert "| ada | Ada Example | 13 of 13 | marked |" in summary
    suites = {
        suite.get("name"): suite.attrib for suite in ElementTree.parse(clone / "results/junit.xml").getroot()
    }
    assert (suites["ada"]["failures"], suites["ben"]["failures"], suites["007"]["skipped"]) == ("0", "7", "1")
    git(clone, "diff", "--exit-code")


@pytest.mark.skipif(sys.platform != "linux", reason="the workflows run on Linux")
def test_the_students_workflow_checks_with_no_key(built_course, runner_python, tmp_path):
    repository = shutil.copytree(built_course / "student-repository", tmp_path / "repository")
    assert run_workflow(repository, "check.yml", runner_python) == (None, "", "")
    shutil.copytree(built_course / "ps1/students/ada", repository / "ps1")
    shutil.copy(built_course / "ps1/private/solutions/ada/functions.py", repository / "ps1")
    step, said, summary = run_workflow(repository, "check.yml", runner_python)
    assert step is None, said
    assert "3 of 3 public examples" in summary

    with (repository / "ps1" / "functions.py").open("a") as file:
        file.write("def entropy(p):\n    return 1\n")
    step, _, summary = run_workflow(repository, "check.yml", runner_python)
    assert step == "Check" and "should give `1.5`, but it returned `1`" in summary


def members(wheel):
    with zipfile.ZipFile(wheel) as archive:
        return {name: archive.read(name).decode(errors="replace") for name in archive.namelist()}


def test_the_students_wheel_holds_no_solver_catalogue_or_model(built_course):
    files = members(next(built_course.glob("student-repository/.github/*.whl")))
    assert {name.split("/")[0].split("-")[0] for name in files} == {"grader", "workings"}
    assert {name for name in files if "/commands/" in name} == {
        f"workings/cli/commands/{name}.py" for name in ("__init__", "check")
    }
    text = "".join(files.values())
    assert not re.search(
        r"(?m)^\s*(from|import) (solutions|exercises|templates|sympy|grader\.analysis)\b", text
    )
    assert "def lp_norm" not in text and "workings show" not in text
    needs = set(re.findall(r"Requires-Dist: ([\w-]+)", text))
    assert {"click", "mpmath", "numpy", "pydantic"} <= needs and not needs & {"sympy", "typst", "pygraphviz"}


def test_the_students_wheel_checks_with_nothing_else_of_ours(built_course, tmp_path):
    shutil.unpack_archive(next(built_course.glob("student-repository/.github/*.whl")), tmp_path, "zip")
    # With -S, no .pth file can put the whole tool on the path.
    paths = os.pathsep.join([str(tmp_path), sysconfig.get_path("purelib")])

    def run(*words):
        command = [sys.executable, "-S", "-m", "workings", *words]
        settings = {"env": os.environ | {"PYTHONPATH": paths}, "capture_output": True, "text": True}
        return subprocess.run(command, cwd=built_course / "ps1/students/ada", **settings)

    assert "`entropy` is not written yet" in run("check").stdout
    assert "No such command" in run("show", "entropy").stderr


def test_init_takes_the_whole_tool_out_of_the_students_repository(built_course, tmp_path):
    (folder := tmp_path / "student-repository/.github").mkdir(parents=True)
    whole = next(built_course.glob(".github/*.whl"))
    for name in (whole.name, "workings-0.0.9-py3-none-any.whl"):
        shutil.copy(whole, folder / name)
    workings.init(tmp_path)
    (wheel,) = folder.glob("*.whl")
    assert not any(name.startswith("exercises/") for name in members(wheel))


def results(count, name, message=""):
    outcome = Outcome(verdict="incorrect", message=message)
    part = PartResult(question="q", name="a", label="1", out_of=Fraction(2), outcome=outcome)
    students = [
        StudentResult(student=Student(id=f"s{n}", name=name), status="marked", sheet="", parts=(part,))
        for n in range(count)
    ]
    waiting = Pending(subject=Subject(kind="submission"), problem="Two answers files.")
    students[-1] = students[-1].but(status="review", pending=(waiting,))
    return Results(format=1, assignment="a", title="A", students=tuple(students))


def test_what_people_typed_stays_text_in_the_reports():
    typed = results(1, "<img src=x> | [a](b)\n# @all", "]]></failure>\x00\uffff")
    assert r"| \<img src=x\> \| \[a\](b) \# \@all |" in ci.summary(typed)
    root = ElementTree.fromstring(ci.junit(typed))
    assert root.find(".//failure").text.startswith("]]></failure>")
    assert (root.find(".//error").text, root.get("tests")) == ("Two answers files.", "2")


def test_the_summary_of_a_huge_class_fits_githubs_limit_and_starts_with_those_in_review():
    summary = ci.summary(results(2500, "李" * 200))
    assert 900_000 < len(summary.encode()) < 2**20
    assert summary.index("| s2499 |") < summary.index("| s0 |")
    assert summary.endswith("are in `grades.csv`.\n")
