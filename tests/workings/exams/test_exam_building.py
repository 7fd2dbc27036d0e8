import json
import re
import unicodedata

import pytest
from pypdf import PdfReader

import workings
from grader.records.key import KeyFolder
from tests.workings.support import contents

DOUBLE = '''
from workings import Integer, Mistake, Solution, exercise

@exercise("double", topic="Sums", title="Doubling")
class Double:
    """Twice a number."""

    n: int

    @classmethod
    def draw(cls, rng):
        return cls(rng.integer(20, 90))

    def solve(self):
        return Solution([Integer("twice", ANSWER)])
'''
WORDING = "{% block question %}Double {{ n }}.{% endblock %}{% block solution %}Add.{% endblock %}"


def questions(exam, version="variant-1"):
    return KeyFolder.find(exam.built).sheets(version).sheets[-1].questions


def handed_out(exam):
    return contents(exam.built / "students")


def build_double(exam, answer, **arguments):
    """A file of a new name each time, since a module is loaded once."""
    name = f"double_{len(list(exam.folder.glob('double_*.py')))}.py"
    exam.write(name, DOUBLE.replace("ANSWER", answer))
    exam.write("double.md.j2", WORDING)
    return exam.build("[double]", f"exercises: {name}", variants=1, **arguments)


def printed_options(exam):
    sheet = (exam.built / "students/variant-1/sheet.md").read_text()
    return int(re.search(r"Double (\d+)", sheet)[1]), dict(re.findall(r"\*\*([A-E])\.\*\* \$(\d+)\$", sheet))


def test_the_markers_letter_is_that_of_the_right_option_on_the_sheet(exam):
    build_double(exam, "2 * self.n")
    n, options = printed_options(exam)
    assert list(options) == list("ABCDE")
    assert options[exam.letters["variant-1"][0]] == str(2 * n)


def test_a_corrected_solver_moves_the_letter_and_changes_nothing_that_students_have(exam):
    build_double(exam, "2 * self.n", formats="md,tex,html")
    before, (_, options) = handed_out(exam), printed_options(exam)
    other = next(letter for letter in options if [letter] != exam.letters["variant-1"])
    build = build_double(exam, options[other], formats="md,tex,html")
    assert exam.letters["variant-1"] == [other]
    assert build.changed_answers == {"double: twice": 1}
    assert handed_out(exam) == before


def test_where_no_option_is_right_any_more_the_instructor_is_told_and_answers_wait(exam):
    build_double(exam, "2 * self.n")
    assert "No option of question 1 (double) is right any more" in build_double(exam, "99_999").summary()
    scan = exam.write("scan.csv", "student,q1\n17,A\n")
    (grade,) = workings.grade(exam.built, scan, out=exam.folder / "results", jobs=1).grades
    assert grade.status == "review"


def test_versions_differ_and_more_can_be_added(exam):
    exam.build("[norms, entropy]")
    before = handed_out(exam)
    exam.build("[norms, entropy]", variants=3)
    assert before.items() <= handed_out(exam).items()
    assert len({json.dumps(questions(exam, version)[0].givens) for version in exam.letters}) == 3


def test_each_named_part_is_a_question_on_givens_of_its_own(exam):
    exam.build("[{exercise: norms, part: [l1, l2], marks: 2}]")
    first, second = questions(exam)
    assert [(q.id, q.parts[0].name, q.parts[0].marks) for q in (first, second)] == [
        ("norms.l1", "l1", 2),
        ("norms.l2", "l2", 2),
    ]
    assert first.givens != second.givens


def test_typed_questions_can_stand_beside_items_but_are_not_scanned(exam):
    exam.build("[norms, {exercise: entropy, multiple_choice: false}]")
    assert [bool(question.item) for question in questions(exam)] == [True, False]
    grading = workings.grade(
        exam.built, exam.built / "private/solutions", out=exam.folder / "results", jobs=1
    )
    assert [grade.score == grade.out_of for grade in grading.grades] == [True, True]
    with pytest.raises(workings.WorkingsError, match=r"not multiple choice \(2\)"):
        workings.grade(exam.built, exam.write("scan.csv", "student,q1,q2\n1,A,B\n"), out=exam.folder / "more")


def test_an_issued_item_is_not_changed_unasked(exam):
    exam.build("[norms]")
    with pytest.raises(workings.WorkingsError, match="would no longer be multiple choice"):
        exam.build("[{exercise: norms, multiple_choice: false}]")


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ("code-entropy", "part 'entropy' of code-entropy is answered with code"),
        ("{exercise: norms, explain: Say why}", "is marked by a person"),
        ("{exercise: norms, part: l3}", "norms has no part 'l3'"),
        ("{exercise: norms, part: [l1, l1]}", "a part is named twice"),
        ("{exercise: norms, part: l1, multiple_choice: false}", "Add `multiple_choice: true`"),
    ],
)
def test_a_question_that_cannot_be_an_item_is_refused_with_its_line(exam, question, cause):
    with pytest.raises(workings.WorkingsError, match=f"line 4.*{re.escape(cause)}"):
        exam.build(f"[{question}]")
    assert not (exam.built / "students").exists()


def test_the_pdf_names_its_version_and_prints_every_option(exam):
    exam.build("[norms, learning-concepts, matrix-product, boolean-tree]", variants=1, formats="pdf")
    text = "".join(
        page.extract_text() for page in PdfReader(exam.built / "students/variant-1/sheet.pdf").pages
    )
    assert "Version 1 (A)" in text and "Answer" not in text
    number, statement, *_ = (question.parts[0].form["options"] for question in questions(exam))
    assert all(option in text for option in number)
    words = set(re.findall("[a-z]+", unicodedata.normalize("NFKC", text)))
    assert set(re.findall(r"\b[a-z]{5,}", " ".join(statement))) <= words
