"""Reading people's text files, and writing ours so that a killed run leaves no half of one."""

import hashlib
import os
import re
import sys
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import BinaryIO
from urllib.parse import quote

from grader.errors import WorkingsError

StrPath = str | os.PathLike[str]
ZipMembers = Iterable[tuple[str, Path | bytes]]

_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)
_LONGEST_NAME = 120


@lru_cache(maxsize=2)  # A student's two files are each read for the sheet code, and again for marking.
def decode(data: bytes) -> str:
    """The text of a file saved as UTF-8, UTF-16 or Windows-1252."""
    import chardet

    encodings = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]
    found = chardet.detect(data, include_encodings=encodings, max_bytes=len(data) + 1)
    return data.decode(found["encoding"] or "utf-8", errors="replace")


@contextmanager
def replacing(path: Path, *, durable: bool = False) -> Iterator[BinaryIO]:
    """A file to write, which becomes `path` once it is whole. If `durable`, it outlasts a power cut."""
    path.parent.mkdir(parents=True, exist_ok=True)
    # A fixed name, so that the next run replaces what a killed one left.
    partial = path.with_name(f".{path.name}.partial")
    try:
        with partial.open("wb") as file:
            yield file
            if durable:
                file.flush()
                os.fsync(file.fileno())
        os.replace(partial, path)
        if durable:
            _sync(path.parent)
    except OSError as error:
        if error.errno is None or error.filename not in (None, str(partial)):
            raise
        advice = ". If it is open in another program, close it" if isinstance(error, PermissionError) else ""
        raise OSError(error.errno, f"{error.strerror}{advice}", str(path)) from None
    finally:
        with suppress(OSError):
            partial.unlink()


def _sync(folder: Path) -> None:
    with suppress(OSError):  # Windows, and some network drives, cannot.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def write_atomically(path: Path, content: str | bytes) -> None:
    with replacing(path) as file:
        file.write(content.encode() if isinstance(content, str) else content)


def write_zip(path: Path, members: ZipMembers) -> None:
    with replacing(path) as file:
        _zip_into(file, members)


def zipped(members: ZipMembers) -> bytes:
    _zip_into(archive := BytesIO(), members)
    return archive.getvalue()


def _zip_into(file: BinaryIO, members: ZipMembers) -> None:
    """One member at a time. The same members always give the same bytes, and scripts can be run."""
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in members:
            data = content.read_bytes() if isinstance(content, Path) else content
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, or the mode below would be ignored.
            entry.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)


def file_digest(path: Path | None) -> str:
    if path is None:
        return ""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]


def make_private_folder(folder: Path) -> None:
    """Create a folder that only its owner can open and that git ignores."""
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    if not (folder / ".gitignore").exists():
        write_atomically(folder / ".gitignore", "*\n")


def file_name(student_id: str) -> str:
    """The one path component that stands for an id, on every platform.

    >>> file_name("ada"), file_name("../x")
    ('ada', '%2E.%2Fx')
    """
    name = re.sub(r"[^\w@+=,.' -]", lambda unsafe: quote(unsafe[0], safe=""), student_id)
    if name.startswith((".", " ")) or _RESERVED_ON_WINDOWS.match(name):
        name = f"%{ord(name[0]):02X}{name[1:]}"
    if name.endswith((".", " ")):
        name = f"{name[:-1]}%{ord(name[-1]):02X}"
    if len(name.encode()) > _LONGEST_NAME:
        name = f"{name[:24]}~{hashlib.sha256(student_id.encode()).hexdigest()[:16]}"
    try:
        os.fsencode(name)
    except UnicodeEncodeError:
        raise WorkingsError(
            f"No file can be named after {student_id!a}, since Python is using {sys.getfilesystemencoding()} "
            "for the names of files. Set the environment variable PYTHONUTF8=1, and run this again."
        ) from None
    return name


def sources() -> dict[str, bytes]:
    """The grader's own files that students are given, by path. How copying is detected is not among them."""
    home = Path(__file__).parent.parent
    paths = sorted(path.relative_to(home) for path in (home / "grader").rglob("*.py"))
    return {path.as_posix(): (home / path).read_bytes() for path in paths if "analysis" not in path.parts}
