"""One long-lived pandoc per process: starting it costs more than converting a whole sheet."""

import atexit
import json
import os
import re
import shutil
import subprocess
import threading
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Literal, TypeAlias

from grader.errors import WorkingsError

Target: TypeAlias = Literal["html", "latex", "typst"]

OLDEST = (3, 1, 3)
_SCRIPT = Path(__file__).parent.parent / "layout" / "convert.lua"
_HOW_TO_GET = (
    "Install it from https://pandoc.org/installing.html, or run `python -m pip install pypandoc-binary`. "
    "Markdown (--format md) and grading work without it."
)


def _candidates() -> list[str]:
    extra = find_spec("pypandoc")
    folders = [None, *([str(Path(extra.origin).parent / "files")] if extra and extra.origin else [])]
    return [found for folder in folders if (found := shutil.which("pandoc", path=folder))]


def _version(program: str) -> tuple[int, ...]:
    with suppress(OSError):
        output = subprocess.run([program, "--version"], capture_output=True, check=False).stdout
        if found := re.search(rb"\d+(\.\d+)+", output):
            return tuple(map(int, found[0].split(b".")))
    return ()


@cache
def find_pandoc() -> str:
    """The pandoc on PATH or, where that is missing or too old, the one from the `pandoc` extra."""
    cause = "and none was found"
    for program in _candidates():
        if (version := _version(program)) >= OLDEST:
            return program
        cause = f"but {program} " + (f"is {'.'.join(map(str, version))}" if version else "does not run")
    oldest = ".".join(map(str, OLDEST))
    raise WorkingsError(f"PDF, HTML and LaTeX need pandoc {oldest} or later, {cause}. {_HOW_TO_GET}")


class _Worker:
    """It reads requests until its input closes, so it cannot outlive this process."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None

    def ask(self, request: object) -> list[str]:
        with self._lock:
            process = self._process = self._process or subprocess.Popen(
                [find_pandoc(), "lua", "-E", str(_SCRIPT)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
            assert process.stdin and process.stdout
            try:
                process.stdin.write(json.dumps(request).encode() + b"\n")
                process.stdin.flush()
                reply = json.loads(process.stdout.readline())
            except BaseException as error:
                # A reply left unread would be taken for the next request's.
                self.close()
                if isinstance(error, OSError | ValueError):
                    raise WorkingsError("pandoc was stopped. Run the command again to finish.") from None
                raise
        if "error" in reply:
            raise WorkingsError(f"pandoc failed: {reply['error']}")
        return list(reply["texts"])

    def close(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(OSError), process:
                process.kill()


@cache
def _worker(pid: int) -> _Worker:
    """By process id, so that a forked child does not share its parent's pipes."""
    worker = _Worker()
    atexit.register(worker.close)
    return worker


def pandoc(job: Literal["prose", "formulas"], target: Target, texts: Sequence[str]) -> list[str]:
    """Many texts, converted in one request."""
    return _worker(os.getpid()).ask({"job": job, "target": target, "texts": texts}) if texts else []
