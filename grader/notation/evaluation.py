"""The value of a formula."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, reduce

from grader.notation import reals
from grader.notation.formula import Call, Formula, Negative, Numeral, Power, Product, Sum, Unknown
from grader.notation.functions import FUNCTIONS
from grader.notation.reals import Real

Point = Mapping[str, Fraction]
_LARGEST = 500
_NONE: Point = {}


class NoBase(ValueError):
    """The formula has a bare log, and no base was given for it."""


def value_of(formula: Formula, point: Point, log_base: int | None = None, numerals: Point = _NONE) -> Real:
    """Raises `ArithmeticError` or `ValueError` where it has none. Any `numerals` stand for other numbers."""
    return _Evaluation(point, log_base, numerals).value(formula)


@dataclass(slots=True)
class _Evaluation:
    point: Point
    log_base: int | None
    numerals: Point

    def value(self, node: Formula) -> Real:
        match node:
            case Numeral():
                return self.numerals.get(node.text, node.value)
            case Unknown():
                return self.point[node.name]
            case Product():
                return self._product(node)
            case Call():
                return self._call(node)
            case Negative():
                return -self.value(node.operand)
            case Sum():
                return reduce(reals.add, map(self.value, node.terms))
            case Power():
                return reals.power(self.value(node.base), self.value(node.exponent))

    def _product(self, node: Product) -> Real:
        result = self.value(node.first)
        for operator, factor in node.rest:
            if operator == "*" and not result and _is_log_of_zero(factor):
                continue  # 0 log 0 is 0, as in every entropy
            result = (reals.multiply if operator == "*" else reals.divide)(result, self.value(factor))
            if operator == "//":
                result = FUNCTIONS["floor"].apply(result)
        return result

    def _call(self, node: Call) -> Real:
        arguments = [self.value(argument) for argument in node.arguments]
        if node.function == "log" and len(arguments) == 1:
            if self.log_base is None:
                raise NoBase
            arguments.append(Fraction(self.log_base))
        if node.function == "factorial" and self.point and 0 < arguments[0] < _LARGEST and arguments[0] % 1:
            # Formulas are compared between the whole numbers too.
            return reals.mp.factorial(reals.inexact(arguments[0]))
        if len(arguments) == 1 and type(arguments[0]) is Fraction:
            return _applied(node.function, *arguments[0].as_integer_ratio())
        return reals.bounded(FUNCTIONS[node.function].apply(*arguments))


@lru_cache(maxsize=1024)  # The same logarithms and roots recur.
def _applied(function: str, numerator: int, denominator: int) -> Real:
    return reals.bounded(FUNCTIONS[function].apply(Fraction(numerator, denominator)))


def _is_log_of_zero(formula: Formula) -> bool:
    match formula:
        case Call("log" | "ln", (Numeral(value=0) | Product(Numeral(value=0), (("/", Numeral()),)), *_)):
            return True
    return False


def equal(x: Real, y: Real) -> bool:
    """Equality, but for the rounding error of an inexact value."""
    x, y = reals.alike(x, y)
    if type(x) is Fraction:
        return bool(x == y)
    return bool(reals.mp.almosteq(x, y, rel_eps=1e-40, abs_eps=1e-55))
