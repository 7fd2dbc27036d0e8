"""Saying where an author's exercise went wrong, and in what words."""

import inspect
import signal
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NoReturn

from pydantic import PydanticSchemaGenerationError, ValidationError
from pydantic_core import PydanticSerializationError

from grader.errors import AuthorError

MOST_SECONDS = 10
"""Of processor time, for one draw or one template of an instructor's own exercise."""

_PLAIN = "int, str, bool, workings.Exact, and lists, tuples and dicts of them"


class Slip(AuthorError):
    """A fault that is found after the author's code has returned, so no traceback leads to its `place`."""

    def __init__(self, message: str, place: str = "") -> None:
        super().__init__(message)
        self.place = place


class Endless(BaseException):
    """Not an `Exception`, which the loop that it interrupts may be catching."""


@contextmanager
def time_limit() -> Iterator[None]:
    if not hasattr(signal, "setitimer") or threading.current_thread() is not threading.main_thread():
        yield
        return

    def interrupt(*_: object) -> NoReturn:
        raise Endless(f"this was still running after {MOST_SECONDS} s. Look for an endless loop")

    handler = signal.signal(signal.SIGVTALRM, interrupt)
    timer = signal.setitimer(signal.ITIMER_VIRTUAL, MOST_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, *timer)
        signal.signal(signal.SIGVTALRM, handler)


def place_of(definition: Any, *words: str) -> str:
    """The file and first line of a function or class, or of the first of `words` to be found in it."""
    try:
        lines, first = inspect.getsourcelines(definition)
    except (OSError, TypeError):
        return ""
    found = (number for word in words for number, line in enumerate(lines, first) if word in line)
    return f"{inspect.getfile(inspect.unwrap(definition))}, line {next(found, first)}"


def raised_at(error: BaseException | None, source: Path) -> str:
    """The last line of `source` or of a template that led to an error, or nothing."""
    frames = traceback.extract_tb(error.__traceback__) if error else []
    own = [frame for frame in frames if frame.filename == str(source) or frame.filename.endswith(".j2")]
    return f"{own[-1].filename}, line {own[-1].lineno}" if own else ""


def locate(error: BaseException, source: Path, otherwise: str = "") -> str:
    """An error's place and cause."""
    if isinstance(error, SyntaxError):
        return f"{error.filename}, line {error.lineno}: {type(error).__name__}: {error.msg}"
    told = (raised_at(error.__cause__, source) or error.place) if isinstance(error, Slip) else ""
    return f"{told or raised_at(error, source) or otherwise or source}: {cause_of(error, source)}"


def cause_of(error: BaseException, source: Path) -> str:
    if isinstance(error, AuthorError | Endless):
        return str(error)
    if isinstance(error, SystemExit):
        return "it called exit"
    if isinstance(error, PydanticSchemaGenerationError | PydanticSerializationError):
        return f"the givens must be plain values: {_PLAIN}. For a numpy value, use .tolist()"
    if isinstance(error, ValidationError):
        problem = error.errors()[0]
        return f"{'.'.join(map(str, problem['loc']))} is {problem['input']!r:.60}. {problem['msg']}"
    text = f"{type(error).__name__}: {error}"
    if isinstance(error, ModuleNotFoundError) and (source.parent / f"{error.name}.py").is_file():
        return f"{text}. Only listed files are run, so move that code into {source.name}"
    return text
