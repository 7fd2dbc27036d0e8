"""A question with a student's results or its solution, and the grader's replies to a page."""

import json
from fractions import Fraction

import pytest

from grader.page import reply
from grader.records.results import Outcome, PartResult
from templates.documents import render
from templates.documents.formats import question_view
from templates.documents.page import question_html
from templates.documents.stored_views import load_views
from tests.templates.sample_sheet import SHEET, SOLUTION


def result(label, given, **more):
    outcome = Outcome(verdict="partial", credit=Fraction(1, 2), message="Not `<i>`.")
    return PartResult(question="q", name=label, label=label, given=given, out_of=1, outcome=outcome, **more)


def test_a_result_takes_the_place_of_its_boxes_and_typed_text_stays_text():
    html = question_html(question_view(SHEET.questions[0]), results=[result("1a", "<u>", comment="<s>")])
    assert 'data-label="1a"' not in html and 'data-label="1b"' in html
    assert "0.5 of 1 mark" in html and "<code>&lt;i&gt;</code>" in html
    assert "&lt;u&gt;" in html and "&lt;s&gt;" in html and "0.9403" not in html


def test_the_option_that_was_chosen_is_shown_however_it_was_typed():
    html = question_html(question_view(SHEET.questions[2]), results=[result("3b", "(b)")])
    assert html.count("option chosen") == 1 and '"option chosen"><b>B</b>' in html


def test_a_stored_solution_is_only_for_its_own_sheet(tmp_path):
    (tmp_path / "solution.json").write_bytes(render(SOLUTION, ["html"])["solution.json"])
    solved = load_views(tmp_path, SHEET.code, solution=True)[0]
    assert "0.9403" in question_html(question_view(SHEET.questions[0]), boxes=False, solution=solved)
    assert load_views(tmp_path, "AAAA-AA", solution=True) == ()


@pytest.mark.parametrize(
    "message", ["", "[]", '{"request": "run", "given": {}}', '{"request": "read", "given": {}}']
)
def test_a_request_that_makes_no_sense_or_would_run_code_gets_an_error(message):
    assert json.loads(reply(message)).keys() == {"error"}
