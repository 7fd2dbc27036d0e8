"""What comes back from a student's code, wherever it runs. Nothing that it says is trusted."""

from collections.abc import Sequence
from typing import Any, Literal, Protocol, TypeAlias

from pydantic import BaseModel, ConfigDict

Breach: TypeAlias = Literal["time", "sleep", "memory", "threads", "files"]
Cause: TypeAlias = Breach | Literal["output", "exit", "crash"]
Allowance: TypeAlias = Literal["imports", "rebinding"]
"""A way in which a file may have run otherwise for its author. See `inside.loading.Request`."""

SLEEP_FACTOR = 2
"""A call may sleep for this many times its limit on processor time."""


class Stopped(Exception):
    """The student's code ended its process, or was stopped at a limit."""

    def __init__(self, cause: Cause) -> None:
        self.cause: Cause = cause


class Raised(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True)

    kind: str
    text: str
    cell: int
    line: int
    missing: str = ""
    """The name that was not defined, for a `NameError`."""


class Reply(BaseModel):
    """One message from `inside.loading`."""

    model_config = ConfigDict(frozen=True, strict=True, extra="forbid")

    running: tuple[int, int, int] | None = None
    """The top-level statement that comes next: its number, cell and line."""
    loaded: Literal["ready", "broken", "unwritten", "missing"] | None = None
    problems: tuple[Raised, ...] = ()
    similar: tuple[str, ...] = ()
    value: Any = None
    not_data: str | None = None
    error: Raised | None = None
    called: str = ""
    """A forbidden library function that it called."""
    foreign: bool = False
    """It needed something that the student's own computer may have, and this one lacks."""
    allowances: tuple[Allowance, ...] = ()
    """Those that could make a difference."""
    flooded: bool = False


class Channel(Protocol):
    """A place where one student's code is loaded and called."""

    def send(self, request: Any, seconds: float) -> None: ...

    def receive(self) -> Reply: ...

    def close(self) -> object: ...


class Host(Protocol):
    """A `Runner`, or `InProcess` where there are no processes."""

    def session(self, imports: Sequence[str], memory: int) -> Channel: ...
