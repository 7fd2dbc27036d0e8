from dataclasses import replace

import pytest

from templates.documents import render
from tests.templates.sample_sheet import SHEET


@pytest.fixture
def show(page, tmp_path):
    def show(sheet=SHEET):
        (path := tmp_path / "sheet.html").write_bytes(render(sheet, ["html"])["sheet.html"])
        page.goto(path.as_uri())

    return show


def saved(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save answers.txt").click()
    assert download.value.suggested_filename == "answers.txt"
    return download.value.path().read_text(encoding="utf-8")


def test_what_is_typed_survives_a_reload_and_is_saved_as_an_answers_file(page, show):
    show()
    page.get_by_label("Answer 1a").fill(" √2 ")
    page.get_by_label("no", exact=True).check()
    page.get_by_label("low, s0").fill("0,5")
    page.get_by_label("<b>, s1").fill("1/3")
    page.get_by_label("Answer 2").fill("Because\n1a: of this")
    page.locator('[name="3b"][value="B"]').check()
    page.reload()
    assert page.get_by_role("status").inner_text() == "4 of 7 answered, 1 to fix"
    assert saved(page).splitlines() == [
        *("student: ada", "sheet: 7K3M-Q2", ""),
        *("1a: √2", "1b: no", "1c: [[(0,5), ?], [?, 1/3]]", "1d:", "2: Because", "    1a: of this", "3b: B"),
    ]
    show(replace(SHEET, code="AAAA-AA"))
    assert page.get_by_role("status").inner_text() == "0 of 7 answered"


def test_the_keyboard_alone_fills_in_and_clears_a_sheet(page, show):
    show()
    page.get_by_label("Answer 1a").focus()
    for key in ("1", "Tab", "Space", "Tab", "Enter", "Tab", "Tab", "7"):
        page.keyboard.press(key)
    text = saved(page)
    assert "1a: 1\n1b:\n" in text
    assert "7" in text.partition("1c:")[2]


def test_answers_can_be_saved_where_the_browser_keeps_nothing(page, show):
    page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw new Error() }})")
    show()
    page.get_by_label("w2").fill("4")
    assert "will not keep them" in page.get_by_role("status").inner_text()
    assert "1d: [?, 4]" in saved(page)


def test_the_page_asks_no_site_for_anything_and_fits_a_phone(page, show):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.set_viewport_size({"width": 340, "height": 640})
    show()
    assert all(url.startswith(("file:", "data:")) for url in requests)
    assert page.evaluate("document.documentElement.scrollWidth") == 340
    assert page.locator("math mfrac").first.is_visible()
