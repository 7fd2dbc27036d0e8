"""Exact values as the key stores them."""

from fractions import Fraction
from functools import lru_cache
from typing import Any

from sympy import Add, Basic, Float, Rational, nan, oo, sstr, zoo


def notation(value: Any) -> Any:
    """An exact value, or nested lists of them, in the key's notation."""
    if isinstance(value, list | tuple):
        return [notation(entry) for entry in value]
    if isinstance(value, int | Fraction | Rational) and not isinstance(value, bool):
        return str(value.numerator) if value.denominator == 1 else f"{value.numerator}/{value.denominator}"
    return _formula(value)


@lru_cache(maxsize=4096, typed=True)  # sympy's printer is slow, and the same terms recur all through a class.
def _formula(value: Any) -> str:
    if isinstance(value, Add):
        return " + ".join(map(notation, value.args)).replace(" + -", " - ")
    if not isinstance(value, Basic) or value.has(Float):
        raise TypeError(f"{value!r} is not exact: use integers, fractions or sympy values, never floats")
    if value.has(nan, zoo, oo, -oo):
        raise ArithmeticError(f"the value {value} is undefined")
    return str(sstr(value, order="none"))
