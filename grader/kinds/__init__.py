"""Answer kinds. The kind `x` is the `Kind` subclass whose `name` is "x", in the module `grader.kinds.x`."""

import json
from functools import cache, lru_cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from pydantic import TypeAdapter, ValidationError

from grader.errors import AuthorError, suggest
from grader.kinds.base import Form, Kind


@cache
def kind_named(name: str) -> type[Kind[Any]]:
    modules = {module.name for module in iter_modules(__path__) if module.name[0] != "_"} - {"base"}
    if name in modules:
        for member in vars(import_module(f"{__name__}.{name}")).values():
            if isinstance(member, type) and issubclass(member, Kind) and vars(member).get("name") == name:
                return member
    raise AuthorError(f"There is no answer kind {name!r}. {suggest(name, modules)}")


@cache
def _adapter(name: str) -> TypeAdapter[Kind[Any]]:
    return TypeAdapter(kind_named(name))


@lru_cache(maxsize=4096)
def _load(form: str) -> Kind[Any]:
    settings = json.loads(form)
    name = str(settings.pop("kind", ""))
    try:
        return _adapter(name).validate_python(settings)
    except ValidationError as error:
        problem = error.errors()[0]
        where = ".".join(map(str, problem["loc"]))
        raise AuthorError(f"An answer of kind {name!r} has a bad setting {where}: {problem['msg']}") from None


def kind_of(form: Form) -> Kind[Any]:
    """The kind that a stored form describes."""
    return _load(json.dumps(form))
