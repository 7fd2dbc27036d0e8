import re
import shutil
from base64 import b64encode
from html import unescape
from io import BytesIO

import pytest
from PIL import Image

import workings
from grader.sandbox.runner import Runner
from tests.workings.grading.course import Course
from tests.workings.review.test_late_work import DAILY, rule
from workings.review.desk.serving import application
from workings.review.desk.state import Desk


class Visitor:
    def __init__(self, review, runner=None):
        self.client = application(Desk(review, runner or Runner()), "token").test_client()

    def see(self, route=""):
        reply = self.client.get("/token/screen", query_string={"route": route})
        assert reply.status_code == 200, reply.text
        self.html = reply.json["html"]
        return self.html

    def follow(self, text):
        """The first link that has this text."""
        return self.see(unescape(re.search(rf'href="#([^"]*)"[^>]*>(?:(?!</a>).)*{text}', self.html)[1]))

    def decide(self, action, **fields):
        """By the first form that has this action."""
        before = self.html[: self.html.index(f'data-action="{action}"')] + ">"
        *_, (item, seen) = ("", ""), *re.findall(r'data-item="([^"]+)" data-seen="([^"]+)"', before)
        return self.client.post(
            "/token/decide", json={"action": action, "item": item, "seen": seen, **fields}
        )


@pytest.fixture
def kim(course):
    visitor = Visitor(course.review())
    visitor.see()
    return visitor


@pytest.mark.parametrize(
    ("path", "headers"),
    [
        ("/", {}),
        ("/screen", {}),
        ("/tokem/screen", {}),
        ("/tökén/screen", {}),
        ("/token/screen", {"Origin": "http://localhost:1"}),
        ("/token/screen", {"Sec-Fetch-Site": "same-site"}),
        ("/token/screen", {"Host": "desk.example"}),
    ],
)
def test_it_needs_its_token_and_its_own_origin(kim, path, headers):
    reply = kim.client.get(path, headers=headers)
    assert reply.status_code in (400, 403) and "Part 4" not in reply.text and "token" not in reply.text


@pytest.mark.parametrize(
    "body", ["", "[]", '{"action": 3}', '{"action": "fly"}', '{"action": "undo", "ids": ["x"]}']
)
def test_a_request_that_makes_no_sense_is_refused(course, kim, body):
    assert kim.client.post("/token/decide", data=body, content_type="application/json").status_code in (
        400,
        422,
    )
    assert kim.client.post("/token/decide", data={"action": "update"}).status_code == 415
    assert course.review().log() == []


@pytest.mark.parametrize("route", ["item/x", "pile/", "student/0", "student/99", "script/²", "decided/x"])
def test_a_route_that_leads_nowhere_says_so(kim, route):
    assert kim.client.get("/token/screen", query_string={"route": route}).status_code == 422


def test_a_colleagues_decision_is_shown_and_then_disputed_or_overruled(course, kim):
    kim.follow("Part 4")
    item = course.review().waiting()[0].id
    course.command("--item", item, "--mark", "1", marker="lee")
    assert "(lee)" in kim.decide("mark", marks="3").json["refused"]
    kim.see(f"item/{item}")
    assert "in dispute" in kim.decide("mark", marks="3").json["said"]
    assert "Markers disagree" in kim.see()
    course.command("--item", item, "--mark", "2", marker="lee")
    kim.see(f"item/{item}")
    kim.decide("mark", marks="0", overrule=True)
    course.grade()
    assert course.mark_of("ada") == ("6", "marked")


def test_new_work_is_noticed_and_a_mark_for_the_old_answer_is_refused(course, kim):
    kim.see("student/2")
    kim.follow("<b>4</b>")
    course.hand_in("bob", {"4": "A better reason."})
    course.grade()
    assert "Not saved" in kim.decide("mark", marks="0").json["refused"]
    assert "A better reason." in kim.see("student/2")


def test_stray_files_are_settled_in_a_row_and_then_marked(tmp_path):
    course = Course(tmp_path)
    for at, student in enumerate(("ada", "bob")):
        (course.download / f"stray{at}.txt").write_text(course.model(student))
    course.grade()
    kim = Visitor(course.review())
    kim.see()
    kim.follow("Files with no owner")
    for student in sorted(("ada", "bob"), key=lambda id: f"student: {id}" not in kim.html):
        assert course.mark_of("ada") == course.mark_of("bob") == ("", "missing")
        route = unescape(re.search(r'data-then="([^"]+)', kim.html)[1])
        kim.html = kim.decide("assign", text=student, next=route).json["html"]
    assert "Nothing waits" in kim.html and course.mark_of("ada") == course.mark_of("bob") == ("6", "marked")


