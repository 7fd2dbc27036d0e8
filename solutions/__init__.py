"""Exact mathematics on sympy rationals. No randomness, text or files."""
