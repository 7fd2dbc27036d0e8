"""Running one's own code in this interpreter, with no limits and no confinement, as a browser must."""

import io
import json
import warnings
from collections import deque
from collections.abc import Sequence
from contextlib import chdir, redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from tempfile import TemporaryDirectory
from typing import Any, TextIO

from grader.sandbox.inside.loading import Responder
from grader.sandbox.replies import Channel, Reply


@dataclass(frozen=True)
class InProcess:
    output: TextIO = field(default_factory=io.StringIO)
    """It takes what the code prints."""

    def session(self, imports: Sequence[str], memory: int) -> Channel:
        return _Session(self.output)


class _Session:
    def __init__(self, output: TextIO) -> None:
        self._output = output
        self._replies: deque[str] = deque()
        self._responder = Responder(lambda reply: self._replies.append(json.dumps(reply)))
        self._scratch = TemporaryDirectory()

    def send(self, request: Any, seconds: float) -> None:
        with (
            chdir(self._scratch.name),
            redirect_stdout(self._output),
            redirect_stderr(self._output),
            warnings.catch_warnings(action="ignore"),
        ):
            self._responder.answer(request)

    def receive(self) -> Reply:
        return Reply.model_validate_json(self._replies.popleft())

    def close(self) -> None:
        self._scratch.cleanup()
