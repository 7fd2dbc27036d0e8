"""`given`, `option` and `size`: what an assignment may set under `with:`, each declared once."""

import inspect
from collections.abc import Mapping
from dataclasses import MISSING, dataclass, field, fields, replace
from typing import Annotated, Any, ClassVar, get_args, get_origin, get_type_hints

from pydantic import Field

_DECLARED = "declared"


@dataclass(frozen=True)
class Declared:
    help: str
    """Empty for a size that is no option."""
    default: Any = MISSING
    shape: tuple[str, ...] = ()
    limits: tuple[tuple[str, Any], ...] = ()
    called: str = ""
    """The option's name, which is the attribute's unless the author says otherwise."""
    written: Any = None
    """The option's type, likewise."""
    lengths: tuple[int, int] | None = None
    """For a size: the least and most that pinned lists may imply."""

    @property
    def is_pin(self) -> bool:
        """Whether it is drawn unless the instructor writes it."""
        return self.default in (MISSING, None) and not self.lengths

    @property
    def as_option(self) -> tuple[Any, Any]:
        """Its type and default, for pydantic."""
        checked: Any = Annotated[self.written, Field(**dict(self.limits))]
        return (checked | None, None) if self.default in (MISSING, None) else (checked, self.default)


class _Option:
    """A class attribute that shapes the draw, and is not stored."""

    def __init__(self, declared: Declared) -> None:
        self.declared = declared

    def __set_name__(self, owner: type, name: str) -> None:
        self.name, hints = name, inspect.get_annotations(owner)
        if name not in hints:
            raise TypeError(f"the option {name!r} needs a type annotation")
        owner.__annotations__ = hints | {name: ClassVar[hints[name]]}  # So it is no field of the dataclass.

    def __get__(self, instance: object, owner: type) -> "_Option":
        if instance is not None:
            raise AttributeError(f"only draw sees the option {self.name!r}. To keep it, make it a given")
        return self


def _dimensions(shape: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, shape.split(","))))


def given(
    help: str,
    usual: Any = MISSING,
    /,
    *,
    shape: str = "",
    called: str = "",
    written: Any = None,
    before: Any = MISSING,
    **limits: Any,
) -> Any:
    """A given that an instructor may pin. `draw` sets it, unless it has a `usual` value.

    `shape` names the size of each level of lists, as in "examples, features + 1". `limits` are those of
    pydantic's `Field`, and apply to what is pinned. `called` and `written` are the option's name and type,
    where they are not the given's. `before` is its value on sheets issued before the exercise had it.
    """
    declared = Declared(help, usual, _dimensions(shape), tuple(limits.items()), called, written)
    if before is MISSING:
        return field(metadata={_DECLARED: declared})
    return field(default_factory=lambda: before, kw_only=True, metadata={_DECLARED: declared})


def option(help: str, usual: Any = None, /, *, shape: str = "", called: str = "", **limits: Any) -> Any:
    """Something that only shapes the draw."""
    return _Option(Declared(help, usual, _dimensions(shape), tuple(limits.items()), called))


def size(
    help: str, usual: int | None, within: tuple[int, int], /, *, pinned: tuple[int, int] | None = None
) -> Any:
    """An option that a `shape` names. Pinned lists settle it, and may be as short or long as `pinned`."""
    return _Option(
        Declared(help, usual, limits=(("ge", within[0]), ("le", within[1])), lengths=pinned or within)
    )


def declarations(cls: Any) -> Mapping[str, Declared]:
    """Those of an exercise's class by attribute, in their order."""
    found = {each.name: each.metadata[_DECLARED] for each in fields(cls) if _DECLARED in each.metadata}
    found |= {name: each.declared for name, each in inspect.getmembers(cls, lambda m: isinstance(m, _Option))}
    hints = get_type_hints(cls, include_extras=True) if found else {}
    return {
        name: replace(
            found[name],
            called=found[name].called or name,
            written=found[name].written or (get_args(hint)[0] if get_origin(hint) is ClassVar else hint),
        )
        for name, hint in hints.items()
        if name in found
    }
