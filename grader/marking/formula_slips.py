"""The general slips of an expression, seen from its values beside those of the right one."""

from collections.abc import Callable, Iterator, Sequence
from math import isclose

from grader.kinds.base import Stored
from grader.kinds.expression import ExpressionKind, value_at
from grader.notation.evaluation import Point
from grader.notation.formula import Formula, Negative, Product, Sum

_POINTS = 6
_MOST_PIECES = 12


def formula_slip(kind: ExpressionKind, formula: Formula, target: Stored) -> str:
    right = kind.formula(target)
    points = [point for point in kind.points[: 2 * _POINTS] if value_at(right, point) is not None][:_POINTS]
    given, wanted = _values(formula, points), _values(right, points)
    if not given or len(wanted) < 3:
        return "This has no value at some points where it should. Check its logs, roots and divisions."
    if _same(given, wanted, 0.01):
        return "This is close, but it must be equal. Write fractions in place of rounded decimals."
    if _same(given, [-x for x in wanted]):
        return "Check the signs in your working."
    if all(wanted) and given[0] and _is_constant([a / b for a, b in zip(given, wanted, strict=True)]):
        return "The form is right. Check the constant factor."
    if _is_constant([a - b for a, b in zip(given, wanted, strict=True)]):
        return "The form is right. Check the constant term."
    checks: list[tuple[Callable[[Formula], Iterator[Formula]], Formula, list[float], str]] = [
        (_with_a_sign_changed, right, given, "Check the sign of each term."),
        (_with_a_sign_changed, formula, wanted, "Check the sign of each term."),
        (_without_a_term, right, given, "A term is missing."),
        (_without_a_factor, right, given, "A factor is missing. In a derivative, check the chain rule."),
        (_without_a_term, formula, wanted, "One of the terms does not belong."),
        (_without_a_factor, formula, wanted, "One of the factors does not belong."),
    ]
    for variants, source, values, word in checks:
        if any(_same(_values(variant, points), values) for variant in variants(source)):
            return word
    for name in kind.variables:
        moved = [{**points[0], name: point[name]} for point in points]
        if _is_constant(_values(formula, moved)) != _is_constant(_values(right, moved)):
            return f"Check whether it should depend on {name}."
    errors = [a - b for a, b in zip(given, wanted, strict=True)]
    for term in _terms(formula) if len(_terms(formula)) > 1 else ():
        sizes = _values(term, points)
        if sizes and all(sizes) and _is_constant([a / b for a, b in zip(errors, sizes, strict=True)]):
            return "The form is right. Check the coefficient of each term."
    return "More than a sign or a constant is wrong. Work it again term by term, and check each power."


def _values(formula: Formula, points: Sequence[Point]) -> list[float]:
    """Empty unless the formula has a value of moderate size at every point."""
    values = [value_at(formula, point) for point in points]
    return [] if any(x is None or abs(x) > 1e150 for x in values) else [float(x or 0) for x in values]


def _same(one: Sequence[float], other: Sequence[float], within: float = 1e-7) -> bool:
    return len(one) == len(other) and all(
        isclose(a, b, rel_tol=within) for a, b in zip(one, other, strict=True)
    )


def _is_constant(values: Sequence[float]) -> bool:
    return _same(values, [*values[:1]] * len(values))


def _terms(formula: Formula) -> tuple[Formula, ...]:
    return formula.terms if isinstance(formula, Sum) and len(formula.terms) <= _MOST_PIECES else (formula,)


def _with_a_sign_changed(formula: Formula) -> Iterator[Formula]:
    terms = _terms(formula)
    return (Sum((*terms[:i], Negative(term), *terms[i + 1 :])) for i, term in enumerate(terms))


def _without_a_term(formula: Formula) -> Iterator[Formula]:
    terms = _terms(formula)
    return (Sum(terms[:i] + terms[i + 1 :]) for i in range(len(terms)) if len(terms) > 1)


def _without_a_factor(formula: Formula) -> Iterator[Formula]:
    if isinstance(formula, Product) and len(formula.rest) <= _MOST_PIECES:
        first, rest = formula.first, formula.rest
        if rest[0][0] == "*":
            yield Product(rest[0][1], rest[1:])
        yield from (Product(first, rest[:i] + rest[i + 1 :]) for i in range(len(rest)))
