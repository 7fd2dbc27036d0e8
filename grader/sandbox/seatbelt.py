"""Confinement on macOS: a profile for `sandbox-exec`, which denies whatever it does not list."""

import json
import os
import sys
import sysconfig
from collections.abc import Iterable, Sequence
from pathlib import Path

from grader.sandbox.inside.library import standard_modules, without

SANDBOX_EXEC = "/usr/bin/sandbox-exec"
_SYSTEM = (
    "/usr/lib",
    "/usr/share/locale",
    "/System/Library",
    "/System/Volumes/Preboot/Cryptexes",
    "/private/var/db/dyld",
    "/private/var/db/timezone",
)


def _paths(relation: str, paths: Iterable[str | Path]) -> str:
    quoted = (json.dumps(os.path.realpath(path), ensure_ascii=False) for path in paths)
    return " ".join(f"({relation} {path})" for path in quoted)


def profile(python: str, packages: Sequence[Path], private: Sequence[Path], scratch: Path) -> str:
    standard = [sysconfig.get_path("stdlib"), os.path.join(sysconfig.get_path("stdlib"), "lib-dynload")]
    readable = without([*standard_modules(standard), *packages], private)
    # A framework's `python` is a stub that starts the real one in Resources.
    interpreter = _paths(
        "subpath", [python, Path(sys.base_prefix, "Resources"), Path(sys.base_prefix, "Python")]
    )
    in_scratch = _paths("subpath", [scratch])
    return "\n".join(
        [
            "(version 1)",
            "(deny default)",
            "(allow sysctl-read file-read-metadata file-map-executable)",
            '(deny sysctl-read (sysctl-name-prefix "kern.proc"))',
            "(deny process-info*)",
            "(allow process-info* signal (target self))",
            f"(allow process-exec file-read* {interpreter})",
            f'(allow file-read* {_paths("subpath", [*_SYSTEM, *readable])} (regex #"\\.dylib$"))',
            f"(allow file-read* {_paths('literal', ['/', '/dev/urandom', '/dev/null', *standard])})",
            f"(allow file-write-data {_paths('literal', ['/dev/null'])})",
            f"(allow file-read* file-write-data file-write-unlink {in_scratch})",
            f"(allow file-write-create (require-all {in_scratch} (vnode-type REGULAR-FILE)))",
        ]
    )
