"""The functions that a formula may use."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from grader.notation.reals import (
    MAX_BITS,
    Real,
    add,
    alike,
    divide,
    exp,
    inexact,
    mp,
    multiply,
    power,
    settled,
)

_ONE = Fraction(1)
_LARGEST_COUNT = MAX_BITS // 8
_LARGEST_POOL = 10**9


@dataclass(frozen=True)
class Function:
    apply: Callable[..., Real]
    arguments: range = range(1, 2)
    """How many it may take."""


def _ln(x: Real) -> Real:
    if x <= 0:
        raise ValueError("the log of a number that is not positive")
    return mp.ln(inexact(x))


def _sigmoid(x: Real) -> Real:
    return divide(_ONE, add(_ONE, exp(-x)))


def _count(x: Real) -> int:
    value = settled(x)
    if value.denominator != 1 or value < 0:
        raise ValueError("not a whole number")
    if value > _LARGEST_COUNT:
        raise OverflowError("too large")
    return value.numerator


def _binomial(n: Real, k: Real) -> Real:
    """`n` need not be whole, so that a formula in it can be compared anywhere."""
    if type(n) is Fraction and n.denominator == 1 and 0 <= n < _LARGEST_POOL:
        return Fraction(
            math.comb(n.numerator, _count(min(alike(k, add(n, -k))) if 0 <= settled(k) <= n else k))
        )
    if n < 0:
        raise ValueError("a choice from fewer than none")
    result: Real = _ONE
    for taken in range(_count(k)):
        result = multiply(result, divide(add(n, Fraction(-taken)), Fraction(taken + 1)))
    return result


def _extreme(choose: Callable[..., Real]) -> Function:
    def apply(best: Real, *others: Real) -> Real:
        for other in others:
            best = choose(alike(best, other))
        return best

    return Function(apply, range(2, 10_000))


def _of_moderate(function: Callable[[Real], Real]) -> Function:
    """A function that mpmath is slow to find for a huge argument."""

    def apply(x: Real) -> Real:
        if abs(x) > 1e9:
            raise OverflowError("too large")
        return function(inexact(x))

    return Function(apply)


def _sign(x: Real) -> Fraction:
    return Fraction((x > 0) - (x < 0))


_TRIGONOMETRIC = ("sin", "cos", "tan", "sec", "csc", "cot", "atan", "sinh", "cosh", "tanh", "sech")
_TWO = range(2, 3)
FUNCTIONS = {
    "pi": Function(lambda: +mp.pi, range(1)),
    "exp": Function(exp),
    "ln": Function(_ln),
    "log": Function(lambda x, base: divide(_ln(x), _ln(base)), range(1, 3)),
    "sqrt": Function(lambda x: mp.sqrt(inexact(x))),
    "cbrt": Function(lambda x: power(x, Fraction(1, 3))),
    "root": Function(lambda x, index: power(x, divide(_ONE, index)), _TWO),
    "pow": Function(power, _TWO),
    "abs": Function(abs),
    "sign": Function(_sign),
    "floor": Function(lambda x: Fraction(math.floor(settled(x)))),
    "ceil": Function(lambda x: Fraction(math.ceil(settled(x)))),
    "max": _extreme(max),
    "min": _extreme(min),
    "factorial": Function(lambda n: Fraction(math.factorial(_count(n)))),
    "binomial": Function(_binomial, _TWO),
    "sigmoid": Function(_sigmoid),
    "logit": Function(lambda p: _ln(divide(p, add(_ONE, -p)))),
    "softplus": Function(lambda x: _ln(add(_ONE, exp(x)))),
    "relu": Function(lambda x: x if x > 0 else Fraction(0)),
    **{name: _of_moderate(getattr(mp, name)) for name in _TRIGONOMETRIC},
}

OTHER_NAMES = {
    "π": "pi",
    "√": "sqrt",
    "∛": "cbrt",
    "power": "pow",
    "fabs": "abs",
    "sgn": "sign",
    "ceiling": "ceil",
    "maximum": "max",
    "minimum": "min",
    "comb": "binomial",
    "σ": "sigmoid",
    "sigma": "sigmoid",
    "logistic": "sigmoid",
    "expit": "sigmoid",
    "arctan": "atan",
}
