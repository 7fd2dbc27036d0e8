from fractions import Fraction

import pytest

from grader.errors import Unreadable
from grader.marking.answer import mark_answer, mark_question, one_answer
from grader.records.key import Follow, Possible, Question, StoredMistake
from tests.grader.marking.keys import part

ENTROPY = "-(a*log(a) + b*log(b) + c*log(c))/log(2)"


def last(parts, *texts):
    question = Question(id="q", exercise="q", givens={}, parts=tuple(parts))
    return mark_question(question, {one.label: text for one, text in zip(parts, texts, strict=True)})[-1]


def following(earlier, formula, answer, kind="number", **rest):
    """The earlier parts, then one whose formula calls their numbers a, b, c, …"""
    places = [
        (one.name, at)
        for one in earlier
        for at in range(len(one.answer) if isinstance(one.answer, list) else 1)
    ]
    follow = Follow(inputs=dict(zip("abcd", places, strict=False)), formula=formula)
    return [*earlier, part("1z", kind, answer, follow=follow, **rest)]


SHARES = part("1a", "vector", ["1/2", "1/4", "1/4"], possible=Possible(low="0", high="1", total="1"))
FACTORS = part("1a", "vector", ["0.3", "0.6", "0.8"], possible=Possible(low="0", high="1"))
BITS = Possible(low="0", high="log(3,2)")
GAIN = following([part("1a", "number", "0.94", possible=BITS), part("1b", "number", "0.69")], "a - b", "0.25")


@pytest.mark.parametrize(
    ("text", "verdict"),
    [("1/3", "correct"), ("0.5", "incorrect"), (" ", "blank"), ("0.3 or 0.4", "unreadable")],
)
def test_verdicts(text, verdict):
    outcome = mark_answer(part("1", "number", "1/3"), text)
    assert (outcome.verdict, outcome.credit) == (verdict, verdict == "correct")


def test_the_answer_is_only_in_what_is_revealed():
    outcome = mark_answer(part("1", "number", "4321"), "7")
    assert "4321" in outcome.revealed
    assert "4321" not in outcome.but(revealed="").model_dump_json()


def test_another_right_answer_earns_the_marks():
    parents = part("1", "set", ["A"], also=(["A", "B"],), form={"universe": ["A", "B", "C"]})
    assert [mark_answer(parents, text).credit for text in ("A", "B, A", "C")] == [1, 1, 0]


def test_a_table_earns_marks_entry_by_entry():
    outcome = mark_answer(part("1", "matrix", [["1", "2"], ["3", "4"]]), "1 2\n3 5")
    assert (outcome.verdict, outcome.credit) == ("partial", Fraction(3, 4))


def test_a_named_mistake_is_the_feedback():
    entropy = part(
        "1", "number", "1", mistakes=(StoredMistake(answer="log(2)", message="Bits need base 2."),)
    )
    outcome = mark_answer(entropy, "0.693")
    assert (outcome.credit, outcome.mistake, outcome.message) == (0, "Bits need base 2.", "Bits need base 2.")
    assert not mark_answer(entropy, "0.5").mistake


def test_over_rounding_is_named():
    outcome = mark_answer(part("1", "number", "1/3"), "0.3")
    assert (outcome.verdict, outcome.over_rounded) == ("incorrect", True)
    assert outcome.message


def test_prose_waits_for_a_person_even_if_it_is_the_model_answer():
    assert mark_answer(part("1", "text", "Because."), "Because.").verdict == "unmarked"


@pytest.mark.parametrize(
    "broken",
    [part("1", "number", "1 +* 2"), part("1", "nonesuch", "1"), following([SHARES], "a +* b", "2")[-1]],
)
def test_a_fault_of_ours_is_never_a_zero(broken):
    outcome = mark_answer(broken, "5", [(SHARES, "0.2, 0.3, 0.5")])
    assert outcome.verdict == "unmarked"
    assert outcome.fault


def test_a_part_answered_twice_is_unreadable_only_if_the_answers_differ():
    number = part("1", "number", "1")
    assert one_answer(number, ["0.5", "1/2"]) == "0.5"
    with pytest.raises(Unreadable, match="2 times"):
        one_answer(number, ["0.5", "0.6"])


def test_work_from_ones_own_wrong_answer_earns_the_marks():
    outcome = last(following([SHARES], ENTROPY, "3/2"), "0.6, 0.3, 0.1", "1.295")
    assert (outcome.verdict, outcome.followed) == ("correct", True)
    assert "1a" in outcome.message


