"""Loading a student's files and calling a function or class of theirs. It needs no process of its own."""

import ast
import builtins
import random
import sys
from base64 import b64decode
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import get_close_matches
from traceback import walk_tb
from types import FrameType, ModuleType
from typing import Any

from . import forbidden
from .elsewhere import StandIn, is_foreign, may_be_newer_syntax, restore_numpy_names
from .statements import (
    CELL,
    Broken,
    Statement,
    bound_by,
    called_in_definitions,
    defined_by,
    is_unwritten,
    needed_by,
    rebinding,
    statements,
)
from .values import NotData, decode, encode, results_of

_MOST_PROBLEMS = 20
_ANY_NAME = "*"

Send = Callable[[dict[str, Any]], object]


@dataclass(frozen=True)
class Request:
    cells: Sequence[str]
    name: str
    """Of the function or class to call."""
    helpers: Sequence[str] = ()
    """The last cells are the student's other files, and these are their modules' names."""
    skip: Sequence[int] = ()
    lean: bool = False
    """Run only the statements that the function needs."""
    allowances: Sequence[str] = ()
    """With "imports", a package that is missing gets a stand-in. With "rebinding", nothing below the
    function changes a name that it uses."""
    forbidden: Sequence[str] = ()
    checked: Mapping[str, bool] | None = None
    """For a class: whether each method's result is looked at."""
    data: Mapping[str, str] = field(default_factory=dict)
    """Files for the current folder, in base 64."""


class Responder:
    """Answers `{"calls": […]}` with a reply for each list of arguments, and anything else as a `Request`."""

    def __init__(self, send: Send) -> None:
        self._send = send
        self._loaded: _Loaded | None = None

    def answer(self, request: Any) -> None:
        if "calls" not in request:
            self._loaded = _Loaded(Request(**request), self._send)
            self._send(self._loaded.load())
        for arguments in request.get("calls", ()):
            assert self._loaded
            self._send(self._loaded.call(decode(arguments)))


