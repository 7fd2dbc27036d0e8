import pypdfium2 as pdfium
import pytest
import zxingcpp

import workings
from exercises.draw import Draw
from exercises.registry import Registry
from exercises.variant import draw_variant
from grader.marking.answer import mark_answer
from grader.records.key import Part
from templates.paper.filling import filling
from templates.paper.layout import lay_out

TYPED = [name for name in Registry().names if not name.startswith("code-")]


def as_bubbled(field, filled):
    if field.options:
        return field.chosen([each.text for each in field.options if (each.x, each.y) in filled.bubbles])
    return field.spelled(
        [
            "".join(
                character
                for column, characters in enumerate(grid.columns)
                for row, character in enumerate(characters)
                if grid.bubble(column, row) in filled.bubbles
            )
            for grid in field.grids
        ]
    )


def number(answer, **form):
    return Part(name="x", label="1", marks=1, form={"kind": "number"} | form, answer=answer)


@pytest.mark.parametrize("name", TYPED)
def test_every_exercise_fits_on_paper_and_its_bubbles_earn_full_marks(name):
    exercise = Registry()[name]
    variant = draw_variant(exercise, Draw.keyed("paper", name), exercise.read_options({}, None), occasion="")
    parts = [
        part.but(label=f"1{letter}") for part, letter in zip(variant.parts, "abcdefghijkl", strict=False)
    ]
    paper = lay_out([part.public() for part in parts], "letter", id_digits=12).paper
    assert len(paper.pages) <= 3
    for page in paper.pages:
        areas = [*(field.area for field in (page.id_field, *page.fields)), *paper.code_boxes()]
        for at, one in enumerate(areas):
            assert 10 <= one.x <= paper.width - 10 - one.width + 0.01
            for other in areas[:at]:
                apart = max(one.x - other.x - other.width, other.x - one.x - one.width)
                assert max(apart, one.y - other.y - other.height, other.y - one.y - one.height) > 1
    for field, part in zip((field for page in paper.pages for field in page.fields), parts, strict=True):
        filled = filling(field, part, part.answer)
        if field.options or field.grids:
            assert mark_answer(part, as_bubbled(field, filled)).credit == 1
        else:
            assert len(filled.written) == len(field.boxes)


@pytest.mark.parametrize(
    ("part", "bubbled"),
    [
        (number("-1/7000"), "-.000143"),
        (number("-125"), "-125"),
        (number("1/3", tolerance=0), "1/3"),
        (number("1/10^9"), ""),
        (number("10^9"), ""),
    ],
)
def test_every_number_has_the_same_grid_and_one_that_does_not_fit_is_written(part, bubbled):
    (field,), (usual,) = (lay_out([one], "a4").paper.pages[0].fields for one in (part, number("5")))
    assert field == usual
    filled = filling(field, part, part.answer)
    assert (as_bubbled(field, filled), bool(filled.written)) == (bubbled, not bubbled)


def test_students_get_the_same_blank_sheet_and_its_codes_name_nobody(named):
    assert named.sheet("s1001").papers == named.sheet("s1002").papers
    assert named.sheet("s1001").parts != named.sheet("s1002").parts
    codes = [code.text for code in zxingcpp.read_barcodes(named.blank("s1001", 1))]
    assert len(set(codes)) == 4
    assert not any("1001" in code or "ADA" in code for code in codes)
    assert not (named.built / "students" / "s1001" / "answers.txt").exists()


def test_the_filled_in_sheet_is_a_trial_with_full_marks_until_real_pages_come(office):
    results = office.grade(office.exam.built / "private" / "solutions" / "s1001" / "answer-sheet.pdf")
    assert office.grading.is_trial
    assert (results["s1001"].status, results["s1001"].score) == ("marked", results["s1001"].out_of)
    results = office.grade(office.scan("real.pdf", office.exam.sit("s1002")))
    assert [result.status for result in results.values()] == ["missing", "marked", "missing"]


def test_a_versions_filled_in_sheet_needs_no_id(office, paper_versions):
    office.exam = paper_versions
    results = office.grade(paper_versions.built / "private" / "solutions" / "variant-2" / "answer-sheet.pdf")
    assert office.grading.is_trial
    assert (results["variant-2"].status, results["variant-2"].score) == ("marked", 7)


def test_the_folders_of_a_build_are_nobodys_work(office):
    assert {result.status for result in office.grade(office.exam.built / "students").values()} == {"missing"}
    results = office.grade(office.exam.built / "private" / "solutions")
    assert office.grading.is_trial
    assert all(result.is_final and result.score == result.out_of for result in results.values())


def test_pages_that_were_printed_before_a_change_of_paper_size_are_still_read(build, tmp_path):
    office = build("\n  - bayes-rule", "spares: 0")
    scan = office.scan("a4.jpg", office.exam.sit("s1001"))
    (tmp_path / "style").mkdir()
    (tmp_path / "style" / "style.toml").write_text('paper = "letter"')
    build("\n  - bayes-rule", "spares: 0\ntemplates: style")
    page = pdfium.PdfDocument(office.exam.built / "students" / "s1001" / "answer-sheet.pdf")[0]
    assert page.get_size() == pytest.approx((612, 792), abs=0.1)
    assert office.grade(scan)["s1001"].score == office.grading.grades[0].out_of


def test_questions_are_worded_for_paper(build):
    office = build("\n  - local-independencies\n  - matrix-product\n  - bayes-rule", "spares: 0")
    text = (office.exam.built / "students" / "s1001" / "sheet.md").read_text()
    assert "on your answer sheet" in text
    assert not any(words in text for words in ("Type", "answers.txt", "[[a", "sqrt"))


def test_code_cannot_be_on_paper(build):
    with pytest.raises(workings.WorkingsError, match="cannot be on paper"):
        build("\n  - code-lp-norm")


def test_there_is_no_class_page(named, tmp_path):
    with pytest.raises(workings.WorkingsError, match="sat on paper"):
        workings.hand_out(named.built, out=tmp_path, formats="page")
