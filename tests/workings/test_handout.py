import json
import random
import re
import shutil
import zipfile
from base64 import b64encode

import pytest
from click.testing import CliRunner
from pypdf import PdfReader, PdfWriter

import workings
from templates.documents.class_page import ClassPage, shared_assets
from tests.workings.support import downloaded
from workings.cli import main

ASSIGNMENT = "title: Set <1> & co\nquestions: [entropy, conditional-table, code-entropy]\n"
STUDENTS = {"AB0012": "Zoë O'Brien_#1 & 李明", "émile.z": "Émile Zola", "../x": "Grace Hopper"}


def built_with(folder, roster, formats):
    (folder / "set.yaml").write_text(ASSIGNMENT)
    (folder / "roster.csv").write_text(roster, encoding="utf-8")
    workings.build(
        folder / "set.yaml", roster=folder / "roster.csv", out=folder / "set", formats=formats, seed=1
    )
    return folder / "set"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    roster = "id,name\n" + "".join(f"{id},{name}\n" for id, name in STUDENTS.items())
    return built_with(tmp_path_factory.mktemp("course"), roster, "html,pdf")


@pytest.fixture(scope="module")
def handed_out(built):
    return workings.hand_out(built, out=built.parent / "handout").files


def open_sheet(page, path, id):
    page.goto(path.as_uri())
    page.get_by_label("Enter your student ID").fill(id)
    page.keyboard.press("Enter")


def test_a_student_opens_the_class_page_answers_and_earns_the_marks(page, built, handed_out, tmp_path):
    open_sheet(page, handed_out["page"], " ab 0012 ")
    page.get_by_role("heading", name="Question 1").wait_for()
    model = (built / "private/solutions/AB0012/answers.txt").read_text(encoding="utf-8")
    for label, answer in re.findall(r"^(\d\w?): (.*)", model, re.MULTILINE):
        part = page.locator(f'[data-label="{label}"]')
        if part.get_attribute("data-shape") == "choice":
            part.get_by_label(answer).check()
        else:
            cells = (
                [answer] if part.get_attribute("data-shape") == "text" else re.findall(r"[^][,; ]+", answer)
            )
            for box, cell in zip(part.get_by_role("textbox").all(), cells, strict=True):
                box.fill(cell)
    open_sheet(page, handed_out["page"], "AB0012")
    (folder := tmp_path / "in" / "AB0012").mkdir(parents=True)
    (folder / "answers.txt").write_bytes(downloaded(page, page.get_by_role("button", name="Save answers")))
    functions = downloaded(page, page.get_by_role("link", name="functions.py", exact=True))
    assert functions == (built / "students/AB0012/functions.py").read_bytes()
    assert "Brien" not in page.content()

    workings.grade(built, folder.parent, out=tmp_path / "results")
    result = json.loads((tmp_path / "results/results.json").read_bytes())["students"][0]
    typed = [part for part in result["parts"] if not part["label"].startswith("3")]
    assert len(typed) > 4
    assert {part["outcome"]["verdict"] for part in typed} == {"correct"}


def test_each_id_opens_its_own_sheet_and_no_other_id_opens_any(page, built, handed_out):
    open_sheet(page, handed_out["page"], "E\u0301MILE.Z")
    page.get_by_text(json.loads((built / "students/émile.z/sheet.json").read_bytes())["code"]).wait_for()
    open_sheet(page, handed_out["page"], "AB12")
    page.get_by_text("There is no sheet for that").wait_for()
    assert page.get_by_role("heading").inner_text() == "Set <1> & co"


def test_the_class_page_shows_no_name_id_code_or_question(built, handed_out, tmp_path):
    text = handed_out["page"].read_text(encoding="utf-8")
    codes = [json.loads(path.read_bytes())["code"] for path in built.glob("students/*/sheet.json")]
    for secret in (*STUDENTS, *codes, "Brien", "Hopper", "entropy"):
        assert secret not in text
    again = workings.hand_out(built, out=tmp_path, formats="page").files
    assert [path.read_text(encoding="utf-8") for path in again.values()] == [text]


def test_in_the_merged_pdf_every_sheet_is_whole_and_starts_on_an_odd_page(built, handed_out):
    merged = PdfReader(handed_out["pdf"])
    texts = [page.extract_text() for page in merged.pages]
    starts = [merged.get_destination_page_number(item) for item in merged.outline]
    for start, folder in zip(starts, ("AB0012", "émile.z", "%2E.%2Fx"), strict=True):
        own = [page.extract_text() for page in PdfReader(built / "students" / folder / "sheet.pdf").pages]
        assert start % 2 == 0
        assert texts[start : start + len(own)] == own


def test_a_one_page_sheet_is_followed_by_a_blank_side(tmp_path):
    (tmp_path / "set.yaml").write_text("title: Short\nquestions: [entropy]")
    workings.build(tmp_path / "set.yaml", variants=2, out=tmp_path / "set", formats="pdf")
    merged = PdfReader(workings.hand_out(tmp_path / "set", out=tmp_path).files["pdf"])
    assert [bool(page.extract_text()) for page in merged.pages] == [True, False, True, False]


