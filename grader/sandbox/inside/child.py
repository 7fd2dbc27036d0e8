"""The process that runs one student's code: a line of JSON in, a line of JSON out.

Once a student's code has started it can say anything here, so the grader trusts none of it.
"""

import io
import json
import os
import site
import sys
import warnings
from typing import Any, NoReturn

from .loading import Responder, Send

MOST_PRINTED = 1_000_000
"""Characters, for each call."""


class _Drain(io.TextIOBase):
    """Takes what the student prints, and ends the process at a flood."""

    encoding = "utf-8"

    def __init__(self, send: Send) -> None:
        self._send = send
        self.printed = 0

    def write(self, text: str) -> int:
        self.printed += len(text)
        if self.printed > MOST_PRINTED:
            self._send({"flooded": True})
            os._exit(1)
        return len(text)


def serve(requests: int, replies: int) -> NoReturn:
    """Load a file, then call its function for as long as the grader asks. It may then ask for another."""
    reader, writer = os.fdopen(requests, "rb"), os.fdopen(replies, "wb")

    def send(reply: dict[str, Any]) -> None:
        writer.write(json.dumps(reply).encode() + b"\n")
        if reply.keys() != {"value"}:  # Results go together, since waking the grader for each is slow.
            writer.flush()

    try:
        nowhere = _Drain(send)
        sys.stdin, sys.stdout, sys.stderr = io.StringIO(), nowhere, nowhere
        warnings.simplefilter("ignore")
        site.setquit()
        sys.breakpointhook = lambda *_, **__: None
        send({"started": True})
        responder = Responder(send)
        for request in map(json.loads, reader):
            nowhere.printed = 0
            responder.answer(request)
            writer.flush()
    finally:
        os._exit(0)
