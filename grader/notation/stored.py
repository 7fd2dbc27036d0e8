"""The key's notation: sympy's printed form, read by our own grammar."""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from types import MappingProxyType

from grader.errors import AuthorError, Unreadable
from grader.notation.evaluation import value_of
from grader.notation.formula import Formula
from grader.notation.grammar import parse
from grader.notation.limits import quoted
from grader.notation.reals import settled
from grader.notation.tokens import Dialect

_RATIONAL = re.compile(r"-?[0-9]{1,30}(/[1-9][0-9]{0,29})?")
"""Most of a key, and far quicker to read without the grammar."""


@lru_cache(maxsize=4096)
def _parse(text: str, variables: tuple[str, ...]) -> Formula:
    try:
        return parse(text, Dialect(variables, log_base="e", strict=True))
    except Unreadable as error:
        raise AuthorError(f"{quoted(text)} is not in the key's notation. {error}") from None


def stored_formula(text: str, variables: Iterable[str]) -> Formula:
    return _parse(text, tuple(sorted(variables)))


@lru_cache(maxsize=8192)
def _constant(text: str) -> Fraction:
    return Fraction(text) if _RATIONAL.fullmatch(text) else settled(value_of(_parse(text, ()), {}))


def evaluate(text: str, variables: Mapping[str, Fraction] = MappingProxyType({})) -> Fraction:
    """The value of text in the key's notation: exact for rational arithmetic, or else to 45 digits.

    Raises `AuthorError` for bad notation, and `ArithmeticError` or `ValueError` where there is no value.

    >>> evaluate("p*log(8, 2)", {"p": Fraction(1, 4)})
    Fraction(3, 4)
    """
    if not variables:
        return _constant(text)
    point = {name: Fraction(value) for name, value in variables.items()}
    return settled(value_of(stored_formula(text, point), point))


def stored_number(stored: object) -> Fraction:
    """A number of the key, which must have a value."""
    try:
        return _constant(str(stored))
    except (ArithmeticError, ValueError):
        raise AuthorError(f"The stored number {quoted(str(stored))} has no real value.") from None
