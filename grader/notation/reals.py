"""Arithmetic that is exact while it can be, precise after that, and never slow."""

from decimal import Context, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeAlias

import mpmath

mp = mpmath.mp.clone()
mp.dps = 70

Real: TypeAlias = Any
"""A `Fraction`, which is exact, or a number of `mp`, which is not."""

MAX_BITS = 4096
"""Values lie between 2 to the power of plus and minus this. Longer fractions become inexact."""

_NOISE_BITS = mp.prec - 24
_SETTLED = Context(prec=45)


def inexact(x: Real) -> Real:
    return _quotient(*x.as_integer_ratio()) if type(x) is Fraction else x


@lru_cache(maxsize=1024)
def _quotient(numerator: int, denominator: int) -> Real:
    return mp.mpf(numerator) / denominator


def settled(x: Real) -> Fraction:
    """A fraction without the last, noisy digits, so that ln(8)/ln(2) is 3."""
    if type(x) is Fraction:
        return x
    numerator, denominator = mpmath.libmp.to_rational(x._mpf_)
    return Fraction(*_SETTLED.divide(int(numerator), int(denominator)).as_integer_ratio())


def bounded(x: Real) -> Real:
    """Refuse what is not a real number of a workable size."""
    if type(x) is Fraction:
        if _length(x) <= MAX_BITS:
            return x
        x = inexact(x)
    if not isinstance(x, mp.mpf) or not mp.isfinite(x):
        raise ValueError("not a real number")
    if x and abs(mp.mag(x)) > MAX_BITS:
        raise OverflowError("too large or too small")
    return x


def alike(x: Real, y: Real) -> tuple[Real, Real]:
    """Both exact or both inexact."""
    return (x, y) if type(x) is type(y) else (inexact(x), inexact(y))


def add(x: Real, y: Real) -> Real:
    x, y = alike(x, y)
    total = x + y
    if type(total) is not Fraction and total and x and mp.mag(x) - mp.mag(total) > _NOISE_BITS:
        return mp.zero  # all that is left is rounding error
    return bounded(total)


def multiply(x: Real, y: Real) -> Real:
    x, y = alike(x, y)
    return bounded(x * y)


def divide(x: Real, y: Real) -> Real:
    x, y = alike(x, y)
    return bounded(x / y)


def power(base: Real, exponent: Real) -> Real:
    exact = type(exponent) is Fraction
    if not base:
        return Fraction(0) ** ((exponent > 0) - (exponent < 0))
    if exact and exponent.denominator == 1 and abs(exponent.numerator) <= MAX_BITS:
        short = type(base) is Fraction and _length(base) * abs(exponent.numerator) <= MAX_BITS
        return bounded((base if short else inexact(base)) ** exponent.numerator)
    sign = 1
    if base < 0:
        ratio = settled(exponent)
        if ratio.denominator % 2 == 0 or (not exact and ratio.denominator > 1):
            raise ValueError("not a real number")
        sign = -1 if ratio.numerator % 2 else 1
    return sign * exp(inexact(exponent) * mp.ln(abs(inexact(base))))


def exp(x: Real) -> Real:
    if abs(x) > MAX_BITS:
        raise OverflowError("too large or too small")
    return bounded(mp.exp(inexact(x)))


def _length(x: Fraction) -> int:
    return max(x.numerator.bit_length(), x.denominator.bit_length())


def rounded(x: Fraction, figures: int) -> Decimal:
    """A value to so many significant figures, with halves rounded as people round them."""
    return rounding_to(figures).divide(x.numerator, x.denominator)


@lru_cache
def rounding_to(figures: int) -> Context:
    return Context(prec=figures, rounding="ROUND_HALF_UP")


def decimal_text(x: Fraction, figures: int = 6) -> str:
    """A value to so many significant figures, or more where that writes a whole number in full.

    >>> decimal_text(Fraction(2, 3), 4), decimal_text(Fraction(18496), 4), decimal_text(Fraction(1, 2**30), 3)
    ('0.6667', '18496', '9.31e-10')
    """
    value = rounded(x, figures)
    if figures <= value.adjusted() < 16:
        value = rounded(x, value.adjusted() + 1)
    return format(value, "f" if -6 <= value.adjusted() < 16 else "e")
