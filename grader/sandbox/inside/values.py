"""Arguments and results as plain JSON, for the key and for the pipe to a student's process.

None, booleans, finite numbers, strings and lists stand for themselves. Anything else is a tagged object.

>>> encode({("a", 1): float("inf")})
{'dict': [[{'tuple': ['a', 1]}, {'float': 'inf'}]]}
>>> decode(_)
{('a', 1): inf}
"""

import math
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Set, ValuesView
from typing import Any

MOST_ITEMS = 50_000


class NotData(Exception):
    """A value that is not made of numbers, strings and containers. The message names what it is."""


def encode(value: Any) -> Any:
    import numpy as np

    room = MOST_ITEMS

    def take(items: int) -> None:
        nonlocal room
        room -= items
        if room < 0:
            raise NotData("a value that is far too large")

    def plain(value: Any) -> Any:
        take(1)
        if type(value) is float and math.isfinite(value):  # Most values are, so this comes first.
            return value
        if isinstance(value, np.bool_ | np.integer | np.str_):
            value = value.item()
        if value is None or isinstance(value, bool | str):
            return value
        if isinstance(value, int):
            return int(value) if abs(value) < 10**300 else {"float": "inf" if value > 0 else "-inf"}
        if isinstance(value, list | range | deque | Iterator | ValuesView):
            return [plain(item) for item in value]
        if isinstance(value, tuple):
            return {"tuple": [plain(item) for item in value]}
        if isinstance(value, Set):
            return {"set": sorted((plain(item) for item in value), key=repr)}
        if isinstance(value, Mapping):
            return {"dict": [[plain(key), plain(item)] for key, item in value.items()]}
        if hasattr(value, "__array__") and not isinstance(value, np.generic):
            array = np.asanyarray(value)
            if array.size > room:
                take(array.size)
            if array.ndim == 0:
                return plain(array.tolist())
            shape = {} if array.size else {"shape": list(array.shape)}
            return {"array": plain(array.tolist()), "of": _DTYPES.get(array.dtype.kind, "object"), **shape}
        if isinstance(value, complex | np.complexfloating):
            if value.imag:
                raise NotData("a complex number")
            value = value.real
        if not hasattr(value, "__float__"):
            raise NotData("an object that is not a number, a string or a container of them")
        number = float(value)
        return number if math.isfinite(number) else {"float": repr(number)}

    try:
        return plain(value)
    except RecursionError:
        raise NotData("a value that is nested too deeply") from None


_DTYPES = {"b": "bool", "i": "int", "u": "int", "f": "float", "U": "str"}


def decode(data: Any, *, arrays: bool = True) -> Any:
    """The value that `data` stands for. Without `arrays`, an array becomes nested lists."""
    if isinstance(data, list):
        return [item if type(item) is float else decode(item, arrays=arrays) for item in data]
    if not isinstance(data, dict):
        return data
    if "float" in data:
        return float(data["float"])
    if "tuple" in data:
        return tuple(decode(data["tuple"], arrays=arrays))
    if "set" in data:
        return set(decode(data["set"], arrays=arrays))
    if "dict" in data:
        return dict(decode(data["dict"], arrays=arrays))
    items = decode(data["array"], arrays=arrays)
    if not arrays:
        return items
    import numpy as np

    array = np.array(items, dtype=data["of"])
    return array.reshape(data["shape"]) if "shape" in data else array


def results_of(cls: Callable[..., Any], case: list[Any], checked: Mapping[str, bool]) -> Iterator[Any]:
    """What each step of a class's case gives, or None where that is not looked at.

    The case is the constructor's arguments, and then `[method, arguments]` or `[attribute]` for each step.

    >>> list(results_of(list, [[], ["append", [4]], ["count", [4]]], {"append": False}))
    [None, 1]
    """
    instance = cls(*case[0])
    for name, *call in case[1:]:
        result = getattr(instance, name)(*call[0]) if call else getattr(instance, name)
        yield result if checked.get(name, True) else None


def steps_as_python(cls: str, case: list[Any]) -> list[str]:
    """Source code that makes the instance, and for each step of a class's case.

    >>> steps_as_python("Counter", [[2], ["add", [1, 3]], ["total"]])
    ['model = Counter(2)', 'model.add(1, 3)', 'model.total']
    """
    steps = [name + "".join(f"({as_python(one)[1:-1]})" for one in call) for name, *call in case[1:]]
    return [f"model = {cls}({as_python(case[0])[1:-1]})", *(f"model.{step}" for step in steps)]


def as_python(data: Any) -> str:
    """Source code for the value that `data` stands for, given `import numpy as np`.

    >>> as_python([{"array": [1.0, 2.5], "of": "float"}, {"tuple": [{"float": "inf"}]}])
    '[np.array([1.0, 2.5]), (np.inf,)]'
    """
    if isinstance(data, list):
        return f"[{', '.join(map(as_python, data))}]"
    if not isinstance(data, dict):
        return repr(data)
    if "float" in data:
        return str(data["float"]).replace("inf", "np.inf").replace("nan", "np.nan")
    if "tuple" in data:
        return f"({as_python(data['tuple'])[1:-1]}{',' * (len(data['tuple']) == 1)})"
    if "set" in data:
        return f"{{{as_python(data['set'])[1:-1]}}}" if data["set"] else "set()"
    if "dict" in data:
        return f"{{{', '.join(f'{as_python(key)}: {as_python(item)}' for key, item in data['dict'])}}}"
    if "shape" in data:
        return f"np.zeros({tuple(data['shape'])}, dtype={data['of']})"
    return f"np.array({as_python(data['array'])}{', dtype=object' * (data['of'] == 'object')})"
