"""Running one of a student's functions on cases, in as many processes as its mishaps need."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from grader.handin.source import Source
from grader.records.functions import FunctionForm
from grader.sandbox.runner import Runner
from grader.sandbox.session import Cause, Raised, Reply, Session, Stopped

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
    session: Session | None = None
    """The latest process, while it lives."""
    allowance: tuple[Sequence[str], int] | None = None
    """The imports and memory of that process."""

    def close(self) -> None:
        session, self.session = self.session, None
        if session:
            session.close()


class Trial:
    def __init__(self, program: Program, form: FunctionForm, runner: Runner) -> None:
        self.program, self.form, self._runner = program, form, runner
        self._allowance = (form.allow_imports, form.megabytes * 2**20)
        self._seconds = form.seconds * (_SLOW_IMPORTS if form.allow_imports else 1)
        self._stops: list[Cause] = []
        self.missing_names: set[str] = set()
        """The names that its calls have found undefined."""

    def load_in_last_process(self) -> bool:
        """Whether the function could be defined in the process of the one before, which is far quicker."""
        if not self.program.session or self.program.allowance != self._allowance:
            return False
        return any(reply.loaded == "ready" for reply in self._loading(self.program.session))

    def _loading(self, session: Session) -> Iterator[Reply]:
        skipped = self.program.skipped
        request = {"cells": self.program.source.cells, "name": self.form.name, "skip": list(skipped)}
        session.send(request | {"lean": bool(skipped)}, self._seconds)
        while not (reply := session.receive()).loaded:
            yield reply
        yield reply

    def load(self) -> Reply:
        """Run the file's top level in a new process, or raise `Stopped`.

        Once a statement has ended the process, it is skipped, as is all that the function does not need.
        """
        program = self.program
        for tries_left in reversed(range(_MOST_LOADS)):
            program.close()
            program.session, program.allowance = self._runner.session(*self._allowance), self._allowance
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
            self.program.session.send(arguments, self._seconds)
            reply = self.program.session.receive()
            attempt = Attempt(reply.value, reply.not_data, reply.error)
            if reply.error and reply.error.missing:
                self.missing_names.add(reply.error.missing)
            if reply.error and reply.error.kind == "MemoryError":
                attempt = Attempt(error=reply.error, stop="memory")
        except Stopped as stop:
            attempt = Attempt(stop=stop.cause)
        if attempt.stop:
            self._stops.append(attempt.stop)
            self.program.close()
        return attempt
