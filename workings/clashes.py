"""Our packages have everyday names, which a course's own files may share."""

import os
import sys
from importlib.util import find_spec


def refuse_clashes() -> None:
    """Name any file that Python would import in place of one of ours, without running it."""
    home = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))
    if sys.argv[:1] == ["-m"] and "workings" in sys.orig_argv and sys.path[0] == os.getcwd() != home:
        del sys.path[0]  # `python -m workings` is our own program, and needs nothing from this folder.
    _refuse_clash("grader", home)
    from grader import PACKAGES

    for name in PACKAGES:
        if os.path.isdir(os.path.join(home, name)):  # The students' wheel has only two of them.
            _refuse_clash(name, home)


def _refuse_clash(name: str, home: str) -> None:
    spec = find_spec(name)
    found = (spec.origin or next(iter(spec.submodule_search_locations or ()), "")) if spec else ""
    if os.path.realpath(found) != os.path.join(home, name, "__init__.py"):
        raise ImportError(
            f"{found or name} hides the package {name!r} that Workings needs. Rename it, run Python "
            "with -P, or use the `workings` command, which is not affected."
        )
