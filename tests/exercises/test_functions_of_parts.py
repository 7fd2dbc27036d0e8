"""Answers and mistakes that are functions of earlier parts, to and from every kind of answer."""

from fractions import Fraction

import pytest
from sympy import Eq, Rational, expand, sqrt
from sympy.abc import u, v, x

import workings as w
from exercises.variant import solve_stored
from grader.marking.answer import mark_answer
from tests.exercises.support import seen

NODES = list("ABCD")
HALF, TENTH = Rational(1, 2), Rational(1, 10)


def parts_of(*steps):
    @w.exercise("trial", topic="Trials")
    class Trial:
        """These steps."""

        def draw(self, rng):
            pass

        def solve(self):
            yield from steps

    variant = solve_stored(Trial.__exercise__, {}, occasion="a test")
    assert variant.flaws == ()
    return variant.parts


def last(parts, *texts):
    return mark_answer(parts[len(texts) - 1], texts[-1], zip(parts, texts[:-1], strict=False))


def assert_follows(steps, true, earlier, paid, unpaid):
    parts = parts_of(*steps)
    assert mark_answer(parts[-1], true).credit == 1
    outcome = last(parts, *earlier, paid)
    assert (outcome.credit, outcome.followed) == (1, True)
    assert last(parts, *earlier, unpaid).credit < 1
    assert mark_answer(parts[-1], paid).credit < 1


SCORES = w.Vector("scores", [4, 7, 2, 9])
PARENTS = w.Set("parents", ["A"], universe=NODES)
PRODUCT = w.Factorisation("product", {"A": [], "B": ["A"], "C": ["B"], "D": []}, universe=NODES)
SQUARE = {"u": (-3, 3), "v": (-3, 3)}


def test_a_choice_from_numbers():
    best = w.Choice("best", lambda scores: w.smallest(scores, NODES), options=NODES)
    assert_follows([SCORES, best], "C", ["4, 7, 5, 9"], "A", "B")


def test_a_set_from_numbers():
    def nearest(scores):
        return {name: rank < 2 for name, rank in zip(NODES, w.ranks(scores), strict=True)}

    assert_follows([SCORES, w.Set("near", nearest, universe=NODES)], "A, C", ["8, 7, 2, 9"], "B, C", "C, D")


def test_a_yes_or_no_from_conditions():
    both = w.YesNo("both", lambda scores: (scores[0] >= 4) & ~Eq(scores[1], 8) | (scores[2] > 50))
    assert_follows([SCORES, both], "yes", ["4, 8, 2, 9"], "no", "")


def test_numbers_from_a_yes_or_no_and_a_choice():
    steps = [
        w.YesNo("fires", True),
        w.Choice("row", "B", options=NODES[:2]),
        w.Vector("new", lambda fires, row: w.when(fires, w.largest(row, [[2, 3], [4, 5]]), [6, 7])),
    ]
    assert_follows(steps, "4, 5", ["yes", "A"], "2, 3", "6, 7")
    assert_follows(steps, "4, 5", ["no", "B"], "6, 7", "2, 3")


def test_a_choice_from_nested_decisions():
    def trend(scores):
        return w.when(scores[0] > scores[1], "A", w.when(scores[0] > scores[2], "B", "C"))

    assert_follows([SCORES, w.Choice("trend", trend, options=NODES)], "B", ["4, 7, 5, 9"], "C", "A")


def test_a_formula_from_formulas():
    steps = [
        w.Expression("dz_du", 2 * v + 3, domain=SQUARE),
        w.Expression("dz_dv", 2 * u, domain=SQUARE),
        w.Expression(
            "derivative",
            lambda dz_du, dz_dv: expand(dz_du(x**2, 3 * x) * 2 * x + dz_dv(x**2, 3 * x) * 3),
            domain={"x": (-3, 3)},
        ),
    ]
    assert_follows(steps, "18x^2 + 6x", ["2v", "2u"], "18x^2", "18x^2 + 1")
    assert_follows(steps, "18x^2 + 6x", ["0.5v - 1", ""], "9x^2 - 2x", "9x^2")


def test_a_formula_from_numbers_and_a_number_from_a_formula_at_ones_own_point():
    line = w.Expression("line", lambda scores: scores[0] * x + scores[1], domain={"x": (0, 9)})
    assert_follows([SCORES, line], "4x + 7", ["-5, 7, 2, 9"], "7 - 5x", "5x + 7")
    value = w.Number("value", lambda scores, line: line(scores[2]))
    assert_follows([SCORES, line, value], "15", ["4, 7, 3, 9", "5x + 7"], "22", "19")


def test_roots_from_a_derivative():
    def roots(slope):
        c, a, b = slope(0), (slope(1) + slope(-1)) / 2 - slope(0), (slope(1) - slope(-1)) / 2
        return [(-b + side * sqrt(b**2 - 4 * a * c)) / (2 * a) for side in (-1, 1)]

    steps = [w.Expression("slope", 3 * x**2 - 12, domain={"x": (-5, 5)}), w.NumberSet("roots", roots)]
    assert_follows(steps, "{-2, 2}", ["3x^2 - 27"], "{3, -3}", "{3}")


