"""An author's formulas and conditions, read by the grammar that reads students' answers."""

import operator
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import Any, Self

import sympy

from grader.errors import Unreadable
from grader.notation import normalise
from grader.notation.evaluation import value_of
from grader.notation.formula import Call, Formula, Negative, Numeral, Power, Product, Sum, Unknown
from grader.notation.grammar import parse
from grader.notation.reals import settled
from grader.notation.tokens import Dialect, UnknownName

Point = Mapping[str, Fraction]

_RELATIONS: dict[str, Callable[[Any, Any], bool]] = {
    **dict.fromkeys(("<=", "≤"), operator.le),
    **dict.fromkeys((">=", "≥"), operator.ge),
    **dict.fromkeys(("!=", "≠"), operator.ne),
    **dict.fromkeys(("==", "="), operator.eq),
    "<": operator.lt,
    ">": operator.gt,
}
RELATION = re.compile(f"({'|'.join(_RELATIONS)})")
_SAME_IN_SYMPY = {"exp", "log", "sqrt", "factorial", "binomial", "sign", "floor"}
_SAME_IN_SYMPY |= {"sin", "cos", "tan", "sec", "atan", "sinh", "cosh", "tanh", "sech"}
_IN_SYMPY: dict[str, Callable[..., Any]] = {
    **{name: getattr(sympy, name) for name in _SAME_IN_SYMPY},
    "pi": lambda: sympy.pi,
    "ln": sympy.log,
    "abs": sympy.Abs,
    "ceil": sympy.ceiling,
    "max": sympy.Max,
    "min": sympy.Min,
    "pow": operator.pow,
    "cbrt": lambda x: sympy.sign(x) * sympy.cbrt(abs(x)),
    "root": sympy.root,
    "sigmoid": lambda x: 1 / (1 + sympy.exp(-x)),
    "logit": lambda p: sympy.log(p / (1 - p)),
    "softplus": lambda x: sympy.log(1 + sympy.exp(x)),
    "relu": lambda x: sympy.Max(0, x),
}
_OPERATORS: dict[str, Callable[..., Any]] = {
    "*": operator.mul,
    "/": operator.truediv,
    "//": lambda x, y: sympy.floor(x / y),
}


class BadFormula(ValueError):
    pass


@lru_cache(maxsize=4096)
def _parsed(text: str, names: tuple[str, ...]) -> Formula:
    try:
        formula = parse(normalise(text), Dialect(names))
    except UnknownName:
        known = f"It may use {', '.join(names)}" if names else "Nothing is drawn, so it may use only numbers"
        raise BadFormula(f"{text!r} has a name or a sign that is not known. {known}.") from None
    except Unreadable as cause:
        raise BadFormula(f"{text!r} is not a formula. {cause}") from None
    for node in nodes(formula):
        if isinstance(node, Call) and node.function == "log" and len(node.arguments) == 1:
            raise BadFormula(f"in {text!r}, say which log is meant: ln, log2 or log10.")
        if isinstance(node, Numeral) and re.search(r"\d,\d", text) and not _has_arguments(formula):
            raise BadFormula(f"in {text!r}, write a number without commas, and a list between [ and ].")
        # The grammar forgives a student's N for n. In a key, N is more likely a name that was never drawn.
        if (
            isinstance(node, Unknown)
            and node.name.isascii()
            and len(node.name) == 1
            and node.name not in text
        ):
            raise BadFormula(f"{text!r} has {node.name.swapcase()}, but the name is {node.name}.")
    return formula


def _has_arguments(formula: Formula) -> bool:
    return any(isinstance(node, Call) and len(node.arguments) > 1 for node in nodes(formula))


def read_formula(text: str, names: Collection[str]) -> Formula:
    return _parsed(text, tuple(names))


def nodes(formula: Formula) -> Iterator[Formula]:
    yield formula
    match formula:
        case Negative(operand):
            below: tuple[Formula, ...] = (operand,)
        case Product(first, rest):
            below = (first, *(factor for _, factor in rest))
        case Power(base, exponent):
            below = (base, exponent)
        case Sum(below) | Call(_, below):
            pass
        case _:
            below = ()
    for each in below:
        yield from nodes(each)


def names_in(formula: Formula) -> set[str]:
    return {node.name for node in nodes(formula) if isinstance(node, Unknown)}


def value_at(formula: Formula, point: Point) -> Fraction:
    """Raises `ArithmeticError` or `ValueError` where there is none, or it is too large to work out."""
    return settled(value_of(formula, point))


def symbolic(formula: Formula, values: Mapping[str, Any]) -> Any:
    """The formula in sympy, which has no limits of its own. So find its `value_at` some point first."""
    match formula:
        case Numeral():
            return sympy.Rational(formula.value)
        case Unknown():
            return sympy.sympify(values[formula.name], strict=True)
        case Negative():
            return -symbolic(formula.operand, values)
        case Sum():
            return sympy.Add(*(symbolic(term, values) for term in formula.terms))
        case Power():
            base, exponent = symbolic(formula.base, values), symbolic(formula.exponent, values)
            if (
                base.is_negative and exponent.is_Rational and exponent.q % 2
            ):  # The real root, as the grader has it.
                return (-1) ** exponent.p * (-base) ** exponent
            return base**exponent
        case Product():
            result = symbolic(formula.first, values)
            for sign, factor in formula.rest:
                if result != 0:  # 0 log 0 is 0, as in every entropy.
                    result = _OPERATORS[sign](result, symbolic(factor, values))
            return result
        case Call():
            return _IN_SYMPY[formula.function](*(symbolic(each, values) for each in formula.arguments))


@dataclass(frozen=True)
class Condition:
    """Comparisons such as 0 < h <= n, joined by `and` and `or`."""

    text: str
    alternatives: tuple[tuple[tuple[Formula, str, Formula], ...], ...]

    @classmethod
    def read(cls, text: str, names: Collection[str]) -> Self:
        alternatives = []
        for alternative in re.split(r"\bor\b", text):
            comparisons: list[tuple[Formula, str, Formula]] = []
            for chain in re.split(r"\band\b", alternative):
                pieces = RELATION.split(chain)
                if len(pieces) < 3 or not all(map(str.strip, pieces)):
                    raise BadFormula(f"{text!r} is not a condition such as h < n, or a != b and b > 0.")
                sides = pairwise(read_formula(side.strip(), names) for side in pieces[::2])
                comparisons += [(a, sign, b) for (a, b), sign in zip(sides, pieces[1::2], strict=True)]
            alternatives.append(tuple(comparisons))
        return cls(text, tuple(alternatives))

    def holds(self, point: Point) -> bool:
        return any(
            all(_RELATIONS[sign](value_at(a, point), value_at(b, point)) for a, sign, b in comparisons)
            for comparisons in self.alternatives
        )
