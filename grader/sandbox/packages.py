"""Finding the installed packages that students may import."""

import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from grader import PACKAGES
from grader.sandbox.errors import RunnerFault


def package_paths(allowed: Iterable[str]) -> list[Path]:
    """Where numpy, the `allowed` packages and all that they depend on are installed."""
    wanted = {name.partition(".")[0] for name in allowed} - sys.stdlib_module_names - {"numpy"}
    for name in sorted(wanted | {"numpy"}):
        if name in PACKAGES:
            raise RunnerFault(f"allow_imports names {name!r}, which is part of Workings. Take it out.")
        if not _locations(name):
            raise RunnerFault(
                f"Students may import {name!r}, but it is not installed here. Install it and run this again."
            )
    paths = [path for name in sorted(wanted | {"numpy"}) for path in _locations(name)]
    paths += paths[0].parent.glob("numpy.libs")
    return list(dict.fromkeys([*paths, *(_installed_with(wanted) if wanted else ())]))


def full_name(function: str) -> str:
    """A library function's name as a key holds it, or `ValueError` if there is no such function.

    >>> full_name("np.linalg.norm()"), full_name("sorted")
    ('numpy.linalg.norm', 'sorted')
    """
    name = re.sub(r"^np\.", "numpy.", function.strip().removesuffix("()"))
    home, _, last = name.rpartition(".")
    if not all(part.isidentifier() for part in name.split(".")):
        raise ValueError(f"{function!r} is not a function's full name, such as numpy.linalg.norm")
    if home and find_spec(home.partition(".")[0]) is None:
        raise ValueError(f"{function!r} is in no package that is installed here. Give its full name")
    with suppress(ImportError):
        if callable(getattr(import_module(home or "builtins"), last, None)):
            return name
    raise ValueError(f"there is no function {function!r}. Give its full name, such as numpy.linalg.norm")


def _locations(name: str) -> list[Path]:
    if not name.isidentifier() or (spec := find_spec(name)) is None:
        return []
    return [Path(path) for path in spec.submodule_search_locations or filter(None, [spec.origin])]


def _installed_with(names: set[str]) -> list[Path]:
    """The top-level files of the distributions that provide `names`, and of those that they require."""
    from importlib import metadata

    providers = metadata.packages_distributions()
    pending = [project for name in sorted(names) for project in providers.get(name, [])]
    seen = {"workings"}
    paths: list[Path] = []
    while pending:
        if (project := pending.pop().lower()) in seen:
            continue
        seen.add(project)
        try:
            installed = metadata.distribution(project)
        except metadata.PackageNotFoundError:
            continue  # Required only on another platform.
        tops = {file.parts[0] for file in installed.files or ()} - {"..", "__pycache__", *PACKAGES}
        paths += [Path(str(installed.locate_file(top))) for top in sorted(tops)]
        required = (line for line in installed.requires or () if not re.search(r"\bextra\s*==", line))
        pending += [re.split(r"[^\w.-]", line)[0] for line in required]
    return paths