def test_an_open_desk_does_not_bring_back_answers_that_were_taken_out_of_the_feedback(course):
    course.command("--student", "ada", "--part", "1a", "--means", "9")
    course.grade(reveal=True)
    kim = Visitor(course.review())
    assert "Answer:" in course.feedback("ada")
    course.grade()
    kim.client.post("/token/decide", json={"action": "update"})
    assert "Answer:" not in course.feedback("ada")


def picture(format):
    pages = [Image.new("RGB", (60, 80), colour) for colour in ("red", "blue")]
    pages[0].save(data := BytesIO(), format, save_all=True, append_images=pages[1:])
    return data.getvalue()


def test_files_are_shown_as_pictures_or_text_and_never_as_pages(tmp_path):
    course, page = Course(tmp_path), b"<html><script>alert(1)</script><p>My answers</p>"
    files = {"a.pdf": picture("PDF"), "b.tiff": picture("TIFF"), "c.png": page, "d.pdf": b"%PDF-1.4 torn"}
    for name, content in files.items():
        course.hand_in("ada", content, name)
    course.grade()
    kim = Visitor(course.review())
    kim.see()
    html = kim.follow("Whole submissions")
    assert "<script" not in html and not re.search(r"\bada\b", html) and "damaged" in html
    pictures = [kim.client.get(f"/token/{src}") for src in re.findall(r'<img src="([^"]+)"', html)]
    assert [
        (each.mimetype, Image.open(BytesIO(each.data)).getpixel((9, 9))[0] > 128) for each in pictures
    ] == [
        ("image/jpeg", True),
        ("image/jpeg", False),
    ] * 2
    saved = [kim.client.get(f"/token/{href}") for href in re.findall(r'href="(files/[^"]+)"', html)]
    assert {each.data for each in saved} == set(files.values())
    assert all(each.headers["Content-Disposition"].startswith("attachment") for each in saved)
    assert {each.mimetype for each in saved} == {"application/octet-stream"}

    upload = b64encode(course.model("ada").encode()).decode()
    assert kim.decide("use", upload=upload, upload_name="../typed.txt").status_code == 200
    assert "6 of 6" in kim.see("student/1")


def test_the_whole_assignment_and_late_work_are_decided_here_too(course):
    course.set(late=rule(DAILY))
    kim = Visitor(course.review())
    kim.see()
    kim.follow("Late work")
    table = b64encode(b"id,handed in\nada,2031-03-05 09:00\n").decode()
    assert "handed in 2031-03-05 09:00" in kim.decide("times", upload=table, upload_name="t.csv").json["said"]
    assert "Late penalty: -1.8" in kim.see("student/1")
    kim.decide("extend", text="1 day")
    assert "Late penalty: -0.9" in kim.see("student/1")
    kim.see("assignment")
    kim.decide("drop")
    assert "2.4 of 6" in kim.see("student/1")
    kim.see("assignment")
    made = kim.decide("withdraw").json["made"]
    assert "Nothing was handed in" in kim.see("student/1")
    kim.client.post("/token/decide", json={"action": "undo", "ids": made})
    assert "2.4 of 6" in kim.see("student/1")
    assert "extended to 2031-03-04 17:00" in kim.see("decided")


def test_a_real_question_is_typeset_with_its_failing_case_or_else_plain_from_the_key(tmp_path):
    (tmp_path / "set.yaml").write_text("questions: [norms, code-entropy]")
    workings.build(
        tmp_path / "set.yaml", out=(built := tmp_path / "built"), variants=1, formats="html", seed=1
    )
    work = tmp_path / "work" / "variant-1"
    work.mkdir(parents=True)
    model = (built / "private/solutions/variant-1/functions.py").read_text()
    (work / "functions.py").write_text(model.replace("return ", "return 2 * "))
    workings.grade(built, work.parent, tmp_path / "results")
    key = shutil.copytree(built / "private" / "key", tmp_path / "copy" / "key")
    with Runner() as runner:
        whole, bare = (Visitor(workings.Review(each, tmp_path / "results"), runner) for each in (built, key))
        whole.see("student/1")
        assert "<math" in whole.html and "return 2 * " in whole.follow("<b>2</b>")
        assert re.search(r"Smallest failing case.*<code>entropy\(", whole.html)
        bare.see("student/1")
        assert "<math" not in bare.follow("<b>1a</b>") and "givens" in bare.html
    assert "revealed" not in (tmp_path / "results" / "results.json").read_text().split("\n")[1]
