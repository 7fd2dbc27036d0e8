"""Digits, with their points, commas and exponents."""

import re
from decimal import Decimal
from fractions import Fraction

from grader.errors import Unreadable
from grader.notation.formula import Numeral
from grader.notation.limits import quoted

_EXPONENT = r"(?:[eE][-+]?\d+| [eE][-+]\d+)?"
NUMERAL = re.compile(rf"(?:\d+(?:_\d{{3}}(?!\d))*(?:\.\d*)*|(?:\.\d+)+){_EXPONENT}")
NUMERAL_WITH_COMMAS = re.compile(rf"\d+(?:\.\d+)*(?:,\d+)+(?:\.\d+)?{_EXPONENT}")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?")
_DECIMAL_COMMA = re.compile(r"(?:\d+|[1-9]\d{0,2}(?:\.\d{3})+),\d+")
_LARGEST_EXPONENT = 1000


def numeral(text: str, *, whole: bool = False) -> Numeral:
    """Read what one of the patterns above matched. `whole` says that a whole number was asked for."""
    digits, _, exponent = re.sub("[_ ]", "", text).lower().partition("e")
    if "," in digits:
        digits = _without_commas(digits, whole)
    if digits.count(".") > 1:
        raise Unreadable(f"{quoted(text)} has more than one decimal point.")
    integer, _, decimals = digits.partition(".")
    scale = int(exponent or 0) - len(decimals)
    if abs(scale) > _LARGEST_EXPONENT or len(integer) > _LARGEST_EXPONENT:
        raise Unreadable(f"{quoted(text)} is too large or too small to work with.")
    step = Fraction(10**scale) if scale >= 0 else Fraction(1, 10**-scale)
    shown = str(int(integer or 0)) + (f".{decimals}" if decimals else "")
    return Numeral(int(integer + decimals) * step, f"{shown}e{int(exponent)}" if exponent else shown, step)


def percentage(number: Numeral) -> Numeral:
    sign, digits, exponent = Decimal(number.text).as_tuple()
    shown = str(Decimal((sign, digits, int(exponent) - 2))).lower()
    return Numeral(number.value / 100, shown, number.step / 100)


def _without_commas(digits: str, whole: bool) -> str:
    as_thousands = digits.replace(",", "")
    as_decimal = digits.replace(".", "").replace(",", ".")
    thousands, decimal = _THOUSANDS.fullmatch(digits), _DECIMAL_COMMA.fullmatch(digits)
    if thousands and decimal:
        # 18,496 is a whole number in only one of its readings; 7,000 is one in both.
        if whole and not digits.endswith(",000"):
            return as_thousands
        raise Unreadable(
            f"{quoted(digits)} could mean {as_decimal} or {as_thousands}. Write the one you mean."
        )
    if thousands or decimal:
        return as_thousands if thousands else as_decimal
    raise Unreadable(f"{quoted(digits)} is not one number. Give one, with a point for its decimals.")
