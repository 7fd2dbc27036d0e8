"""Polynomials in two variables, given by their coefficients."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, TypeAlias

from pydantic import BeforeValidator
from sympy import Add, Expr, Rational, Symbol

from exercises.kit import Exact, printing

Term: TypeAlias = Annotated[Literal["x^3", "x^2", "xy", "y^2", "x", "y", "1"], BeforeValidator(str)]
Coefficients: TypeAlias = dict[Term, Exact]

POWERS = {"x^3": (3, 0), "x^2": (2, 0), "xy": (1, 1), "y^2": (0, 2), "x": (1, 0), "y": (0, 1), "1": (0, 0)}


def polynomial(coefficients: Mapping[Term, Rational], x: Expr, y: Expr) -> Expr:
    return Add(*(c * x ** POWERS[term][0] * y ** POWERS[term][1] for term, c in coefficients.items()))


def typeset(f: Expr, variables: Sequence[Symbol], at: Sequence[Expr] | None = None) -> str:
    r"""LaTeX, with the highest powers first. `at` puts values in the variables' places.

    >>> x, y = Symbol("x"), Symbol("y")
    >>> typeset(y / 2 - x**2 + 1, [x, y]), typeset(3 * x * y, [x, y], at=[2, -1])
    ('-x^2 + 0.5y + 1', '3(2)(-1)')
    """
    factors = (
        list(map(printing.sym, variables)) if at is None else [f"({printing.num(value)})" for value in at]
    )
    found, terms = f.as_coefficients_dict(), []
    for powers in POWERS.values():
        if c := found.get(variables[0] ** powers[0] * variables[1] ** powers[1]):
            product = "".join(
                factor + f"^{power}" * (power > 1)
                for factor, power in zip(factors, powers, strict=True)
                if power
            )
            terms.append(("-" * int(c.p < 0) if abs(c) == 1 and product else printing.num(c)) + product)
    return printing.added(terms)
