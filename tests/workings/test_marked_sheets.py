"""Feedback is the student's own sheet, marked, and reaches nobody else. The class is made up."""

import io
import re
import shutil
import subprocess
from dataclasses import replace

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

import workings
from grader.records.key import RubricItem
from templates.documents.pandoc import find_pandoc
from templates.documents.stored_views import load_views
from tests.workings.course.lms_course import LmsCourse
from tests.workings.course.lms_files import CANVAS_GRADEBOOK, members
from tests.workings.course.posted import code_in, entry_of, opened, rows
from workings.marks.marked_class import MarkedClass
from workings.returns.marked_sheet import MarkedSheet
from workings.support.letters import WRITERS

ASSIGNMENT = """\
title: Set <i>3</i>
questions:
  - {exercise: entropy, marks: 4}
  - {exercise: norms, marks: 6, same_for_all: true}
"""
ADA, ZOE = "lovelaceada_4101_900_answers.txt", "müllerzoë_4102_901_answers.txt"
MARKUP = "<img src=x onerror=alert(1)></script>"


@pytest.fixture
def course(tmp_path):
    """Ada has full marks. Zoë has 1a wrong and question 2 blank."""
    course = LmsCourse(tmp_path, CANVAS_GRADEBOOK, "html", ASSIGNMENT)
    wrong = re.sub("1a: .*", "1a: 987", course.answers("zmuller", without=2))
    course.grade({ADA: course.answers("alovelace"), ZOE: wrong}, reveal=True)
    return course


def solutions(course, student):
    """For each question, the pieces of its worked solution."""
    code = re.search("sheet: (.*)", course.answers(student))[1]
    views = load_views(course.built / "private" / "solutions" / student, code, solution=True)
    return [[part.working for part in view.parts if part.working] for view in views]


