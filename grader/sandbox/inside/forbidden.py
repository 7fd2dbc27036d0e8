"""Noticing when a student's code calls a library function that would do its task.

The function itself is replaced, wherever its package keeps it, so the name that it goes by does not matter.
A library that uses it in the course of other work is not the student calling it.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import FrameType, MethodType, ModuleType
from typing import Any, ClassVar

from .statements import CELL


class Watch:
    """While it is entered, `called` becomes the first of `names` that the student's code calls."""

    entered: ClassVar["Watch | None"] = None

    def __init__(self, names: Sequence[str], cells: Sequence[str]) -> None:
        self.names = names
        self.called = ""
        _Importer.watch(names)
        # An array's methods cannot be replaced. Profiling sees them, but is slow, so it is a last resort.
        methods = {f"ndarray.{name[6:]}": name for name in names if name.startswith("numpy.")}
        self._methods = {
            method: name for method, name in methods.items() if any(name[5:] in cell for cell in cells)
        }
        if self._methods:
            array = import_module("numpy").ndarray
            self._methods = {m: name for m, name in self._methods.items() if hasattr(array, name[6:])}

    def __enter__(self) -> None:
        self.called, Watch.entered = "", self
        if self._methods:
            sys.setprofile(self._profile)

    def __exit__(self, *_: object) -> None:
        Watch.entered = None
        if self._methods:
            sys.setprofile(None)

    def _profile(self, frame: FrameType, event: str, function: Any) -> None:
        if event == "c_call" and _is_students(frame):
            self.called = self.called or self._methods.get(function.__qualname__, "")


def _is_students(frame: FrameType) -> bool:
    return frame.f_code.co_filename.startswith((CELL, "<string>"))


class _Watched:
    """Behaves as the function that it replaces."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.__function = function
        self.watched_as: set[str] = set()

    def __call__(self, /, *arguments: Any, **named: Any) -> Any:
        watch = Watch.entered
        if watch and not watch.called and not self.__is_own_business(sys._getframe(1)):
            watch.called = next((name for name in watch.names if name in self.watched_as), "")
        return self.__function(*arguments, **named)

    def __is_own_business(self, caller: FrameType) -> bool:
        """Whether a library calls it by name, rather than having been handed it."""
        own = {"__init__", *(name.rpartition(".")[2] for name in self.watched_as)}
        names = caller.f_code.co_names
        return not _is_students(caller) and any(n in own or caller.f_globals.get(n) is self for n in names)

    def __getattr__(self, name: str) -> Any:
        return self if name in ("__wrapped__", "_implementation") else getattr(self.__function, name)


class _WatchedMethod(_Watched):
    def __get__(self, instance: object, _: type | None = None) -> Any:
        return self if instance is None else MethodType(self, instance)


def _replace(module: ModuleType, name: str) -> None:
    """Watch what `name` stands for in a module that has been imported."""
    attribute = name.rpartition(".")[2]
    found = getattr(module, attribute, None)
    if isinstance(found, type):
        with suppress(TypeError):  # One that is written in C cannot be changed, so it is replaced.
            if not isinstance(vars(found).get("__init__"), _Watched):
                found.__init__ = _WatchedMethod(found.__init__)  # type: ignore[misc]
            found = vars(found)["__init__"]
    if callable(found) and not isinstance(found, _Watched):
        original, found = found, _Watched(found)
        for holder in _holders(original):
            if getattr(holder, "__dict__", {}).get(attribute) is original:
                setattr(holder, attribute, found)
        setattr(module, attribute, found)
    if isinstance(found, _Watched):
        found.watched_as.add(name)


def _holders(function: Callable[..., Any]) -> Iterator[ModuleType | None]:
    """The module that defines a function, and the packages around that, which may have imported it."""
    defined_in = getattr(getattr(function, "__wrapped__", function), "__globals__", {}).get("__name__")
    for title in (defined_in, getattr(function, "__module__", None)):
        while title:
            yield sys.modules.get(title)
            title = title.rpartition(".")[0]


class _Importer:
    """Replaces functions as their modules are imported, since importing them all would take seconds."""

    waiting: ClassVar[dict[str, set[str]]] = {}

    @classmethod
    def watch(cls, names: Sequence[str]) -> None:
        for name in names:
            home = name.rpartition(".")[0] or "builtins"
            if home in sys.modules or home in sys.builtin_module_names:
                _replace(import_module(home), name)
            else:
                cls.waiting.setdefault(home, set()).add(name)
        if cls.waiting and cls not in sys.meta_path:
            sys.meta_path.insert(0, cls)

    @classmethod
    def find_spec(
        cls, fullname: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if fullname not in cls.waiting:
            return None
        others = (finder for finder in sys.meta_path if finder is not cls)
        spec = next(filter(None, (finder.find_spec(fullname, path, target) for finder in others)), None)
        if spec and spec.loader and not isinstance(spec.loader, type):
            execute = spec.loader.exec_module

            def execute_and_replace(module: ModuleType) -> None:
                execute(module)
                for name in cls.waiting.pop(fullname, ()):
                    _replace(module, name)

            spec.loader.exec_module = execute_and_replace  # type: ignore[method-assign]
        return spec
