"""Limiting the files that a process can open, with Landlock (linux/landlock.h)."""

import os
import struct
from collections.abc import Iterable
from pathlib import Path

from .kernel import call

# The same numbers on every architecture.
CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
_ASK_VERSION = 1
_RULE_PATH_BENEATH = 1

_WRITE_FILE, _READ_FILE, _READ_DIR, _REMOVE_FILE = 1 << 1, 1 << 2, 1 << 3, 1 << 5
_MAKE_FILE, _TRUNCATE = 1 << 8, 1 << 14
_RIGHTS_BY_VERSION = {1: (1 << 13) - 1, 2: (1 << 14) - 1, 3: (1 << 15) - 1}


def version() -> int:
    """The kernel's Landlock version, or 0 where it has none."""
    try:
        return call("syscall", CREATE_RULESET, None, 0, _ASK_VERSION)
    except OSError:
        return 0


class Landlock:
    """Rules that are made once and entered by each child: read `readable`, keep files in `scratch`."""

    def __init__(self, readable: Iterable[Path], scratch: Path) -> None:
        self._handled = _RIGHTS_BY_VERSION[min(version(), 3)]
        self._ruleset = call("syscall", CREATE_RULESET, struct.pack("=Q", self._handled), 8, 0)
        for path in readable:
            if path.exists():
                self._allow(path, _READ_FILE | _READ_DIR if path.is_dir() else _READ_FILE)
        self._allow(scratch, _READ_FILE | _READ_DIR | _WRITE_FILE | _MAKE_FILE | _REMOVE_FILE | _TRUNCATE)

    def _allow(self, path: Path, rights: int) -> None:
        descriptor = os.open(path, os.O_PATH)
        try:
            rule = struct.pack("=Qi", rights & self._handled, descriptor)
            call("syscall", ADD_RULE, self._ruleset, _RULE_PATH_BENEATH, rule, 0)
        finally:
            os.close(descriptor)

    def enter(self) -> None:
        call("syscall", RESTRICT_SELF, self._ruleset, 0)
