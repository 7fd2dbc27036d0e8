from fractions import Fraction

import pytest

from grader.errors import Unreadable
from grader.kinds import kind_of
from grader.kinds.base import Entry
from grader.notation import match_name, normalise, split_names, strip_lead_in


def kind(name, **settings):
    return kind_of({"kind": name, **settings})


def compared(part, text, expected):
    return part.compare(part.read(text).value, expected)


def fractions(*texts):
    return list(map(Fraction, texts))


@pytest.mark.parametrize(
    ("part", "expected", "model"),
    [
        (kind("number"), "2 - 3*log(3)/(4*log(2))", "0.8113"),
        (kind("number"), "72/15625", "0.004608"),
        (kind("number"), "1/2**30", "9.313e-10"),
        (kind("number"), "0", "0"),
        (kind("number", evaluated=True), "-sqrt(20450)*1000", "-143003"),
        (kind("number", tolerance=0.00001), "sqrt(29)", "5.38516"),
        (kind("number", tolerance=0), "1/3", "1/3"),
        (kind("integer", evaluated=True), "2**70 - 1", "1180591620717411303423"),
        (kind("expression", variables=["x"]), "-x*log(x, 2) + exp(-x)/log(3)", "-x*log2(x) + exp(-x)/ln(3)"),
        (kind("expression", variables=["e"], log_base=2), "E*e + log(2)", "exp(1)*e + ln(2)"),
        (kind("vector", evaluated=True), ["1/3", "-2"], "[0.3333, -2]"),
        (kind("vector", exact=True, evaluated=True), ["1/3", "sqrt(2)"], "[1/3, 1.41421356237310]"),
        (kind("matrix"), [["1"], ["1/2"]], "[[1], [0.5]]"),
        (kind("shape"), [3], "(3,)"),
        (kind("shape"), [], "()"),
        (kind("shape", may_fail=True), "error", "error"),
        (kind("boolean"), False, "no"),
        (kind("set", universe=["X=1", "none"]), ["X=1", "none"], "{X=1, none}"),
        (kind("set", universe=["none"]), [], "{}"),
        (kind("choice", options=["[0, 1)", "(0, 1]"]), "(0, 1]", "(0, 1]"),
        (kind("choice", options=["B", "A"], lettered=True), "B", "A"),
        (kind("text"), "It is\n  convex.", "It is convex."),
    ],
)
def test_the_model_answer_is_natural_and_earns_full_marks(part, expected, model):
    assert part.typed(expected) == model
    assert compared(part, model, expected).credit == 1
    assert part.confusable(expected, expected)


@pytest.mark.parametrize(
    ("part", "other", "expected", "confusable"),
    [
        (kind("number"), "1.014", "1", True),  # it is typed as 1.01
        (kind("number"), "1.016", "1", False),
        (kind("number"), "0.001", "0", False),
        (kind("number", cancels=True), "0.05", "0.0485", True),
        (kind("integer"), "18497", "18496", False),
        (kind("vector"), ["1.014", "2"], ["1", "2"], True),
        (kind("vector"), ["1", "3"], ["1", "2"], False),
        (kind("vector"), ["1"], ["1", "2"], False),
        (kind("matrix", exact=True), [["101"]], [["100"]], False),
        (kind("expression", variables=["x"]), "x*(x + 1)", "x**2 + x", True),
        (kind("expression", variables=["x"]), "Abs(x)", "x", False),
        (kind("set"), ["B", "A"], ["A", "B"], True),
    ],
)
def test_a_mistake_is_confusable_if_rounding_could_make_it_right(part, other, expected, confusable):
    assert part.confusable(other, expected) is confusable


@pytest.mark.parametrize(
    ("text", "over_rounded"),
    [("0.08", True), ("8%", True), ("8 × 10^-2", True), ("0.07", False), ("0", False)],
)
def test_over_rounding_is_named_without_giving_the_answer(text, over_rounded):
    result = compared(kind("number"), text, "3/38")
    assert (result.credit, result.over_rounded, "rounded" in result.message) == (
        0,
        over_rounded,
        over_rounded,
    )
    assert not any(map(str.isdigit, result.message))


def test_each_entry_earns_its_share():
    expected = [["1/3", "2/3"], ["1/4", "3/4"]]
    result = compared(kind("matrix"), "[[0.333, ?], [(0,25), 0.57]]", expected)
    assert (result.credit, result.message) == (
        Fraction(1, 2),
        "2 of 4 entries are right. Check row 1, column 2; row 2, column 2.",
    )
    result = compared(kind("matrix"), "[[0.3, 0.667], [0.25, 0.75]]", expected)
    assert (result.credit, result.over_rounded) == (Fraction(3, 4), True)


def test_the_wrong_size_earns_nothing_and_the_right_size_stays_secret():
    result = compared(kind("matrix"), "[1 2; 3 4]", [["1", "2", "0"]] * 5)
    assert (result.credit, result.message) == (0, "The size is wrong: you gave 2 × 2 (rows × columns).")
    assert "3" not in compared(kind("vector"), "[1, 2]", ["1", "2", "0"]).message