def test_moodles_zip_has_a_folder_for_each_participant_and_never_a_filled_in_file(tmp_path):
    worksheet = (
        "Identifier,Full name,Email address,Status,Grade,Maximum grade,Last modified (grade)\n"
        "Participant 71,Ada Lovelace,ada@example.org,No submission,,100.00,-\n"
    )
    built = built_with(tmp_path, worksheet, "md")
    own = built / "students/ada@example.org/functions.py"
    blank = own.read_bytes()
    shutil.copy(built / "private/solutions/ada@example.org/functions.py", own)
    result = CliRunner().invoke(main, ["handout", str(built), "--out", str(tmp_path / "out")])
    assert "No class.html" in result.output
    assert "in place of edited ones: 1" in result.output
    with zipfile.ZipFile(tmp_path / "out/moodle.zip") as archive:
        folder = "ada lovelace_71_assignsubmission_file_/"
        names = {name.lower().removeprefix(folder): name for name in archive.namelist()}
        assert names.keys() == {"sheet.md", "sheet.json", "answers.txt", "functions.py", "test_functions.py"}
        assert archive.read(names["functions.py"]) == blank


@pytest.mark.parametrize(
    ("way", "path"), [("page", "private/solutions/{}/page.html"), ("pdf", "students/{}/sheet.pdf")]
)
def test_a_sheet_that_is_not_the_one_in_the_key_is_not_handed_out(built, tmp_path, way, path):
    copy = shutil.copytree(built, tmp_path / "set")
    for content in ((copy / path.format("émile.z")).read_bytes(), b"%PDF-1.7"):
        (copy / path.format("AB0012")).write_bytes(content)
        with pytest.raises(workings.WorkingsError, match=r"AB0012.*not the sheet in the key"):
            workings.hand_out(copy, out=tmp_path / "out", formats=way)
    assert not (tmp_path / "out").exists()


def test_nothing_to_be_posted_is_written_beside_the_marks(built, tmp_path):
    workings.grade(built, built / "private" / "solutions", out=tmp_path / "results", jobs=1)
    with pytest.raises(workings.WorkingsError, match="holds the class's marks"):
        workings.hand_out(built, out=tmp_path / "results")
    assert not (tmp_path / "results" / "class.html").exists()


def test_ids_that_the_page_could_not_tell_apart_are_refused(tmp_path):
    built = built_with(tmp_path, "id,name\na 1,Ada\nA1,Alan\n", "html")
    with pytest.raises(workings.WorkingsError, match="'a 1' and 'A1'"):
        workings.hand_out(built, out=tmp_path / "out", formats="page")


@pytest.mark.parametrize(
    ("formats", "message"), [("moodle", "grading worksheet"), ("pages", "Did you mean 'page'")]
)
def test_what_cannot_be_made_says_why(built, tmp_path, formats, message):
    with pytest.raises(workings.WorkingsError, match=message):
        workings.hand_out(built, out=tmp_path, formats=formats)


def test_the_whole_folder_handed_back_waits_for_a_marker_only_if_its_pdf_was_saved_again(built, tmp_path):
    shutil.copytree(built / "students", tmp_path / "in")
    pdf = tmp_path / "in/AB0012/sheet.pdf"
    saved_again = PdfWriter(clone_from=pdf)
    saved_again.add_metadata({"/Producer": "A tablet"})
    saved_again.write(pdf)
    grading = workings.grade(built, tmp_path / "in", tmp_path / "results", jobs=1)
    assert [grade.status for grade in grading.grades] == ["review", "missing", "missing"]


def test_an_exam_gets_no_page_to_post_unless_that_is_asked_for(tmp_path):
    (tmp_path / "exam.yaml").write_text("multiple_choice: true\nquestions: [entropy]")
    workings.build(tmp_path / "exam.yaml", variants=1, out=tmp_path / "exam", formats="html,pdf")
    handout = workings.hand_out(tmp_path / "exam", out=tmp_path / "out")
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["sheets.pdf"]
    assert "--format page" in handout.summary() and "post it" not in handout.summary()
    assert workings.hand_out(tmp_path / "exam", out=tmp_path / "out", formats="page").files["page"].is_file()


def test_what_sheets_share_is_stored_once_and_sealed():
    picture = b64encode(random.Random(1).randbytes(60_000)).decode()
    pages = {f"s{n}": f'<p>{n}</p><img src="data:image/png;base64,{picture}">' for n in range(20)}
    sealer = ClassPage("secret", shared_assets(pages.values()), rounds=1)
    html = sealer.html("Title", "id", [sealer.seal(id, page) for id, page in pages.items()])
    assert picture[:40] not in html
    assert len(html) - len(ClassPage("secret", ()).html("Title", "id", [])) < 1.2 * len(picture)


def test_a_layout_of_ones_own_still_offers_the_files(page, tmp_path):
    (tmp_path / "own").mkdir()
    (tmp_path / "own/sheet.html.j2").write_text(
        "<header>{{ sheet.code }}</header>{{ sheet.questions[0].stem }}"
    )
    (tmp_path / "set.yaml").write_text("templates: own\nquestions: [entropy]")
    workings.build(tmp_path / "set.yaml", variants=1, out=tmp_path / "set", formats="html")
    open_sheet(page, workings.hand_out(tmp_path / "set", out=tmp_path).files["page"], "variant-1")
    blank = (tmp_path / "set/students/variant-1/answers.txt").read_bytes()
    assert downloaded(page, page.get_by_role("link", name="answers.txt")) == blank
    page.get_by_role("button", name="Not you?").click()
    page.get_by_label("Enter your student ID").wait_for()
