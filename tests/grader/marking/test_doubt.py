"""What the grader only guessed at, or never read, costs no marks until a person has seen it."""

from fractions import Fraction

import pytest

from grader.marking.answer import mark_answer, mark_question
from grader.marking.sheet import Responses, mark_sheet
from grader.page.tries import practice_parts
from grader.records.decisions import Decision, Decisions, Resolution
from grader.records.key import Follow, Question, Sheet, StoredMistake, Student
from tests.grader.marking.keys import part

FORM = {"rules": 2}
SIDE = part(
    "1a", "number", "7", name="side", form=FORM, mistakes=(StoredMistake(answer="14", message="Halve it."),)
)
AREA = part(
    "1b", "number", "49", name="area", form=FORM, follow=Follow(inputs={"x": ("side", 0)}, formula="x**2")
)
QUESTION = Question(id="square", exercise="square", givens={}, parts=(SIDE, AREA))


def test_a_guessed_reading_that_is_wrong_waits_for_a_person():
    outcome = mark_answer(SIDE, "measuring along the wall we reach 9")
    assert (outcome.verdict, outcome.read_as) == ("unreadable", "9")
    assert '"9"' in outcome.message and "too high" in outcome.message


def test_so_does_a_named_mistake_since_a_step_of_right_working_often_is_one():
    outcome = mark_answer(SIDE, "measuring along the wall we reach 14")
    assert outcome.waits and "Halve it." in outcome.message


def test_a_guessed_reading_is_followed_through():
    assert mark_question(QUESTION, {"1a": "measuring along the wall we reach 9", "1b": "81"})[1].followed


def test_working_that_does_not_add_up_is_followed_from_its_last_line():
    first, second = mark_question(QUESTION, {"1a": "3 + 4 = 8", "1b": "64"})
    assert first.waits and second.followed


def test_in_practice_a_guessed_reading_that_is_wrong_is_a_try():
    (side,) = practice_parts([SIDE], lambda credit: None)
    assert side.answer("measuring along the wall we reach 9").verdict == "incorrect"
    assert side.credit == Fraction(0)


def decided(choice):
    """The result once a marker has settled 1a, which the grader cannot read."""
    sheet, student = Sheet(code="C", questions=(QUESTION,)), Student(id="made-up")
    responses = Responses(typed={"1a": ["eight-ish"], "1b": ["64"]})
    (item,) = mark_sheet(student, sheet, responses).pending
    decision = Decision(id="1", when="2027-01-01", subject=item.subject, basis=item.basis, choice=choice)
    return mark_sheet(student, sheet, responses, Decisions([("marker", decision)]))


def test_a_later_part_waits_once_an_unread_answer_is_marked_wrong():
    result = decided(Resolution(action="credit", credit=Fraction(0)))
    (item,) = result.pending
    assert (result.status, item.label, item.subject.kind) == ("review", "1b", "part")
    assert "1a" in item.problem


@pytest.mark.parametrize(
    ("choice", "verdict"),
    [
        (Resolution(action="means", text="8"), "correct"),
        (Resolution(action="credit", credit=Fraction(1)), "incorrect"),
    ],
)
def test_it_does_not_wait_if_the_earlier_value_is_then_known(choice, verdict):
    result = decided(choice)
    assert (result.status, result.parts[1].outcome.verdict) == ("marked", verdict)
