"""A threshold for follow-through formulas, whose notation has no "if"."""

from sympy import Expr, Max, Min, Rational

TINY = Rational(1, 10**12)


def if_positive(value: Expr) -> Expr:
    """A steep ramp: 0 up to 0, and 1 from `TINY` on."""
    return Max(0, Min(1, value / TINY, evaluate=False), evaluate=False)
