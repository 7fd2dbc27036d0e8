"""The interpreter that students' processes come from. It never holds a key, a case or a student's code."""

import gc
import json
import os
import shutil
import signal
import socket
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from typing import Any, NoReturn

from . import child, kernel, landlock, library, seccomp
from .jail import Jail
from .loading import Responder

_LARGEST_FILE = 16 * 2**20
_MOST_OPEN = 64
_LONGEST_LIFE = 600
"""Seconds of CPU, for a process that nothing else would stop if the grader were killed."""
_OFTEN_IMPORTED = (
    *("numpy", "numpy.fft", "numpy.random", "numpy.typing"),
    *("dataclasses", "decimal", "fractions", "graphlib", "heapq", "resource", "statistics"),
)
_REHEARSAL = [
    {"name": "f", "cells": ["import numpy as np\ndef f(x): return np.exp(x[x > 0]), np.sum(x * x), x.max()"]},
    {"calls": [[{"array": [1.0, 2.0], "of": "float"}]]},
]


def main() -> None:
    settings = json.loads(sys.argv[1])
    packages = [Path(path) for path in settings["packages"]]
    entries = library.standard_modules(sys.path) + packages
    library.import_only(entries)
    sys.path.extend({str(path.parent): None for path in packages})  # Packages look up their own versions.
    if "control" in settings:
        try:
            _serve_forks(settings, entries)
        finally:
            shutil.rmtree(settings["home"], ignore_errors=True)
        os._exit(0)  # The grader is waiting, and taking numpy apart is slow.
    else:
        _prepare(["numpy", *settings["imports"]])
        requests, replies = os.dup(0), os.dup(1)
        _silence()
        if os.name == "posix":
            _limit(RLIMIT_CPU=_LONGEST_LIFE)
        child.serve(requests, replies)


def _prepare(modules: list[str]) -> None:
    for module in modules:
        import_module(module)
    import numpy as np

    np.random.seed(0)
    # The linear algebra library takes its working memory on first use, and ends the process if it cannot.
    np.linalg.inv(np.eye(200) @ np.eye(200))


def _rehearse() -> None:
    """Python and numpy set much up on first use. Done here, that is not done again in every fork."""
    responder = Responder(json.dumps)
    for request in json.loads(json.dumps(_REHEARSAL * 10)):
        responder.answer(request)


def _silence() -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    os.close(nowhere)


def _limit(**limits: int) -> None:
    import resource

    for name, wanted in {
        "RLIMIT_CORE": 0,
        "RLIMIT_FSIZE": _LARGEST_FILE,
        "RLIMIT_NOFILE": _MOST_OPEN,
        **limits,
    }.items():
        _, ceiling = resource.getrlimit(getattr(resource, name))
        limit = wanted if ceiling == resource.RLIM_INFINITY else min(wanted, ceiling)
        resource.setrlimit(getattr(resource, name), (limit, limit))


def _confinement(
    settings: dict[str, Any], entries: list[Path], scratch: Path
) -> tuple[Callable[[], None], Path]:
    """What a child calls to confine itself, and where this process then finds the scratch folder."""
    if not settings["confined"]:
        return kernel.die_with_parent, scratch
    library.link_extensions(entries)
    readable = list(library.without(entries, [Path(path) for path in settings["private"]]))
    rules = landlock.Landlock(readable, scratch) if settings["landlock"] else None
    jail = None if rules else Jail(scratch.with_name("root"), readable, scratch)
    calls = seccomp.program(os.uname().machine)

    def confine() -> None:
        if jail:
            jail.enter()
        kernel.drop_privileges()
        kernel.die_with_parent()  # After any change of user, which would cancel it.
        if rules:
            rules.enter()
        seccomp.enter(calls)

    return confine, jail.scratch if jail else scratch


def _serve_forks(settings: dict[str, Any], entries: list[Path]) -> None:
    """Fork a child for each request, and end it at the next message, or when the grader goes away."""
    control = socket.socket(fileno=settings["control"])
    gc.disable()  # Nearly all that imports make is kept.
    _prepare([*_OFTEN_IMPORTED, *settings["imports"]])
    _rehearse()
    scratch = Path.cwd()
    confine, kept_in = _confinement(settings, entries, scratch)
    in_use = int(Path("/proc/self/statm").read_text().split()[0]) * os.sysconf("SC_PAGE_SIZE")
    gc.freeze()
    gc.enable()
    while True:
        request, pipes, _, _ = socket.recv_fds(control, 64, 2)
        if not request:
            return
        if (pid := os.fork()) == 0:
            _become_child(pipes, in_use + int(request), confine, scratch)
        for pipe in pipes:
            os.close(pipe)
        try:
            control.send(json.dumps([pid, str(kept_in)]).encode())
            control.recv(1)
        finally:
            os.kill(pid, signal.SIGKILL)
            with suppress(ProcessLookupError):
                os.killpg(pid, signal.SIGKILL)  # Unconfined, it may have started others.
            status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        for leftover in kept_in.iterdir():
            shutil.rmtree(leftover) if leftover.is_dir() and not leftover.is_symlink() else leftover.unlink()
        control.send(json.dumps(status).encode())


def _become_child(pipes: list[int], memory: int, confine: Callable[[], None], scratch: Path) -> NoReturn:
    try:
        os.setsid()
        _silence()
        os.closerange(_MOST_OPEN, 2**16)
        _limit(RLIMIT_AS=memory)
        confine()
        os.chdir(scratch)
        for below, above in pairwise([2, *sorted(pipes), _MOST_OPEN]):
            os.closerange(below + 1, above)
        child.serve(*pipes)
    except BaseException:
        os.write(pipes[1], json.dumps({"fault": traceback.format_exc(0).strip()}).encode() + b"\n")
    finally:
        os._exit(1)
