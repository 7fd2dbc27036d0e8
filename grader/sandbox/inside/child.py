"""The process that runs one student's code: a line of JSON in, a line of JSON out.

Once a student's code has started it can say anything here, so the grader trusts none of it.
"""

import __future__

import ast
import builtins
import io
import json
import os
import random
import site
import sys
import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from difflib import get_close_matches
from traceback import walk_tb
from types import ModuleType
from typing import Any, NoReturn

from .statements import (
    Broken,
    Statement,
    bound_by,
    called_in_definitions,
    is_unwritten,
    needed_by,
    statements,
)
from .values import NotData, decode, encode

MOST_PRINTED = 1_000_000
"""Characters, for each call."""
_CELL = "<cell "
_MOST_PROBLEMS = 20

Send = Callable[[dict[str, Any]], None]


class _Drain(io.TextIOBase):
    """Takes what the student prints, and ends the process at a flood."""

    encoding = "utf-8"

    def __init__(self, send: Send) -> None:
        self._send = send
        self.printed = 0

    def write(self, text: str) -> int:
        self.printed += len(text)
        if self.printed > MOST_PRINTED:
            self._send({"flooded": True})
            os._exit(1)
        return len(text)


def _describe(error: BaseException, cell: int = 0, line: int = 0) -> dict[str, Any]:
    """An exception, at the last of the student's lines that it passed through."""
    for frame, number in walk_tb(error.__traceback__):
        if frame.f_code.co_filename.startswith(_CELL):
            cell, line = int(frame.f_code.co_filename[len(_CELL) : -1]), number or 0
    text = ""
    with suppress(Exception):
        text = error.msg if isinstance(error, SyntaxError) else str(error)
    kind = "MemoryError" if isinstance(error, MemoryError) else type(error).__name__
    name = error.name if type(error) is NameError and type(error.name) is str else ""
    return {"kind": kind, "text": text[:300], "cell": cell, "line": line, "missing": name[:300]}


def _load(
    module: ModuleType, send: Send, cells: Sequence[str], name: str, skip: Sequence[int], lean: bool
) -> dict[str, Any]:
    """Run the file's statements one by one, and say whether that defined the function."""
    every = list(statements(cells))
    parsed = [item for item in every if isinstance(item, Statement)]
    needed = needed_by(name, parsed) if lean else set()
    functions: dict[str, Any] = {}
    names = vars(module)
    problems: list[dict[str, Any]] = []
    own_problem, state = None, "missing"
    for number, item in enumerate(every):
        if isinstance(item, Broken):
            problems.append(_describe(item.error, item.cell, item.line))
            own_problem = problems[-1] if item.defines == name else own_problem
            continue
        is_own = isinstance(item.node, ast.FunctionDef) and item.node.name == name
        if is_own and is_unwritten(item.node):
            state = "unwritten"
            continue
        if isinstance(item.node, ast.FunctionDef) and item.node.name in functions and is_unwritten(item.node):
            continue  # The starter's stub, left below the real thing.
        if number in skip or (lean and item not in needed):
            continue
        if not isinstance(item.node, ast.FunctionDef) or _runs_code(item.node):
            send({"running": [number, item.cell, item.node.lineno]})
        before = names.get(name)
        try:
            tree = ast.Module([item.node], [])
            exec(compile(tree, f"{_CELL}{item.cell}>", "exec", __future__.annotations.compiler_flag), names)
        except BaseException as error:
            line = error.lineno if isinstance(error, SyntaxError) else None
            problems.append(_describe(error, item.cell, line or item.node.lineno))
            own_problem = problems[-1] if is_own else own_problem
        if callable(before) and (not callable(names.get(name)) or isinstance(item.node, ast.ImportFrom)):
            names[name] = before  # A scratch line such as `entropy = entropy(p)`, or a library's to compare.
        functions |= {other: value for other in bound_by(item.node) if callable(value := names.get(other))}
    _put_back(names, {**vars(builtins), **functions}, parsed)
    if callable(names.get(name)):
        return {"loaded": "ready", "problems": problems[:_MOST_PROBLEMS]}
    if own_problem:
        return {"loaded": "broken", "problems": [own_problem]}
    defined = {
        item.node.name.lower(): item.node.name
        for item in every
        if isinstance(item, Statement) and isinstance(item.node, ast.FunctionDef)
        if not is_unwritten(item.node)
    }
    similar = [defined[close] for close in get_close_matches(name.lower(), defined, cutoff=0.75)]
    return {"loaded": state, "problems": problems[:_MOST_PROBLEMS], "similar": similar}


def _put_back(names: dict[str, Any], functions: dict[str, Any], parsed: Sequence[Statement]) -> None:
    """Undo scratch lines such as `sum = 0` or `sigmoid = sigmoid(3)`, where a function calls that name."""
    hidden = {name for name in names.keys() & functions.keys() if not callable(names[name])}
    if hidden := {name for name in hidden if not name.startswith("__")}:
        names.update({name: functions[name] for name in hidden & called_in_definitions(parsed)})


def _runs_code(definition: ast.FunctionDef) -> bool:
    return bool(definition.decorator_list or definition.args.defaults or definition.args.kw_defaults)


def _call(function: Callable[..., Any], arguments: list[Any]) -> dict[str, Any]:
    try:
        return {"value": encode(function(*arguments))}
    except NotData as what:
        return {"not_data": str(what)}
    except BaseException as error:
        return {"error": _describe(error)}


def serve(requests: int, replies: int) -> NoReturn:
    """Load a file, then call its function for as long as the grader asks. It may then ask for another."""
    reader, writer = os.fdopen(requests, "rb"), os.fdopen(replies, "wb")

    def send(reply: dict[str, Any]) -> None:
        writer.write(json.dumps(reply).encode() + b"\n")
        writer.flush()

    try:
        nowhere = _Drain(send)
        sys.stdin, sys.stdout, sys.stderr = io.StringIO(), nowhere, nowhere
        warnings.simplefilter("ignore")
        site.setquit()
        sys.breakpointhook = lambda *_, **__: None
        send({"started": True})
        function: Any = None
        for request in map(json.loads, reader):
            nowhere.printed = 0
            if isinstance(request, dict):
                random.seed(0)
                module = sys.modules["functions"] = ModuleType("functions")
                send(_load(module, send, **request))
                function = getattr(module, request["name"], None)
            else:
                send(_call(function, decode(request)))
    finally:
        os._exit(0)
