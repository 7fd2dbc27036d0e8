"""Random values and formulas, printed by Python, numpy and sympy, and by hand as students write them."""

import random
import re
from fractions import Fraction

import numpy as np
import pytest
import sympy

from grader.errors import AuthorError
from grader.kinds import kind_of
from grader.notation import evaluate
from workings.authoring.typed import mark

RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
SURROUNDINGS = ["{}", "{}.", "p = {}", "P(Y=1|X=0) ≈ {}", "The answer is {}", "$\\boxed{{{}}}$", " {}\t"]
X, Y = sympy.symbols("x y")
PLANE = {"variables": ["x", "y"], "domain": {"x": [-2, 3], "y": [0.5, 4]}}


def notations(value):
    number = float(value)
    mantissa, exponent = f"{number:.3e}".split("e")
    yield from (repr(number), f"{number:.3g}", f"{number:.2E}", repr(np.float64(number)), str(value))
    yield f"{mantissa} x 10^{int(exponent)}"
    yield f"{mantissa}×10{str(int(exponent)).translate(RAISED)}".replace("-", "−")
    yield f"{mantissa} \\cdot 10^{{{int(exponent)}}}"
    yield f"{number:.12f}".replace(".", ",")
    yield f"{number * 100:.4g} %"
    yield f"{number:.4g}".translate(FULL_WIDTH)
    yield sympy.latex(sympy.Rational(value))
    yield f"{value} = {number:.3g}"


def random_value(rng):
    return (
        rng.choice((1, -1))
        * Fraction(rng.randint(1, 999), rng.randint(1, 999))
        * Fraction(10) ** rng.randint(-5, 5)
    )


def random_formula(rng, depth):
    if depth == 0:
        return rng.choice(
            [X, Y, X, Y, sympy.Integer(rng.randint(2, 9)), sympy.Rational(rng.randint(1, 5), 7)]
        )
    a, b = random_formula(rng, depth - 1), random_formula(rng, rng.randrange(depth))
    return rng.choice(
        [
            lambda: a + b,
            lambda: a - b,
            lambda: a * b,
            lambda: a / (1 + b**2),
            lambda: a**2 + b,
            lambda: a * sympy.exp(-b / (1 + b**2)),
            lambda: a + sympy.log(1 + b**2),
            lambda: a * sympy.sqrt(2 + b**2),
            lambda: a - sympy.tanh(b),
        ]
    )()


def printings(formula):
    text = str(formula)
    yield text
    yield sympy.latex(formula, ln_notation=True)
    yield sympy.pycode(formula)
    yield re.sub(r"\*\*(\d)", lambda m: m[1].translate(RAISED), text).replace("*", "·").replace("··", "^")
    yield text.replace("**", "^").replace("sqrt", "√").replace("exp", "e^").replace("-", "−").replace(" ", "")


@pytest.mark.parametrize("seed", range(4))
def test_a_number_is_right_in_any_notation_and_wrong_once_moved(seed):
    rng = random.Random(seed)
    for _ in range(25):
        value = random_value(rng)
        moved = value * rng.choice([Fraction(102, 100), Fraction(98, 100), -1, 10, Fraction(1, 100)])
        for verdict, number in (("correct", value), ("incorrect", moved)):
            for notation in notations(number):
                text = rng.choice(SURROUNDINGS).format(notation)
                assert mark(text, value).verdict == verdict, text


@pytest.mark.parametrize("seed", range(4))
def test_an_expression_is_right_in_any_notation_and_wrong_once_changed(seed):
    rng = random.Random(seed)
    for _ in range(8):
        formula = random_formula(rng, 3)
        changed = formula + rng.choice([sympy.Rational(1, 10**9), X / 1000, (X - Y) ** 2])
        for verdict, given in (("correct", formula), ("correct", formula.expand()), ("incorrect", changed)):
            for text in printings(given):
                assert mark(text, formula, "expression", log_base="e", **PLANE).verdict == verdict, text
        model = kind_of({"kind": "expression", **PLANE}).typed(str(formula))
        assert mark(model, formula, "expression", **PLANE).verdict == "correct", model


def array_printings(array):
    rows = [[repr(entry) for entry in row] for row in np.atleast_2d(array).tolist()]
    yield from (
        repr(array),
        str(array),
        str(array.tolist()),
        repr(array.astype(np.float32)),
        str(list(array)),
    )
    yield sympy.latex(sympy.Matrix(array))
    yield "[" + "; ".join(map(" ".join, rows)) + "]"
    yield "\n".join(map("\t".join, rows))
    yield f"{array.T.tolist()}^T"


@pytest.mark.parametrize("seed", range(4))
def test_an_array_is_right_in_any_notation_and_loses_only_the_changed_entry(seed):
    rng = np.random.default_rng(seed)
    for _ in range(12):
        kind, shape = (
            ("vector", rng.integers(1, 14, 1)) if rng.random() < 0.5 else ("matrix", rng.integers(1, 5, 2))
        )
        array = rng.normal(size=shape) * 10.0 ** rng.integers(-5, 4)
        changed = array.copy()
        changed.flat[rng.integers(array.size)] *= 1.03
        for credit, given in ((1, array), (1 - Fraction(1, array.size), changed)):
            for text in array_printings(given):
                assert mark(text, array, kind).credit == credit, text


def test_the_keys_notation_agrees_with_sympy_to_forty_digits():
    rng = random.Random(0)
    point = {"x": Fraction(-3, 7), "y": Fraction(5, 2)}
    formulas = [random_formula(rng, 3) for _ in range(30)]
    formulas += [sympy.Max(0, X) + sympy.Min(X, Y) * abs(X), 2 ** sympy.Rational(1, 3) * sympy.pi / sympy.E]
    formulas += [sympy.floor(X) * sympy.ceiling(Y) + sympy.sign(X), sympy.log(Y, 2) * Y**X]
    for formula in formulas:
        reference = Fraction(str(formula.subs(point).evalf(60)))
        assert abs(evaluate(str(formula), point) - reference) <= abs(reference) / 10**40, formula


def test_rational_values_are_exact():
    assert evaluate("(1/3)**2 - a/7", {"a": Fraction(2, 3)}) == Fraction(1, 63)
    assert evaluate("log(8)/log(2) + sqrt(2)**2") == 5


def test_a_variable_of_the_key_may_have_a_constants_name():
    assert evaluate("E*pi + e", {"E": Fraction(2), "pi": Fraction(3), "e": Fraction(4)}) == 10


@pytest.mark.parametrize("text", ["2x", "x y", "z", "(x", "x)", "log x", "1,5", "", "__import__('os')", "X"])
def test_a_slip_in_the_keys_notation_is_the_authors_fault(text):
    with pytest.raises(AuthorError):
        evaluate(text, {"x": Fraction(1), "y": Fraction(2)})


@pytest.mark.parametrize("text", ["1/x", "log(x)", "sqrt(x - 1)", "x**-1", "9**9**9"])
def test_a_formula_with_no_value_says_so(text):
    with pytest.raises((ArithmeticError, ValueError)):
        evaluate(text, {"x": Fraction(0)})
