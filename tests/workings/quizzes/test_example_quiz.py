"""examples/quiz, through everything that a question can go through."""

import csv
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from pypdf import PdfReader

import workings
from grader.records.key import KeyFolder
from tests.workings.quizzes.readers import read_canvas, read_moodle
from workings.practice.selection import select

QUIZ = Path(__file__).parents[3] / "examples" / "quiz" / "quiz.yaml"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return workings.build(QUIZ, variants=2, out=tmp_path_factory.mktemp("quiz"), seed=1, jobs=1).out


def test_every_format_has_twenty_questions_and_their_pictures_but_not_the_solutions(built):
    folder = built / "students" / "variant-1"
    texts = {name: (folder / f"sheet.{name}").read_text(encoding="utf-8") for name in ("md", "tex", "html")}
    pictures = {path.name for path in folder.glob("picture-*")}
    assert len(pictures) == 6 and not any(name.endswith(".jpg") for name in pictures)
    assert all(set(re.findall(r"picture-\w+\.png", texts[name])) == pictures for name in ("md", "tex"))
    assert len(re.findall('<img src="data:image/png[^"]+" alt="[^"]+"', texts["html"])) == 6
    assert 'type="checkbox"' in texts["html"]
    pdf = PdfReader(folder / "sheet.pdf").pages
    words = "".join(page.extract_text() for page in pdf)
    assert "Question 20" in words and "validation" in words and len(pdf[0].images) == 1
    assert len(list((built / "private/solutions/variant-1").glob("picture-*.jpg"))) == 1


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs TeX")
def test_the_latex_compiles(built, tmp_path):
    command = ["pdflatex", "-halt-on-error", f"-output-directory={tmp_path}", "sheet.tex"]
    subprocess.run(command, cwd=built / "students/variant-1", check=True, capture_output=True)
    assert sum(len(page.images) for page in PdfReader(tmp_path / "sheet.pdf").pages) == 6


def test_the_model_answers_earn_all_but_the_marks_that_a_person_gives(built, tmp_path):
    students = workings.grade(built, built / "private/solutions", out=tmp_path, jobs=1).results.students
    assert [(each.score, each.out_of, len(each.pending)) for each in students] == [(28, 31, 1)] * 2


def test_as_an_exam_it_keeps_its_own_options_and_is_marked_from_a_scanners_table(tmp_path):
    shutil.copytree(QUIZ.parent, tmp_path / "course")
    closed = re.sub(r"(?s)  - id: convex.*?\n\n", "", QUIZ.read_text(encoding="utf-8"))
    (file := tmp_path / "course/quiz.yaml").write_text(f"multiple_choice: true\n{closed}", encoding="utf-8")
    exam = workings.build(file, variants=2, out=tmp_path / "exam", formats="md", seed=1, jobs=1).out
    questions = KeyFolder.find(exam).sheets("variant-1").sheets[-1].questions
    assert [len(question.parts[0].form["options"]) for question in questions[:6]] == [4, 4, 2, 3, 5, 5]
    with open(exam / "private/letters.csv", encoding="utf-8-sig") as table:
        (_, _, *labels), (_, _, *first), (_, _, *second) = csv.reader(table)
    rows = [["student", "version", *labels], ["ada", "A", *first], ["ben", "B", *second]]
    rows.append(["cy", "B", "AB", "ABCD", *second[2:]])
    (scan := tmp_path / "scan.csv").write_text(
        "\n".join(",".join(x.replace(", ", "") for x in row) for row in rows)
    )
    ada, ben, cy = workings.grade(exam, scan, out=tmp_path / "results", jobs=1).results.students
    assert ada.score == ada.out_of == ben.score and ada.status == ben.status == "marked"
    assert [part.outcome.verdict for part in cy.parts[:3]] == ["unreadable", "incorrect", "correct"]


def from_moodle(folder):
    workings.export_moodle(QUIZ, variants=2, out=folder / "quiz.xml", seed=1, jobs=1)
    (_, [instructions]), *categories = read_moodle(folder / "quiz.xml").items()
    marks = sum(float(re.search(r"([\d.]+) marks?\)$", path[-1])[1]) for path, _ in categories)
    return instructions.text, marks, {path[-1].split(".")[0].lstrip("0"): each for path, each in categories}


def from_canvas(folder):
    workings.export_canvas(QUIZ, variants=2, out=folder / "quiz.zip", seed=1, jobs=1)
    settings, groups = read_canvas(folder / "quiz.zip")
    marks = sum(group.points for group in groups)
    return settings["instructions"], marks, {group.title.split(".")[0]: group.questions for group in groups}


@pytest.mark.parametrize("exported", [from_moodle, from_canvas])
def test_both_systems_get_every_question(exported, tmp_path):
    instructions, marks, groups = exported(tmp_path)
    assert 'alt="A fully connected' in instructions and marks == 31
    for question in groups["1"]:
        (right,) = [choice.text for choice in question.gaps[0].choices if choice.credit]
        assert right.endswith("Underfitting") and 'alt="A straight line' in question.text
    (ticks,) = groups["2"][0].gaps
    assert [ticks.tick("Bagging", "More data"), ticks.tick("Bagging"), ticks.tick("")] == [1, 0.5, 0]
    assert groups["4"][0].text.count("<img") == 3
    for question in groups["6"]:
        heads, tosses = map(int, re.search(r"(\d+) times in (\d+)", question.text).groups())
        assert question.gaps[0].type(f"{heads / tosses:.4f}").credit == 1
    assert not groups["13"][0].gaps and "second derivative" in groups["13"][0].solution
    starts = [
        {re.sub(r"<.*?>|\d", "", each.text)[:25] for each in groups[place]} for place in ("16", "17", "18")
    ]
    assert [len(each) for each in starts] == [2, 2, 2] and len(set().union(*starts)) == 6


def test_it_can_be_practised():
    assert [each.name for each in select([f"{QUIZ}:coin", f"{QUIZ}:fit"])] == ["quiz/coin", "quiz/fit"]
