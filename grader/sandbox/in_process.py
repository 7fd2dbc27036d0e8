"""Running one's own code in this interpreter, with no limits and no confinement, as a browser must."""

import io
import json
import warnings
from collections import deque
from collections.abc import Sequence
from contextlib import chdir, redirect_stderr, redirect_stdout
from tempfile import TemporaryDirectory
from typing import Any

from grader.sandbox.inside.loading import Responder
from grader.sandbox.replies import Channel, Reply


class InProcess:
    def session(self, imports: Sequence[str], memory: int) -> Channel:
        return _Session()


class _Session:
    def __init__(self) -> None:
        self._replies: deque[str] = deque()
        self._responder = Responder(lambda reply: self._replies.append(json.dumps(reply)))
        self._scratch = TemporaryDirectory()

    def send(self, request: Any, seconds: float) -> None:
        with (
            chdir(self._scratch.name),
            redirect_stdout(io.StringIO()),
            redirect_stderr(io.StringIO()),
            warnings.catch_warnings(action="ignore"),
        ):
            self._responder.answer(request)

    def receive(self) -> Reply:
        return Reply.model_validate_json(self._replies.popleft())

    def close(self) -> None:
        self._scratch.cleanup()