def test_the_true_answer_always_earns_them():
    outcome = last(following([SHARES], ENTROPY, "3/2"), "9, 9, 9", "1.5")
    assert (outcome.verdict, outcome.followed) == ("correct", False)


def test_other_wrong_work_does_not():
    assert last(following([SHARES], ENTROPY, "3/2"), "0.6, 0.3, 0.1", "1.2").credit == 0


@pytest.mark.parametrize(
    ("shares", "later"), [("0.333, 0.333, 0.333", "1.585"), ("0.17, 0.17, 0.67", "1.256")]
)
def test_a_total_may_be_off_by_honest_rounding(shares, later):
    assert last(following([SHARES], ENTROPY, "3/2"), shares, later).followed


@pytest.mark.parametrize(
    ("parts", "texts"),
    [
        (following([SHARES], "a*b", "1/8"), ["0.5, 0.5, 0.5", "0.25"]),
        (following([FACTORS], "a*b*c", "0.144"), ["1.2, 0.6, 0.8", "0.576"]),
        (following([FACTORS], "a*b*c", "0.144"), ["-0.3, 0.6, 0.8", "-0.144"]),
        (following([FACTORS], "a*b", "0.18"), ["0.4, 0.6", "0.24"]),
        (GAIN, ["1.9", "0.69", "1.21"]),
    ],
)
def test_an_impossible_answer_is_not_followed(parts, texts):
    assert last(parts, *texts).credit == 0


def test_rounding_may_pass_a_bound_that_cannot_be_written():
    assert last(GAIN, "1.585", "0.69", "0.895").followed


@pytest.mark.parametrize(
    ("parts", "texts"),
    [
        (following([FACTORS], "a*b*c", "0.144"), ["0, 0.6, 0.8", "0"]),
        (following([FACTORS], "a*b*c", "0.144"), ["1, 1, 1", "1"]),
        (following([FACTORS], "a*b*c", "0.144"), ["0.7, 1, 1", "0.7"]),
        (following([SHARES], "a**2 + b**2 + c**2", "3/8"), ["1, 0, 0", "1"]),
        (following([part("1a", "number", "0.25")], "0.18/a", "0.72"), ["1", "0.18"]),
        (following([part("1a", "number", "0.25")], "0.18/a", "0.72"), ["0", "0"]),
        (GAIN, ["0.5", "0.5", "0"]),
        (GAIN, ["0.94", "0", "0.94"]),
    ],
)
def test_an_answer_that_makes_the_next_trivial_is_not_followed(parts, texts):
    outcome = last(parts, *texts)
    assert (outcome.verdict, outcome.credit) == ("incorrect", 0)


def test_one_is_an_ordinary_whole_number():
    parts = following([part("1a", "integer", "2")], ["5 + 2*a", "7 + 2*a"], [9, 11], kind="shape")
    assert last(parts, "1", "7 x 9").followed


def test_figures_that_were_carried_but_not_written_down_are_allowed_for():
    # 0.7044 - 0.6916 is 0.0128, which is 7% from what the written figures give.
    assert last(GAIN, "0.704", "0.692", "0.0128").followed
    assert not last(GAIN, "0.704", "0.692", "0.0135").credit
    assert not last(GAIN, "0.70400001", "0.69200001", "0.0128").credit


def test_the_true_value_stands_in_for_a_blank():
    assert last(GAIN, "1.2", "", "0.51").followed
    assert not last(GAIN, "", "", "0.51").credit


def test_a_yes_or_no_follows_from_the_students_own_numbers():
    parts = following(GAIN[:2], "a - b", True, kind="boolean")
    assert last(parts, "0.5", "0.69", "no").followed
    assert not last(parts, "0.9", "0.69", "no").credit


def test_a_list_is_followed_entry_by_entry():
    parts = following([FACTORS], ["2*a", "2*b", "2*c"], ["0.6", "1.2", "1.6"], kind="vector")
    assert last(parts, "0.1, 0.2, 0.4", "0.2, 0.4, 9").credit == Fraction(2, 3)


@pytest.mark.parametrize(("rules", "credit"), [(1, 0), (2, 1)])
def test_a_formula_that_happens_to_be_zero_at_the_point_is_followed(rules, credit):
    slope = part("1a", "expression", "3*x - 2", form={"variables": ["x"], "rules": rules})
    follow = Follow(inputs={"a": (slope.name, {"x": "2"})}, formula="a")
    parts = [slope, part("1b", "number", "4", follow=follow, form={"rules": rules})]
    assert last(parts, "3x - 6", "0").credit == credit
    assert last(parts, "0", "0").credit == 0
