"""Values as LaTeX, for use between `$` signs, and names as Markdown."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any

from sympy import Basic, Rational, latex, sympify

from grader.notation.reals import rounding_to

_LONGEST_DECIMAL = 8
_LONGEST_SET = 45
_GREEK = dict(zip("αβγδεηθλμπστφ", "alpha beta gamma delta epsilon eta theta lambda mu pi sigma tau phi".split(), strict=True))  # fmt: skip # noqa: E501
_TEX_SPECIALS = {char: f"\\{char}" for char in "#$%&_{}"} | {
    "\\": "/",
    "^": " ",
    "~": "-",
    "|": "/",
    "`": "'",
}


def _sympy(value: Any) -> Any:
    if isinstance(value, Basic):
        return value
    return (
        Rational(*value.as_integer_ratio())
        if isinstance(value, int | Fraction)
        else sympify(value, strict=True)
    )


def rounded(value: Any, figures: int = 4) -> Decimal:
    """To so many significant figures, with halves going up as they do by hand."""
    value = _sympy(value)
    context = rounding_to(figures)
    return context.divide(value.p, value.q) if value.is_Rational else context.create_decimal(_digits(value))


@lru_cache(maxsize=4096)
def _digits(value: Any) -> str:
    return str(value.evalf(20, chop=True))


def _is_short_decimal(value: Any, figures: int = _LONGEST_DECIMAL) -> bool:
    return bool(
        value.is_Rational
        and (value.q == 1 or rounded(value, figures).as_integer_ratio() == (value.p, value.q))
    )


def dec(value: Any, figures: int = 4) -> str:
    r"""A decimal, rounded where it has more figures than that.

    >>> dec(Fraction(2, 3)), dec(Fraction(1, 4)), dec(123456), dec(Fraction(1, 2**30), 3)
    ('0.6667', '0.25', '123456', '9.31 \\times 10^{-10}')
    """
    value = _sympy(value)
    if value.is_Integer:
        return str(value.p)
    number = rounded(value, figures)
    if number and number.adjusted() < -6:
        return rf"{number.scaleb(-number.adjusted())} \times 10^{{{number.adjusted()}}}"
    return f"{number:f}"


def frac(value: Any) -> str:
    r"""
    >>> frac(Fraction(-1, 4))
    '-\\frac{1}{4}'
    """
    value = _sympy(value)
    if not value.is_Rational:
        return str(latex(value, ln_notation=True))
    return (
        str(value.p) if value.q == 1 else rf"{'-' if value.p < 0 else ''}\frac{{{abs(value.p)}}}{{{value.q}}}"
    )


def num(value: Any) -> str:
    """The exact value: a decimal where that is short, or else a fraction or formula."""
    value = _sympy(value)
    return _ratio(value.p, value.q) if value.is_Rational else frac(value)


@lru_cache(maxsize=4096)
def _ratio(numerator: int, denominator: int) -> str:
    value = Rational(numerator, denominator)
    return dec(value, _LONGEST_DECIMAL) if _is_short_decimal(value) else frac(value)


def carried(value: Any) -> str:
    """A result as `equals` gave it, for the step that goes on from it.

    >>> carried(Fraction(10475, 100000)), carried(Fraction(1, 3))
    ('0.10475', '0.3333')
    """
    value = _sympy(value)
    return num(value) if _is_short_decimal(value, 6) else dec(value)


def equals(value: Any, figures: int = 4, *, after: Iterable[Any] = ()) -> str:
    r"""The last step of a calculation, with the right sign. `after` are the numbers that it `carried`.

    >>> equals(Fraction(1, 4)), equals(Fraction(1, 3))
    ('= 0.25', '\\approx 0.3333')
    >>> equals(Fraction(1, 10), after=[Fraction(1, 3), Fraction(3, 10)])
    '\\approx 0.1'
    """
    value = _sympy(value)
    if not _is_short_decimal(value, figures + 2):
        return rf"\approx {dec(value, figures)}"
    is_exact = all(_is_short_decimal(_sympy(number), 6) for number in after)
    return f"= {num(value)}" if is_exact else rf"\approx {num(value)}"


def result(value: Any) -> str:
    r"""An answer: exact where a student would write it so, and as a decimal.

    >>> result(Fraction(3, 38))
    '\\frac{3}{38} \\approx 0.07895'
    """
    value = _sympy(value)
    if _is_short_decimal(value, 6):
        return num(value)
    if value.is_Rational and value.q < 1000:
        return f"{frac(value)} {equals(value)}"
    return dec(value)


def bracketed(value: Any) -> str:
    """In brackets if negative, to follow an operator or take a power."""
    text = value if isinstance(value, str) else num(value)
    return rf"\left({text}\right)" if text.startswith("-") else text


def added(terms: Iterable[Any]) -> str:
    """
    >>> added([3, -2, "x"])
    '3 - 2 + x'
    """
    return " + ".join(map(_entry, terms)).replace("+ -", "- ") or "0"


def _entry(value: Any) -> str:
    return value if isinstance(value, str) else num(value)


def vec(entries: Iterable[Any]) -> str:
    return r"\left(" + r",\; ".join(map(_entry, entries)) + r"\right)"


def mat(rows: Iterable[Iterable[Any]]) -> str:
    body = r" \\ ".join(" & ".join(map(_entry, row)) for row in rows)
    return rf"\begin{{bmatrix}} {body} \end{{bmatrix}}"


def by(shape: Iterable[int]) -> str:
    return r" \times ".join(map(str, shape))


def sym(name: object) -> str:
    r"""A name as a symbol.

    >>> sym("X1"), sym("T′"), sym("wet_grass")
    ('X_{1}', "T'", '\\text{wet\\_grass}')
    """
    return _symbol(str(name))


@lru_cache(maxsize=1024)
def _symbol(name: str) -> str:
    if name.isascii() and name.isdigit():
        return name
    if found := re.fullmatch(rf"([A-Za-z{''.join(_GREEK)}])_?([0-9]*)(['′]*)", name):
        letter, index, primes = found.groups()
        letter = rf"{{\{_GREEK[letter]}}}" if letter in _GREEK else letter
        return letter + (f"_{{{index}}}" if index else "") + "'" * len(primes)
    return rf"\text{{{''.join(_TEX_SPECIALS.get(char, char) for char in name)}}}"


def syms(names: Iterable[object]) -> str:
    return ", ".join(map(sym, names))


def braces(names: Iterable[object]) -> str:
    return rf"\{{{inside}\}}" if (inside := syms(names)) else r"\emptyset"


def members(names: Sequence[object]) -> str:
    """A set as Markdown. A long one is not a single formula, which could not break across lines."""
    if sum(len(str(name)) + 2 for name in names) <= _LONGEST_SET:
        return f"${braces(names)}$"
    return "{" + ", ".join(f"${sym(name)}$" for name in names) + "}"


def independence(xs: Sequence[str], ys: Sequence[str], given: Sequence[str] = ()) -> str:
    r"""
    >>> independence(["A"], ["B", "C"], ["D"])
    'A \\perp \\{B, C\\} \\mid D'
    """
    left, right, evidence = (sym(names[0]) if len(names) == 1 else braces(names) for names in (xs, ys, given))
    return rf"{left} \perp {right}" + (rf" \mid {evidence}" if given else "")


def text(words: object) -> str:
    r"""Anybody's text, as Markdown that shows just that text.

    >>> text("a_b *c*")
    'a\\_b \\*c\\*'
    """
    return re.sub(r"([\\`*_\[\]<>|$&#~])", r"\\\1", " ".join(str(words).split()))


def listing(items: Sequence[object], last: str = "and") -> str:
    """
    >>> listing(["a", "b", "c"])
    'a, b and c'
    """
    *most, final = [str(item) for item in items] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final