@pytest.mark.parametrize(
    ("part", "text", "shown"),
    [
        (kind("number"), "H ≈ 0,811 bits", "0.811"),
        (kind("number"), "29^1/2", "29^1/2 = 14.5"),
        (kind("number", log_base=2), "log 3", "log2(3) ≈ 1.58496"),
        (kind("expression", variables=["x", "y"]), "−xy²", "-x*y^2"),
        (kind("vector"), "(½; 1 + 1; ?)", "[0.5, 2, ?]"),
        (kind("choice", options=["up", "down"], lettered=True), "b", "B (down)"),
    ],
)
def test_the_student_is_shown_how_the_text_was_read(part, text, shown):
    assert part.read(text).shown == shown


@pytest.mark.parametrize(
    ("part", "text", "cause"),
    [
        (kind("number"), "1,585", "1.585 or 1585"),
        (kind("number"), "log(3)", "base of log"),
        (kind("number"), "sqr(29)", '"sqr"'),
        (kind("number"), "0.3 or 0.4", "more than one answer"),
        (kind("number"), "(1 + 2", "left open"),
        (kind("number"), "3/38 = 0.789", "sides"),
        (kind("integer", evaluated=True), "4*7", "Work it out"),
        (kind("vector", evaluated=True), "[1, 2 + 2]", "Work it out"),
        (kind("expression", variables=["x"]), "1/2x", "below the line"),
        (kind("set", universe=["A", "B"]), "{A, Z}", '"Z"'),
        (kind("text"), "word " * 5000, "20,000"),
    ],
)
def test_unreadable_text_is_told_its_cause(part, text, cause):
    with pytest.raises(Unreadable) as refusal:
        part.read(text)
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("part", "text", "numbers"),
    [
        (kind("number"), "1/3", fractions("1/3")),
        (kind("matrix"), "[1 2; 3 4]", fractions(1, 2, 3, 4)),
        (kind("vector"), "[1, ?]", None),
        (kind("shape"), "2x3", fractions(2, 3)),
        (kind("shape", may_fail=True), "error", None),
        (kind("boolean"), "yes", None),
    ],
)
def test_later_parts_can_use_the_numbers_of_an_answer(part, text, numbers):
    assert part.numbers(part.read(text).value) == numbers


@pytest.mark.parametrize(
    ("part", "numbers", "stored"),
    [
        (kind("number"), Fraction(1, 3), "1/3"),
        (kind("integer"), Fraction(4), "4"),
        (kind("integer"), Fraction(7, 2), None),
        (kind("vector"), fractions(1, "1/2"), ["1", "1/2"]),
        (kind("vector"), Fraction(1), None),
        (kind("matrix"), [fractions(1), fractions(2)], [["1"], ["2"]]),
        (kind("shape"), fractions(2, 3), [2, 3]),
        (kind("shape"), fractions(2, 0), None),
        (kind("shape"), fractions("5/2"), None),
        (kind("set", universe=["a", "b", "c"]), fractions(1, -1, 2), ["a", "c"]),
        (kind("set", universe=["a", "b"]), fractions(1, 0), None),
        (kind("boolean"), Fraction(-1), False),
        (kind("boolean"), Fraction(0), None),
        (kind("choice", options=["a", "b"]), fractions(1, 2), "b"),
        (kind("choice", options=["a", "b"]), fractions(2, 2), None),
    ],
)
def test_follow_through_numbers_become_an_answer_only_where_they_make_one(part, numbers, stored):
    assert part.derived(numbers) == stored


def test_a_page_gets_a_grid_only_where_the_size_is_no_secret():
    assert kind("vector").entry() == Entry()
    assert kind("vector", entries=["a", "b"]).entry() == Entry(columns=("a", "b"))
    assert kind("matrix").entry() == Entry(multiline=True)
    assert kind("matrix", rows=["r"], columns=["c"]).entry() == Entry(rows=("r",), columns=("c",))
    assert kind("choice", options=["up", "down"], lettered=True).entry() == Entry(buttons=("A", "B"))


def test_the_same_answer_written_two_ways_has_one_value():
    assert kind("number").read("1/2").value == kind("number").read("50%").value
    assert kind("vector").read("(1; 2)").value == kind("vector").read("[1.0 2]").value
    assert kind("set").read("B, A").value == kind("set").read("{A B}").value


def test_other_kinds_can_read_a_list_of_names_in_order():
    universe = ["x1", "T'", "Blood pressure", "μ"]
    text = strip_lead_in(normalise("Order: [mu, blood  pressure, X₁ and t′]."))
    assert [match_name(name, universe) for name in split_names(text, universe)] == [
        "μ",
        "Blood pressure",
        "x1",
        "T'",
    ]


@pytest.mark.parametrize(
    ("given", "rounded"), [("140", True), ("100", True), ("150", False), ("140.0", False)]
)
def test_the_last_zeros_of_a_whole_number_may_be_rounding(given, rounded):
    assert compared(kind("number"), given, "1000/7").over_rounded == rounded
