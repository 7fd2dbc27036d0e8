import pytest

from workings.authoring.typed import mark


@pytest.mark.parametrize(
    ("given", "unit", "verdict"),
    [
        ("19.3 cm", "cm", "correct"),
        ("19.3cm", "centimetres", "correct"),
        ("y = 19.3 Centimeters (3 s.f.)", "cm", "correct"),
        ("19.3 mins", "minutes", "correct"),
        ("19.3 °C", "degrees Celsius", "correct"),
        ("£19.3", "pounds", "correct"),
        ("19.3%", "%", "correct"),
        ("19.3 thousand", "thousand dollars", "correct"),
        ("19.3 mpg", "mpg", "correct"),
        ("19.3", "cm", "correct"),
        ("25 cm", "cm", "incorrect"),
        ("19.3 hours", "minutes", "unreadable"),
        ("19.3 (in hours)", "minutes", "unreadable"),
        ("0.193 m", "cm", "unreadable"),
        ("€19.3", "pounds", "unreadable"),
        ("19.3 hours", None, "unreadable"),
    ],
)
def test_only_the_unit_of_the_question_is_read(given, unit, verdict):
    assert mark(given, "19.3", unit=unit).verdict == verdict


@pytest.mark.parametrize("given", ["[1 cm, 2 cm]", "(1, 2) cm"])
def test_a_unit_may_follow_each_entry_or_all(given):
    assert mark(given, [1, 2], "vector", unit="cm").verdict == "correct"


@pytest.mark.parametrize(
    "side", ["x^2", "x²", "log P", "ln(p)", "log2 P(A|B)", "t+2", "e^x", "√x", "||x||^2"]
)
def test_an_unsolved_equation_is_read_only_where_its_left_side_is_asked_for(side):
    assert mark(f"{side} = 5", 5).verdict == "unreadable"
    assert mark(f"{side} = 5", 5, asks=["x"]).verdict == "unreadable"
    assert mark(f"{side} = 5", 5, asks=[side]).verdict == "correct"


@pytest.mark.parametrize(
    "side",
    ["x", "x^T x", "dz/dx", "y - ŷ", "log-likelihood", "log loss", "L^2", "σ(z)", "||x||_2", "w^{(2)}"],
)
def test_a_name_for_the_answer_is_passed_over(side):
    assert mark(f"{side} = 5", 5).verdict == "correct"


def test_a_student_may_use_their_own_letter_for_what_is_asked():
    assert mark("ln L = -3", -3, asks=["log P"]).verdict == "correct"


def test_the_first_rules_pass_over_any_left_side_and_unit():
    assert mark("x^2 = 5 hours", 5, rules=1).verdict == "correct"
