"""Putting a student's own formulas and numbers into a formula of the key."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from grader.notation.formula import (
    Call,
    Formula,
    Negative,
    Numeral,
    Power,
    Product,
    Sum,
    Unknown,
    show,
    whole_number,
)
from grader.notation.stored import stored_formula
from grader.records.key import Follow


def with_formulas(follow: Follow, formulas: Mapping[str, Formula], variables: Sequence[str]) -> Follow:
    """`follow` with each of its calls written out. `formulas` has the earlier answers by part name."""
    if not follow.calls:
        return follow
    names = [*follow.inputs, *follow.calls, *variables]
    called: dict[str, Formula] = {}
    for variable, (part, point) in follow.calls.items():
        arguments = {name: _substituted(stored_formula(text, names), called) for name, text in point.items()}
        called[variable] = _substituted(formulas[part], arguments)

    def written(nested: Any) -> Any:
        if isinstance(nested, list | tuple):
            return [written(entry) for entry in nested]
        return show(_substituted(stored_formula(str(nested), names), called))

    return follow.but(formula=written(follow.formula), calls={})


def with_numbers(text: str, values: Mapping[str, Fraction], variables: Sequence[str]) -> str:
    """A formula in `variables` alone.

    >>> with_numbers("a*x", {"a": Fraction(-1, 2)}, ["x"])
    '-1/2*x'
    """
    numerals = {name: _numeral(value) for name, value in values.items()}
    return show(_substituted(stored_formula(text, [*values, *variables]), numerals))


def _numeral(value: Fraction) -> Formula:
    if value < 0:
        return Negative(_numeral(-value))
    top = whole_number(value.numerator)
    return top if value.denominator == 1 else Product(top, (("/", whole_number(value.denominator)),))


def _substituted(formula: Formula, values: Mapping[str, Formula]) -> Formula:
    # As typed, a numeral might not be in the key's notation.
    return with_leaves(
        formula,
        lambda leaf: _numeral(leaf.value) if isinstance(leaf, Numeral) else values.get(leaf.name, leaf),
    )


def with_leaves(formula: Formula, replaced: Callable[[Numeral | Unknown], Formula]) -> Formula:
    def new(node: Formula) -> Formula:
        match node:
            case Numeral() | Unknown():
                return replaced(node)
            case Negative():
                return Negative(new(node.operand))
            case Sum():
                return Sum(tuple(map(new, node.terms)))
            case Product():
                return Product(new(node.first), tuple((sign, new(factor)) for sign, factor in node.rest))
            case Power():
                return Power(new(node.base), new(node.exponent))
            case Call():
                return Call(node.function, tuple(map(new, node.arguments)))

    return new(formula)
