"""Allowing for the ways in which a student's computer differs from ours: versions, packages and files."""

import math
import re
import sys
from functools import cache
from types import ModuleType
from typing import Any, ClassVar, NoReturn

_RENAMED_IN_NUMPY = {
    "inf": ("Inf", "Infinity", "infty", "PINF"),
    "nan": ("NaN", "NAN"),
    "float64": ("float_",),
    "complex128": ("complex_",),
    "prod": ("product",),
    "cumprod": ("cumproduct",),
    "all": ("alltrue",),
    "any": ("sometrue",),
    "round": ("round_",),
    "vstack": ("row_stack",),
    "trapezoid": ("trapz",),
    "asmatrix": ("mat",),
}
_METHODS_OF_OTHER_VERSIONS = ("ptp", "itemset", "newbyteorder", "tostring", "is_integer")
_CALLS_OF_OTHER_VERSIONS = re.compile("only 0-dimensional arrays|unexpected keyword|takes no keyword")
"""Only its text tells such a `TypeError` from any other."""
_SYNTAX_SINCE = {
    (3, 12): r"""(?i:\b(f|rf|fr))["'].*\{|^\s*type\s+\w+.*=|^\s*(def|class)\s+\w+\[""",
    (3, 14): r"""(?i:\b(t|rt|tr))["'].*\{|^\s*except\s+[\w.]+\s*,""",
}


@cache
def restore_numpy_names() -> None:
    """Give numpy the names that its earlier versions had for the same things."""
    import numpy as np

    renamed = {old: getattr(np, new) for new, olds in _RENAMED_IN_NUMPY.items() for old in olds}
    for name, value in (renamed | {"NINF": -math.inf, "math": math, "float": float, "int": int}).items():
        vars(np).setdefault(name, value)


def may_be_newer_syntax(line: str) -> bool:
    """Whether a line that cannot be parsed has what a later Python allows."""
    return any(sys.version_info < since and re.search(form, line) for since, form in _SYNTAX_SINCE.items())


def is_foreign(error: BaseException | None) -> bool:
    """Whether the same code might not raise this with other versions, packages and files."""
    if isinstance(error, AttributeError):
        # numpy words its own error for a name that it has dropped, and gives it no object.
        return isinstance(error.obj, ModuleType | StandIn) or error.name in (
            None,
            *_METHODS_OF_OTHER_VERSIONS,
        )
    if isinstance(error, TypeError):
        return bool(_CALLS_OF_OTHER_VERSIONS.search(str(error)))
    if isinstance(error, ValueError):
        return is_foreign(error.__cause__)
    return isinstance(error, ImportError | FileNotFoundError | PermissionError)


class StandIn:
    """Anything from a package that is not here. It can be named and called, but it has no value."""

    used: ClassVar[set[str]] = set()
    """The full names of those that have been called, or asked for their value."""

    def __init__(self, name: str) -> None:
        self.__name = name

    def __getattr__(self, attribute: str) -> Any:
        if attribute == "__all__":
            return []
        if attribute.startswith("__") and attribute != "__version__":
            raise AttributeError(attribute)
        return StandIn(f"{self.__name}.{attribute}")

    def __call__(self, *_: Any, **__: Any) -> "StandIn":
        self.used.add(self.__name)
        return self

    def __instancecheck__(self, _: object) -> bool:
        return False

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        self.used.add(self.__name)
        raise ModuleNotFoundError(f"No module named {self.__name.partition('.')[0]!r}")

    __array__ = __float__ = __index__ = __bool__ = __iter__ = __len__ = __getitem__ = _refuse
    __eq__ = __lt__ = __le__ = __gt__ = __ge__ = __neg__ = __pow__ = __matmul__ = _refuse
    __add__ = __sub__ = __mul__ = __truediv__ = __radd__ = __rsub__ = __rmul__ = __rtruediv__ = _refuse
