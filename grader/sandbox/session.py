"""Talking to one process that runs a student's code. Nothing that it says is trusted."""

import json
from contextlib import suppress
from typing import Any, NoReturn, Self

import psutil
from pydantic import ValidationError

from grader.sandbox.errors import RunnerFault
from grader.sandbox.launchers import Process
from grader.sandbox.replies import Reply, Stopped
from grader.sandbox.watchdog import Watchdog

_LONGEST_REPLY = 2_000_000
_KILLED = -9


class Session:
    def __init__(self, process: Process, memory: int) -> None:
        self._process = process
        self._status: int | None = None
        self._watchdog: Watchdog | None = None
        # Up to here no student's code has run, so whatever goes wrong is ours.
        greeting = process.replies.readline()
        if greeting.strip() == b'{"started": true}':
            with suppress(psutil.Error):
                self._watchdog = Watchdog(process.pid, process.scratch, memory)
                return
        said = (greeting + process.replies.read()).decode(errors="replace").strip().splitlines()
        self.close()
        raise RunnerFault(f"The process for the code did not start: {said[-1] if said else 'it was killed'}.")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> int:
        if self._status is None:
            self._status = _KILLED
            if self._watchdog:
                self._watchdog.close()
            try:
                self._status = self._process.end()
            finally:
                with suppress(OSError), self._process.replies:
                    self._process.requests.close()
        return self._status

    def send(self, request: Any, seconds: float) -> None:
        assert self._watchdog
        self._watchdog.allow(seconds)
        try:
            self._process.requests.write(json.dumps(request).encode() + b"\n")
            self._process.requests.flush()
        except OSError:
            self._ended()

    def receive(self) -> Reply:
        line = self._process.replies.readline(_LONGEST_REPLY)
        if not line.endswith(b"\n"):
            if len(line) == _LONGEST_REPLY:
                raise Stopped("output")
            self._ended()
        try:
            reply = Reply.model_validate_json(line)
        except ValidationError:
            raise Stopped("crash") from None
        if reply.flooded:
            raise Stopped("output")
        return reply

    def _ended(self) -> NoReturn:
        assert self._watchdog
        status = self.close()
        if self._watchdog.breach:
            raise Stopped(self._watchdog.breach)
        if status == _KILLED:
            raise RunnerFault("The process for the code was killed from outside, perhaps for want of memory.")
        raise Stopped("exit" if 0 <= status < 256 else "crash")
