"""Checks that pinned lists fit together."""

from collections.abc import Sequence, Sized

from solutions.errors import Refused


def agreed(what: str, default: int, **sizes: int | None) -> int:
    """The one size that the pinned options imply. An option that is not pinned gives None."""
    known = {name: size for name, size in sizes.items() if size is not None}
    if len(set(known.values())) > 1:
        implied = ", ".join(f"{size} in {name}" for name, size in known.items())
        raise Refused(f"the number of {what} differs: {implied}")
    return next(iter(known.values()), default)


def length(items: Sized | None, less: int = 0) -> int | None:
    return None if items is None else len(items) - less


def width(rows: Sequence[Sized] | None, name: str) -> int | None:
    if rows and len(set(map(len, rows))) > 1:
        raise Refused(f"the rows of {name} differ in length")
    return len(rows[0]) if rows else None
