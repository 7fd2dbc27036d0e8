"""Finding exercises by name: the built-in ones, and those in an instructor's own files."""

import hashlib
import sys
from collections.abc import Iterator, Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from types import ModuleType

from exercises import catalogue
from exercises.blame import locate, place_of
from exercises.exercise import OWN_MODULE, Exercise
from grader.errors import AuthorError, WorkingsError, suggest

_FIRST = ("probability", "models", "deep", "graphical")
"""These folders are listed first, as a course takes them. Any others follow by name, with code last."""


def _folders() -> list[str]:
    found = sorted(module.name for module in iter_modules(catalogue.__path__) if module.ispkg)
    return sorted(
        found, key=lambda name: _FIRST.index(name) - len(_FIRST) if name in _FIRST else name == "functions"
    )


@cache
def _built_in() -> dict[str, str]:
    """Module names by exercise name, so that a build imports only what it sets."""
    return {
        module.name.replace("_", "-"): f"{catalogue.__name__}.{part}.{module.name}"
        for part in _folders()
        for module in iter_modules([str(Path(catalogue.__path__[0], part))])
        if not module.name.startswith("_")
    }


def _declared_in(module: ModuleType) -> dict[str, Exercise]:
    classes = [member for member in vars(module).values() if isinstance(member, type)]
    found: dict[str, Exercise] = {}
    for cls in classes:
        exercise = vars(cls).get("__exercise__") if cls.__module__ == module.__name__ else None
        if exercise and found.setdefault(exercise.name, exercise) is not exercise:
            raise AuthorError(
                f"{place_of(cls)}: an earlier exercise is called {exercise.name!r}. Rename one."
            )
    return found


@cache
def _run(path: Path, source: bytes) -> dict[str, Exercise]:
    # A name of our own: the file may well be called exercises.py.
    module = ModuleType(f"{OWN_MODULE}{hashlib.sha256(bytes(path) + source).hexdigest()[:16]}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    try:
        exec(compile(source, path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise AuthorError(locate(error, path)) from error
    if found := _declared_in(module):
        return found
    raise AuthorError(f"{path} has no class marked with @workings.exercise(...).")


class Registry:
    """The built-in exercises and those of `files`. Only files that are named here are ever run."""

    def __init__(self, files: Sequence[Path] = ()) -> None:
        self.own: dict[str, Exercise] = {}
        for path in dict.fromkeys(file.resolve() for file in files):
            if not path.is_file():
                raise WorkingsError(f"There is no exercise file {path}.")
            for name, exercise in _run(path, path.read_bytes()).items():
                if name in self.own:
                    raise AuthorError(f"{path} and {self.own[name].source} both define {name!r}. Rename one.")
                self.own[name] = exercise

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys([*_built_in(), *self.own]))

    def __iter__(self) -> Iterator[Exercise]:
        return (self[name] for name in self.names)

    def __getitem__(self, name: str) -> Exercise:
        # The instructor's own wins, so a later release's new exercise cannot take its place.
        if name in self.own:
            return self.own[name]
        if name not in _built_in():
            raise WorkingsError(f"There is no exercise {name!r}. {suggest(name, self.names)}")
        return _declared_in(import_module(_built_in()[name]))[name]
