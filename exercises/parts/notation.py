"""Exact values as the key stores them: in sympy's printed form.

sympy's printer would take a tenth of a draw, so the usual formulas are written here, just as it writes them.
"""

from fractions import Fraction
from functools import lru_cache
from typing import Any

from sympy import Add, Basic, Float, Mul, Pow, Rational, S, Symbol, exp, log, nan, oo, sstr, zoo
from sympy.core.function import AppliedUndef

_MINUS_HALF = -S.Half
_LISTS = (list, tuple)
_CALLS = (log, exp, AppliedUndef)
_FACTORS = (Symbol, Add, *_CALLS)


def notation(value: Any) -> Any:
    """An exact value, or nested lists of them, in the key's notation."""
    if isinstance(value, Rational):
        return _ratio(value.p, value.q)
    if isinstance(value, _LISTS):
        return [notation(entry) for entry in value]
    if type(value) is Symbol:
        return value.name
    if isinstance(value, (Basic, bool)) or not isinstance(value, int | Fraction):
        return _formula(value)
    return _ratio(value.numerator, value.denominator)


def _ratio(above: int, below: int) -> str:
    return str(above) if below == 1 else f"{above}/{below}"


@lru_cache(maxsize=4096, typed=True)  # The same terms recur all through a class.
def _formula(value: Any) -> str:
    if isinstance(value, Add):
        return " + ".join(map(notation, value.args)).replace(" + -", " - ")
    if isinstance(value, _CALLS):
        return f"{type(value).__name__}({', '.join(map(notation, value.args))})"
    if isinstance(value, Mul):
        first, *rest = value.args
        coefficient, factors = (first, rest) if first.is_Rational else (S.One, [first, *rest])
        if all(map(_is_plain_factor, factors)):
            return _product(coefficient, factors)
    if isinstance(value, Pow) and value.exp.is_Rational:
        if value.exp in (S.NegativeOne, _MINUS_HALF):
            return _product(S.One, [value])
        return _power(value.base, value.exp)
    if not isinstance(value, Basic) or value.has(Float):
        raise TypeError(f"{value!r} is not exact: use integers, fractions or sympy values, never floats")
    if value.has(nan, zoo, oo, -oo):
        raise ArithmeticError(f"the value {value} is undefined")
    return str(sstr(value, order="none"))


def _is_plain_factor(factor: Any) -> bool:
    return bool(factor.exp.is_Rational) if isinstance(factor, Pow) else isinstance(factor, _FACTORS)


def _product(coefficient: Rational, factors: list[Any]) -> str:
    above = [str(abs(coefficient.p))] * (abs(coefficient.p) != 1)
    below = [str(coefficient.q)] * (coefficient.q != 1)
    for factor in factors:
        if isinstance(factor, Pow) and factor.exp.p < 0:
            below.append(_power(factor.base, -factor.exp))
        else:
            above.append(f"({notation(factor)})" if isinstance(factor, Add) else notation(factor))
    divisor = f"/({'*'.join(below)})" if len(below) > 1 else f"/{below[0]}" if below else ""
    return ("-" if coefficient.p < 0 else "") + ("*".join(above) or "1") + divisor


def _power(base: Any, exponent: Rational) -> str:
    if exponent is S.Half:
        return f"sqrt({notation(base)})"
    return _operand(base) if exponent is S.One else f"{_operand(base)}**{_operand(exponent)}"


def _operand(value: Any) -> str:
    text: str = notation(value)
    return text if text.isalnum() or value.is_Symbol or value.is_Function else f"({text})"
