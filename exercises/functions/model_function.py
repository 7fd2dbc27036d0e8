"""Reading an author's model answer: what students are told of it, and source code that stands alone."""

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
from grader.records.functions import Method


@dataclass(frozen=True)
class ModelFunction:
    name: str
    signature: str
    doc: str
    source: str
    """The definition under that signature and with no docstring, after the imports it needs but numpy's."""
    methods: tuple[Method, ...] = ()
    """Those of a class that students write."""


@cache
def read_model(function: Callable[..., Any]) -> ModelFunction:
    lines = dedent(inspect.getsource(function)).splitlines(keepends=True)
    definition = ast.parse("".join(lines)).body[0]
    if not isinstance(definition, ast.FunctionDef | ast.ClassDef) or definition.decorator_list:
        raise Slip("`model` must be a plain function or class, written with def or class", place_of(function))
    if not (doc := ast.get_docstring(definition)):
        raise Slip(
            f"{definition.name} needs a docstring: it is the question that students read", place_of(function)
        )
    methods: tuple[Method, ...] = ()
    if isinstance(definition, ast.FunctionDef):
        signature = _signature(definition, function)
        code = f"def {signature}:\n{_body(definition, lines)}"
    else:
        signature, (code, methods) = definition.name, _read_class(definition, lines, function)
    used = sorted(set(_global_names(symtable(code, "model", "exec"))) - {definition.name})
    imports = "".join(_import_of(name, function) for name in used)
    return ModelFunction(
        definition.name, signature, doc, f"{imports}\n\n{code}" if imports else code, methods
    )


def _read_class(definition: ast.ClassDef, lines: list[str], cls: Any) -> tuple[str, tuple[Method, ...]]:
    """Its code, and the methods that are asked for: `__init__`, and those with no underscore in front."""
    if definition.bases:
        raise Slip(f"{definition.name} must stand alone, with no base class", place_of(cls))
    pieces, methods = [], []
    for node in definition.body[1:]:
        if not isinstance(node, ast.FunctionDef) or (node.name.startswith("_") and node.name != "__init__"):
            first = min(part.lineno for part in [node, *getattr(node, "decorator_list", ())])
            pieces.append("".join(lines[first - 1 : node.end_lineno]))
            continue
        if node.decorator_list:
            raise Slip(f"{node.name} must be a plain method, with no decorator", place_of(cls, node.name))
        signature, doc = _signature(node, cls), ast.get_docstring(node) or ""
        methods.append(Method(name=node.name, signature=signature, doc=doc, checked=_gives_a_result(node)))
        pieces.append(f"{' ' * node.col_offset}def {signature}:\n{_body(node, lines)}")
    if not methods:
        raise Slip(f"{definition.name} needs a method for students to write", place_of(cls))
    return f"class {definition.name}:\n" + "\n".join(pieces), tuple(methods)


def _gives_a_result(node: ast.AST) -> bool:
    """Whether a method returns anything but `self` or None. Its inner functions do not count."""
    if isinstance(node, ast.Return):
        return bool(node.value) and ast.unparse(node) not in ("return self", "return None")
    inner = (part for part in ast.iter_child_nodes(node) if not isinstance(part, ast.FunctionDef))
    return isinstance(node, ast.Yield | ast.YieldFrom) or any(map(_gives_a_result, inner))


def _body(definition: ast.FunctionDef, lines: list[str]) -> str:
    first = definition.body[0]
    if first.lineno == definition.lineno:
        return "".join(
            f"{' ' * (definition.col_offset + 4)}{ast.unparse(line)}\n" for line in definition.body
        )
    start = first.end_lineno if ast.get_docstring(definition) else first.lineno - 1
    return "".join(lines[start : definition.end_lineno])


def _signature(definition: ast.FunctionDef, model: Any) -> str:
    for parameter in ast.walk(definition.args):
        if isinstance(parameter, ast.arg):
            parameter.annotation = None
    if strays := _unknown_to_students(definition.args):
        problem = f"a default of {definition.name} uses {min(strays)!r}, which a student's file lacks"
        raise Slip(problem, place_of(model))
    known = definition.returns and not _unknown_to_students(definition.returns)
    returns = f" -> {ast.unparse(definition.returns)}" if definition.returns and known else ""
    return f"{definition.name}({ast.unparse(definition.args)}){returns}"


def _unknown_to_students(node: ast.AST) -> set[str]:
    """The names that would stop the starter file from being imported."""
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)} - {"np", *vars(builtins)}


def _global_names(scope: SymbolTable) -> Iterator[str]:
    yield from (symbol.get_name() for symbol in scope.get_symbols() if symbol.is_global())
    for inner in scope.get_children():
        yield from _global_names(inner)


def _import_of(name: str, function: Callable[..., Any]) -> str:
    is_class = inspect.isclass(function)
    names = vars(sys.modules[function.__module__]) if is_class else inspect.unwrap(function).__globals__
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
