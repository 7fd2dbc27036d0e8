"""Comparing sheet codes, which people retype."""

import re


def same_code(one: str, other: str) -> bool:
    return plain_code(one) == plain_code(other)


def plain_code(code: str) -> str:
    """A sheet code without the differences that retyping makes.

    >>> plain_code("7k3m – q2"), plain_code("1O")
    ('7K3MQ2', '10')
    """
    return re.sub(r"[\W_]", "", code).upper().translate(str.maketrans("OIL", "011"))
