import csv
import shutil

import pytest

import workings
from grader.records.key import KeyFolder
from workings.marks.revealing import Embargo

BANK = """
- text: Whcih of these lowers variance?
  options: [Baging, Deeper trees, Fewer rows]
  answer: Baging
- {id: sum, text: 'What is {{ a }} + 3?', draw: {a: 10..90}, answer: a + 4, marks: 2}
- {text: A perceptron can learn XOR., answer: true}
- {text: Which of these lowers bias?, options: [Boosting, Pruning], answer: Boosting}
"""


@pytest.fixture
def built(course):
    course.write(BANK, "bank.yaml").ask("- {pick: 2, from: bank.yaml}").build(8)
    return course


def codes(course):
    return [sheet.code for sheet in course.sheets()]


def graded(course):
    """The model answers, handed in as if they were the students' own."""
    for model in (course.out / "private/solutions").glob("*/answers.txt"):
        (folder := course.folder / "in" / model.parent.name).mkdir(parents=True)
        (folder / "answers.txt").write_text(model.read_text() + "\n# mine\n")
    return workings.grade(course.out, course.folder / "in", out=course.folder / "results", jobs=1)


def test_picks_differ_never_repeat_and_are_worth_the_same(course):
    course.write(BANK, "bank.yaml").ask("""
    - {pick: 2, from: bank.yaml}
    - {pick: 1, from: bank.yaml}
    - {pick: 1, from: [entropy, norms]}
    """)
    assert "each question was made worth 1." in course.build(8).summary()
    asked = {tuple(question.id for question in sheet.questions) for sheet in course.sheets()}
    assert len(asked) > 4 and {len(set(ids)) for ids in asked} == {4}
    assert (
        len({tuple(sum(p.marks for p in q.parts) for q in sheet.questions) for sheet in course.sheets()}) == 1
    )
    assert "line 2: 5 are picked from only 4" in course.edit("pick: 2", "pick: 4").refusal()


def test_a_shared_pool_gives_a_late_student_the_same_questions_though_the_bank_has_grown(course):
    course.write(BANK, "bank.yaml").ask("- {pick: 2, from: bank.yaml, same_for_all: true}").build(2)
    course.write(
        "".join(f"- {{text: Find {n}., answer: {n}}}\n" for n in range(9)) + BANK, "bank.yaml"
    ).build(4)
    assert len({sheet.model_dump_json(include={"questions"}) for sheet in course.sheets()}) == 1


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            "- text: Whcih",
            "".join(f"- {{text: Find {n}., answer: 1, marks: 2}}\n" for n in range(5)) + "- text: Whcih",
        ),
        ("[Baging, Deeper trees, Fewer rows]", "[Fewer rows, Baging, Deeper trees]"),
        ("can learn XOR., answer: true}", "can learn XOR., answer: true, solution: Look.}"),
    ],
)
def test_adding_or_moving_changes_no_issued_sheet(built, old, new):
    before = [built.printed(f"variant-{n}") for n in range(1, 9)]
    assert not built.edit(old, new, "bank.yaml").build(8).changed_answers
    assert [built.printed(f"variant-{n}") for n in range(1, 9)] == before


def test_typos_and_wrong_answers_are_corrected_without_a_reissue(built):
    before = codes(built)
    assert (
        not built.edit("Whcih", "Which", "bank.yaml")
        .edit("Baging", "Bagging", "bank.yaml")
        .build(8)
        .changed_answers
    )
    assert any("Which of these lowers variance" in built.printed(f"variant-{n}") for n in range(1, 9))
    changed = (
        built.edit("a + 4", "a + 3", "bank.yaml").edit("true", "false", "bank.yaml").build(8).changed_answers
    )
    assert set(changed) == {"sum: answer", "a-perceptron-can-learn-xor: answer"}
    assert codes(built) == before


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("+ 3?", "+ 5?", "line 5) was reworded by more than a typo"),
        ("10..90", "100..900", "other givens"),
        ("can learn", "cannot learn", "more than a typo"),
        ("Deeper trees", "More data", "has other options"),
        ("answer: Boosting", "answer: [Boosting]", "another sort of answer"),
        ("- {text: A perceptron can learn XOR., answer: true}\n", "", "was removed"),
    ],
)
def test_any_other_edit_needs_a_reissue_after_which_the_old_sheets_are_still_marked(built, old, new, said):
    before = codes(built)
    shutil.copytree(built.out / "private/solutions", built.folder / "first")
    assert said in built.edit(old, new, "bank.yaml").refusal(variants=8)
    assert codes(built) == before
    assert 0 < len(built.build(8, reissue=True).reissued) < 8
    marked = workings.grade(built.out, built.folder / "first", out=built.folder / "results", jobs=1)
    assert {student.score for student in marked.results.students} == {2}


def test_a_pool_has_one_column_and_its_questions_are_reported_and_dropped_by_id(built):
    graded(built)
    results = built.folder / "results"
    with open(results / "grades.csv", encoding="utf-8-sig") as file:
        assert {(row["bank"], row["out_of"]) for row in csv.DictReader(file)} == {("2", "2")}
    assert "a-perceptron-can-learn-xor" in workings.report(built.out, results, jobs=1).page.read_text()
    review = workings.Review(built.out, results)
    with pytest.raises(workings.WorkingsError, match=r"different questions as 1\. Name one of .*sum"):
        review.question("1")
    with pytest.raises(workings.WorkingsError, match=r"different questions as bank\. Name one of .*sum"):
        review.question("bank")
    review.drop(review.question("sum"))
    students = workings.grade(built.out, built.folder / "in", out=results, jobs=1).results.students
    had = [any(question.id == "sum" for question in sheet.questions) for sheet in built.sheets()]
    assert [student.out_of for student in students] == [2 - each for each in had]


@pytest.mark.parametrize(
    ("bank", "said"),
    [
        ("bnak.yaml", "Did you mean 'bank.yaml'?"),
        ("../bank.yaml", "outside the course's folder"),
        ("set.yaml", "cannot hold another pool"),
    ],
)
def test_a_bank_that_cannot_be_used_is_named(course, bank, said):
    assert said in course.write(BANK, "bank.yaml").ask(f"- {{pick: 1, from: {bank}}}").refusal()


def test_returned_marks_are_scaled_alike_after_a_pools_question_is_dropped(course):
    rows = "".join(f"Up{n},{100 + n},s{n},s{n},A\n" for n in range(6))
    course.write(f"Student,ID,SIS User ID,SIS Login ID,Section\n{rows}", "class.csv")
    course.write(BANK, "bank.yaml").ask("- {pick: 2, from: bank.yaml}")
    course.build(None, roster=course.folder / "class.csv")
    graded(course)
    review = workings.Review(course.out, results := course.folder / "results")
    review.drop(review.question("sum"))
    students = workings.grade(course.out, course.folder / "in", out=results, jobs=1).results.students
    assert {student.out_of for student in students} == {1, 2}
    workings.return_marks(course.out, results, to="canvas", out=course.folder / "back")
    with open(course.folder / "back/canvas-grades.csv", encoding="utf-8-sig") as file:
        assert [row[-1] for row in csv.reader(file) if row[0].startswith("Up")] == ["2"] * 6


def test_a_fixed_answer_is_not_revealed_while_a_classmate_who_has_it_is_held_back(course):
    course.ask("- {text: Which?, options: [p1, p2, p3, p4], answer: p1}").build(4)
    embargo = Embargo.of(KeyFolder.find(course.out), ["variant-1"], [["variant-1"]])
    assert all(embargo.covers(sheet.questions[0], sheet.parts[0]) for sheet in course.sheets())
