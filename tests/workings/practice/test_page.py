import json
import socket
import sys
import threading
from contextlib import contextmanager

import pexpect
import pytest
from playwright.sync_api import expect

import workings
from workings.practice import starting
from workings.practice.web import application
from workings.support import local_server

expect.set_options(timeout=60_000)


def served(*names):
    return application(*names, seed=None, progress=None, warn=print)


@contextmanager
def serving(app, port=0):
    with local_server.server_for(app, port) as server:
        thread = threading.Thread(target=server.serve_forever, args=[0.01], daemon=True)
        thread.start()
        yield f"http://127.0.0.1:{server.port}/"
        server.shutdown()
        thread.join()  # It may be the one that is closing the port.


@pytest.fixture
def address(own):
    with serving(served(own)) as address:
        yield address


def part(page, letter):
    return page.locator(f'[data-part="1{letter}"]')


def enter(page, text, letter, told):
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(text)
    page.keyboard.press("Enter")
    expect(part(page, letter).get_by_role("status")).to_contain_text(told)


def test_a_site_in_a_folder_is_worked_offline_by_keyboard_alone(page, own, runtime, tmp_path):
    site = workings.export_practice(own, out=tmp_path / "site")
    complaints, requests = [], []
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(error))
    page.on("request", lambda request: requests.append(request.url))
    page.context.set_offline(True)
    page.goto(site.index.as_uri())
    page.get_by_role("link", name="Sharing out").press("Enter")
    expect(page.locator("math msup")).to_be_visible()
    expect(page.get_by_role("img", name="A to B")).to_be_visible()

    page.keyboard.press("Tab")
    page.keyboard.type("1/8")
    expect(part(page, "a").locator(".reading")).to_contain_text("0.125")
    enter(page, "1.4e2", "a", "rounded too far")
    enter(page, "7000", "a", "Divide, do not multiply.")
    enter(page, "111", "a", "111")
    enter(page, "333", "b", "from your own answer to (a)")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Worked solution")).to_be_focused()
    expect(page.locator("#question-0")).to_contain_text("Long division gives it.")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Answer 1a")).to_be_empty()

    page.get_by_role("link", name="All topics").click()
    expect(page.get_by_role("link", name="Sharing out")).to_contain_text("67%")
    assert not complaints
    assert all(url.startswith(("data:", "blob:", site.index.parent.as_uri())) for url in requests)
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Forget my progress").click()
    expect(page.get_by_role("link", name="Sharing out")).to_contain_text("new")


def test_without_the_checker_a_site_keeps_answers_and_shows_solutions(page, own, tmp_path):
    site = workings.export_practice(own, out=tmp_path / "site")
    assert "cannot check anything" in site.summary()
    page.goto(f"{site.index.as_uri()}#exercise=shares")
    page.get_by_label("Answer 1a").fill("143")
    page.goto(site.index.as_uri())
    page.get_by_role("link", name="Carry on with Shares").click()
    expect(page.get_by_label("Answer 1a")).to_have_value("143")
    page.get_by_role("button", name="Show the solution").click()
    expect(page.locator("#question-0")).to_contain_text("142.9")


def test_named_code_runs_its_examples_and_ends_with_the_model(page, runtime):
    with serving(served("code-lp-norm")) as address:
        page.goto(f"{address}#exercise=code-lp-norm")
        page.get_by_label("Code 1").fill("def lp_norm(x, p):\n    return float(np.sum(x)) + 0.125\n")
        page.get_by_role("button", name="Run the examples").click()
        expect(page.locator(".ran")).to_contain_text(".125")
        page.get_by_role("button", name="Show the solution").click()
        expect(page.locator("#question-0")).to_contain_text("def lp_norm")


