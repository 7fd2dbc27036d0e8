"""A formula as a tree, and how it is printed."""

from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias


@dataclass(frozen=True, slots=True)
class Numeral:
    value: Fraction
    text: str
    step: Fraction
    """What one unit in the last digit is worth."""


@dataclass(frozen=True, slots=True)
class Unknown:
    name: str


@dataclass(frozen=True, slots=True)
class Negative:
    operand: "Formula"


@dataclass(frozen=True, slots=True)
class Sum:
    terms: tuple["Formula", ...]


@dataclass(frozen=True, slots=True)
class Product:
    first: "Formula"
    rest: tuple[tuple[str, "Formula"], ...]
    """Each later factor, after its operator: *, / or //."""


@dataclass(frozen=True, slots=True)
class Power:
    base: "Formula"
    exponent: "Formula"


@dataclass(frozen=True, slots=True)
class Call:
    """A function of `functions.FUNCTIONS`. A constant is one with no arguments."""

    function: str
    arguments: tuple["Formula", ...] = ()


Formula: TypeAlias = Numeral | Unknown | Negative | Sum | Product | Power | Call

_LOOSE = (Sum, Negative)


def whole_number(value: int) -> Numeral:
    return Numeral(Fraction(value), str(value), Fraction(1))


def show(formula: Formula) -> str:
    """Text with every operator written out, which reads back as the same formula."""
    match formula:
        case Numeral(text=text) | Unknown(name=text) | Call(text, ()):
            return text
        case Negative(operand):
            return "-" + _bracketed(operand, _LOOSE)
        case Sum(terms):
            return show(terms[0]) + "".join(map(_later_term, terms[1:]))
        case Product(first, rest):
            later = (operator + _bracketed(factor, (*_LOOSE, Product)) for operator, factor in rest)
            return _bracketed(first, (Sum, Product)) + "".join(later)
        case Power(base, exponent):
            return "^".join(_bracketed(part, (*_LOOSE, Product, Power)) for part in (base, exponent))
        case Call("log", (argument, Numeral(text="2" | "10" as base_text))):
            return f"log{base_text}({show(argument)})"
        case _:
            return f"{formula.function}({', '.join(map(show, formula.arguments))})"


def _later_term(term: Formula) -> str:
    if isinstance(term, Negative):
        return " - " + _bracketed(term.operand, _LOOSE)
    return " + " + _bracketed(term, _LOOSE)


def _bracketed(formula: Formula, looser: tuple[type, ...]) -> str:
    return f"({show(formula)})" if isinstance(formula, looser) else show(formula)
