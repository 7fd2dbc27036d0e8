"""The key's notation: sympy's printed form, read by our own grammar."""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from types import MappingProxyType

from grader.errors import AuthorError, Unreadable
from grader.notation.evaluation import Point, value_of
from grader.notation.formula import Formula
from grader.notation.grammar import parse
from grader.notation.limits import quoted
from grader.notation.reals import settled
from grader.notation.tokens import Dialect

_RATIONAL = re.compile(r"(-?[0-9]{1,30})(?:/([1-9][0-9]{0,29})|\.([0-9]{1,30}))?")
"""Most of a key, and far quicker to read without the grammar."""

_WHOLE = re.compile(r"(?<![\w.])([1-9][0-9]{0,29})(?![\w.])")
_NOT_JUST_A_NUMBER = re.compile(r"[%^]|[eE][-+][0-9]")
_FIRST_BLANK = 10**30
_FORMULAS_KEPT = 512
"""A long one, such as an SVM's weights from its support vectors, takes a quarter of a megabyte."""


@lru_cache(maxsize=_FORMULAS_KEPT)
def _parse(text: str, variables: tuple[str, ...]) -> Formula:
    try:
        return parse(text, Dialect(variables, log_base="e", strict=True))
    except Unreadable as error:
        raise AuthorError(f"{quoted(text)} is not in the key's notation. {error}") from None


def stored_formula(text: str, variables: Iterable[str]) -> Formula:
    return _parse(text, tuple(sorted(variables)))


@lru_cache(maxsize=_FORMULAS_KEPT)
def _with_blanks(pieces: tuple[str, ...], variables: tuple[str, ...]) -> tuple[Formula, list[str]]:
    """The formula with a numeral of its own in each gap between the pieces, and those numerals."""
    blanks = [str(_FIRST_BLANK + i) for i in range(len(pieces) - 1)]
    return _parse("".join(map(str.__add__, pieces, [*blanks, ""])), variables), blanks


def _value(text: str, point: Point) -> Fraction:
    """A class's formulas differ in little but their whole numbers, so each is parsed once without them."""
    pieces = [text] if _NOT_JUST_A_NUMBER.search(text) else _WHOLE.split(text)
    try:
        formula, blanks = _with_blanks(tuple(pieces[::2]), tuple(sorted(point)))
    except AuthorError:
        return settled(value_of(stored_formula(text, point), point))  # It is refused in its own words.
    return settled(
        value_of(formula, point, numerals=dict(zip(blanks, map(_constant, pieces[1::2]), strict=True)))
    )


@lru_cache(maxsize=8192)
def _constant(text: str) -> Fraction:
    if not (found := _RATIONAL.fullmatch(text)):
        return _value(text, {})
    whole, below, decimals = found.groups("")
    return Fraction(int(whole + decimals), int(below or 10 ** len(decimals)))


def evaluate(text: str, variables: Mapping[str, Fraction] = MappingProxyType({})) -> Fraction:
    """The value of text in the key's notation: exact for rational arithmetic, or else to 45 digits.

    Raises `AuthorError` for bad notation, and `ArithmeticError` or `ValueError` where there is no value.

    >>> evaluate("p*log(8, 2)", {"p": Fraction(1, 4)})
    Fraction(3, 4)
    """
    if not variables:
        return _constant(text)
    point = {name: x if type(x) is Fraction else Fraction(x) for name, x in variables.items()}
    return _value(text, point)


def stored_number(stored: object) -> Fraction:
    """A number of the key, which must have a value."""
    try:
        return _constant(str(stored))
    except (ArithmeticError, ValueError):
        raise AuthorError(f"The stored number {quoted(str(stored))} has no real value.") from None
