"""Learning management systems. Each is one module here, with a `SYSTEM`, and is found by its file name.

`--help` imports this package for `NAMES`, so neither it nor `base` may import anything slow.
"""

from functools import cache, lru_cache
from importlib import import_module
from pkgutil import iter_modules

from workings.lms.base import GROUP, System, Upload

__all__ = [
    "GROUP",
    "NAMES",
    "System",
    "Upload",
    "is_listing",
    "read_name",
    "readings",
    "systems",
    "typed_text",
]

NAMES = tuple(module.name for module in iter_modules(__path__) if module.name not in ("base", "destination"))

_LONGEST_NAME = 1000


@cache
def systems() -> dict[str, System]:
    """By module name, with those whose file names cannot be mistaken first."""
    found: dict[str, System] = {name: import_module(f"{__name__}.{name}").SYSTEM for name in NAMES}
    return dict(sorted(found.items(), key=lambda named: named[1].has_loose_names))


@lru_cache(maxsize=4096)
def readings(component: str) -> tuple[Upload, ...]:
    """Everything that one component of a path can mean, in any system. Only the class list tells which."""
    if len(component) > _LONGEST_NAME:
        return ()
    return tuple(upload for system in systems().values() for upload in system.readings(component))


def read_name(component: str) -> Upload | None:
    """What one component of a path most likely says, if an LMS named it."""
    return next(iter(readings(component)), None)


def typed_text(component: str, data: bytes) -> str:
    """What a receipt says that the student typed into the LMS's box, as plain text or HTML."""
    upload = read_name(component)
    return upload.system.typed_text(data) if upload and upload.is_receipt else ""


def is_listing(parts: tuple[str, ...]) -> bool:
    """Whether an LMS added this file to a download, so that it is nobody's work."""
    return any(system.is_listing(parts) for system in systems().values())
