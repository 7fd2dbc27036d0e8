"""The sheet and the class page in Chromium."""

import json
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import workings
from grader.handin.answers_file import read_answers
from grader.kinds.base import RULES
from grader.records.key import PublicSheet, load_record
from tests.grader.answers.corpus import further_answers, samples
from tests.workings.pages.course import ENTROPY, QUESTIONS, build
from tests.workings.support import downloaded
from tests.workings.test_code_questions import PRICES, TILL

expect.set_options(timeout=40_000)
ADA = "set/students/ada"


@pytest.fixture
def sheet(page, course, tmp_path):
    """Ada's sheet, away from its checker."""
    page.goto(shutil.copyfile(course / ADA / "sheet.html", tmp_path / "sheet.html").as_uri())
    return page


def saved(page, name="answers.txt"):
    return downloaded(page, page.get_by_role("button", name=f"Save {name}")).decode()


def load(page, name, content):
    content = content.encode() if isinstance(content, str) else content
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Load a file").click()
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})
    expect(page.get_by_role("alert")).to_contain_text(name)
    return page.get_by_role("alert").inner_text()


def boxes(page):
    return page.evaluate(
        "[...document.querySelectorAll('fieldset :is(input, textarea)')].map(box => [box.value, box.checked])"
    )


def fill_in(page):
    page.get_by_label("Answer 1a").fill("epoch #5")
    page.get_by_label("Answer 1b").fill("<img src=x> #a # b")
    page.locator('[data-label="2d"] input').nth(1).fill("0,5")
    page.get_by_label("no", exact=True).check()
    page.get_by_label("Code 3").fill(ENTROPY)
    for option in ("Bagging", "Data"):
        page.get_by_label(option).check()
    page.get_by_label("Answer 5").fill("Because # of\n\n1a: this\n# and that")


def forget(page):
    page.get_by_role("button", name="Forget my answers").click()
    with page.expect_navigation():
        page.get_by_role("button", name="Forget and leave").click()


def violations(page):
    return [(one["id"], one["nodes"][0]["html"]) for one in Axe().run(page).response["violations"]]


