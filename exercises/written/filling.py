r"""Putting values into a text where it says {{ n }}. LaTeX's own braces, as in x^{{2}}, are left alone."""

import re
from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from math import floor

from exercises import printing
from exercises.written.formulas import BadFormula, names_in, read_formula, value_at

_HOLE = r"\{\{(?P<inside>[^{}\n]*)\}\}"
_HOLES = re.compile(_HOLE)
_SPAN = re.compile(
    rf"(?P<code>(?P<ticks>`++)(?s:.+?)(?P=ticks)) | \\\$ | {_HOLE}"
    r"| (?P<maths>\$\$(?:\\(?s:.)|[^$\\])++\$\$ | \$(?![\s$])(?:\\.|[^$`\\\n]|\n(?!\n))++(?<!\s)\$)",
    re.VERBOSE,
)
_ROUNDED = re.compile(r"round\((?P<formula>.+),\s*(?P<places>\d)\)")
_AFTER_OPERATOR = re.compile(r"(?:[-+*/\d)]|\}\}|\\times|\\cdot|(?<![\\A-Za-z])[A-Za-z])\s*$")
_LARGEST_DENOMINATOR = 10_000

Values = Mapping[str, Fraction | str]


def filled(text: str, values: Values) -> str:
    r"""Raises `BadFormula`, or else `ArithmeticError` or `ValueError` where a formula has no value.

    >>> print(filled(r"$\frac{{{a}}}{{2}} - {{ a }}^2$ of {{ a/9 }}", {"a": Fraction(-3)}))
    $\frac{{-3}}{{2}} - {(-3)}^2$ of $-\frac{1}{3}$
    """

    def in_maths(hole: re.Match[str]) -> str:
        if (value := _value(hole["inside"], values, in_prose=False)) is None:
            return hole[0]
        if not isinstance(value, str) or hole["inside"].strip() not in values:
            value = _tex(value)
            is_base = hole.string[hole.end() :].lstrip().startswith(("^", "!"))
            is_signed = value.startswith("-") and (
                is_base or _AFTER_OPERATOR.search(hole.string, 0, hole.start())
            )
            if is_signed or (is_base and "\\" in value):
                value = rf"\left({value}\right)" if "\\" in value else f"({value})"
        return f"{{{value}}}"

    def in_code(hole: re.Match[str]) -> str:
        with suppress(BadFormula):
            if (value := _value(hole["inside"], values, in_prose=False)) is not None:
                return str(value) if "\\" in _tex(value) else _tex(value)
        return hole[0]

    def span(found: re.Match[str]) -> str:
        if found["code"] or found["maths"]:
            return _HOLES.sub(in_code if found["code"] else in_maths, found[0])
        if found["inside"] is None or (value := _value(found["inside"], values, in_prose=True)) is None:
            return found[0]
        return value if isinstance(value, str) else f"${tex}$" if "\\" in (tex := _tex(value)) else tex

    return _SPAN.sub(span, text) if "{{" in text else text


def _value(inside: str, values: Values, *, in_prose: bool) -> Fraction | str | None:
    """None where the braces are LaTeX's: with no space inside them, and no drawn name between them."""
    text, is_meant = inside.strip(), in_prose or (bool(values) and inside != inside.strip())
    if text in values:
        return values[text]
    numbers = {name: value for name, value in values.items() if isinstance(value, Fraction)}
    rounded = _ROUNDED.fullmatch(text)
    try:
        formula = read_formula(rounded["formula"] if rounded else text, numbers)
    except BadFormula as problem:
        if is_meant and "\\" not in text:
            raise BadFormula(f"between {{{{ and }}}}, {problem} To print the braces, write {{ {{.") from None
        return None
    if not is_meant and not names_in(formula):
        return None
    value = value_at(formula, numbers)
    return _to_places(value, int(rounded["places"])) if rounded else value


def _to_places(value: Fraction, places: int) -> str:
    """
    >>> _to_places(Fraction(-1, 8), 2), _to_places(Fraction(5, 2), 0), _to_places(Fraction(1, 2), 2)
    ('-0.13', '3', '0.50')
    """
    whole, rest = divmod(units := floor(abs(value) * 10**places + Fraction(1, 2)), 10**places)
    sign = "-" if value < 0 and units else ""
    return f"{sign}{whole}.{rest:0{places}}" if places else f"{sign}{whole}"


def _tex(value: Fraction | str) -> str:
    if isinstance(value, str):
        return value
    exact = printing.num(value)
    return printing.dec(value) if "frac" in exact and value.denominator > _LARGEST_DENOMINATOR else exact
