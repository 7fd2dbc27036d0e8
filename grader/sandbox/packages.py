"""Finding the installed packages that students may import."""

import re
import sys
from collections.abc import Iterable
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
