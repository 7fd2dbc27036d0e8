"""Running one of a student's functions on cases, in as many processes as its mishaps need."""

from dataclasses import dataclass, field
from typing import Any, Self

from grader.code.runner import Runner
from grader.code.session import Cause, Raised, Reply, Session, Stopped
from grader.code.source import Source
from grader.code.spec import FunctionForm

MOST_STOPS = 3
"""A function that has had its process ended this many times is tried no further."""
_MOST_LOADS = 5
_SLOW_IMPORTS = 5
"""Where more than numpy is allowed, an import may take this many times the limit."""


@dataclass(frozen=True)
class Attempt:
    """What came of one call: a value, unless one of the others is set."""

    value: Any = None
    not_data: str | None = None
    error: Raised | None = None
    stop: Cause | None = None

    @property
    def returned(self) -> bool:
        return self.not_data is None and self.error is None and self.stop is None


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
    skipped: dict[int, Skipped] = field(default_factory=dict)


class Trial:
    def __init__(self, program: Program, form: FunctionForm, runner: Runner) -> None:
        self.program, self.form, self._runner = program, form, runner
        self._session: Session | None = None
        self._seconds = form.seconds * (_SLOW_IMPORTS if form.allow_imports else 1)
        self._stops: list[Cause] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        session, self._session = self._session, None
        if session:
            session.close()

    def load(self) -> Reply:
        """Run the file's top level, or raise `Stopped`.

        Once a statement has ended the process, it is skipped, as is all that the function does not need.
        """
        skipped = self.program.skipped
        for tries_left in reversed(range(_MOST_LOADS)):
            self.close()
            self._session = self._runner.session(self.form.allow_imports, self.form.megabytes * 2**20)
            request = {"cells": self.program.source.cells, "name": self.form.name, "skip": list(skipped)}
            running = None
            try:
                self._session.send(request | {"lean": bool(skipped)}, self._seconds)
                while not (reply := self._session.receive()).loaded:
                    running = reply.running
                return reply
            except Stopped as stop:
                if running is None or not tries_left:
                    raise
                skipped[running[0]] = Skipped(*running[1:], stop.cause)
        raise AssertionError("the last try returns or raises")

    def call(self, arguments: list[Any]) -> Attempt:
        if len(self._stops) == MOST_STOPS:
            return Attempt(stop=self._stops[-1])
        try:
            if self._session is None:
                self.load()
            assert self._session
            self._session.send(arguments, self._seconds)
            reply = self._session.receive()
            attempt = Attempt(reply.value, reply.not_data, reply.error)
            if reply.error and reply.error.kind == "MemoryError":
                attempt = Attempt(error=reply.error, stop="memory")
        except Stopped as stop:
            attempt = Attempt(stop=stop.cause)
        if attempt.stop:
            self._stops.append(attempt.stop)
            self.close()
        return attempt
