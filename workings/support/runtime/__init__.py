"""Python for the browser, with our grader in it, as scripts that a page can hold or load.

A script holds bundles of files, which `templates/layout/page/worker.js` unpacks. They are scripts because a
page that is opened from a folder may load nothing else.
"""

import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from grader.errors import WorkingsError
from grader.files import sources
from workings.support.locking import locked
from workings.support.runtime.bundles import script

SETTING = "WORKINGS_RUNTIME"
"""The variable that names the folder where the runtime is kept, or is "off"."""


class NoRuntime(WorkingsError):
    """Pages still take and save answers. The message says what is missing, and how to get it."""


@dataclass(frozen=True)
class Runtime:
    folder: Path

    @property
    def is_whole(self) -> bool:
        return all((self.folder / name).is_file() for name in ("python.js", "numpy.js"))

    def checker(self) -> bytes:
        """All that reading and marking typed answers needs."""
        return (self.folder / "python.js").read_bytes() + _grader_script()

    def numpy(self) -> bytes:
        """What running code needs besides."""
        return (self.folder / "numpy.js").read_bytes()


@cache
def _grader_script() -> bytes:
    return script("grader", {f"site/{path}": source for path, source in sources().items()})


def runtime() -> Runtime:
    """From this machine's cache. The first call downloads it, or raises `NoRuntime`."""
    from platformdirs import user_cache_path

    from workings.support.runtime.fetching import EDITION, fetch

    setting = os.environ.get(SETTING, "")
    if setting == "off":
        raise NoRuntime(f"{SETTING} is off.")
    folder = Path(setting or user_cache_path("workings")) / f"runtime-{EDITION}"
    found = Runtime(folder)
    try:
        if not found.is_whole:
            folder.mkdir(parents=True, exist_ok=True)
            with locked(folder):
                if not found.is_whole:  # Another run may have fetched it meanwhile.
                    fetch(folder)
    except (WorkingsError, OSError) as error:
        raise NoRuntime(
            f"Python for the browser could not be fetched: {str(error).rstrip('.')}. "
            "That needs pip and, once, the internet. Run this again when you have them."
        ) from None
    return found
