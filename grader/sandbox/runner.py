"""Processes for students' code that cannot reach the key."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

from grader.sandbox import self_test
from grader.sandbox.errors import NoConfinement, RunnerFault
from grader.sandbox.launchers import ForkServer, Spawner
from grader.sandbox.replies import Stopped
from grader.sandbox.session import Session

__all__ = ["NoConfinement", "Runner"]

_SELF_TEST_MEMORY = 256 * 2**20


class Runner:
    """Starts nothing until it is first used, and whatever it started ends with this process.

    `private` are paths that must stay unreadable even if they lie among the files of an allowed import.
    """

    def __init__(self, confined: bool = True, private: Sequence[Path] = ()) -> None:
        self.confined = confined
        self.private = tuple(path.resolve() for path in private)
        self._launchers: dict[tuple[str, ...], ForkServer | Spawner] = {}
        self._refusal: str | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.confined, self.private)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        while self._launchers:
            self._launchers.popitem()[1].close()

    def start(self) -> None:
        """Test the confinement now, and raise `NoConfinement` if it cannot be had."""
        self._launcher(())

    def session(self, imports: Sequence[str], memory: int) -> Session:
        """A new process that may use `imports` and `memory` bytes. Close it before asking for the next."""
        allowed = tuple(sorted(imports))
        try:
            return Session(self._launcher(allowed).launch(memory), memory)
        except RunnerFault:
            if allowed not in self._launchers:
                raise
            self._launchers.pop(allowed).close()  # It worked before, so it has been killed since.
            return Session(self._launcher(allowed).launch(memory), memory)

    def _launcher(self, imports: tuple[str, ...]) -> ForkServer | Spawner:
        if self._refusal:
            raise NoConfinement(self._refusal)
        if imports not in self._launchers:
            kind = ForkServer if sys.platform == "linux" else Spawner
            launcher = kind(self.confined, self.private, imports)
            if self.confined and (fault := self._fault(launcher)):
                launcher.close()
                if imports:
                    self.start()
                    raise RunnerFault(f"Code could not be run with allow_imports {list(imports)}: {fault}.")
                self._refusal = fault
                raise NoConfinement(fault)
            self._launchers[imports] = launcher
        return self._launchers[imports]

    def _fault(self, launcher: ForkServer | Spawner) -> str:
        try:
            with Session(launcher.launch(_SELF_TEST_MEMORY), _SELF_TEST_MEMORY) as session:
                faults = self_test.faults(session, self.private)
        except Stopped as stop:
            return f"its self-test was stopped: {stop.cause}"
        except RunnerFault as error:
            return str(error).rstrip(".")
        return f"in its self-test, code {' and '.join(faults[:3])}" if faults else ""