def test_offline_on_a_phone_the_class_page_reads_warns_and_runs_code(page, course):
    page.context.set_offline(True)
    page.set_viewport_size({"width": 375, "height": 700})
    problems = []
    page.on("pageerror", problems.append)
    page.on("request", lambda request: request.url.startswith("http") and problems.append(request.url))
    page.goto((course / "class.html").as_uri())
    assert not violations(page)
    page.keyboard.type("ADA\n")
    fill_in(page)
    expect(page.locator("#reading-1a")).to_have_text("Reads as 5")
    expect(page.get_by_role("status")).to_have_text("5 of 13 answered, 2 to fix")
    saved(page)
    warning = " ".join(page.get_by_role("alert").inner_text().split())
    assert (
        "Not answered: 1c 1d 2a 2b 2c 6 Half filled: 2d Cannot be read: 1b Save functions.py too." in warning
    )
    page.get_by_role("link", name="1b").click()
    expect(page.get_by_label("Answer 1b")).to_be_focused()
    assert not page.locator("main img").count()

    ran = page.locator('[data-label="3"] .ran')
    for code, outcome in [
        ("def entropy(p):\n    while True:\n        print(p)", "Look for an endless loop"),
        ("def entropy(p):\n    return entropy(p)", "raised RecursionError at line"),
        ("def entropy(p):\n    return input()", "asked for input()"),
        (ENTROPY.replace("log2", "log"), "should give 1.5, but it returned 1.03"),
        (ENTROPY, "It passes 3 of 3 public examples."),
    ]:
        page.get_by_label("Code 3").fill(code)
        page.keyboard.press("Control+Enter")
        expect(ran).to_contain_text(outcome)
    expect(ran).to_contain_text("<b> 3")
    assert not violations(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    assert not problems


def test_every_sample_answer_is_read_as_by_mark(page, served):
    page.goto(f"{served}/{ADA}/sheet.html")
    rows = [row for row in (*samples(), *further_answers()) if row[0].strip()]
    asked = [
        {
            "text": text,
            "form": {"rules": RULES} | {k: v for k, v in row.items() if k != "expected" and v is not None},
        }
        for text, row, _ in rows
    ]
    expect(page.locator("#checker")).to_contain_text("Under each box")
    readings = page.evaluate(
        """async (asked) => {
          const grader = (await import("workings/grader.js")).inBrowser();
          const readings = JSON.parse(asked).map((given) => grader.ask("read", given));
          return JSON.stringify(await Promise.all(readings));
        }""",
        json.dumps(asked),
    )
    for (text, row, _), reading in zip(rows, json.loads(readings), strict=True):
        marked = workings.mark(text, **row)
        cause = "" if marked.read_as else marked.message
        assert (text, reading["read_as"], reading["message"]) == (text, marked.read_as, cause)


def test_what_is_typed_reaches_the_marker_whole_with_no_checker(sheet, course):
    fill_in(sheet)
    parts = load_record(PublicSheet, course / ADA / "sheet.json").parts
    file = read_answers(saved(sheet), parts)
    assert {label: texts[0] for label, texts in file.answers.items() if texts} == {
        "1a": "epoch #5",
        "1b": "<img src=x> #a # b",
        "2d": "[[?, (0,5)], [?, ?], [?, ?]]",
        "2e": "no",
        "4": "A, C",
        "5": "Because # of\n\n1a: this\n# and that",
    }
    expect(sheet.get_by_role("alert")).to_contain_text(
        "It has not been checked that your answers can be read"
    )
    expect(sheet.locator("#checker")).to_contain_text(next(course.glob("set/checker-*.js")).name)
    sheet.get_by_role("button", name="Run the examples").first.click()
    expect(sheet.locator(".ran").first).to_contain_text("You can still save it")


def test_saved_files_load_again_after_the_browser_has_forgotten(sheet, course):
    assert saved(sheet, "functions.py") == (course / ADA / "functions.py").read_text()
    blank = boxes(sheet)
    fill_in(sheet)
    typed, answers, code = boxes(sheet), saved(sheet), saved(sheet, "functions.py")
    forget(sheet)
    assert boxes(sheet) == blank and not sheet.evaluate("localStorage.length")
    load(sheet, "answers (1).txt", answers.replace("\n", "\r\n").encode("utf-16"))
    load(sheet, "functions.py", code)
    sheet.reload()
    assert boxes(sheet) == typed


def test_code_written_elsewhere_loads_whole(sheet, course):
    starter = (course / ADA / "functions.py").read_text()
    load(sheet, "functions.py", starter.replace("import numpy", "import math\nimport numpy") + "\nLAST = 1\n")
    assert sheet.get_by_label("Code 3").input_value().startswith("import math\n")
    assert sheet.get_by_label("Code 6").input_value().endswith("LAST = 1\n")


def test_a_wrong_or_damaged_file_loses_nothing(sheet, course):
    fill_in(sheet)
    typed, answers = boxes(sheet), saved(sheet)
    for name, content, said in [
        ("ben.txt", (course / "set/private/solutions/ben/answers.txt").read_bytes(), "is for sheet"),
        ("photo.png", b"\x89PNG\xfe\x00", "not plain text"),
        ("empty.txt", b"", "is not an answers.txt"),
        ("huge.txt", b"1" * 2**21, "too large"),
        ("blank.txt", (course / ADA / "answers.txt").read_bytes(), "Loaded 0 answers"),
        ("functions.py", (course / ADA / "functions.py").read_bytes(), "Loaded 0 answers"),
        ("cut.txt", answers[: answers.index("(0,5)")], "no box here fits or the question has changed: 2d"),
        ("older.txt", answers.replace("epoch #5", "7"), "Kept as you typed them"),
    ]:
        assert said in load(sheet, name, content)
        assert boxes(sheet) == typed
    sheet.get_by_role("button", name="Use the file’s instead").click()
    expect(sheet.get_by_label("Answer 1a")).to_have_value("7")


def test_answers_follow_their_questions_through_a_reissue(page, tmp_path):
    build(tmp_path, students="ada")
    page.goto((tmp_path / ADA / "sheet.html").as_uri())
    fill_in(page)
    page.get_by_label("Answer 2c").fill("1/3")
    answers, code = saved(page), saved(page, "functions.py")
    changed = [one.replace("Depth", "Width") for one in QUESTIONS]
    build(tmp_path, ["norms", *changed], students="ada", reissue=True)

    def have_moved():
        expect(page.get_by_label("Answer 1a")).to_have_value("")
        expect(page.get_by_label("Answer 2a")).to_have_value("epoch #5")
        expect(page.get_by_label("Answer 3c")).to_have_value("1/3")
        expect(page.get_by_label("Code 4")).to_have_value(ENTROPY)
        expect(page.get_by_label("Bagging")).not_to_be_checked()

    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("has been reissued")
    have_moved()
    forget(page)
    expect(page.get_by_label("Answer 2a")).to_have_value("")
    assert "the question has changed: 4." in load(page, "answers.txt", answers)
    load(page, "functions.py", code)
    have_moved()


def test_the_next_student_at_a_computer_finds_only_what_was_kept(page, course, tmp_path):
    page.goto(workings.hand_out(course / "set", out=tmp_path).files["page"].as_uri())
    for id, found, leaving in [
        ("ada", "", "Keep"),
        ("ben", "", "Forget"),
        ("ada", "4", "Forget"),
        ("ada", "", "Keep"),
    ]:
        page.get_by_label("Enter your student ID").fill(id)
        page.keyboard.press("Enter")
        expect(page.get_by_role("status")).to_contain_text("answered")
        expect(page.get_by_label("Answer 1a")).to_have_value(found)
        page.get_by_label("Answer 1a").fill("4")
        page.get_by_role("button", name="Not you?").click()
        page.get_by_role("dialog").get_by_role("button", name=leaving).click()


def test_a_class_is_run_with_its_data_file(page, tmp_path, runtime_on):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/prices.txt").write_text(PRICES)
    (tmp_path / "till.py").write_text(TILL)
    (tmp_path / "set.yaml").write_text("exercises: till.py\nquestions: [code-till]")
    with runtime_on():
        workings.build(tmp_path / "set.yaml", variants=1, out=tmp_path / "set", formats="html", jobs=1)
    page.goto((tmp_path / "set/students/variant-1/sheet.html").as_uri())
    assert "class Till" in page.get_by_label("Code 1").input_value()
    assert downloaded(page, page.get_by_role("link", name="prices.txt")).decode() == PRICES
    load(page, "functions.py", (tmp_path / "set/private/solutions/variant-1/functions.py").read_bytes())
    page.get_by_role("button", name="Run the examples").click()
    expect(page.locator(".ran")).to_contain_text("It passes 1 of 1")


def test_two_tabs_show_the_same_answers(sheet):
    other = sheet.context.new_page()
    other.goto(sheet.url)
    other.get_by_label("Answer 1a").fill("3")
    sheet.get_by_label("Answer 1c").fill("4")
    expect(sheet.get_by_label("Answer 1a")).to_have_value("3")
    expect(other.get_by_label("Answer 1c")).to_have_value("4")
    forget(sheet)
    expect(other.get_by_label("Answer 1a")).to_have_value("")


def test_the_editor_indents_and_never_traps_the_keyboard(sheet):
    editor, run = sheet.get_by_label("Code 3"), sheet.get_by_role("button", name="Run the examples").first
    editor.focus()
    sheet.keyboard.press("Tab")
    expect(run).to_be_focused()
    for key in "Shift+Tab Control+a a : Enter b Enter Tab c Enter Backspace d Shift+Tab Escape Tab".split():
        sheet.keyboard.press(key)
    expect(editor).to_have_value("a:\n    b\n        c\nd")
    expect(run).to_be_focused()


@pytest.mark.parametrize("which", [0, 1], ids=["sheet", "solution"])
def test_nothing_in_the_catalogue_is_cut_off_without_a_sign(page, catalogue, cut_off, which):
    page.set_viewport_size({"width": 375, "height": 700})
    page.goto(catalogue[which].as_uri())
    page.locator(".cut").first.wait_for()
    assert page.evaluate("document.fonts.ready.then(fonts => [...fonts].map(font => font.status))") == [
        "loaded"
    ]
    assert page.evaluate(cut_off) == []
    page.add_style_tag(content=".cut::before { content: none }")
    assert page.evaluate(cut_off)


def test_a_solution_passes_axe(page, course):
    page.goto((course / "set/private/solutions/ada/solution.html").as_uri())
    assert not violations(page)


def test_no_page_holds_an_answer_a_model_or_the_solver(page, course):
    page.goto((course / ADA / "sheet.html").as_uri())
    model = (course / "set/private/solutions/ada/functions.py").read_text()
    returns = [line.strip() for line in model.splitlines() if "return " in line]
    held = page.content() + json.dumps(
        page.evaluate("JSON.parse(document.getElementById('sheet-data').text)")
    )
    assert returns and not any(line in held for line in [*returns, '"answer"', '"cases"'])


def test_working_under_the_heading_solution_is_signed_too(page, catalogue):
    page.goto(catalogue[1].as_uri())
    sign = "box => { box.classList.add('cut'); return getComputedStyle(box, '::before').content; }"
    assert "Scroll" in page.locator(".solved .text").first.evaluate(sign)
