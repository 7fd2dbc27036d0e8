"""Keeping two runs from writing to one folder at once."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from grader.errors import WorkingsError

_SECONDS_TO_WAIT = 30


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other runs out. SQLite's lock works on every platform and goes when its process is killed."""
    path = folder / ".lock"
    with ExitStack() as stack:
        try:
            _take(stack.enter_context(closing(sqlite3.connect(path, timeout=_SECONDS_TO_WAIT))), path)
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise WorkingsError(f"Another run is writing to {folder}. Try again when it ends.") from None
            raise WorkingsError(
                f"{path} cannot be used as a lock ({error}). Check that you may write to {folder}. "
                "The lock holds no data, so it can be deleted while nothing is running."
            ) from None
        yield


def _take(lock: sqlite3.Connection, path: Path) -> None:
    statements = "PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE"
    try:
        lock.executescript(statements)
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode not in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
            raise
        # A sound lock is empty. It is emptied, not replaced, so that every run still locks the same file.
        os.truncate(path, 0)
        lock.executescript(statements)
