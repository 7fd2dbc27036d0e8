from fractions import Fraction

import pytest

from grader.errors import AuthorError, Unreadable
from grader.kinds import kind_of

OPTIONS = ["Bagging", "Deeper trees", "More data", "Fewer trees", "Dropout"]
KIND = kind_of({"kind": "choose_all", "options": OPTIONS})
RIGHT = ["Bagging", "More data"]


def credit(text, right=RIGHT):
    return KIND.compare(KIND.read(text).value, right).credit


@pytest.mark.parametrize(
    "text",
    "A, C|c,a|AC|ac|A C|A and C|(A), (C)|{A, C}|A; C.|a) c)|A & C|Options A and C|A\nC|A, C, A"
    "|bagging, more data|A. Bagging, C. More data|Bagging and C".split("|"),
)
def test_ticks_are_read_however_they_are_listed(text):
    assert KIND.read(text).shown == "A, C"
    assert credit(text) == 1


@pytest.mark.parametrize(
    "text", ["A or C", "A-C", "bad", "A, F", "not B", "A, C?", "A. More data", ",", "A/C"]
)
def test_a_doubtful_list_is_not_guessed_at(text):
    with pytest.raises(Unreadable):
        KIND.read(text)


@pytest.mark.parametrize(
    ("text", "share"),
    [
        ("A", "1/2"),
        ("A, B", "1/6"),
        ("A, B, C", "2/3"),
        ("B", "0"),
        ("ABCDE", "0"),
        ("all", "0"),
        ("none", "0"),
    ],
)
def test_wrong_ticks_cost_what_right_ticks_earn(text, share):
    assert credit(text) == Fraction(share)


def test_every_answer_earns_full_marks_only_for_itself_and_ticking_everything_never_pays():
    answers = list(KIND.every_answer())
    for right in answers:
        assert [given for given in answers if credit(KIND.typed(given), right) == 1] == [right]
        assert credit("ABCDE", right) == (right == OPTIONS)


def test_none_means_the_option_that_says_so():
    kind = kind_of({"kind": "choose_all", "options": ["Bagging", "None of these"]})
    assert kind.read("none").value == ("None of these",)


def test_letters_that_spell_an_option_go_to_a_person():
    with pytest.raises(Unreadable, match="could be letters"):
        kind_of({"kind": "choose_all", "options": ["BA", "AB"]}).read("AB")


def test_a_page_is_told_to_take_several_ticks():
    assert (KIND.entry().buttons, KIND.entry().several) == (tuple("ABCDE"), True)


def test_an_answer_that_is_no_option_is_the_authors_fault():
    with pytest.raises(AuthorError):
        credit("A", ["Boosting"])
