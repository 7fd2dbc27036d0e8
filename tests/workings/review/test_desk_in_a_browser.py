import re
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.workings.grading.course import Course
from tests.workings.support import contents


class Marker:
    """Somebody at their own desk, who never touches the mouse."""

    def __init__(self, stack, browser, course, name):
        command = [
            sys.executable,
            "-m",
            "workings",
            "review",
            course.built,
            course.out,
            "--web",
            "--no-browser",
        ]
        self.server = subprocess.Popen([*command, "--marker", name], stdout=subprocess.PIPE, text=True)
        stack.enter_context(self.server)
        stack.callback(self.server.kill)
        self.address = re.search(r"http\S+", self.server.stdout.readline())[0]
        self.context, self.complaints = stack.enter_context(browser.new_context()), []
        self.open_tab()

    def open_tab(self):
        self.page = self.context.new_page()
        self.page.on("pageerror", self.complaints.append)
        self.page.on("console", lambda said: "422" in said.text or self.complaints.append(said.text))
        self.page.goto(self.address)
        self.press()

    def press(self, *keys):
        for key in keys or [None]:
            if key:
                self.page.keyboard.press(key)
            self.page.wait_for_selector('main[aria-busy="false"]')

    def enter(self, key, *fields):
        self.press(key)
        for at, text in enumerate(fields):
            self.page.keyboard.type(text)
            self.press("Tab" if at + 1 < len(fields) else "Enter")

    def tab_to(self, text):
        for _ in range(40):
            if self.page.evaluate("document.activeElement.textContent").strip() == text:
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {text!r}")

    def open(self, pile):
        self.press("h")
        self.tab_to(pile)
        self.press("Enter")

    def sees(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text)


@pytest.fixture
def sit_down(browser):
    with ExitStack() as stack:
        yield lambda course, name: Marker(stack, browser, course, name)


def photo():
    Image.new("RGB", (60, 80), "white").save(data := BytesIO(), "JPEG")
    return data.getvalue()


def test_two_markers_by_keyboard_get_what_the_command_line_gets(tmp_path, sit_down):
    course = Course(tmp_path, ("ada", "bob", "cy", "di", "eve"), prose=True)
    reasons = {
        "ada": "They cancel.",
        "bob": "<img src=x onerror=alert(1)>",
        "cy": "Symmetry.",
        "di": "No idea.",
    }
    for student, reason in reasons.items():
        course.hand_in(student, {"4": reason} | ({"1a": "0.375 or so, 0.4"} if student == "bob" else {}))
    course.hand_in("eve", photo(), "page.jpg")
    (course.download / "whose.txt").write_text("1a: 3")
    course.grade()
    typed = Course.__new__(Course)
    typed.built, typed.out = course.built, shutil.copytree(course.out, tmp_path / "typed")
    items = {row["student"] + row["part"]: row["item"] for row in course.table("review.csv")}
    kim, lee = sit_down(course, "kim"), sit_down(course, "lee")

    kim.tab_to("Part 4")
    kim.tab_to("Anybody")
    kim.press("Enter")
    kim.enter("Tab", "kim, lee")
    kim.open("Part 4")
    kim.sees("#given", "They cancel.")
    assert not re.search(r"(?i)\bada\b", kim.page.inner_html("body"))
    kim.press("w")
    kim.sees("main header", "Ada (ada)")
    kim.enter("n", "Names the cancelling", "2")
    kim.enter("n", "Says why", "1")
    kim.press("Shift+Digit1", "Digit2")
    kim.sees("#given", "Symmetry.")
    kim.press("k")
    kim.sees("main", "What waits")
    kim.press("u")
    kim.sees("#given", "Symmetry.")
    kim.enter("c", "Which symmetry?")
    kim.press("Digit2")

    lee.open("Part 4")
    lee.sees("#given", "<img src=x")
    lee.enter("m", "7")
    lee.sees("#said", "from 0 to 3")
    lee.press("Escape", "0")
    lee.sees("#given", "No idea.")
    lee.press("e", "Tab", "Tab", "Tab", "Tab")
    lee.enter("Tab", "0.5")
    lee.enter("m", "1.5")
    lee.open("Part 1a")
    lee.enter("t", "0.375")
    lee.open("Files with no owner")
    lee.press("i")

    kim.open("Whole submissions")
    kim.press("t")
    assert (
        kim.page.locator(".picture img").evaluate("image => image.decode().then(() => image.naturalWidth)")
        == 60
    )
    kim.page.keyboard.type("0.5\n0.25\n=\n2\n")
    kim.press("Enter")
    kim.sees("#said", "worth nothing: 3")
    kim.press("Enter", "/")
    kim.page.keyboard.type("eve")
    kim.press("Enter")
    kim.enter("j", "-1", "No name")
    kim.sees("#total", "4 of 9")
    kim.sees("main", "Worked correctly from your own answer")
    kim.press("h")
    kim.sees("#finished", "Nothing waits")

    lee.server.kill()
    kim.server.send_signal(signal.SIGINT)
    assert "5 students: 5 marked" in kim.server.stdout.read()
    assert kim.complaints == lee.complaints == []

    for marker, *options in [
        ("kim", "--part", "4", "--rubric-item", "new", "--words", "Names the cancelling", "--worth", "2"),
        ("kim", "--part", "4", "--rubric-item", "new", "--words", "Says why", "--worth", "1"),
        ("kim", "--item", items["ada4"], "--tick", "1,2"),
        ("kim", "--item", items["cy4"], "--tick", "2", "--comment", "Which symmetry?"),
        ("lee", "--item", items["bob4"], "--mark", "0"),
        ("lee", "--part", "4", "--rubric-item", "2", "--worth", "0.5"),
        ("lee", "--item", items["di4"], "--mark", "1.5"),
        ("lee", "--item", items["bob1a"], "--means", "0.375"),
        ("lee", "--item", items[""], "--ignore"),
        ("kim", "--student", "eve", "--part", "1a", "--means", "0.5"),
        ("kim", "--student", "eve", "--part", "1b", "--means", "0.25"),
        ("kim", "--student", "eve", "--part", "2", "--as-key"),
        ("kim", "--student", "eve", "--part", "4", "--mark", "2"),
        ("kim", "--student", "eve", "--accept"),
        ("kim", "--student", "eve", "--adjust", "-1", "--comment", "No name"),
    ]:
        assert typed.command(*options, marker=marker).exit_code == 0
    assert [row["score"] for row in course.table("grades.csv")] == ["8.5", "6", "6.5", "7.5", "4"]
    assert typed.table("grades.csv") == course.table("grades.csv")
    assert contents(typed.out / "feedback") == contents(course.out / "feedback")


def test_a_second_tab_overwrites_nothing_and_a_killed_desk_loses_nothing(course, sit_down):
    kim = sit_down(course, "kim")
    kim.open("Part 4")
    first = kim.page
    kim.open_tab()
    kim.open("Part 4")
    kim.press("k")
    kim.page = first
    kim.press("0")
    kim.sees("#said", "Not saved")
    kim.sees(".decided", "given 100% of the marks (kim)")
    kim.press("ArrowRight")
    kim.enter("m", "2")
    kim.sees("#said", "Saved")
    kim.server.kill()
    kim.server.wait()
    kim.press("0")
    kim.sees("#said", "has stopped")
    course.grade()
    assert [course.mark_of(id) for id in ("ada", "bob", "cy")] == [
        ("9", "marked"),
        ("8", "marked"),
        ("6", "review"),
    ]
