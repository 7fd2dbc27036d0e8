"""Reading people's text files, and writing ours so that a killed run leaves no half of one."""

import hashlib
import os
import re
from functools import lru_cache
from pathlib import Path
from urllib.parse import quote

_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)
_LONGEST_NAME = 120


@lru_cache(maxsize=2)  # A student's two files are each read for the sheet code, and again for marking.
def decode(data: bytes) -> str:
    """The text of a file saved as UTF-8, UTF-16 or Windows-1252."""
    import chardet

    encodings = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]
    found = chardet.detect(data, include_encodings=encodings, max_bytes=len(data) + 1)
    return data.decode(found["encoding"] or "utf-8", errors="replace")


def write_atomically(path: Path, content: str | bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    # A fixed name, so that the next run replaces what a killed one left.
    partial = path.with_name(f".{path.name}.partial")
    partial.write_bytes(content.encode() if isinstance(content, str) else content)
    os.replace(partial, path)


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
    return name
