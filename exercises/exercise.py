"""What an exercise is: a class of givens with `draw` and `solve`, and a template."""

import inspect
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar, dataclass_transform, get_type_hints

from pydantic import BaseModel, ConfigDict, TypeAdapter, create_model

from exercises.blame import Endless, locate, place_of, time_limit
from exercises.draw import Redraw
from exercises.givens.declaring import Declared, declarations, given, option, size
from grader.errors import AuthorError, WorkingsError
from solutions.errors import Refused

T = TypeVar("T")

OWN_MODULE = "_workings_own_"
"""How the name of the module for an instructor's file starts."""

PLAIN, NO_STORY = "plain", "none"
"""The story that tells none, as a template calls it and as an assignment asks for it."""

_NAME = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")
_CONFIG = ConfigDict(extra="forbid", coerce_numbers_to_str=True, protected_namespaces=())


@dataclass(frozen=True)
class Exercise:
    name: str
    topic: str
    title: str
    cls: Any
    story: str | None = None
    """The one that the instructor chose, if any."""

    @property
    def summary(self) -> str:
        return " ".join(inspect.cleandoc(self.cls.__doc__).split("\n\n")[0].split())

    @property
    def source(self) -> Path:
        return self._file

    @cached_property
    def _file(self) -> Path:
        return Path(inspect.getfile(self.cls))

    @property
    def course(self) -> Path:
        """The folder that its pictures must be in."""
        return self.source.parent

    @property
    def is_own(self) -> bool:
        return bool(self.cls.__module__.startswith(OWN_MODULE))

    @property
    def is_built_in(self) -> bool:
        return bool(self.cls.__module__.startswith("exercises.catalogue."))

    @property
    def template(self) -> str:
        return str(getattr(self.cls, "template", f"{self.name}.md.j2"))

    @property
    def draws_story(self) -> bool:
        """Whether its story is one of its givens, and not a matter of wording alone."""
        return any(field.name == "story" for field in fields(self.cls))

    @cached_property
    def declared(self) -> Mapping[str, Declared]:
        with self.blamed("its options"):
            return declarations(self.cls)

    @cached_property
    def options_model(self) -> type[BaseModel]:
        """What is declared, and any parameters of `draw` after `rng`."""
        declared = self.declared.values()
        with self.blamed("its options"):
            options: dict[str, Any] = {each.called: each.as_option for each in declared if each.help}
            hints = get_type_hints(self.cls.draw, include_extras=True)
            parameters = list(inspect.signature(self.cls.draw).parameters.values())
            for parameter in parameters[1 if inspect.ismethod(self.cls.draw) else 2 :]:
                if parameter.name not in hints or parameter.default is parameter.empty:
                    raise TypeError(f"the option {parameter.name!r} needs a type annotation and a default")
                options[parameter.name] = hints[parameter.name], parameter.default
            return create_model("Options", __config__=_CONFIG, **options)

    @property
    def option_help(self) -> dict[str, str]:
        """A parameter of `draw` has its help in a line "name: text" of the docstring."""
        lines = re.findall(r"(?ms)^(\w+): (.*?)(?=^\w+: |\Z)", inspect.getdoc(self.cls.draw) or "")
        return dict(lines) | {each.called: each.help for each in self.declared.values()}

    def read_options(self, written: Mapping[str, Any], folder: Path = Path()) -> dict[str, Any]:
        """Check what an instructor wrote, or raise pydantic's error. Paths in it start from `folder`."""
        options = self.options_model.model_validate(written, context={"folder": folder})
        return {name: getattr(options, name) for name in written}

    @cached_property
    def _givens(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.cls)

    def store(self, givens: Any) -> dict[str, Any]:
        return dict(self._givens.dump_python(givens, mode="json", warnings=False))

    def restore(self, stored: Mapping[str, Any]) -> Any:
        return self._givens.validate_python(stored)

    def printable(self, givens: Any) -> dict[str, Any]:
        """What the question block sees: the givens, and the properties that dress them for printing."""
        return {name: getattr(givens, name) for name in self._printable}

    @cached_property
    def _printable(self) -> list[str]:
        properties = inspect.getmembers(self.cls, lambda m: isinstance(m, property | cached_property))
        names = [field.name for field in fields(self.cls)] + [name for name, _ in properties]
        return [name for name in names if not name.startswith("_")]

    @contextmanager
    def blamed(self, occasion: str) -> Iterator[None]:
        """Report a crash in the author's code or template with its file, line and `occasion` (the seed)."""
        try:
            with time_limit() if self.is_own else nullcontext():
                yield
        except (Redraw, Refused):
            raise
        except (Exception, SystemExit, Endless) as error:
            if isinstance(error, WorkingsError) and not isinstance(error, AuthorError):
                raise
            located = locate(error, self.source, place_of(self.cls))
            raise AuthorError(f"{located} (exercise {self.name!r}, {occasion})") from error


# Type checkers are not told that instances are frozen, since `draw` sets the givens of a draft.
@dataclass_transform(field_specifiers=(given, option, size))
def exercise_base(cls: type[T]) -> type[T]:
    """Make a class into a base for several exercises, which share its givens and methods."""
    return dataclass(frozen=True)(cls)


@dataclass_transform(field_specifiers=(given, option, size))
def exercise(name: str, *, topic: str, title: str | None = None) -> Callable[[type[T]], type[T]]:
    """Make a class into an exercise. Its annotated fields are the givens."""

    def declare(cls: type[T]) -> type[T]:
        if not _NAME.fullmatch(name):
            raise ValueError(f"{name!r} is not an exercise name such as 'my-exercise'")
        if not cls.__doc__:
            raise TypeError(f"{cls.__name__} needs a docstring that says what the exercise asks")
        for method in ("draw", "solve"):
            if not hasattr(cls, method):
                raise TypeError(f"{cls.__name__} needs a method {method!r}")
        if "cls" in inspect.signature(cls.draw).parameters:  # type: ignore[attr-defined]
            raise TypeError(f"{cls.__name__} needs `def draw(self, rng)`, or @classmethod above it")
        declared: Any = exercise_base(cls)
        declared.__exercise__ = Exercise(name, topic, title or name.replace("-", " ").capitalize(), declared)
        return cls

    return declare
