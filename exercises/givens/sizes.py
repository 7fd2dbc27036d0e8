"""The sizes that pinned lists imply."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from exercises.givens.declaring import Declared
from solutions.errors import Refused

_DIMENSION = re.compile(r"(?P<name>\w+)(?:\[(?P<axis>\d)\])? *(?P<offset>[-+] *\d+)?")


def inferred_sizes(declared: Mapping[str, Declared], values: Mapping[str, Any]) -> dict[str, Any]:
    """By attribute. `values` holds what is pinned, and the defaults of the rest."""
    implied: dict[tuple[str, str | None], dict[str, int]] = defaultdict(dict)
    for name, each in declared.items():
        lists: list[Any] = [values.get(name)]
        for dimension in each.shape:
            found = _DIMENSION.fullmatch(dimension)
            if not found or found["name"] not in declared:
                raise ValueError(
                    f"the shape of {name!r} has {dimension!r}, which is not a size of this class"
                )
            if lists and lists[0] is not None:
                if len(set(map(len, lists))) > 1:
                    raise Refused(f"the rows of {each.called} differ in length")
                offset = int((found["offset"] or "0").replace(" ", ""))
                implied[found["name"], found["axis"]][each.called] = len(lists[0]) - offset
                lists = [entry for entries in lists for entry in entries]
    sizes: dict[str, Any] = {}
    for (name, axis), lengths in implied.items():
        length = _agreed(
            declared[name], lengths, {None: declared[name].called, "0": "rows"}.get(axis, "columns")
        )
        if axis is None:
            sizes[name] = length
        else:
            whole = sizes.get(name, values[name])
            sizes[name] = tuple(length if i == int(axis) else side for i, side in enumerate(whole))
    return sizes


def _agreed(size: Declared, lengths: Mapping[str, int], what: str) -> int:
    (source, length), *_ = lengths.items()
    if len(set(lengths.values())) > 1:
        implied = ", ".join(f"{each} in {name}" for name, each in lengths.items())
        raise Refused(f"the number of {what} differs: {implied}")
    if size.lengths and not size.lengths[0] <= length <= size.lengths[1]:
        low, high = size.lengths
        raise Refused(f"the number of {what} must be from {low} to {high}, but it is {length} in {source}")
    return length