def test_a_canvas_comment_is_a_few_plain_lines_whose_code_opens_the_marked_sheet(course, page):
    review = workings.Review(course.built, course.results, "kim")
    review.mark(review.part("zmuller", "1a"), 0, comment=MARKUP)
    review.regrade(jobs=1)
    back = course.returned("canvas", reveal=True)
    note = members(back.feedback)[ZOE].decode()
    assert len(note.splitlines()) < 16 and not re.search(r"[\\$*#`]", note)
    assert "Question 2: 0 of 6" in note

    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.set_viewport_size({"width": 375, "height": 700})
    page.goto(back.page.as_uri())
    page.get_by_role("textbox").fill("zmuller")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("There is no feedback")
    page.get_by_role("textbox").fill(code_in(note).lower().replace(" ", ""))
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Feedback on Set <i>3</i>")
    expect(page.locator("header + table tbody tr").last).to_contain_text("0 of 6")
    first = page.locator('[data-part="1a"]')
    for text in ("987", "Not correct.", MARKUP, "Answer"):
        expect(first).to_contain_text(text)
    expect(page.locator("#question-1 math").first).to_be_visible()
    assert page.locator("main img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    assert [url for url in requests if not url.startswith("data:")] == [back.page.as_uri()]


def test_the_page_shows_nothing_without_a_code(course):
    back = course.returned("canvas", reveal=True)
    source = back.page.read_text(encoding="utf-8")
    codes = [row["code"] for row in rows(back).values()]
    assert len(set(codes)) == 2
    assert not any(secret in source for secret in ("Lovelace", "zmuller", "out of", "<math", *codes))
    assert opened(back.page, "alovelace") is None


def test_codes_do_not_follow_from_the_seed(course, tmp_path):
    first = rows(course.returned("canvas"))
    (course.results / "codes.json").unlink()
    assert rows(course.returned("canvas"))["zmuller"]["code"] != first["zmuller"]["code"]


def test_without_reveal_no_answer_is_in_the_source(course):
    entry = entry_of(course.returned("canvas"), "zmuller")
    assert "987" in entry and "Answer" not in entry
    assert not any(piece in entry for question in solutions(course, "zmuller") for piece in question)


def test_a_hold_leaves_out_only_the_questions_that_it_covers(course):
    own, shared = solutions(course, "zmuller")
    first = course.returned("canvas", "first", reveal=True, hold=["sobrien"])
    entry = entry_of(first, "zmuller")
    before, after = entry.split('id="question-2"')
    assert all(piece in before for piece in own)
    assert shared and not any(piece in entry for piece in shared)
    assert "Answer" not in after and "not given out yet" in after

    unasked = course.returned("canvas", "second", release=["sobrien"], since=course.folder / "first")
    assert opened(unasked.page, rows(first)["zmuller"]["code"]) == entry
    released = course.returned("canvas", reveal=True, since=course.folder / "second")
    assert all(piece in entry_of(released, "zmuller") for piece in own + shared)


def test_a_later_page_opens_with_the_same_codes_and_tells_only_those_whose_feedback_changed(course):
    first = course.returned("canvas", "first", reveal=True)
    codes = {student: row["code"] for student, row in rows(first).items()}
    (course.results / "codes.json").unlink()
    course.grade({"obriensam_4103_902_answers.txt": course.answers("sobrien")})
    review = workings.Review(course.built, course.results, "kim")
    review.accept(review.waiting()[0])
    review.regrade(jobs=1)
    later = course.returned("canvas", since=course.folder / "first")
    assert "sobrien" in rows(later) and "alovelace" not in rows(later)
    assert opened(later.page, codes["alovelace"]) == opened(first.page, codes["alovelace"])
    assert 'class="answer"' not in entry_of(later, "sobrien")
    assert rows(course.returned("mail", "mailed"))["zmuller"]["code"] == codes["zmuller"]


def test_the_code_of_someone_who_is_now_held_back_shows_no_marks(course):
    code = rows(course.returned("canvas", "first"))["zmuller"]["code"]
    entry = opened(course.returned("canvas", hold=["zmuller"]).page, code)
    assert "not on this page" in entry and "987" not in entry


def test_a_class_with_no_lms_gets_a_table_for_a_mail_merge(tmp_path):
    course = LmsCourse(tmp_path, "id,name,email\nzoe,=Zoë,zoe@example.edu\nsam,Sam,\n", "html")
    course.grade({"zoe/answers.txt": course.answers("zoe", without=1)})
    back = course.returned("mail", out_of=5)
    (row,) = rows(back).values()
    assert [*row.values()] == ["zoe", "'=Zoë", "zoe@example.edu", "3", "5", row["code"], "yes"]
    assert "6 out of 10" in opened(back.page, row["code"])
    assert back.feedback is None and "Mail their codes" in back.summary()


def test_a_copy_of_the_key_alone_gives_the_prompts_and_the_answers(course, tmp_path):
    shutil.copytree(course.built / "private" / "key", tmp_path / "copy" / "key")
    back = workings.return_marks(
        tmp_path / "copy", course.results, to="mail", out=tmp_path / "o", reveal=True
    )
    entry = entry_of(back, "zmuller")
    assert re.search("2a: (.*)", course.answers("zmuller"))[1] in entry
    assert "987" in entry and "Solutions are in plain text" in back.summary()


@pytest.mark.parametrize("suffix", [".docx", ".pdf"])
def test_a_canvas_comment_on_a_document_is_a_document(suffix):
    written = WRITERS[suffix]("Zoë <b> #1 $x$\n\nAB12 CD34\n")
    if suffix == ".pdf":
        text = PdfReader(io.BytesIO(written)).pages[0].extract_text()
    else:
        text = subprocess.check_output([find_pandoc(), "-f", "docx", "-t", "plain"], input=written).decode()
    assert [line.strip() for line in text.splitlines() if line.strip()] == ["Zoë <b> #1 $x$", "AB12 CD34"]


def test_rubric_items_lateness_and_adjustments_are_shown(course):
    marked = MarkedClass.open(course.built, course.results)
    result = marked.results.students[0]
    ticked = result.parts[0].but(rubric=(RubricItem(id="a", text="Names <the> base", marks=1),))
    result = result.but(
        parts=(ticked, *result.parts[1:]), lateness="A day late", penalty=2, adjustment=1, adjusted_for="Ill"
    )
    sheet = MarkedSheet("Set", result, marked.key, "alovelace")
    for text in ("9 out of 10", "A day late", "Earned: 10", "Late penalty", "(Ill)"):
        assert text in sheet.html() and text in sheet.note("code")
    assert "<b>+1</b> Names &lt;the&gt; base" in sheet.html()


def test_scans_are_shown_in_the_page_and_count_as_a_change(course, tmp_path):
    marked = MarkedClass.open(course.built, course.results)
    sheet = MarkedSheet("Exam", marked.results.students[0], marked.key, "alovelace")
    (tmp_path / "page.png").write_bytes(b"ink")
    scanned = replace(sheet, scans=(tmp_path / "page.png",))
    assert b'src="data:image/png;base64,aW5r"' in scanned.files()["feedback.html"]
    assert scanned.digest() != sheet.digest()