class _Loaded:
    def __init__(self, request: Request, send: Send) -> None:
        self._request, self._send = request, send
        self._modules: dict[str, ModuleType] = {}
        self._problems: list[dict[str, Any]] = []
        self._own_problem: dict[str, Any] | None = None
        self._foreign_names: set[str] = set()
        """Those that a statement would have set, had this computer been the student's."""
        self._allowances: set[str] = set()
        self._watch = forbidden.Watch(request.forbidden, request.cells)

    def load(self) -> dict[str, Any]:
        """Run the file's statements one by one, and say whether that defined the function."""
        request, name = self._request, self._request.name
        random.seed(0)
        restore_numpy_names()
        for file, content in request.data.items():
            with open(file, "wb") as written:
                written.write(b64decode(content))
        every = statements(tuple(request.cells[: len(request.cells) - len(request.helpers)]))
        parsed = [item for item in every if isinstance(item, Statement)]
        left_out = {item for number, item in enumerate(every) if number in request.skip}
        if request.lean:
            left_out |= set(parsed) - needed_by(name, parsed)
        if later := rebinding(name, parsed):
            self._allowances.add("rebinding")
            left_out |= later if "rebinding" in request.allowances else set()
        self._function = vars(self._run("functions", every, left_out)).get(name)
        reply = {"problems": self._problems[:_MOST_PROBLEMS], "allowances": sorted(self._allowances)}
        if callable(self._function):
            return reply | {"loaded": "ready"}
        reply["foreign"] = name in self._foreign_names
        if self._own_problem:
            return reply | {"loaded": "broken", "problems": [self._own_problem]}
        stubs = {defined_by(item.node) for item in parsed if is_unwritten(item.node)}
        written_names = (defined_by(item.node) for item in parsed if not is_unwritten(item.node))
        defined = {other.lower(): other for other in written_names if other}
        similar = [defined[close] for close in get_close_matches(name.lower(), defined, cutoff=0.75)]
        return reply | {"loaded": "unwritten" if name in stubs else "missing", "similar": similar}

    def _run(
        self, title: str, every: Sequence[Statement | Broken], left_out: set[Statement | Broken]
    ) -> ModuleType:
        module = self._modules[title] = sys.modules[title] = ModuleType(title)
        names, name = vars(module), self._request.name
        names |= {"__builtins__": vars(builtins) | {"__import__": self._import}, "__file__": f"{title}.py"}
        functions: dict[str, Any] = {}
        for number, item in enumerate(every):
            if isinstance(item, Broken):
                self._problems.append(_describe(item.error, item.cell, item.line))
                self._own_problem = self._problems[-1] if item.defines == name else self._own_problem
                self._foreign_names |= {item.defines} if may_be_newer_syntax(item.text) else set()
                continue
            is_stub = is_unwritten(item.node) and defined_by(item.node) in (name, *functions)
            if item in left_out or is_stub:  # The starter's stub may be left below the real thing.
                continue
            if title == "functions" and _runs_code(item.node):
                self._send({"running": [number, item.cell, item.node.lineno]})
            before = names.get(name)
            self._execute(item, names)
            if callable(before) and (not callable(names.get(name)) or isinstance(item.node, ast.ImportFrom)):
                names[name] = (
                    before  # A scratch line such as `entropy = entropy(p)`, or a library's to compare.
                )
            functions |= {other: value for other in item.binds if callable(value := names.get(other))}
        _put_back(names, functions, [item for item in every if isinstance(item, Statement)])
        return module

    def _execute(self, item: Statement, names: dict[str, Any]) -> None:
        try:
            exec(item.code, names)
        except BaseException as error:
            line = error.lineno if isinstance(error, SyntaxError) else None
            self._problems.append(_describe(error, item.cell, line or item.node.lineno))
            if defined_by(item.node) == self._request.name:
                self._own_problem = self._problems[-1]
            if self._is_foreign(error):
                self._foreign_names.update(bound_by(item.node))

    def _is_foreign(self, error: BaseException) -> bool:
        if isinstance(error, NameError):
            return not self._foreign_names.isdisjoint([error.name, _ANY_NAME])
        return is_foreign(error)

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        """The student's `import`, which finds their other files."""
        request = self._request
        if name in self._modules:
            return self._modules[name]
        if name in request.helpers:
            cell = len(request.cells) - len(request.helpers) + request.helpers.index(name)
            return self._run(name, statements((request.cells[cell],), first=cell), set())
        try:
            return builtins.__import__(name, globals, locals, fromlist, level)
        except ModuleNotFoundError as error:
            self._allowances.add("imports")
            if "imports" not in request.allowances:
                raise
            caller = sys._getframe(1)
            self._problems.append(_describe(error, _cell_of(caller) or 0, caller.f_lineno))
        self._foreign_names.update({_ANY_NAME} & set(fromlist or ()))
        return StandIn(name if fromlist else name.partition(".")[0])

    def call(self, arguments: list[Any]) -> dict[str, Any]:
        function: Any = self._function
        checked = self._request.checked
        StandIn.used.clear()
        reply: dict[str, Any]
        try:
            with self._watch:
                if checked is None:
                    reply = {"value": encode(function(*arguments))}
                else:
                    reply = {"value": [encode(result) for result in results_of(function, arguments, checked)]}
        except NotData as what:
            reply = {"not_data": str(what)}
        except BaseException as error:
            reply = {"error": _describe(error), "foreign": self._is_foreign(error)}
        if called := self._watch.called or min(StandIn.used & {*self._request.forbidden}, default=""):
            reply["called"] = called
        if StandIn.used:
            reply["foreign"] = True
        if self._allowances:
            reply["allowances"] = sorted(self._allowances)
        return reply


def _cell_of(frame: FrameType) -> int | None:
    file = frame.f_code.co_filename
    return int(file[len(CELL) : -1]) if file.startswith(CELL) else None


def _describe(error: BaseException, cell: int = 0, line: int = 0) -> dict[str, Any]:
    """An exception, at the last of the student's lines that it passed through."""
    for frame, number in walk_tb(error.__traceback__):
        if (its := _cell_of(frame)) is not None:
            cell, line = its, number or 0
    text = ""
    with suppress(Exception):
        text = error.msg if isinstance(error, SyntaxError) else str(error)
    kind = "MemoryError" if isinstance(error, MemoryError) else type(error).__name__
    name = error.name if type(error) is NameError and type(error.name) is str else ""
    return {"kind": kind, "text": text[:300], "cell": cell, "line": line, "missing": name[:300]}


def _put_back(names: dict[str, Any], own: dict[str, Any], parsed: Sequence[Statement]) -> None:
    """Undo scratch lines such as `sum = 0` or `sigmoid = sigmoid(3)`, where a function calls that name."""
    functions = vars(builtins) | own
    hidden = {name for name in names.keys() & functions.keys() if not callable(names[name])}
    if hidden := {name for name in hidden if not name.startswith("__")}:
        names.update({name: functions[name] for name in hidden & called_in_definitions(parsed)})


def _runs_code(node: ast.stmt) -> bool:
    if not isinstance(node, ast.FunctionDef):
        return True
    return bool(node.decorator_list or node.args.defaults or node.args.kw_defaults)
