"""A sheet for every student, exact answers and marks.

Everything public is a name of this module, listed in `__init__.pyi`. Each is imported on first use, so that
the command starts quickly and grading never pays for sympy or rendering.
"""

import ast
import os
from importlib import import_module

from workings.clashes import refuse_clashes

refuse_clashes()

with open(os.path.join(os.path.dirname(__file__), "__init__.pyi"), "rb") as _stub:
    _MODULES = {
        alias.name: statement.module
        for statement in ast.parse(_stub.read()).body
        if isinstance(statement, ast.ImportFrom)
        for alias in statement.names
    }
__all__ = sorted(_MODULES)


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module 'workings' has no attribute {name!r}")
    return getattr(import_module(_MODULES[name]), name)


def __dir__() -> list[str]:
    return __all__
