import json
import os
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

from exercises import variant
from exercises.catalogue.models import entropy
from exercises.parts.basic import SolvedPart
from exercises.parts.settling import settled
from exercises.registry import Registry
from workings import WorkingsError

CORE = "[entropy, norms, conditional-table, conv-shape, bn-joint, d-separation]"
CLASS = [f"s{number}" for number in range(12)]


def test_model_answers_earn_everything_blank_files_nothing_and_a_classmates_goes_to_review(course):
    course.set(CORE)
    course.enrol(*CLASS)
    course.build()
    solutions, copied = course.out / "private" / "solutions", course.folder / "copied"
    for student, classmate in zip(CLASS, CLASS[1:] + CLASS[:1], strict=True):
        (copied / student).mkdir(parents=True)
        shutil.copy(solutions / classmate / "answers.txt", copied / student)
    model, blank, swapped = map(course.grade, (solutions, course.out / "students", copied))
    for student in CLASS:
        assert (model[student]["status"], model[student]["score"]) == ("marked", model[student]["out_of"])
        assert (blank[student]["status"], blank[student]["score"]) == ("empty", "0")
        assert swapped[student]["status"] == "review"


def test_what_is_handed_out_depends_on_neither_answers_nor_secret(course, monkeypatch):
    course.set(CORE)
    course.build(formats=None)
    before, answers = course.files("students"), [part.answer for part in course.sheets()[0].parts]
    index = course.out / "private" / "key" / "key.json"
    index.write_text(json.dumps(json.loads(index.read_text()) | {"secret": "another"}))
    shutil.rmtree(course.out / "students")

    def other(answer):
        if isinstance(answer, list | tuple):
            return [other(entry) for entry in answer]
        return not answer if isinstance(answer, bool) else answer + 1

    def solve_otherwise(givens, solve):
        parts = {}
        for step in variant.steps_of(solve(givens)):
            if isinstance(step, SolvedPart):
                part = parts[step.name] = settled(step, parts)
                yield replace(part, answer=other(part.answer))
            elif isinstance(step, dict):
                yield step

    for question in course.sheets()[0].questions:
        cls = Registry()[question.exercise].cls
        monkeypatch.setattr(cls, "solve", lambda givens, solve=cls.solve: solve_otherwise(givens, solve))
    course.build(formats=None)
    assert all(part.answer != old for part, old in zip(course.sheets()[0].parts, answers, strict=True))
    assert course.files("students") == before


def test_the_same_secret_gives_the_same_files_for_any_hash_seed_and_worker_count(course):
    course.set(CORE)
    course.build(seed="s", jobs=1)
    expected = course.files()
    shutil.rmtree(course.out)
    words = "build set.yaml --roster roster.csv --out out --format md --seed s --jobs 2"
    environment = os.environ | {"PYTHONHASHSEED": "7"}
    subprocess.run(
        [sys.executable, "-m", "workings", *words.split()], cwd=course.folder, env=environment, check=True
    )
    assert course.files() == expected


def test_the_secret_is_random_and_students_and_assignments_differ(course):
    course.set(CORE)
    course.build()
    course.build(out=course.folder / "again")
    assert course.givens("ada") != course.givens("ben")
    assert course.givens("ada") != course.givens("ada", course.folder / "again")
    for name in ("one", "two"):
        course.set(CORE, f"id: {name}")
        course.build(out=course.folder / name, seed=1)
    assert course.givens(out=course.folder / "one") != course.givens(out=course.folder / "two")


def test_adding_a_question_or_a_student_changes_no_other(course):
    course.build(seed=1, out=course.folder / "small")
    course.set("[conv-shape, entropy, entropy, norms]")
    course.enrol("new", "ada")
    course.build(seed=1)
    assert course.givens(out=course.folder / "small").items() < course.givens().items()
    assert course.givens()["entropy"] != course.givens()["entropy-2"]


def test_a_rebuild_draws_for_a_late_student_alone_and_drops_nobody(course, monkeypatch):
    course.set("[{exercise: entropy, same_for_all: true}, norms]")
    course.build()
    before = course.files("students")
    monkeypatch.setattr(entropy.Entropy, "draw", classmethod(lambda cls, rng: pytest.fail("drew again")))
    course.enrol("late", "ada")
    done = course.build()
    assert (done.students, done.new) == (("ada", "ben", "late"), ("late",))
    assert before.items() < course.files("students").items()
    assert course.givens("late")["entropy"] == course.givens("ada")["entropy"]
    assert course.givens("late")["norms"] != course.givens("ada")["norms"]


