"""Pieces of follow-through formulas."""

from sympy import Function

# Left undefined, because sympy's own sign is slow to find that it cannot be simplified.
sign = Function("sign")
