"""Stopping a student's process when it passes a limit.

Time is counted as processor time used, so a busy machine cannot turn a right answer into a time-out. Only
time spent asleep is counted by the clock.
"""

import os
import signal
import sys
import threading
from contextlib import suppress
from pathlib import Path

import psutil

from grader.sandbox.replies import SLEEP_FACTOR, Breach

MOST_THREADS = 64
MOST_FILES = 200
MOST_FILE_BYTES = 64 * 2**20
_TICK = 0.05


class Watchdog:
    def __init__(self, pid: int, scratch: Path, memory: int) -> None:
        self.breach: Breach | None = None
        self._process = psutil.Process(pid)
        self._scratch = scratch
        self._memory = memory + self._process.memory_info().rss
        self._seconds = 0.0
        self._step = 0
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)

    def allow(self, seconds: float) -> None:
        """Start the count again, for the next thing that the process is asked to do."""
        self._seconds = seconds
        self._step += 1
        if self._step == 1:
            self._thread.start()

    def close(self) -> None:
        self._done.set()
        if self._step:
            self._thread.join()

    def _watch(self) -> None:
        step, began, last, asleep = 0, 0.0, 0.0, 0.0
        with suppress(psutil.NoSuchProcess):
            while not self._done.wait(_TICK):
                current = self._step
                used = sum(self._process.cpu_times()[:2])
                if step != current:
                    step, began, asleep = current, used, 0.0
                elif used - last < _TICK / 20 and not self._is_waiting_its_turn():
                    asleep += _TICK
                last = used
                if breach := self._breach(used - began, asleep):
                    self.breach = breach
                    self._kill()
                    return

    def _is_waiting_its_turn(self) -> bool:
        # Other systems call a process "running" whatever it does.
        return sys.platform == "linux" and self._process.status() in ("running", "disk-sleep")

    def _breach(self, used: float, asleep: float) -> Breach | None:
        if used > self._seconds:
            return "time"
        if asleep > self._seconds * SLEEP_FACTOR:
            return "sleep"
        if self._process.memory_info().rss > self._memory:
            return "memory"
        if self._process.num_threads() > MOST_THREADS:
            return "threads"
        with suppress(OSError), os.scandir(self._scratch) as files:
            sizes = [file.stat(follow_symlinks=False).st_size for file in files]
            if len(sizes) > MOST_FILES or sum(sizes) > MOST_FILE_BYTES:
                return "files"
        return None

    def _kill(self) -> None:
        if sys.platform == "win32":
            self._process.kill()
            return
        # The whole group: unconfined, it may have started others, which would hold its pipes open.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
