"""Two ways to start a process for a student's code, from a fresh interpreter with an empty environment."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import weakref
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from grader.sandbox import inside
from grader.sandbox.errors import NoConfinement, RunnerFault
from grader.sandbox.inside import landlock, seccomp
from grader.sandbox.packages import package_paths

_PYTHON: str = getattr(sys, "_base_executable", sys.executable)
_INSIDE = Path(inside.__file__).resolve().parent
_BOOT = """
import importlib.util as util, sys
sys.modules["_inside"] = util.module_from_spec(util.spec_from_file_location("_inside", sys.argv.pop()))
from _inside.server import main
main()
"""
_KEPT_VARIABLES = ("LD_LIBRARY_PATH", "PYTHONHOME", "SYSTEMROOT")
_THREAD_COUNTS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


@dataclass(frozen=True)
class Process:
    pid: int
    requests: IO[bytes]
    replies: IO[bytes]
    scratch: Path
    end: Callable[[], int]
    """Kill it if it still runs, and give its exit status. Until then, its id is not reused."""


def _start(settings: dict[str, Any], scratch: Path, wrapper: Sequence[str], **streams: Any) -> Any:
    environment = {name: os.environ[name] for name in _KEPT_VARIABLES if name in os.environ}
    environment |= dict.fromkeys(_THREAD_COUNTS, "1") | dict.fromkeys(
        ("HOME", "TMPDIR", "TEMP", "MPLCONFIGDIR"), str(scratch)
    )
    environment |= {"PYTHONHASHSEED": "0", "MALLOC_ARENA_MAX": "1", "MPLBACKEND": "agg"}
    python = [_PYTHON, "-SP", "-Xutf8", "-c", _BOOT]
    command = [*wrapper, *python, json.dumps(settings, default=str), str(_INSIDE / "__init__.py")]
    return subprocess.Popen(command, cwd=scratch, env=environment, start_new_session=True, **streams)


def _last_words(errors: IO[bytes]) -> str:
    errors.seek(0)
    return (errors.read().decode(errors="replace").strip().splitlines() or ["it was killed"])[-1]


class ForkServer:
    """On Linux: one interpreter imports numpy once, and each student's process is a fork of it."""

    def __init__(self, confined: bool, private: Sequence[Path], imports: Sequence[str]) -> None:
        has_landlock = landlock.version() > 0
        if confined and (os.uname().machine not in seccomp.ARCHITECTURES or sys.maxsize < 2**32):
            raise NoConfinement("it needs a 64-bit Python on x86_64 or aarch64")
        if confined and not has_landlock and os.geteuid() != 0:
            raise NoConfinement("the kernel has no Landlock, and without that it needs root")
        packages = package_paths(imports)
        home = Path(tempfile.mkdtemp(prefix="workings-")).resolve()
        (home / "scratch").mkdir()
        self._control, theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115 (open for as long as the server runs)
        settings = {
            "packages": packages,
            "imports": imports,
            "confined": confined,
            "landlock": has_landlock,
            "private": private,
            "home": home,
            "control": theirs.fileno(),
        }
        with theirs:
            quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": self._errors}
            server = _start(settings, home / "scratch", (), pass_fds=[theirs.fileno()], **quiet)
        self.close = weakref.finalize(self, self._stop, self._control, server, self._errors, home)

    @staticmethod
    def _stop(
        control: socket.socket, server: "subprocess.Popen[bytes]", errors: IO[bytes], home: Path
    ) -> None:
        control.close()
        server.wait()
        shutil.rmtree(home, ignore_errors=True)  # The server does this itself, unless it is killed.
        errors.close()

    def _ask(self, message: bytes, pipes: Sequence[int] = ()) -> Any:
        try:
            socket.send_fds(self._control, [message], pipes)
            return json.loads(self._control.recv(8192))
        except (OSError, ValueError):
            raise RunnerFault(f"The process that runs code stopped: {_last_words(self._errors)}.") from None

    def launch(self, memory: int) -> Process:
        (their_requests, requests), (replies, their_replies) = os.pipe(), os.pipe()
        ours = os.fdopen(requests, "wb"), os.fdopen(replies, "rb")
        try:
            pid, scratch = self._ask(str(memory).encode(), [their_requests, their_replies])
        except RunnerFault:
            for pipe in ours:
                pipe.close()
            raise
        finally:
            os.close(their_requests)
            os.close(their_replies)
        return Process(pid, *ours, Path(scratch), lambda: int(self._ask(b".")))


class Spawner:
    """Elsewhere: a new interpreter each time, under `sandbox-exec` on macOS."""

    def __init__(self, confined: bool, private: Sequence[Path], imports: Sequence[str]) -> None:
        from grader.sandbox import seatbelt

        if confined and not os.path.exists(seatbelt.SANDBOX_EXEC):
            raise NoConfinement("it needs Linux or macOS")
        packages = package_paths(imports)
        self._settings = {"packages": packages, "imports": imports}
        self._scratch = Path(tempfile.mkdtemp(prefix="workings-")).resolve()
        self.close = weakref.finalize(self, shutil.rmtree, self._scratch, ignore_errors=True)
        self._wrapper: list[str] = []
        if confined:
            rules = seatbelt.profile(_PYTHON, [*packages, _INSIDE], private, self._scratch)
            self._wrapper = [seatbelt.SANDBOX_EXEC, "-p", rules]

    def launch(self, memory: int) -> Process:
        """These systems do not enforce a limit on memory, so the watchdog alone does."""
        self._scratch.mkdir(mode=0o700, exist_ok=True)
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        process = _start(self._settings, self._scratch, self._wrapper, **pipes)

        def end() -> int:
            # A process that is on its way out may not have an exit status yet.
            with suppress(OSError):
                process.stdin.close()
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.5)
            process.kill()
            status = int(process.wait())
            shutil.rmtree(self._scratch, ignore_errors=True)
            return status

        return Process(process.pid, process.stdin, process.stdout, self._scratch, end)
