import socket
import sys
import threading

import pexpect
import pytest
from playwright.sync_api import expect

import workings
from workings.practice import starting
from workings.practice.web import application
from workings.support import local_server

expect.set_options(timeout=30_000)


@pytest.fixture
def address(practice):
    with local_server.server_for(application(practice, []), 0) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.port}/"
        server.shutdown()


def enter(page, text, position, told):
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(text)
    page.keyboard.press("Enter")
    expect(page.locator(f"#feedback-{position}")).to_contain_text(told)


def test_a_question_is_worked_by_keyboard_alone(page, address):
    complaints, requests = [], []
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(error))
    page.on("request", lambda request: requests.append(request.url))
    page.goto(f"{address}?exercise=shares")
    expect(page.locator("math msup")).to_be_visible()
    expect(page.get_by_role("img", name="A to B")).to_be_visible()

    page.keyboard.press("Tab")
    page.keyboard.type("1/8")
    expect(page.locator("#part-0 .reading")).to_contain_text("0.125")
    enter(page, "1.4e2", 0, "rounded too far")
    enter(page, "7000", 0, "Divide, do not multiply.")
    enter(page, "111", 0, "111")
    enter(page, "333", 1, "from your own answer to (a)")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Worked solution")).to_be_focused()
    expect(page.locator(".solution")).to_contain_text("Long division gives it.")
    expect(page.get_by_role("link", name="Sharing out")).to_contain_text("67%")

    page.keyboard.press("Tab")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    expect(page.get_by_label("Answer 1a")).to_be_empty()
    assert not complaints and all(url.startswith(address) for url in requests)


def test_every_kind_of_box_works_on_a_phone_and_text_stays_text(page, address):
    page.set_viewport_size({"width": 320, "height": 600})
    page.goto(f"{address}?exercise=forms")
    page.get_by_label("Answer 1a").fill("1 2\n3 4")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_label("<i>x")).to_be_focused()
    page.keyboard.type("5\n6\n")
    expect(page.locator(".feedback.correct")).to_have_count(2)

    markup = "<img src=x onerror=alert(1)><b id=made>"
    page.get_by_label("Answer 1d").fill(markup)
    expect(page.locator("#part-3 .reading")).to_contain_text(markup)
    page.get_by_role("button", name="Check (d)").click()
    expect(page.locator("#feedback-3")).to_contain_text("Compare your answer")
    page.reload()
    expect(page.get_by_label("<i>x")).to_have_value("5")
    expect(page.get_by_label("<i>x")).to_be_disabled()
    page.get_by_role("button", name="Show the solution").click()
    expect(page.locator(".solution")).to_contain_text("Because.")
    expect(page.get_by_role("navigation")).to_contain_text("Other <b>forms</b>")
    assert page.locator("#made, main img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_the_command_serves_until_ctrl_c_and_the_page_then_says_so(page, own):
    arguments = ["-m", "workings", "practice", f"{own}:shares", "--web", "--no-browser", "--port", "0"]
    with pexpect.spawn(sys.executable, arguments, encoding="utf-8", timeout=120) as child:
        child.expect(r"(http://127\.0\.0\.1:\d+/)\s")
        page.goto(child.match[1])
        child.sendintr()
        child.expect(pexpect.EOF)
    assert child.exitstatus == 0
    page.get_by_role("button", name="Show the solution").click()
    expect(page.get_by_role("alert")).to_contain_text("Workings has stopped")


@pytest.fixture
def client(practice):
    return application(practice, ["A notice."]).test_client()


@pytest.fixture
def question(client):
    return client.get("/?exercise=shares").location.split("?")[0]


def test_no_answer_or_hint_is_sent_before_it_is_due(client, question):
    sent = client.get(question).text
    assert "A notice." in sent and "multiply" not in sent
    for part, text in [(0, "5"), (0, "6"), (1, "5"), (1, "7")]:
        for action in ("read", "answer"):
            sent += client.post(f"{question}/{action}", json={"part": part, "text": text}).text
    secrets = ["142.9", "428.6", "Long division", "seed"]
    assert not any(secret in sent for secret in secrets)
    finished = client.post(f"{question}/give-up", json={}).text
    assert all(secret in finished for secret in secrets)


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://other.example"},
        {"Origin": "http://localhost:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        {"Host": "other.example", "Origin": "http://other.example"},
        {"Host": "localhost.other.example"},
    ],
)
def test_other_origins_and_hosts_are_refused(client, question, practice, headers):
    assert client.get(question, headers=headers).status_code in (400, 403)
    assert client.post(f"{question}/give-up", json={}, headers=headers).status_code in (400, 403)
    assert not practice.credits


def test_bad_requests_are_refused_and_cost_nothing(client, question, practice, own):
    def status(**request):
        return client.post(f"{question}/answer", **request).status_code

    assert client.post(f"{question}/give-up", data={}).status_code == 415
    for body in [[], {"part": -1, "text": "1"}, {"part": 3, "text": "1"}, {"part": 0, "text": 1}]:
        assert status(json=body) == 400
    assert status(data="[" * 10**5, content_type="application/json") == 400
    assert status(json={"part": 0, "text": "1" * 10**6}) == 413
    assert status(json={"part": 0, "text": "\ud800"}) == 200
    assert "The limit is 2,000" in client.post(f"{question}/read", json={"part": 0, "text": "1" * 2001}).text
    assert client.get("/", query_string={"exercise": str(own)}).status_code == 404
    assert not practice.credits


def test_a_question_from_an_earlier_run_leads_to_a_new_one(client):
    assert client.post("/question/old/give-up", json={}).status_code == 410
    page = client.get("/question/old?exercise=shares", follow_redirects=True)
    assert "Find one share." in page.text
    assert "default-src 'none'; script-src 'self';" in page.headers["Content-Security-Policy"]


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
