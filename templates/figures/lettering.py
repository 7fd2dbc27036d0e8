"""The text of a label, set as a lecturer would write it: variables in italics, with real subscripts."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from numbers import Rational, Real
from typing import Any, Literal

SMALL = 0.72
"""The size of subscripts and superscripts, relative to the text."""

_GREEK = {
    unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda"): letter
    for letter in "αβγδεζηθικλμνξπρστυφχψω"
}
_COMMANDS = {
    **_GREEK,
    **{name.title(): letter.upper() for name, letter in _GREEK.items()},
} | {"le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "ne": "≠", "neg": "¬", "times": "×", "ell": "ℓ"}
_DIGITS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_VARIABLE = re.compile(
    r"""(?<![^\W\d])(?<![^\W\d]['’-])(?![aAI]\ [a-z]{2})
    (?P<letter>[A-Za-zα-ωℓŷ])(?P<primes>['′]*)
    (?:(?P<digits>[0-9₀-₉]+)|_\{(?P<braced>[^{}]*)\}|_(?P<sub>[^\W_]+))?
    (?:\^(?:\{(?P<power>[^{}]*)\}|(?P<sup>[\w*])))?(?!\w|-[a-z]{2})""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class TextRun:
    text: str
    italic: bool = False
    level: Literal["base", "sub", "super"] = "base"


@dataclass(frozen=True)
class Lettering:
    plain: str
    runs: tuple[TextRun, ...]
    width: float
    """In ems: a generous estimate, as the font differs between formats."""


def plain(value: Any) -> str:
    """A name or a number as text.

    >>> from fractions import Fraction
    >>> plain(Fraction(-3, 4)), plain(Fraction(1, 3)), plain(2.0), plain("X1")
    ('−0.75', '1/3', '2', 'X1')
    """
    if isinstance(value, str | bool):
        return str(value)
    if isinstance(value, Rational):
        top, bottom = int(value.numerator), int(value.denominator)
        text = f"{Decimal(top) / bottom:f}" if 10**6 % bottom == 0 else f"{top}/{bottom}"
    elif isinstance(value, Real):
        text = f"{float(value):g}"
    else:
        text = re.sub(r"sqrt\((\d+)\)", r"√\1", str(value)).replace("*", "")
    return text.replace("-", "−")


def lettering(value: Any) -> Lettering:
    """
    >>> [(run.text, run.italic, run.level) for run in lettering("x_1 > 2").runs]
    [('x', True, 'base'), ('1', False, 'sub'), (' > 2', False, 'base')]
    """
    return _lettering(plain(value))


@lru_cache(maxsize=4096)
def _lettering(source: str) -> Lettering:
    text = re.sub(r"\$([^$]+)\$", r"\1", source)
    text = re.sub(r"\\([A-Za-z]+)", lambda command: _COMMANDS.get(command[1], command[0]), text)
    text = re.sub(r"(?<![\w)])-(?=[\d.])", "−", text).replace("<=", "≤").replace(">=", "≥")
    runs, done = [], 0
    for found in _VARIABLE.finditer(text):
        below = (found["digits"] or found["braced"] or found["sub"] or "").translate(_DIGITS)
        above = found["power"] or found["sup"] or ""
        runs += [
            TextRun(text[done : found.start()]),
            TextRun(found["letter"], italic=True),
            TextRun("′" * len(found["primes"])),
            TextRun(below, italic=below.isalpha() and len(below) < 3, level="sub"),
            TextRun(above, italic=above.isalpha(), level="super"),
        ]
        done = found.end()
    runs = [run for run in (*runs, TextRun(text[done:])) if run.text]
    width = sum(sum(map(_width, run.text)) * (1 if run.level == "base" else SMALL) for run in runs)
    return Lettering(text, tuple(runs), width)


def _width(character: str) -> float:
    if character in " .,:;!|'′ijl":
        return 0.3
    if character in "ftrI()[]-":
        return 0.39
    if character in "mwMW%" or unicodedata.east_asian_width(character) == "W":
        return 0.9
    return 0.52 if character.islower() or character.isdigit() else 0.76
