"""Reading an author's model function: what students are told of it, and source code that stands alone."""

import ast
import builtins
import inspect
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from symtable import SymbolTable, symtable
from textwrap import dedent
from types import ModuleType
from typing import Any

from exercises.blame import Slip, place_of


@dataclass(frozen=True)
class ModelFunction:
    name: str
    signature: str
    doc: str
    source: str
    """The definition under that signature and with no docstring, after the imports it needs but numpy's."""


@cache
def read_model(function: Callable[..., Any]) -> ModelFunction:
    text = dedent(inspect.getsource(function))
    definition = ast.parse(text).body[0]
    if not isinstance(definition, ast.FunctionDef) or definition.decorator_list:
        raise Slip("`model` must be a plain function, written with def", place_of(function))
    if not (doc := ast.get_docstring(definition)):
        raise Slip(
            f"{definition.name} needs a docstring: it is the question that students read", place_of(function)
        )
    for parameter in ast.walk(definition.args):
        if isinstance(parameter, ast.arg):
            parameter.annotation = None
    if strays := _unknown_to_students(definition.args):
        problem = f"a default of {definition.name} uses {min(strays)!r}, which a student's file lacks"
        raise Slip(problem, place_of(function))
    if definition.returns and _unknown_to_students(definition.returns):
        definition.returns = None
    returns = f" -> {ast.unparse(definition.returns)}" if definition.returns else ""
    signature = f"{definition.name}({ast.unparse(definition.args)}){returns}"
    body = text.splitlines(keepends=True)[definition.body[0].end_lineno :]
    code = "".join([f"def {signature}:\n", *body])
    used = sorted(set(_global_names(symtable(code, "model", "exec"))) - {definition.name})
    imports = "".join(_import_of(name, function) for name in used)
    return ModelFunction(definition.name, signature, doc, f"{imports}\n\n{code}" if imports else code)


def _unknown_to_students(node: ast.AST) -> set[str]:
    """The names that would stop the starter file from being imported."""
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)} - {"np", *vars(builtins)}


def _global_names(scope: SymbolTable) -> Iterator[str]:
    yield from (symbol.get_name() for symbol in scope.get_symbols() if symbol.is_global())
    for inner in scope.get_children():
        yield from _global_names(inner)


def _import_of(name: str, function: Callable[..., Any]) -> str:
    names = inspect.unwrap(function).__globals__
    if name not in names and (hasattr(builtins, name) or name.startswith((".", "__"))):
        return ""
    value = names.get(name)
    if isinstance(value, ModuleType):
        if (value.__name__, name) == ("numpy", "np"):
            return ""
        return f"import {name}\n" if value.__name__ == name else f"import {value.__name__} as {name}\n"
    home = getattr(value, "__module__", None) or ""
    if (
        home != function.__module__
        and value is not None
        and getattr(sys.modules.get(home), name, None) is value
    ):
        return f"from {home} import {name}\n"
    raise Slip(
        f"{function.__name__} uses {name!r}, but it must stand alone in a student's file. "
        "It may use its arguments, imported modules, and helpers defined inside it",
        place_of(function, f"{name}(", name),
    )
