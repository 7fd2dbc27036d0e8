"""The same pages in Firefox, which Selenium drives: Playwright cannot drive Debian's."""

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.workings.pages.course import ENTROPY


def find(firefox, selector):
    return WebDriverWait(firefox, 60, 0.1).until(lambda _: firefox.find_element("css selector", selector))


def shows(firefox, selector, text):
    WebDriverWait(firefox, 60, 0.1).until(lambda _: text in find(firefox, selector).text, text)


def press(firefox, *keys):
    ActionChains(firefox).send_keys(*keys).perform()


def tab_to(firefox, selector):
    for _ in range(80):
        if firefox.execute_script("return document.activeElement.matches(arguments[0])", selector):
            return
        press(firefox, Keys.TAB)
    pytest.fail(f"Tab never reaches {selector}")


def test_the_class_page_is_worked_from_a_folder_by_keyboard(firefox, course, downloads):
    firefox.get((course / "class.html").as_uri())
    find(firefox, "#id").send_keys("ada", Keys.ENTER)
    shows(firefox, "#progress", "0 of 13")
    tab_to(firefox, '[aria-label="Answer 1a"]')
    press(firefox, "epoch #5", Keys.TAB, "4 or 5")
    shows(firefox, "#reading-1a", "Reads as 5")

    editor = find(firefox, '[aria-label="Code 3"]')
    for code, outcome in [
        ("while True: pass", "endless loop"),
        (ENTROPY.replace("\n    ", Keys.ENTER), "passes 3 of 3"),
    ]:
        for keys in (Keys.CONTROL + "a", code, Keys.CONTROL + Keys.ENTER):
            editor.send_keys(keys)
        shows(firefox, '[data-label="3"] .ran', outcome)
    press(firefox, Keys.ESCAPE)
    tab_to(firefox, "#save")
    press(firefox, Keys.ENTER)
    shows(firefox, "#notice", "Cannot be read: 1b")
    file = downloads / "answers.txt"
    WebDriverWait(firefox, 60, 0.1).until(lambda _: file.exists() and "1a: epoch #5\n" in file.read_text())

    for button in ("#not-you", "#wipe"):
        find(firefox, button).send_keys(Keys.ENTER)
    find(firefox, "#id").send_keys("ada", Keys.ENTER)
    shows(firefox, "#progress", "0 of 13")
    find(firefox, "#chooser").send_keys(str(file))
    shows(firefox, "#notice", "Loaded 2 answers")


def test_a_sheet_on_a_server_finds_its_checker_and_keeps_answers(firefox, served):
    firefox.get(f"{served}/set/students/ben/sheet.html")
    find(firefox, '[aria-label="Answer 2c"]').send_keys("1/4")
    firefox.refresh()
    shows(firefox, "#reading-2c", "0.25")


@pytest.mark.parametrize("which", [0, 1], ids=["sheet", "solution"])
def test_nothing_in_the_catalogue_is_cut_off_without_a_sign(firefox, catalogue, cut_off, which):
    firefox.get(catalogue[which].as_uri())
    find(firefox, ".cut")
    assert firefox.execute_script("return innerWidth") == 375
    assert firefox.execute_script(f"return document.fonts.ready.then({cut_off})") == []
