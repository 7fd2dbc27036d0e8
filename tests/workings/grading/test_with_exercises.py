"""From a real build to marks, with typed answers and a function on one sheet."""

import json
import shutil

import pytest

import workings
from grader.sandbox.runner import NoConfinement, Runner
from tests.workings.support import contents, run

QUESTIONS = [
    "entropy",
    "norms",
    "conditional-table",
    "conv-shape",
    "bn-joint",
    "d-separation",
    "code-entropy",
]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    (folder / "ps.yaml").write_text(json.dumps({"title": "Set", "questions": QUESTIONS}))
    (folder / "roster.csv").write_text("id\nada\nbob\ncy\n")
    workings.build(
        folder / "ps.yaml", roster=folder / "roster.csv", out=folder / "built", formats="md", seed=1
    )
    return folder / "built"


def hand_in(folder, student, source, *names):
    (folder / "in" / student).mkdir(parents=True, exist_ok=True)
    for name in names or ("answers.txt", "functions.py"):
        shutil.copy(source / name, folder / "in" / student)


def marks(grading):
    return [(grade.status, grade.score and grade.score / grade.out_of) for grade in grading.grades]


def test_model_answers_earn_everything_blank_files_nothing_and_a_classmates_code_is_reviewed(built, tmp_path):
    solutions = built / "private" / "solutions"
    hand_in(tmp_path, "ada", solutions / "ada")
    hand_in(tmp_path, "bob", built / "students" / "bob")
    hand_in(tmp_path, "cy", solutions / "cy", "answers.txt")
    hand_in(tmp_path, "cy", solutions / "ada", "functions.py")
    grading = workings.grade(built, tmp_path / "in", tmp_path / "out", unconfined=True)
    assert marks(grading) == [("marked", 1), ("empty", 0), ("review", None)]


def test_a_file_that_comes_later_joins_the_one_that_came_first(built, tmp_path):
    for name in ("answers.txt", "functions.py"):
        shutil.rmtree(tmp_path / "in", ignore_errors=True)
        hand_in(tmp_path, "ada", built / "private" / "solutions" / "ada", name)
        grading = workings.grade(built, tmp_path / "in", tmp_path / "out", unconfined=True)
    assert marks(grading)[0] == ("marked", 1)
    assert len(grading.files) == 2


def test_without_confinement_typed_answers_are_marked_and_the_way_forward_is_named(
    built, tmp_path, monkeypatch
):
    def refuse(runner, *arguments):
        if runner.confined:
            raise NoConfinement("this machine has none")
        return session(runner, *arguments)

    session = Runner.session
    monkeypatch.setattr(Runner, "session", refuse)
    hand_in(tmp_path, "ada", built / "private" / "solutions" / "ada")
    grading = workings.grade(built, tmp_path / "in", tmp_path / "out")
    assert "--unconfined" in str(grading)
    ada = grading.results.students[0]
    assert (ada.status, {part.outcome.verdict for part in ada.parts[:-1]}) == ("review", {"correct"})

    assert marks(workings.grade(built, None, tmp_path / "out", unconfined=True))[0] == ("marked", 1)
    # A marker's machine need not be able to run code.
    review = workings.Review(built, tmp_path / "out", "kim")
    review.drop(review.question("1"))
    assert marks(review.regrade())[0] == ("marked", 1)


def test_check_runs_the_public_examples(built, tmp_path):
    folder = shutil.copytree(built / "students" / "ada", tmp_path / "ada")
    assert {part.state for part in workings.check(folder).parts} == {"blank"}
    shutil.copy(built / "private" / "solutions" / "ada" / "functions.py", folder)
    assert workings.check(folder).parts[-1].state == "ok"
    (folder / "functions.py").write_text("def entropy(p):\n    return 1 / 0\n")
    result = run("check", folder)
    assert (result.exit_code, "ZeroDivisionError" in result.output) == (1, True)


def test_reports_for_ci_are_written_even_if_the_run_fails(built, tmp_path):
    hand_in(tmp_path, "ada", built / "students" / "ada", "answers.txt")
    assert (
        run("grade", built, tmp_path / "in", "--out", tmp_path / "out", "--ci", "--fail-under", 50).exit_code
        == 1
    )
    assert {"junit.xml", "summary.md"} <= contents(tmp_path / "out").keys()
