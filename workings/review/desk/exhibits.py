"""Students' files as the desk shows them: as text or as pictures, and never as they are."""

import json
import subprocess
import sys
from base64 import b64decode
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from grader.errors import Unreadable
from grader.handin.documents import read_document
from grader.handin.formats.pdf import MOST_SECONDS
from grader.handin.sorts import is_code
from grader.handin.source import read_source
from grader.records.decisions import digest

_FOR_A_BROWSER = {b"\x89PNG\r\n": "image/png", b"\xff\xd8\xff": "image/jpeg"}
_TO_DRAW = (b"%PDF", b"II*\0", b"MM\0*", b"GIF8", b"RIFF", b"BM")
_LONGEST_TEXT = 100_000


@dataclass(frozen=True)
class Exhibit:
    name: str
    """In its addresses."""
    suffix: str
    text: str = ""
    pages: int = 0
    note: str = ""
    turns: int = 0


class Exhibits:
    """Only a file that a screen has shown can be asked for."""

    def __init__(self) -> None:
        self._paths: dict[str, Path] = {}

    def path(self, name: str) -> Path | None:
        return self._paths.get(name)

    def of(self, path: Path, turns: int) -> Exhibit:
        self._paths[name := digest(path)] = path
        shown = Exhibit(name, path.suffix, turns=turns)
        try:
            if _media_type(path):
                return replace(shown, pages=1)
            if _start(path).startswith(_TO_DRAW):
                pages, note = _drawn(path)
                return replace(shown, pages=len(pages), note=note)
            if is_code(path):
                text, note = "\n\n".join(read_source(path).cells), ""
            else:
                document = read_document(path)
                text, note = (
                    document.text,
                    "It has pictures too. Save it to see them." * document.has_pictures,
                )
        except (Unreadable, OSError):
            return replace(shown, note="This file cannot be shown here. Save it, and open it with care.")
        is_cut = len(text) > _LONGEST_TEXT
        return replace(shown, text=text[:_LONGEST_TEXT], note="Save it to see the rest." if is_cut else note)

    def picture(self, name: str, page: int) -> tuple[bytes, str] | None:
        if not (path := self.path(name)):
            return None
        if media_type := _media_type(path):
            return path.read_bytes(), media_type
        pages, _ = _drawn(path)
        return (pages[page], "image/jpeg") if page < len(pages) else None


def _start(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(1024).removeprefix(b"\xef\xbb\xbf").lstrip()


def _media_type(path: Path) -> str:
    start = _start(path)
    return next((kind for signature, kind in _FOR_A_BROWSER.items() if start.startswith(signature)), "")


@lru_cache(maxsize=16)
def _drawn(path: Path) -> tuple[list[bytes], str]:
    """In a process of its own, so that a file that crashes or hangs it stops nothing else."""
    command = [sys.executable, "-P", str(Path(__file__).with_name("drawing.py")), str(path)]
    try:
        done = subprocess.run(command, capture_output=True, timeout=MOST_SECONDS, check=True)
    except subprocess.SubprocessError:
        return [], "This file is damaged, locked or too large to be shown here. Save it to see it."
    drawn = json.loads(done.stdout)
    more = f"Only {len(drawn['pages'])} of its {drawn['count']:,} pages are shown. Save it to see the rest."
    return [b64decode(page) for page in drawn["pages"]], more if drawn["count"] > len(drawn["pages"]) else ""
