"""The quick ways of writing and vetting an answer agree with the thorough ones."""

from fractions import Fraction

import pytest
from sympy import Abs, Function, Rational, exp, log, nan, pi, sqrt, sstr, symbols

from exercises.draw import Draw
from exercises.parts.notation import notation
from exercises.registry import Registry
from exercises.variant import draw_variant
from exercises.vetting.marks import passing
from grader.errors import AuthorError
from grader.notation import evaluate
from grader.notation.tolerance import Tolerance

x, y = symbols("x y")


def formula(rng, depth):
    if not depth:
        return rng.choice([x, y, x, y, pi, Rational(rng.integer(2, 9), rng.integer(1, 4)), Rational(-3)])
    a, b = formula(rng, depth - 1), formula(rng, rng.integer(0, depth - 1))
    power = rng.choice([2, 3, -1, -2, Rational(1, 2), Rational(-1, 2), Rational(2, 3), Rational(-3, 2)])
    ways = [
        lambda: a + b,
        lambda: a - b,
        lambda: a * b,
        lambda: -a / (b or 1),
        lambda: (a or 2) ** power,
        lambda: exp(b),
        lambda: log(x + 1) * a,
        lambda: Abs(y) / (a or 1),
        lambda: 2**x * b,
        lambda: Function("relu")(a),
    ]
    return rng.choice(ways)()


def test_formulas_are_written_as_sympy_prints_them():
    for seed in range(400):
        value = formula(Draw(seed), 3)
        assert notation(value) == sstr(value, order="none")


@pytest.mark.parametrize(
    ("value", "error"),
    [
        (sqrt(x + 0.5), TypeError),
        (0.5, TypeError),
        (True, TypeError),
        (Function("relu")(nan), ArithmeticError),
    ],
)
def test_what_is_inexact_or_undefined_is_refused_at_any_depth(value, error):
    with pytest.raises(error):
        notation([value])


def test_formulas_that_differ_only_in_their_numbers_keep_their_own_values():
    texts = ["2*3 + 10/4", "7*1 + 2/8", "0*log(0/5) + 2**3", "1e-2*3", "2e-1*5", "1.5*2 - 12", "log(8, 2)"]
    assert list(map(evaluate, texts)) == [8.5, 7.25, 8, Fraction(3, 100), 1, -9, 3]
    with pytest.raises(AuthorError, match='"2 3"'):
        evaluate("2 3")


@pytest.mark.parametrize("rule", [Tolerance(), Tolerance(cancels=True), Tolerance(Fraction(1, 2))])
def test_a_number_is_accepted_up_to_its_allowance_and_no_further(rule):
    for expected in map(Fraction, ["0", "1/100000", "-1/30", "2/7", "-35/3", "4001/2"]):
        for share in map(Fraction, ["0", "1", "-1", "1.001", "-1.001", "5", "-300"]):
            value = expected + share * rule.allowance(expected)
            assert rule.accepts(value, expected) == (abs(share) <= 1)
            assert rule.confusable(value, expected) or abs(share) > 1


@pytest.mark.parametrize(
    "name", ["conditional-table", "numpy-shapes", "markov-blanket", "prefix-coding", "viterbi", "pac-bound"]
)
def test_vetting_gives_the_marks_that_reading_the_typed_answer_gives(name):
    for part in draw_variant(Registry()[name], Draw(1), {}, occasion="a test").parts:
        kind, answers = part.kind, [part.answer, *(mistake.answer for mistake in part.mistakes)]
        for given in answers:
            read = kind.read(kind.typed(given)).value
            assert list(map(passing(kind, given), answers)) == [
                kind.compare(read, each).credit == 1 for each in answers
            ]
