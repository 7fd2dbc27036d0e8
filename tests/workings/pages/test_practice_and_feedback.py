"""The practice site and returned feedback, in both browsers and on a phone. The class is made up."""

import pytest
from playwright.sync_api import expect
from selenium.webdriver import Keys

import workings
from tests.workings.course.posted import rows
from tests.workings.pages.test_firefox import find, press, shows, tab_to
from tests.workings.pages.test_sheet import violations


@pytest.fixture(scope="module")
def site(course, runtime_on):
    with runtime_on():
        names = ["bayes-rule", "conditional-table", "code-lp-norm"]
        return workings.export_practice(*names, out=course / "practice", variants=1)


@pytest.fixture(scope="module")
def back(course, tmp_path_factory):
    folder = tmp_path_factory.mktemp("returned")
    (folder / "work").mkdir()
    (folder / "work" / "ada.txt").write_text("1a: 987")
    workings.grade(course / "set", folder / "work", folder / "results", jobs=1)
    return workings.return_marks(
        course / "set", folder / "results", to="mail", out=folder / "out", reveal=True
    )


def test_practice_passes_axe_and_cuts_nothing_off_on_a_phone(page, site, served, cut_off):
    page.set_viewport_size({"width": 375, "height": 700})
    page.goto(f"{served}/practice/")
    page.get_by_role("link", name="Mixed").wait_for()
    assert not violations(page)
    page.goto(f"{served}/practice/#exercise=conditional-table")
    page.get_by_role("textbox").first.fill("987")
    page.get_by_role("button", name="Show the solution").click()
    expect(page.get_by_role("heading", name="Worked solution")).to_be_focused(timeout=60_000)
    page.wait_for_function(f"!({cut_off})().length")
    assert not violations(page)


def test_numpy_is_loaded_only_when_code_is_run(page, site):
    loaded = []
    page.on("request", lambda request: loaded.append(request.url.rpartition("/")[2]))
    page.goto(f"{site.index.as_uri()}#exercise=code-lp-norm")
    page.get_by_label("Code 1").wait_for()
    assert "numpy.js" not in loaded
    page.get_by_label("Code 1").fill("def lp_norm(x, p):\n    return float(np.sum(x)) + 0.125\n")
    page.get_by_role("button", name="Run the examples").click()
    expect(page.locator(".ran")).to_contain_text("7.125", timeout=60_000)


def test_feedback_passes_axe_and_cuts_nothing_off_on_a_phone(page, back, cut_off):
    page.set_viewport_size({"width": 375, "height": 700})
    page.goto(back.page.as_uri())
    page.get_by_role("textbox").fill(rows(back)["ada"]["code"])
    page.keyboard.press("Enter")
    page.locator(".tally").wait_for()
    page.wait_for_function(f"!({cut_off})().length")
    assert not violations(page)


def test_firefox_practises_from_a_folder_by_keyboard(firefox, site):
    firefox.get(site.index.as_uri())
    find(firefox, 'a[href="#exercise=bayes-rule"]').send_keys(Keys.ENTER)
    find(firefox, "fieldset")
    tab_to(firefox, '[aria-label="Answer 1a"]')
    press(firefox, "1/987", Keys.ENTER)
    shows(firefox, ".told", "Have one more try.")
    tab_to(firefox, ".actions button")
    press(firefox, Keys.ENTER)
    shows(firefox, "#question-0", "0 of 3 right")


def test_firefox_opens_feedback_with_its_code(firefox, back):
    firefox.get(back.page.as_uri())
    find(firefox, "#id").send_keys(rows(back)["ada"]["code"], Keys.ENTER)
    shows(firefox, '[data-part="1a"]', "987")
