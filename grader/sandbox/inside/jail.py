"""Limiting the files that a process can open where there is no Landlock: a root of its own. Needs root."""

import os
import shutil
import stat
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from .library import files_under

_UNUSED_ID = 65533
"""Below `nobody`, in a range that distributions reserve, and within what containers map."""


class Jail:
    """A folder that holds `readable` and `scratch` at their usual paths, and nothing else."""

    def __init__(self, root: Path, readable: Iterable[Path], scratch: Path) -> None:
        self._root = root
        os.umask(0o022)
        for file in files_under(readable):
            with suppress(FileNotFoundError):
                _place(file, f"{root}{file}")
        self.scratch = Path(f"{root}{scratch}")
        """Where the scratch folder is, seen from outside."""
        self.scratch.mkdir(parents=True)
        os.chown(self.scratch, _UNUSED_ID, _UNUSED_ID)

    def enter(self) -> None:
        os.chroot(self._root)
        os.chdir("/")
        os.setgroups([])
        os.setgid(_UNUSED_ID)
        os.setuid(_UNUSED_ID)


def _place(file: str, copy: str) -> None:
    os.makedirs(os.path.dirname(copy), exist_ok=True)
    status = os.stat(file)
    # A link shares the original's permissions, so it will do only where those are "others just read".
    if status.st_mode & (stat.S_IROTH | stat.S_IWOTH) == stat.S_IROTH and status.st_uid != _UNUSED_ID:
        with suppress(OSError):
            os.link(os.path.realpath(file), copy)
            return
    if not os.path.exists(copy):
        shutil.copyfile(file, copy)
        os.utime(copy, ns=(status.st_atime_ns, status.st_mtime_ns))  # Or the cached bytecode is stale.