def made_again(course, **arguments):
    """The students whose files a build replaces. The result must be that of a build with no short cut."""
    before = {path: path.stat().st_ino for path in course.out.glob("students/*/sheet.json")}
    course.build(**arguments)
    again = {
        p.parent.name for p in course.out.glob("students/*/sheet.json") if before.get(p) != p.stat().st_ino
    }
    files = course.files()
    (course.out / "private" / ".built.json").unlink()
    course.build(**arguments)
    assert course.files() == files
    return again


def test_only_students_for_whom_something_changed_are_built_again(course):
    picture = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="{}"/></svg>'
    course.set("[norms, {pick: 1, from: bank.yaml}]", "templates: wording")
    course.write("bank.yaml", "- text: Round? ![A dot](dot.svg)\n  answer: true\n")
    course.write("dot.svg", picture.format(3))
    (course.folder / "wording").mkdir()
    course.build()
    assert made_again(course) == set()
    course.enrol("ada", "ben", "cy")
    assert made_again(course) == {"cy"}
    (course.out / "private" / "solutions" / "ben" / "solution.md").write_text("")
    assert made_again(course) == {"ben"}
    for name, text in [
        ("dot.svg", picture.format(4)),
        ("bank.yaml", "- text: Round? ![A dot](dot.svg)\n  answer: false\n"),
        ("wording/norms.md.j2", '{% extends "workings/norms.md.j2" %}'),
    ]:
        course.write(name, text)
        assert made_again(course) == {"ada", "ben", "cy"}, name
    course.enrol("ada", name="Renamed")
    assert made_again(course) == {"ada"}
    assert made_again(course, formats="md,tex") == {"ada", "ben", "cy"}


def test_a_tutorial_sheet_is_the_same_for_all(course):
    course.set(CORE, "same_for_all: true")
    course.build()
    assert course.givens("ada") == course.givens("ben")


def test_marks_tolerance_and_wording_can_change_without_a_reissue(course):
    course.build()
    code, givens = course.sheets()[0].code, course.givens()
    course.write(
        "mine/norms.md.j2",
        '{% extends "workings/norms.md.j2" %}{% block question %}Dear class. {{ super() }}{% endblock %}',
    )
    course.set("[{exercise: entropy, marks: 4, tolerance: 0.05}, norms]", "templates: mine")
    course.build()
    [sheet] = course.sheets()
    assert (sheet.code, course.givens()) == (code, givens)
    assert sum(part.marks for part in sheet.questions[0].parts) == 4
    assert sheet.questions[0].parts[1].form["tolerance"] == 0.05
    assert b"Dear class." in course.files("students")["ada/sheet.md"]


def test_a_corrected_solver_changes_answers_on_every_sheet_but_no_numbers(course, monkeypatch):
    solver = entropy.entropy
    with monkeypatch.context() as patched:
        patched.setattr("workings.sheets.memo.code_digest", lambda *_: "an earlier release")
        patched.setattr(entropy, "entropy", lambda p, base=2: 3 * solver(p, base))
        course.build()
        course.set("[entropy]")
        course.build(reissue=True)
    before, wrong = course.files("students"), course.sheets()[0].parts[1].answer
    done = course.build()
    assert done.changed_answers == {"entropy: entropy": 4}
    assert "Answer changed: entropy: entropy" in done.summary()
    assert course.sheets()[0].parts[1].answer == course.sheets()[1].parts[1].answer != wrong
    assert course.files("students") == before


