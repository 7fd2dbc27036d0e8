"""Momentum and Adam, for one weight. Their running averages start at 0, and Adam's ε is left out."""

from collections.abc import Sequence
from itertools import accumulate

from sympy import Expr, Rational, sqrt


def velocities(gradients: Sequence[Rational], decay: Rational) -> list[Rational]:
    """v ← decay × v + g, after each step.

    >>> velocities([4, 1], Rational(1, 2))
    [4, 3]
    """
    return list(accumulate(gradients, lambda v, g: decay * v + g))


def moments(gradients: Sequence[Rational], betas: Sequence[Rational]) -> list[Rational]:
    """Adam's m and v after these gradients.

    >>> moments([2], [Rational(9, 10), Rational(99, 100)])
    [1/5, 1/25]
    """
    series = gradients, [g**2 for g in gradients]
    return [(1 - beta) * velocities(each, beta)[-1] for each, beta in zip(series, betas, strict=True)]


def corrected(moments: Sequence[Expr], betas: Sequence[Rational], t: int) -> list[Expr]:
    """m and v after t steps, with their bias towards 0 taken out.

    >>> corrected([Rational(1, 5), Rational(1, 25)], [Rational(9, 10), Rational(99, 100)], 1)
    [2, 4]
    """
    return [moment / (1 - beta**t) for moment, beta in zip(moments, betas, strict=True)]


def adam_step(rate: Rational, m: Expr, v: Expr) -> Expr:
    """The change in the weight.

    >>> adam_step(Rational(1, 10), 2, 4)
    -1/10
    """
    return -rate * m / sqrt(v)
