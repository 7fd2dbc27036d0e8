"""A student's file as top-level statements, so that a broken or stray one costs only itself."""

import __future__

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from types import CodeType

CELL = "<cell "
"""How the file name of a student's code starts."""

_DEFINITION = re.compile(r"(def|class|async\s+def)\s|@")
_STATEMENT = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]")
_CELL_MAGIC = re.compile(r"\A(\s*)%%(\w+).*")
_MAGICS_THAT_HOLD_PYTHON = ("time", "timeit", "capture", "writefile", "file", "prun")
_TIMED_LINE = re.compile(r"^([ \t]*)%time[ \t]+", re.MULTILINE)
_RUN_LINE = re.compile(r"^([ \t]*)%run[ \t]+(?:-i[ \t]+)?(?:\./)?(\w+)(?:\.\w+)?[ \t]*$", re.MULTILINE)
_DEFINED = re.compile(r"^\s*(?:def|class)\s+(\w+)|\A(\w+)\s*=", re.MULTILINE)
_MAGIC_LINE = re.compile(r"^([ \t]*)(%[A-Za-z]\w*|![^=\n]|\?|[\w.]+\?\??$).*", re.MULTILINE)
_ASSIGNED_MAGIC = re.compile(r"^([ \t]*[\w, ]+=[ \t]*)(?:%time[ \t]+(.*)|[%!][A-Za-z].*)", re.MULTILINE)
_CANNOT_PARSE = (SyntaxError, ValueError, RecursionError, MemoryError)


@dataclass(frozen=True)
class Statement:
    cell: int
    node: ast.stmt

    @cached_property
    def binds(self) -> frozenset[str]:
        return frozenset(bound_by(self.node))

    @cached_property
    def code(self) -> CodeType:
        tree = ast.Module([self.node], [])
        code: CodeType = compile(tree, f"{CELL}{self.cell}>", "exec", __future__.annotations.compiler_flag)
        return code


@dataclass(frozen=True)
class Broken:
    """Lines that are not Python."""

    cell: int
    line: int
    error: BaseException
    defines: str
    text: str
    """Of the line where the error is."""


@lru_cache(maxsize=1)  # A file is loaded once for each of its functions.
def statements(cells: tuple[str, ...], first: int = 0) -> list[Statement | Broken]:
    found: list[Statement | Broken] = []
    for cell, text in enumerate(cells, first):
        try:
            body = ast.parse(text).body
        except _CANNOT_PARSE:
            found += _salvage(cell, _without_magics(text).split("\n"), 0, (_DEFINITION, _STATEMENT))
        else:
            found += _each(cell, body)
    return found


def _each(cell: int, body: list[ast.stmt]) -> Iterator[Statement]:
    for node in body:
        if isinstance(node, ast.Import):  # `import pandas, numpy` still imports numpy.
            yield from (Statement(cell, ast.copy_location(ast.Import([name]), node)) for name in node.names)
        else:
            yield Statement(cell, node)


def _without_magics(text: str) -> str:
    """A notebook cell as Python, with its lines where they were."""
    if (magic := _CELL_MAGIC.match(text)) and magic[2] not in _MAGICS_THAT_HOLD_PYTHON:
        return ""
    text = _RUN_LINE.sub(r"\1from \2 import *", text)
    text = _ASSIGNED_MAGIC.sub(lambda line: line[1] + (line[2] or "None"), text)
    return _MAGIC_LINE.sub(r"\1pass", _TIMED_LINE.sub(r"\1", _CELL_MAGIC.sub(r"\1", text)))


def _salvage(
    cell: int, lines: list[str], before: int, cuts: tuple[re.Pattern[str], ...]
) -> Iterator[Statement | Broken]:
    """Parse `lines`, or else the pieces of them that start where each of `cuts` in turn matches."""
    try:
        tree = ast.parse("\n".join(lines) + "\n")
    except _CANNOT_PARSE as error:
        if not cuts:
            defined = _DEFINED.search("\n".join(line for line in lines if line))
            line = min(getattr(error, "lineno", None) or 1, len(lines))
            if isinstance(error, SyntaxError):
                error.msg = re.sub(r"(?<=line )\d+", lambda number: str(before + int(number[0])), error.msg)
            yield Broken(
                cell, before + line, error, defined[1] or defined[2] if defined else "", lines[line - 1]
            )
            return
        starts = [0] + [
            at for at in range(1, len(lines)) if cuts[0].match(lines[at]) and lines[at - 1][:1] != "@"
        ]
        for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
            yield from _salvage(cell, lines[start:end], before + start, cuts[1:])
    else:
        yield from _each(cell, ast.increment_lineno(tree, before).body)


def defined_by(node: ast.stmt) -> str:
    return node.name if isinstance(node, ast.FunctionDef | ast.ClassDef) else ""


def is_unwritten(node: ast.stmt) -> bool:
    """Whether a statement defines a function or class that does nothing yet, as in the starter file."""
    return (
        isinstance(node, ast.FunctionDef | ast.ClassDef)
        and all(
            isinstance(line, ast.Pass)
            or (isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant))
            or (isinstance(line, ast.Raise) and "NotImplementedError" in _names(line))
            or (isinstance(node, ast.ClassDef) and is_unwritten(line))
            for line in node.body
        )
        and not getattr(node, "bases", None)
    )


def called_in_definitions(every: Sequence[Statement]) -> set[str]:
    """The names that the file's functions call."""
    return {
        call.func.id
        for statement in every
        if any(isinstance(node, ast.FunctionDef | ast.Lambda) for node in ast.walk(statement.node))
        for call in ast.walk(statement.node)
        if isinstance(call, ast.Call) and isinstance(call.func, ast.Name)
    }


def needed_by(function: str, every: Sequence[Statement]) -> set[Statement]:
    """The imports, and the statements that set a name that `function` uses, directly or not."""
    setting: dict[str, list[Statement]] = {}
    for statement in every:
        for name in statement.binds:
            setting.setdefault(name, []).append(statement)
    needed = {statement for statement in every if isinstance(statement.node, ast.Import | ast.ImportFrom)}
    names = [function]
    while names:
        for statement in setting.pop(names.pop(), []):
            if statement not in needed:
                needed.add(statement)
                names.extend(_names(statement.node))
    return needed


def rebinding(function: str, every: Sequence[Statement]) -> set[Statement]:
    """The statements below `function` that change a name that is already set, and that it may use."""
    own = [
        at for at, one in enumerate(every) if defined_by(one.node) == function and not is_unwritten(one.node)
    ]
    bound: set[str] = set()
    later = set()
    for at, statement in enumerate(every if own else ()):
        if at > own[-1] and statement.binds & bound:
            later.add(statement)
        bound |= statement.binds
    return later and later & needed_by(function, every)


def _names(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def bound_by(node: ast.AST) -> Iterator[str]:
    """The names that a statement sets, or whose values it may change."""
    match node:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name) | ast.Name(id=name, ctx=ast.Store()):
            yield name
        case ast.alias():
            yield (node.asname or node.name).partition(".")[0]
        case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
            yield from _names(node.value)
        case ast.Expr(value=ast.Call(func=ast.Attribute(value=ast.Name(id=name)))):
            yield name
        case _:
            for child in ast.iter_child_nodes(node):
                yield from bound_by(child)
