"""The text of an answers file, whatever program saved it."""

import re
from dataclasses import dataclass
from pathlib import Path

from grader.errors import Unreadable
from grader.files import decode

LARGEST_FILE = 1_000_000
MOST_LINES = 20_000
"""Not counting blank lines and comments."""

_CONTROL = re.compile("[\x00-\x08\x0e-\x19]")
_OTHER_FORMATS = {
    b"PK\x03\x04": "a Word document or another zipped file",
    b"\xd0\xcf\x11\xe0": "a Word or other Office document",
    b"{\\rtf": "an RTF (rich text) document",
    b"%pdf": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"<!doctype html": "a web page",
    b"<html": "a web page",
}


@dataclass(frozen=True)
class Document:
    text: str
    """As `read_answers` takes it."""
    doubts: tuple[str, ...] = ()
    """Why a person must look although there is text."""
    has_pictures: bool = False


def read_document(path: Path) -> Document:
    """The text of an answers file. `Unreadable` says what it is instead."""
    with path.open("rb") as file:
        data = file.read(LARGEST_FILE + 1)
    advice = "Hand in answers.txt, saved as plain text."
    start = data[:100].lstrip().lower()
    for signature, what in _OTHER_FORMATS.items():
        if start.startswith(signature.lower()):
            raise Unreadable(f"The answers file is {what}, not plain text. {advice}")
    if len(data) > LARGEST_FILE:
        raise Unreadable(f"The answers file is over the limit of 1 MB. {advice}")
    text = decode(data)
    if _CONTROL.search(text):
        raise Unreadable(f"The answers file holds binary data, not plain text. {advice}")
    if sum(line.lstrip()[:1] not in "#" for line in text.splitlines()) > MOST_LINES:
        raise Unreadable(f"The answers file is over the limit of {MOST_LINES:,} lines. {advice}")
    return Document(text)