def test_a_statement_from_sets_and_a_count_from_a_statement():
    def statement(parents, others):
        return ["B"], {name: others[name] * (1 - parents[name]) for name in NODES}, parents

    steps = [
        PARENTS,
        w.Set("others", ["A", "D"], universe=NODES),
        w.Independence("statement", statement, universe=NODES),
    ]
    assert_follows(steps, "B _|_ D | A", ["A", "A, C, D"], "C, D _|_ B | A", "B _|_ C | A")
    count = w.Integer("count", lambda statement: 10 * sum(statement.apart_from("B")) + sum(statement.given))
    assert_follows([*steps, count], "11", ["", "", "C, D _|_ B | A"], "21", "12")


def test_a_factorisation_from_a_set_and_a_set_from_a_factorisation():
    product = w.Factorisation(
        "product", lambda parents: {"A": [], "B": parents, "C": [], "D": []}, universe=NODES
    )
    assert_follows(
        [PARENTS, product], "P(A)P(B|A)P(C)P(D)", ["C"], "P(A)P(B|C)P(C)P(D)", "P(A)P(B|D)P(C)P(D)"
    )
    own = w.Set("own", lambda product: product["C"], universe=NODES)
    assert_follows([PRODUCT, own], "B", ["P(A)P(B|A)P(C|A,B)P(D)"], "A, B", "D")


def test_a_choice_from_an_order():
    order = w.Order("order", NODES, universe=NODES, before=[("A", "B"), ("A", "C"), ("A", "D")])
    first = w.Choice("first", lambda order: w.smallest(order), options=NODES)
    assert_follows([order, first], "A", ["B, A, C, D"], "B", "C")


def test_either_of_two_routes_is_followed():
    total = w.Number("total", lambda one: 3 * one, also=[lambda other: other + 2])
    steps = [w.Number("one", 4), w.Number("other", 10), total]
    assert_follows(steps, "12", ["5", "20"], "15", "16")
    assert_follows(steps, "12", ["5", "20"], "22", "16")


def test_one_slip_in_a_distribution_is_followed_though_it_spoils_the_total():
    shares = w.Distribution("shares", [HALF, 3 * TENTH, 2 * TENTH])
    steps = [shares, w.Number("share", lambda shares: TENTH / shares[0], within=(0, 1))]
    assert_follows(steps, "0.2", ["0.4, 0.3, 0.2"], "0.25", "0.3")
    assert last(parts_of(*steps), "0.4, 0.4, 0.4", "0.25").credit == 0


def test_an_impossible_result_earns_nothing_and_points_back():
    parts = seen("bayes-rule", prior=0.08, likelihoods=[0.91, 0.1]).shown.parts
    outcome = last([parts[0].but(label="1a"), parts[1]], "0.001", "72.8")
    assert (outcome.credit, outcome.followed) == (0, False)
    assert "1a" in outcome.message
    assert last(parts, "0.2", "0.364").followed


def test_a_mistake_is_named_on_carried_values_and_earns_its_credit():
    parts = seen("regression-loss", inputs=[[1], [2]], weights=[1, 2], targets=[5, 1]).shown.parts
    outcome = last(parts, "3, 5", "3, -4", "25")
    assert (outcome.credit, outcome.mistake[:15]) == (Fraction(1, 2), "This is the sum")


def test_a_wrong_method_earns_nothing_for_entries_that_match_by_chance():
    parts = parts_of(
        SCORES, w.Mistake([4, 7, 1, 9], "Wrong method."), w.Mistake([4, 7, 2, 0], "Slip.", credit=None)
    )
    assert [last(parts, text).credit * 4 for text in ("4, 7, 1, 9", "4, 7, 2, 0", "5, 7, 2, 9")] == [0, 3, 3]


def test_a_diagnosis_stands_without_a_word_on_rounding():
    parts = parts_of(w.Number("p", Rational(34, 100)), w.Mistake(3 * TENTH, "Reversed."))
    assert (last(parts, "0.3").message, last(parts, "0.3").over_rounded) == ("Reversed.", False)


def test_a_wrong_true_or_false_gets_its_reason():
    parts = parts_of(w.YesNo("holds", True, why="Look at the collider."))
    assert [last(parts, text).message for text in ("no", "yes")] == ["Look at the collider.", ""]


def test_the_tree_follows_from_the_gains_and_the_parameters_from_the_product():
    table = [row.split() for row in "A B Y; a u y; a v y; b u y; b v n; b v n; b v n; a u y".split(";")]
    parts = seen("id3", table=table).shown.parts
    by_a, by_b = "A(a: y, b: B(u: y, v: n))", "B(u: y, v: A(a: y, b: n))"
    assert last(parts, "0.2, 0.6", by_b).followed
    assert last(parts, "0.6, 0.2", by_b).credit < 1
    assert last(parts, "0.2, 0.6", by_a).credit == 1
    parts = seen("bn-factorisation", network="student").shown.parts
    assert last(parts, "P(D)P(I)P(G|D)P(S|I)P(L|G)", "11").followed


@pytest.mark.parametrize(
    ("function", "advice"),
    [(lambda scores: max(scores), "use `when`"), (lambda score: score, "Did you mean 'scores'")],
)
def test_an_author_is_told_how_to_mend_a_function(function, advice):
    with pytest.raises(w.WorkingsError, match=advice):
        parts_of(SCORES, w.Number("top", function))


def test_a_box_gives_decimals_beside_fractions():
    assert "0.2113" in w.Vector("p", []).boxed([Rational(15, 71), Rational(56, 71)])
    assert "approx" not in w.Vector("p", []).boxed([HALF, 2])
