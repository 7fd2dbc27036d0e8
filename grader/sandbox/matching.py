"""Comparing what a function returned with what was expected, both as plain data.

Where many values are right, what is expected is a condition:

    {"any": [value, …]}                      one of these
    {"order": [item, …], "before": [[a, b], …]}   these items, in any order that has each a before its b
"""

import math
from collections.abc import Iterable
from graphlib import CycleError, TopologicalSorter
from typing import Any

from grader.sandbox.inside.values import decode

RELATIVE = 1e-6
NEARLY = 5000
"""Times the relative error that is allowed, which makes it that of rounding to three figures."""
_FROM_A_WHOLE_NUMBER = 1e-3

WRONG_VALUE = "a wrong value"
_WRONG_SHAPE = "a result of the wrong shape"
_WRONG_TYPE = "a result of the wrong type"


def is_condition(expected: Any) -> bool:
    return isinstance(expected, dict) and ("any" in expected or "order" in expected)


def one_right_value(expected: Any) -> Any:
    if not is_condition(expected):
        return expected
    return expected["any"][0] if "any" in expected else expected["order"]


def difference(returned: Any, expected: Any, tolerance: float, slack: float = 1) -> str | None:
    """What is wrong with `returned`, in words that follow "it returned" and give nothing away.

    >>> difference({"tuple": [2.0, 3]}, [2, 3], 0), difference([1.5], 1.5, 0)
    (None, 'a result of the wrong shape')
    """
    try:
        value = decode(returned, arrays=False)
    except (KeyError, TypeError, ValueError, OverflowError, RecursionError):
        return _WRONG_TYPE
    error = (slack * RELATIVE, slack * tolerance)
    if not is_condition(expected):
        return _difference(value, decode(expected, arrays=False), error)
    if "any" in expected:
        found = [_difference(value, right, error) for right in decode(expected["any"], arrays=False)]
        return found[0] if all(found) else None
    items = decode(expected["order"])
    if (found_in_order := _difference(value, items, error)) != WRONG_VALUE:
        return found_in_order
    if any(value.count(item) != 1 for item in items):
        return WRONG_VALUE
    return (
        WRONG_VALUE if any(value.index(a) > value.index(b) for a, b in decode(expected["before"])) else None
    )


def _difference(value: Any, expected: Any, error: tuple[float, float]) -> str | None:
    if type(value) is type(expected) is float and _is_close(value, expected, error):  # The usual case.
        return None
    if value is None or expected is None:
        return None if value is expected else "None" if value is None else WRONG_VALUE
    if isinstance(expected, list | tuple):
        if isinstance(value, str | dict | set):
            return _WRONG_TYPE
        if not isinstance(value, list | tuple) or len(value) != len(expected):
            return _WRONG_SHAPE
        return _worst(_difference(*pair, error) for pair in zip(value, expected, strict=True))
    if isinstance(expected, dict):
        if not isinstance(value, dict):
            return _WRONG_TYPE
        if value.keys() != expected.keys():
            return "a dictionary with the wrong keys"
        return _worst(_difference(value[key], entry, error) for key, entry in expected.items())
    if isinstance(expected, set):
        if not isinstance(value, set | list | tuple):
            return _WRONG_TYPE
        return None if len(value) == len(expected) and all(x in value for x in expected) else WRONG_VALUE
    if isinstance(value, list | tuple):
        return _WRONG_SHAPE
    if isinstance(expected, str):
        return _WRONG_TYPE if not isinstance(value, str) else None if value == expected else WRONG_VALUE
    if not isinstance(value, int | float):
        return _WRONG_TYPE
    if value != value:
        return "NaN"
    return None if _is_close(value, expected, error) else WRONG_VALUE


def _is_close(value: float, expected: float, error: tuple[float, float]) -> bool:
    if not abs(value) < 1e300 or not math.isfinite(expected):
        return value == expected
    relative, absolute = error
    allowed = relative * abs(expected) + absolute
    return abs(value - expected) <= (
        min(allowed, _FROM_A_WHOLE_NUMBER) if isinstance(expected, int) else allowed
    )


def _worst(differences: Iterable[str | None]) -> str | None:
    return min(filter(None, differences), key=WRONG_VALUE.__eq__, default=None)


def could_share(first: Any, second: Any, tolerance: float) -> bool:
    """Whether one value might be accepted for both. It errs toward yes."""
    if not (_is_order(first) and _is_order(second)):
        first, second = (second, first) if _is_order(first) else (first, second)
        values = first["any"] if is_condition(first) else [first]
        return any(difference(value, second, tolerance, slack=3) is None for value in values)
    if set(decode(first["order"])) != set(decode(second["order"])):
        return False
    both: TopologicalSorter[Any] = TopologicalSorter()
    for earlier, later in decode(first["before"] + second["before"]):
        both.add(later, earlier)
    try:
        both.prepare()
    except CycleError:
        return False
    return True


def _is_order(expected: Any) -> bool:
    return isinstance(expected, dict) and "order" in expected
