"""Comparing sheet codes, which people retype."""

import re

CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTVWXYZ"


def same_code(one: str, other: str) -> bool:
    return plain_code(one) == plain_code(other)


def plain_code(code: str) -> str:
    """A sheet code without the differences that retyping makes.

    >>> plain_code("7k3m – q2"), plain_code("1O")
    ('7K3MQ2', '10')
    """
    return re.sub(r"[\W_]", "", code).upper().translate(str.maketrans("OIL", "011"))


def is_well_formed(code: str) -> bool:
    """Whether a build could have made it, unlike the `3` of "Sheet: 3".

    >>> is_well_formed("7K3M-Q2"), is_well_formed("week 10")
    (True, False)
    """
    return bool(re.fullmatch(f"[{CODE_LETTERS}]{{4}}-[{CODE_LETTERS}]{{2}}", code.strip().upper()))
