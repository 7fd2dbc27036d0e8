"""What a student's code may import, and the files that it must be able to read to do so."""

import ctypes
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import spec_from_file_location
from pathlib import Path
from types import ModuleType

_LEFT_OUT = ("test", "_test", "xx", "_xx", "idlelib", "tkinter", "_tkinter", "turtle", "ensurepip", "lib2to3")


def standard_modules(folders: Iterable[str]) -> list[Path]:
    """The standard library's own files and folders, without the `site-packages` that may lie among them."""
    entries = [entry for folder in map(Path, folders) if folder.is_dir() for entry in folder.iterdir()]
    return [
        entry
        for entry in entries
        if (_name(entry) in sys.stdlib_module_names or entry.name.startswith(("_sysconfig", "__pycache__")))
        and not entry.name.startswith(_LEFT_OUT)
    ]


def _name(entry: Path) -> str:
    return entry.name.partition(".")[0]


def import_only(entries: Iterable[Path]) -> None:
    """From now on, find top-level modules among `entries`, without listing the folders that hold them."""
    importable = {_name(entry): entry for entry in entries if entry.suffix in ("", ".py", ".so", ".pyd")}

    class Finder(PathFinder):
        @classmethod
        def find_spec(
            cls, fullname: str, path: Sequence[str] | None = None, target: ModuleType | None = None
        ) -> ModuleSpec | None:
            if path is not None:
                return super().find_spec(fullname, path, target)
            if (entry := importable.get(fullname)) is None:
                return None
            file = entry if entry.suffix else entry / "__init__.py"
            if file.is_file():
                return spec_from_file_location(fullname, file)
            namespace = ModuleSpec(fullname, None, is_package=True)
            namespace.submodule_search_locations = [str(entry)]
            return namespace

    sys.meta_path[sys.meta_path.index(PathFinder)] = Finder


def files_under(entries: Iterable[Path], leaving_out: str = "") -> Iterator[str]:
    for entry in entries:
        if entry.is_file():
            yield str(entry)
        for folder, within, names in os.walk(entry):
            within[:] = (name for name in within if name != leaving_out)
            yield from (os.path.join(folder, name) for name in names)


def link_extensions(entries: Iterable[Path]) -> None:
    """Load the shared libraries that compiled modules need, so that the system's folders can stay closed."""
    for file in files_under(entries, leaving_out="__pycache__"):
        if file.endswith(".so") and not os.path.basename(file).startswith("lib"):
            with suppress(OSError):
                ctypes.CDLL(file)


def without(entries: Iterable[Path], private: Sequence[Path]) -> Iterator[Path]:
    """Paths that cover all of `entries` but for the `private` paths, which may lie inside them."""
    holders = {parent for path in private for parent in path.parents}
    resolved = cache(Path.resolve)  # Hundreds of entries share a few folders.
    for entry in entries:
        real = entry.resolve() if entry.is_symlink() else resolved(entry.parent) / entry.name
        if real in private:
            continue
        if real in holders:
            yield from without((child for child in entry.iterdir() if not child.is_symlink()), private)
        else:
            yield entry
