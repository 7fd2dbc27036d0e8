"""Pieces of follow-through formulas."""

from collections.abc import Sequence

from sympy import Expr, Function

# Left undefined, because sympy's own sign is slow to find that it cannot be simplified.
sign = Function("sign")


def cramer(matrix: Sequence[Sequence[Expr]], right: Sequence[Expr]) -> list[Expr]:
    """The solution of two linear equations, by Cramer's rule."""
    (a, b), (c, d) = matrix
    u, v = right
    return [(d * u - b * v) / (a * d - b * c), (a * v - c * u) / (a * d - b * c)]
