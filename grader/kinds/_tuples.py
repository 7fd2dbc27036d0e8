"""Options that give a value to each of several variables, such as (a0, b1)."""

import re
from collections.abc import Sequence
from math import prod
from string import digits

from grader.notation import find_name, unwrap

_TUPLE = re.compile(r"\((\w+(?:, \w+)+)\)")
_NAMING = re.compile(r" *[=:] *")
_SEPARATOR = re.compile(r"(?:[\s,;&]|\b(?:and|with)\b)+|(?<=\d)(?=[^\W\d])")


def axes_of(options: Sequence[str]) -> list[list[str]]:
    """Each variable's values, where the options are all their combinations. Otherwise nothing.

    >>> axes_of(["(a0, b0)", "(a0, b1)", "(a1, b0)", "(a1, b1)"])
    [['a0', 'a1'], ['b0', 'b1']]
    """
    rows = [match[1].split(", ") for option in options if (match := _TUPLE.fullmatch(option))]
    if len(rows) < len(options) or len(set(map(len, rows))) > 1:
        return []
    axes = [list(dict.fromkeys(column)) for column in zip(*rows, strict=True)]
    return axes if prod(map(len, axes)) == len(rows) else []


def find_tuple(text: str, axes: Sequence[Sequence[str]]) -> str | None:
    """The option that normalised text gives, where each value shows which variable it belongs to.

    >>> [find_tuple(text, [["a0", "a1"], ["b0", "b1"]]) for text in ("B = 1, A = a0", "a0 a1")]
    ['(a0, b1)', None]
    """
    items = _SEPARATOR.split(_NAMING.sub("=", unwrap(text)))
    if len(items) != len(axes):
        return None
    chosen: dict[int, str] = {}
    for item in items:
        found = [(i, value) for i, axis in enumerate(axes) if (value := _value(item, axis))]
        if len(found) != 1:
            return None
        chosen.update(found)
    return f"({', '.join(chosen[i] for i in range(len(axes)))})" if len(chosen) == len(axes) else None


def _value(item: str, axis: Sequence[str]) -> str | None:
    """The value a0, from "a0", "A=a0" or "A=0"."""
    variable, named, text = item.rpartition("=")
    if not named:
        return find_name(text, axis)
    value = find_name(variable + text if text.isdecimal() else text, axis)
    return value if value and value.rstrip(digits).casefold() == variable.casefold() else None
