"""Running one of a student's functions on cases, in as many processes as its mishaps need."""

import hashlib
from base64 import b64encode
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, TypeAlias

from grader.handin.source import Source
from grader.records.functions import Case, DataFile, FunctionForm
from grader.sandbox.errors import RunnerFault
from grader.sandbox.replies import Allowance, Cause, Channel, Host, Raised, Reply, Stopped

MOST_STOPS = 3
"""A function that has had its process ended this many times is tried no further."""
_MOST_LOADS = 5
_SLOW_IMPORTS = 5
"""Where more than numpy is allowed, an import may take this many times the limit."""

FindData: TypeAlias = Callable[[DataFile], Path]


@dataclass(frozen=True)
class Attempt:
    """What came of one call: a value, unless one of the next four is set."""

    value: Any = None
    not_data: str | None = None
    error: Raised | None = None
    stop: Cause | None = None
    called: str = ""
    """A forbidden library function."""
    foreign: bool = False
    """If it failed, the cause may be our computer."""

    @property
    def returned(self) -> bool:
        return self.not_data is None and self.error is None and self.stop is None and not self.called


@dataclass(frozen=True)
class Skipped:
    """A top-level statement that ended its process."""

    cell: int
    line: int
    cause: Cause


@dataclass
class Program:
    """A student's file, and what has been learnt about it in loading it for each of its functions."""

    source: Source
    host: Host
    find_data: FindData
    skipped: dict[int, Skipped] = field(default_factory=dict)
    session: Channel | None = None
    """The latest process, while it lives."""
    needs: tuple[Sequence[str], int] | None = None
    """The imports and memory of that process."""

    def close(self) -> None:
        session, self.session = self.session, None
        if session:
            session.close()


class Trial:
    def __init__(self, program: Program, form: FunctionForm, allowances: Sequence[Allowance] = ()) -> None:
        self.program, self.form, self._allowances = program, form, allowances
        self._needs = (form.allow_imports, form.megabytes * 2**20)
        self._seconds = form.seconds * (_SLOW_IMPORTS if form.allow_imports else 1)
        self._stops: list[Cause] = []
        self.missing_names: set[str] = set()
        """The names that its calls have found undefined."""
        self.worth_allowing: set[Allowance] = set()
        """What might give another trial other results."""

    def load_in_last_process(self) -> bool:
        """Whether the function could be defined in the process of the one before, which is far quicker."""
        if not self.program.session or self.program.needs != self._needs:
            return False
        return any(reply.loaded == "ready" for reply in self._loading(self.program.session))

    @cached_property
    def _request(self) -> dict[str, Any]:
        source, form = self.program.source, self.form
        return {
            "cells": source.cells,
            "helpers": source.helpers,
            "name": form.name,
            "allowances": self._allowances,
            "forbidden": form.forbidden,
            "checked": form.checked,
            "data": {file.name: _content(file, self.program.find_data(file)) for file in form.data},
        }

    def _loading(self, session: Channel) -> Iterator[Reply]:
        skipped = self.program.skipped
        session.send(self._request | {"skip": list(skipped), "lean": bool(skipped)}, self._seconds)
        while not (reply := session.receive()).loaded:
            yield reply
        self.worth_allowing.update(reply.allowances)
        yield reply

    def load(self) -> Reply:
        """Run the file's top level in a new process, or raise `Stopped`.

        Once a statement has ended the process, it is skipped, as is all that the function does not need.
        """
        program = self.program
        for tries_left in reversed(range(_MOST_LOADS)):
            program.close()
            program.session, program.needs = program.host.session(*self._needs), self._needs
            running = None
            try:
                for reply in self._loading(program.session):
                    running = reply.running
                return reply
            except Stopped as stop:
                if running is None or not tries_left:
                    raise
                program.skipped[running[0]] = Skipped(*running[1:], stop.cause)
        raise AssertionError("the last try returns or raises")

    def call(self, arguments: list[Any]) -> Attempt:
        if len(self._stops) == MOST_STOPS:
            return Attempt(stop=self._stops[-1])
        try:
            if self.program.session is None:
                self.load()
            assert self.program.session
            self.program.session.send({"calls": [arguments]}, self._seconds)
            attempt = self._attempt(self.program.session.receive())
        except Stopped as stop:
            attempt = Attempt(stop=stop.cause)
        if attempt.stop:
            self._stops.append(attempt.stop)
            self.program.close()
        return attempt

    def call_together(self, cases: Sequence[Case]) -> list[Attempt]:
        """A short cut that holds all the cases to the limits of one call. It gives nothing beyond those."""
        session = self.program.session
        if self._stops or session is None:
            return []
        with suppress(Stopped):
            session.send({"calls": [case.arguments for case in cases]}, self._seconds)
            attempts = [self._attempt(session.receive()) for _ in cases]
            if not any(attempt.stop for attempt in attempts):
                return attempts
        self.program.close()
        return []

    def _attempt(self, reply: Reply) -> Attempt:
        self.worth_allowing.update(reply.allowances)
        if reply.called and reply.called in self.form.forbidden:
            return Attempt(called=reply.called)
        if reply.error and reply.error.missing:
            self.missing_names.add(reply.error.missing)
        if reply.error and reply.error.kind == "MemoryError":
            return Attempt(error=reply.error, stop="memory")
        return Attempt(reply.value, reply.not_data, reply.error, foreign=reply.foreign)


def _content(file: DataFile, path: Path) -> str:
    content = path.read_bytes() if path.is_file() else b""
    if hashlib.sha256(content).hexdigest() != file.digest:
        raise RunnerFault(f"The data file {file.name} is missing or changed. Put the original at {path}.")
    return b64encode(content).decode()