def test_every_kind_of_box_works_on_a_phone_and_text_stays_text(page, address):
    page.set_viewport_size({"width": 320, "height": 600})
    page.goto(f"{address}#exercise=forms")
    page.get_by_label("Answer 1a").fill("1 2\n3 4")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_label("<i>x")).to_be_focused()
    page.keyboard.type("5\n6\n")
    expect(page.locator(".outcome.correct")).to_have_count(2)

    page.get_by_label("Answer 1d").fill("<img src=x onerror=alert(1)><b id=made>")
    page.get_by_role("button", name="Check (d)").click()
    expect(part(page, "d")).to_contain_text("Compare your answer")
    page.reload()
    expect(page.get_by_label("<i>x")).to_have_value("5")
    expect(page.get_by_label("<i>x")).to_be_disabled()
    page.get_by_role("button", name="Show the solution").click()
    expect(page.locator("#question-0")).to_contain_text("Because.")
    expect(page.get_by_role("navigation")).to_contain_text("Other <b>forms</b>")
    assert page.locator("#made, main img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_two_tabs_show_each_verdict_beside_its_own_answer(page, address, folder):
    page.goto(f"{address}#exercise=shares")
    page.get_by_label("Answer 1a").wait_for()
    second = page.context.new_page()
    second.goto(page.url)
    second.get_by_label("Answer 1a").fill("5")
    expect(page.get_by_label("Answer 1a")).to_have_value("5")
    page.get_by_label("Answer 1a").focus()
    enter(page, "1000/7", "a", "Right.")
    expect(part(second, "a")).to_contain_text("Right.")
    expect(second.get_by_label("Answer 1a")).to_have_value("1000/7")
    expect(second.get_by_label("Answer 1a")).to_be_disabled()


def test_a_double_click_spends_one_try(page, address, practice):
    page.goto(f"{address}#exercise=shares")
    page.get_by_label("Answer 1a").fill("5")
    page.get_by_role("button", name="Check (a)").dblclick()
    expect(part(page, "a")).to_contain_text("one more try")
    enter(page, "1000/7", "a", "Right at the second try.")
    assert practice.standing().exercise("shares").recent == (0,)


def test_showing_the_solution_marks_what_was_typed(page, address, practice):
    page.goto(f"{address}#exercise=shares")
    page.get_by_label("Answer 1a").fill("1000/7")
    page.get_by_label("Answer 1b").fill("3000/7")
    page.get_by_role("button", name="Show the solution").dblclick()
    expect(page.get_by_role("heading", name="Worked solution")).to_contain_text("2 of 3 right")
    assert practice.standing().exercise("shares").recent == (1, 1, 0)


def test_an_open_question_outlives_a_restart_and_a_course_page_may_link_to_it(page):
    with serving(served("norms")) as address:
        page.goto(f"{address}#exercise=norms")
        page.get_by_label("Answer 1a").fill("987")
        asked = page.locator(".opening").inner_text()
    with serving(served("norms"), int(address.split(":")[2].strip("/"))):
        page.goto(f'data:text/html,<a href="{address}">Practise</a>')
        page.get_by_role("link").click()
        page.get_by_role("link", name="Carry on").click()
        expect(page.get_by_label("Answer 1a")).to_have_value("987")
        assert page.locator(".opening").inner_text() == asked


def test_the_command_serves_until_ctrl_c_and_the_page_then_says_so(page, own):
    arguments = ["-m", "workings", "practice", f"{own}:shares", "--web", "--no-browser", "--port", "0"]
    with pexpect.spawn(sys.executable, arguments, encoding="utf-8", timeout=120) as child:
        child.expect(r"(http://127\.0\.0\.1:\d+/)\s")
        page.goto(f"{child.match[1]}#mixed")
        page.get_by_label("Answer 1a").wait_for()
        child.sendintr()
        child.expect(pexpect.EOF)
    assert child.exitstatus == 0
    page.get_by_role("button", name="Show the solution").click()
    expect(page.get_by_role("alert")).to_contain_text("Workings has stopped")


@pytest.fixture
def client(own):
    return served(own).test_client()


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://other.example"},
        {"Origin": "http://localhost:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "iframe"},
        {"Sec-Fetch-Site": "same-site"},
        {"Host": "other.example", "Origin": "http://other.example"},
        {"Host": "localhost.other.example", "Sec-Fetch-Dest": "document"},
    ],
)
def test_other_origins_and_hosts_are_refused(client, practice, headers):
    assert client.get("/", headers=headers).status_code in (400, 403)
    scored = client.post("/record", json={"exercise": "shares", "credit": 1}, headers=headers)
    assert scored.status_code in (400, 403)
    assert not practice.standing().topics


def test_bad_requests_are_refused_and_cost_nothing(client, practice, own):
    assert client.post("/record", data={}).status_code == client.post("/grader", data="{}").status_code == 415
    for body in [[], *({"exercise": "shares", "credit": credit} for credit in (2, "1", None, float("nan")))]:
        assert (
            client.post("/record", data=json.dumps(body), content_type="application/json").status_code == 400
        )
    assert client.post("/record", data="[" * 10**5, content_type="application/json").status_code == 400
    assert client.post("/grader", json="1" * 10**7).status_code == 413
    assert client.post("/variant", json={"exercise": str(own)}).status_code == 404
    assert not practice.standing().topics


def test_a_busy_port_is_passed_over_unless_it_was_asked_for(client, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        monkeypatch.setattr(local_server, "USUAL_PORT", port)
        with local_server.server_for(client.application, None) as server:
            assert server.port != port and server.socket.getsockname()[0] == "127.0.0.1"
        with pytest.raises(workings.WorkingsError, match=f"Port {port} cannot be used"):
            local_server.server_for(client.application, port)


def test_without_pandoc_the_page_says_how_to_get_it(own, monkeypatch):
    monkeypatch.setattr("templates.documents.pandoc._candidates", list)
    monkeypatch.setattr(starting, "find_pandoc", starting.find_pandoc.__wrapped__)
    with pytest.raises(workings.WorkingsError, match=r"pip install pypandoc-binary.*without --web"):
        workings.practise(own, web=True)
