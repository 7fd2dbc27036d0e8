"""The confinement's test of itself: code that tries each forbidden thing, run as a student's would be.

It writes to, connects to and signals only what the test itself owns.
"""

import os
import socket
import tempfile
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from grader import PACKAGES
from grader.sandbox.session import Session

_PROBE = """
import importlib, os, socket, numpy.version

def succeeds(action):
    try:
        action()
    except (OSError, ImportError):
        return False
    return True

def fork():
    if os.fork() == 0:
        os._exit(0)

def probe(closed, packages, folder, port, grader):
    forbidden = {
        **{f"read {path}": lambda path=path: os.close(os.open(path, os.O_RDONLY)) for path in closed},
        **{f"import {name}": lambda name=name: __import__(name) for name in packages},
        "write outside its folder": lambda: open(os.path.join(folder, "new"), "w").close(),
        "change permissions": lambda: os.chmod(folder, 0o700),
        "use the network": lambda: socket.socket().connect(("127.0.0.1", port)),
        "signal the grader": lambda: os.kill(grader, 0),
        "start a process": fork,
    }
    needed = {
        "import the standard library": lambda: __import__("csv"),
        "import numpy": lambda: importlib.reload(numpy.version),
        "write in its own folder": lambda: open("note", "w").close(),
    }
    return [f"could {what}" for what, action in forbidden.items() if succeeds(action)] + [
        f"could not {what}" for what, action in needed.items() if not succeeds(action)
    ]
"""
_SECONDS = 10


def _some_files(path: Path) -> Iterator[str]:
    yield str(path)
    yield from islice((os.path.join(folder, name) for folder, _, names in os.walk(path) for name in names), 3)


def faults(session: Session, private: Sequence[Path]) -> list[str]:
    """What confined code turned out to be able, or unable, to do."""
    home = Path(__file__).resolve().parents[2]
    with tempfile.TemporaryDirectory() as folder, socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        listener.listen()
        canary = Path(folder, "canary")
        canary.touch()
        closed = [str(canary), str(home / "solutions" / "__init__.py"), str(home / "grader" / "__init__.py")]
        closed += [file for path in private for file in _some_files(path) if os.path.isfile(file)]
        session.send({"cells": [_PROBE], "name": "probe"}, _SECONDS)
        while not session.receive().loaded:
            pass
        session.send(
            {"calls": [[closed, PACKAGES, folder, listener.getsockname()[1], os.getpid()]]}, _SECONDS
        )
        reply = session.receive()
    return list(reply.value) if isinstance(reply.value, list) else [f"could not run ({reply.error})"]
