"""Keeping two runs from writing to one folder at once."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from grader.errors import WorkingsError
from grader.files import make_private_folder

_LOCK = ".lock"
_SECONDS_TO_WAIT = 30


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other runs out. SQLite's lock works on every platform and goes when its process is killed."""
    path = folder / _LOCK
    with ExitStack() as stack:
        try:
            lock = stack.enter_context(closing(sqlite3.connect(path, timeout=_SECONDS_TO_WAIT)))
            opened = path.stat()
            _take(lock, path)
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise WorkingsError(f"Another run is writing to {folder}. Try again when it ends.") from None
            raise WorkingsError(
                f"{path} cannot be used as a lock ({error}). Check that you may write to {folder}. "
                "The lock holds no data, so it can be deleted while nothing is running."
            ) from None
        if not (path.exists() and os.path.samestat(opened, path.stat())):
            raise WorkingsError(f"Another run has just removed {folder}. Try again.")
        yield


@contextmanager
def private_and_locked(folder: Path) -> Iterator[None]:
    """Lock a private folder. One that had to be made goes again, if the run fails with nothing in it."""
    made = [path for path in (folder, *folder.parents) if not path.exists()]
    make_private_folder(folder)
    with locked(folder):
        try:
            yield
        except BaseException:
            with suppress(OSError):  # Windows cannot move a folder whose lock is open.
                if made and {path.name for path in folder.iterdir()} <= {_LOCK, ".gitignore"}:
                    # All at once, or a run that is starting could find it without its .gitignore.
                    shutil.rmtree(folder.rename(folder.with_name(f".{folder.name}.removed")))
                    for parent in made[1:]:
                        parent.rmdir()
            raise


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