@pytest.mark.parametrize(
    ("questions", "cause"),
    [
        ("[entropy, norms, conv-shape]", "'conv-shape' was added"),
        ("[entropy]", "'norms' was removed"),
        ("[norms, entropy]", "another order"),
        ("[{exercise: entropy, with: {counts: [1, 2]}}, norms]", "'entropy' would get other givens"),
        ("[{exercise: entropy, explain: Why}, norms]", "other parts"),
    ],
)
def test_an_edit_that_changes_sheets_needs_reissue_and_the_old_sheets_stay_markable(course, questions, cause):
    course.build()
    before = course.files()
    shutil.copytree(course.out / "private" / "solutions", course.folder / "on-old-sheets")
    course.set(questions)
    with pytest.raises(WorkingsError, match=cause):
        course.build()
    assert course.files() == before
    assert course.build(reissue=True).reissued == ("ada", "ben")
    assert len(course.sheets()) == 2
    row = course.grade(course.folder / "on-old-sheets")["ada"]
    assert (row["status"], row["score"]) == ("marked", row["out_of"])


def test_an_edited_answers_file_is_never_overwritten_but_an_untouched_one_is_renewed(course):
    course.build()
    edited = course.out / "students" / "ada" / "answers.txt"
    edited.write_text(mine := edited.read_text() + "# my note\n")
    course.set("[norms]")
    assert str(edited) in course.build(reissue=True).summary()
    assert edited.read_text() == mine
    assert course.sheets("ben")[-1].code.encode() in course.files("students")["ben/answers.txt"]


def test_a_document_of_an_earlier_build_does_not_outlive_it(course):
    course.set("[d-separation]")
    course.build(formats="md,html")
    course.write("out/students/ada/notes.txt", "mine")
    course.set("[norms]")
    course.build(reissue=True)
    assert set(course.files("students/ada")) == {"sheet.md", "sheet.json", "answers.txt", "notes.txt"}


def test_a_lost_key_does_not_silently_replace_issued_sheets(course):
    course.build()
    before = course.files("students")
    shutil.rmtree(course.out / "private")
    with pytest.raises(WorkingsError, match="the key has lost that sheet"):
        course.build()
    assert course.files("students") == before


def test_another_assignment_secret_or_spelling_is_refused(course):
    course.build(seed=1)
    with pytest.raises(WorkingsError, match="another secret"):
        course.build(seed=2)
    course.enrol("ADA")
    with pytest.raises(WorkingsError, match="the key has 'ada'"):
        course.build()
    course.set("[entropy, norms]", "id: other")
    with pytest.raises(WorkingsError, match="add `id: set`"):
        course.build()


def test_odd_ids_write_nothing_outside_their_folders_and_can_be_marked(course):
    ids = ["../x", "/etc/y", "a\\b", "..", "CON", "=SUM(A1)", "李明", "a: b #1"]
    course.enrol(*ids, name="Zoë O'Brien_#1 & 李明")
    course.build()
    assert {path.name for path in course.folder.iterdir()} == {"set.yaml", "roster.csv", "out"}
    assert {path.name for path in course.out.iterdir()} == {"students", "private"}
    assert len(list(course.out.glob("students/*/answers.txt"))) == len(ids)
    rows = course.grade(course.out / "private" / "solutions").values()
    assert [(row["status"], row["score"]) for row in rows] == [("marked", "8")] * len(ids)


def test_git_ignores_the_private_folder(course):
    course.build()
    assert (course.out / "private" / ".gitignore").read_text() == "*\n"


def test_options_that_force_a_mistake_to_pass_drop_it(course, monkeypatch):
    monkeypatch.setattr(variant, "MOST_FLAWED_DRAWS", 5)
    course.set("[{exercise: norms, with: {vector: [3, 4]}}]")
    course.build()
    assert course.sheets()[0].parts[0].mistakes == ()


def test_without_pandoc_markdown_is_built_and_other_formats_say_how_to_get_it(course):
    hide = "import sys; sys.modules['pypandoc'] = None; from workings.cli import main; main()"
    words = [sys.executable, "-c", hide, "build", "set.yaml", "--variants", "1", "--out", "out"]
    bare = {"cwd": course.folder, "env": os.environ | {"PATH": ""}, "capture_output": True, "text": True}
    refused = subprocess.run([*words, "--format", "pdf"], **bare)
    assert (refused.returncode, course.out.exists()) == (1, False)
    assert "pandoc" in refused.stderr
    assert "Traceback" not in refused.stderr
    assert "Only Markdown" in subprocess.run(words, check=True, **bare).stdout
    assert course.grade(course.out / "private" / "solutions")["variant-1"]["score"] == "8"
