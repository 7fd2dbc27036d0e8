"""Reading `functions.py`, or a Jupyter notebook in its place. Nothing here parses or runs it."""

import json
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from grader.errors import Unreadable
from grader.files import decode

LARGEST_CODE = 2**20
LARGEST_NOTEBOOK = 50 * 2**20

_LARGEST_KEPT = 2**16
_NOT_TEXT = {b"PK\x03\x04": "a Word or zip file", b"%PDF": "a PDF", b"{\\rtf": "an RTF file"}
_NOTEBOOK = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*"(cells|metadata|nbformat)"')
_IMPORTING = re.compile(r"(?m)(?:\b(?:import|from)|%run)[ \t][^\n#]*")
_SHEET_CODE = re.compile(r"^[ \t]*#[ \t]*sheet[ \t]*:[ \t]*(\S[^\n]{0,40})", re.MULTILINE | re.IGNORECASE)


@dataclass(frozen=True)
class Source:
    cells: tuple[str, ...]
    """A Python file is one cell."""
    is_notebook: bool = False
    helpers: tuple[str, ...] = ()
    """The last cells are the student's other files, and these are their modules' names."""

    def with_helpers(self, helpers: Mapping[str, Path]) -> "Source":
        added = ("\n".join(read_source(path).cells) for path in helpers.values())
        return replace(self, cells=(*self.cells, *added), helpers=tuple(helpers))

    def quote(self, cell: int, line: int) -> str:
        """Where a line is and what it says, or nothing if there is no such line."""
        lines = self.cells[cell].split("\n") if 0 <= cell < len(self.cells) else []
        if not 1 <= line <= len(lines):
            return ""
        place = f"line {line} of code cell {cell + 1}" if self.is_notebook else f"line {line}"
        if (from_end := len(self.cells) - cell) <= len(self.helpers):
            place = f"line {line} of {self.helpers[-from_end]}.py"
        text = excerpt(lines[line - 1], 100).replace("`", "'")
        return f"{place} (`{text}`)" if text else place

    def has_indented(self, function: str) -> bool:
        return any(re.search(rf"(?m)^[ \t]+(def|class) {re.escape(function)}\b", cell) for cell in self.cells)

    def mentions_definition(self, function: str) -> bool:
        return any(re.search(rf"\b(def|class) {re.escape(function)}[(:]", cell) for cell in self.cells)

    @property
    def sheet_code(self) -> str | None:
        """The sheet code in the comments, as it is written there."""
        return next((excerpt(found[1], 40) for c in self.cells if (found := _SHEET_CODE.search(c))), None)

    def contains(self, text: str) -> bool:
        return any(text in cell for cell in self.cells)


def excerpt(text: str, longest: int) -> str:
    """A student's text, cut to one short line that is safe on a terminal."""
    line = "".join(c if c.isprintable() else "?" for c in " ".join(text[: 10 * longest].split()))
    return line if len(line) <= longest else f"{line[: longest - 1]}…"


def read_source(path: Path) -> Source:
    """The code in a file, or `Unreadable` with the cause."""
    data, is_notebook = _load(path)
    return (_source if len(data) > _LARGEST_KEPT else _kept_source)(data, is_notebook)


def _source(data: bytes, is_notebook: bool) -> Source:
    if len(data) > (LARGEST_NOTEBOOK if is_notebook else LARGEST_CODE):
        raise Unreadable(
            "The notebook is larger than 50 MB. Clear its outputs and save it again."
            if is_notebook
            else "The code file is larger than 1 MB. Take out whatever the functions do not need."
        )
    for start, what in _NOT_TEXT.items():
        if data.startswith(start):
            raise Unreadable(f"The code file is {what}. Save it as plain text, called functions.py.")
    cells = _cells(data, _code) if is_notebook else [decode(data)]
    if sum(map(len, cells)) > LARGEST_CODE:
        raise Unreadable(
            "The notebook holds more than 1 MB of code. Take out what the functions do not need."
        )
    if any("\0" in cell.rstrip("\0") for cell in cells):
        raise Unreadable("The code file is not text. Save it as plain text, called functions.py.")
    return Source(tuple(map(_tidy, cells)), is_notebook)


_kept_source = lru_cache(maxsize=64)(_source)  # A file is read to recognise it, to choose it and to mark it.


def imported_by(code: Path, modules: Mapping[str, Path]) -> dict[str, Path]:
    """Those of a student's other files, by their modules' names, that `code` may import, directly or not."""
    found: dict[str, Path] = {}
    unread = [code] if modules else []
    while unread:
        with suppress(Unreadable):
            lines = _IMPORTING.findall("\n".join(read_source(unread.pop()).cells))
            for name in sorted(modules.keys() & set(re.findall(r"\w+", " ".join(lines))) - found.keys()):
                found[name] = modules[name]
                unread.append(modules[name])
    return found


def notebook_text(path: Path) -> str:
    """All that a notebook says, in cells of any type and in what they printed. Nothing for another file."""
    data, is_notebook = _load(path)
    return "\n".join(_cells(data, _all_text)) if is_notebook else ""


def _load(path: Path) -> tuple[bytes, bool]:
    """A file's bytes, up to just past its limit, and whether it is a notebook."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_CODE + 1)
            is_notebook = bool(_NOTEBOOK.match(data)) or (
                path.suffix.lower() == ".ipynb" and b"{" in data[:8]
            )
            if is_notebook:
                data += file.read(LARGEST_NOTEBOOK + 1 - len(data))
    except OSError as error:
        raise Unreadable(f"The code file could not be opened: {error.strerror}.") from None
    return data, is_notebook


def _tidy(text: str) -> str:
    """Text with what editors and web pages add put right: line ends, byte-order marks, no-break spaces."""
    return re.sub(r"\r\r?\n|\r", "\n", text).replace("\ufeff", "").replace("\u00a0", " ").rstrip("\0\x1a")


def _code(cell: Any) -> list[Any]:
    return [cell["source"]] if cell["cell_type"] == "code" else []


def _all_text(cell: Any) -> list[Any]:
    return [cell["source"], *(output.get("text", "") for output in cell.get("outputs", ()))]


def _cells(data: bytes, texts_of: Callable[[Any], list[Any]]) -> list[str]:
    try:
        return ["".join(text) for cell in json.loads(data)["cells"] for text in texts_of(cell)]
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise Unreadable(
            "The notebook is damaged. Open it in Jupyter, save it again and hand that in."
        ) from None


def sheet_code_in(path: Path) -> str | None:
    try:
        return read_source(path).sheet_code
    except Unreadable:
        return None
