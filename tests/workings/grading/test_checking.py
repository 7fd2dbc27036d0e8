import pytest

from grader.handin.answers_file import answers_text
from grader.records.key import FORMAT, PublicSheet, record_text
from tests.grader.handin.samples import docx, paragraph
from tests.grader.marking.keys import filled, sheet
from tests.workings.support import run
from workings.student.checking import check

SHEET = sheet(0, prose=True)


@pytest.fixture
def folder(tmp_path):
    parts = tuple(part.public() for part in SHEET.parts)
    public = PublicSheet(format=FORMAT, title="Set 1", student="ada", code=SHEET.code, parts=parts)
    (tmp_path / "sheet.json").write_text(record_text(public))
    return tmp_path


def checked(folder, text, *options, name="answers.txt"):
    (folder / name).write_text(text, encoding="utf-8")
    return run("check", folder, *options)


def test_each_answer_is_shown_as_it_was_read(folder):
    result = checked(folder, filled("ada", SHEET, {"1a": "25%", "1b": "", "2": "Y", "3": "1 2\n3 4"}))
    assert result.exit_code == 0
    assert [(part.state, part.read_as) for part in check(folder).parts] == [
        ("ok", "0.25"),
        ("blank", ""),
        ("ok", "yes"),
        ("ok", "[[1, 2], [3, 4]]"),
        ("ok", ""),
    ]
    assert "Not answered: 1b." in result.output


def test_a_blank_fails_only_when_the_work_is_meant_to_be_complete(folder):
    assert checked(folder, filled("ada", SHEET), "--complete").exit_code == 0
    assert checked(folder, filled("ada", SHEET, {"2": ""}), "--complete").exit_code == 1


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (filled("ada", SHEET, {"1a": "1,585"}), "1.585 or 1585"),
        (filled("ada", SHEET) + "1a: 9", "answered 2 times"),
        ("hello\n" + filled("ada", SHEET), "Line 1 belongs to no part: hello"),
        (filled("bob", sheet(1)), "for sheet CODE-1"),
        ("1a: 3", "sheet: CODE-0"),
        ("%PDF-1.7", "damaged PDF"),
        ("x\n" * 21 + filled("ada", SHEET), "1 more line belongs to no part"),
        ("<p>1a: 2<img src='root.png'></p>", "picture in a line"),
        ("<p>1a: 2</p><p><img src='rest.png'></p>", "has pictures, and a part is blank"),
    ],
    ids=range(9),
)
def test_what_would_go_to_review_fails_with_the_cause(folder, text, said):
    result = checked(folder, text)
    assert (result.exit_code, said in result.output) == (1, True), result.output


def test_a_document_in_place_of_the_answers_file_is_named(folder):
    assert "There is no answers.txt" in run("check", folder).output
    assert "PDF" in checked(folder, "%PDF-1.7", name="answers.pdf").output


def test_a_second_download_of_the_answers_is_pointed_out_if_it_differs(folder):
    checked(folder, filled("ada", SHEET))
    assert checked(folder, filled("ada", SHEET), name="answers (1).txt").exit_code == 0
    result = checked(folder, filled("ada", SHEET, {"1a": "9"}), name="answers (1).txt")
    assert (result.exit_code, "answers (1).txt" in result.output) == (1, True)
    assert run("check", folder / "answers (1).txt").exit_code == 0


def test_a_word_file_is_read_in_place_of_an_untouched_answers_file(folder):
    (folder / "answers.txt").write_text(answers_text("ada", SHEET.code, SHEET.parts))
    (folder / "notes.txt").write_text("Ask about question 3.")
    (folder / "Set 1.docx").write_bytes(docx(paragraph(f"sheet: {SHEET.code}"), paragraph("1a: 25%")))
    result = check(folder)
    assert (result.files, result.problems, result.parts[0].read_as) == (["Set 1.docx"], [], "0.25")


def test_student_text_is_neither_markup_nor_escape_codes(folder):
    (folder / "answers.txt").write_text(filled("ada", SHEET, {"1a": "[red]\x1b]0;x\x9b2J[/red]"}), "utf-8")
    output = str(check(folder))
    assert "[red]\\x1b]0;x\\x9b2J[/red]" in output
    assert not {"\x1b", "\x9b"} & set(output)


def test_a_folder_with_no_sheet_says_so(tmp_path):
    assert "no sheet.json" in run("check", tmp_path).output
