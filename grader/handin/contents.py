"""What a submitted file seems to be. This only chooses among a student's files; marking reads them."""

import ast
import hashlib
import json
import re
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.errors import Unreadable
from grader.files import decode, file_digest
from grader.handin.answers_file import read_answers
from grader.handin.documents import MOST_LINES, read_document
from grader.handin.sorts import Sort, sort_of
from grader.handin.source import sheet_code_in
from grader.records.key import PublicPart

_MOST_TEXT = 10**6
_MOST_NOTEBOOK = 50 * 10**6
_MOST_EMPTY_PAGE = 500

_HEADER = re.compile(r"(student|sheet)\s*[:=]", re.IGNORECASE)
_SIGNATURE = re.compile(r"((student|sheet)( \w+)?|name|id|date|e-?mail)\s*[:=]", re.IGNORECASE)
_LABEL = re.compile(
    r"(?:q(?:uestion)?\s*)?(\d{1,3})\s*\.?\(?([a-z]?)\s*(?:\)?\s*[:=]|\)|\.(?!\d))", re.IGNORECASE
)
_DEFINITION = re.compile(r"^def\s+(\w+)", re.MULTILINE)
_LABEL_ANYWHERE = re.compile(
    r'(?mi)(?:^|\\n|")[ \t#*>-]{0,12}(\d{1,3}[a-z]?)\**(?::|(?<=[a-z])"?[,;\t)]| ?=)[ *"]*[^\s"\\]'
)
_EMPTY_PAGE = re.compile(rb"(?i)(?:\s|&nbsp;|</?(?:!doctype html|html|body|p|div|br ?/?)>)*")
# Typst, which makes the sheets, writes no notes, producer or object streams.
_NOT_OUR_PDF = re.compile(rb"/Subtype\s*/(Ink|FreeText|Stamp|Text)\b|/Producer\b|/ObjStm\b")
_MAGIC = re.compile(r"^([ \t]*)[%!].*", re.MULTILINE)


@dataclass(frozen=True)
class Contents:
    worked_on: bool
    """False for a file that is as it was handed out, or empty."""
    readable: bool = True
    has_header: bool = False
    topics: frozenset[str] = frozenset()
    """The labels that it answers, or the functions that it defines."""
    blanks: frozenset[str] = frozenset()
    """The labels that it leaves unanswered."""
    codes: tuple[str, ...] = ()
    """The sheet codes that it carries."""
    digest: str = ""
    """Equal only for files that would be marked alike."""


def _start(path: Path, size: int) -> bytes:
    with path.open("rb") as file:
        return file.read(min(size, path.stat().st_size))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


def is_written_on(pdf: Path) -> bool:
    """Whether a sheet has notes on it, or was saved again by a program that could have drawn them in."""
    data = _start(pdf, _MOST_NOTEBOOK)
    return data.count(b"startxref") > 1 or bool(_NOT_OUR_PDF.search(data))


def is_empty_page(path: Path) -> bool:
    """Moodle writes one for each student who typed nothing into the box beside the upload."""
    return path.stat().st_size < _MOST_EMPTY_PAGE and bool(_EMPTY_PAGE.fullmatch(path.read_bytes()))


def labels_in(path: Path, parts: Sequence[PublicPart]) -> set[str]:
    """The labels that any text seems to answer, even in a comment, a table or a notebook's cell."""
    return {label.lower() for label in _LABEL_ANYWHERE.findall(decode(_start(path, _MOST_TEXT)))}


def answers_in(path: Path, parts: Sequence[PublicPart]) -> Contents:
    if is_empty_page(path):
        return Contents(False)
    try:
        codes = read_answers(read_document(path).text, parts).codes
    except Unreadable:
        codes = ()
        if sort_of(path.name) is Sort.DOCUMENT:
            return Contents(True, readable=False, digest=file_digest(path))
    lines = [line.strip() for line in decode(_start(path, _MOST_TEXT)).splitlines()]
    lines = [line for line in lines if line and not line.startswith("#")]
    labels, answered, label = set(), set(), ""
    for line in lines[:MOST_LINES]:
        if found := _LABEL.match(line[:40]):
            label = f"{found[1]}{found[2].lower()}"
            labels.add(label)
        if not _SIGNATURE.match(line) and line[found.end() if found else 0 :].strip():
            answered.add(label)
    has_header = any(map(_HEADER.match, lines[:MOST_LINES]))
    topics, blanks = frozenset(answered - {""}), frozenset(labels - answered)
    return Contents(bool(answered), True, has_header, topics, blanks, codes, _digest("\n".join(lines)))


def code_in(path: Path, *, ignore_layout: bool = False) -> Contents:
    """Code that cannot be parsed counts as worked on: the file that was handed out can be.

    The digest is of the text or, with `ignore_layout`, of the parsed code, which is slow.
    """
    dump: Callable[[ast.AST], str] = ast.dump if ignore_layout else lambda _: ""
    written: dict[str, str] = {}
    stubs: set[str] = set()
    others = []
    sources = list(_sources(path))
    for source in sources:
        try:
            with warnings.catch_warnings(action="ignore"):
                statements = ast.parse(_MAGIC.sub(r"\1pass", source)).body
            for statement in statements:
                if isinstance(statement, ast.FunctionDef):
                    if body := [dump(line) for line in statement.body if not _is_placeholder(line)]:
                        written[statement.name] = dump(statement.args) + "".join(body)
                    else:
                        stubs.add(statement.name)
                elif not _only_tries_out(statement):
                    others.append(dump(statement))
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            written |= dict.fromkeys(_DEFINITION.findall(source), source)
    digest = _digest(repr((sorted(written.items()), others) if ignore_layout else sources))
    codes = tuple(filter(None, [sheet_code_in(path)]))
    return Contents(bool(written), topics=frozenset(written or stubs), codes=codes, digest=digest)


def _sources(path: Path) -> Iterator[str]:
    """A notebook's code cells, or the whole of any other file."""
    data = _start(path, _MOST_NOTEBOOK)
    try:
        cells = json.loads(data)["cells"]
        sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, TypeError, KeyError, RecursionError):
        # In a damaged notebook, each line of code follows a quotation mark.
        sources = [re.sub(r'(?m)^ *"def ', "def ", decode(data[:_MOST_TEXT]))]
    room = _MOST_TEXT
    for source in sources:
        yield source[: max(room, 0)]
        room -= len(source)


def _only_tries_out(statement: ast.stmt) -> bool:
    """Whether a top-level statement just shows or checks results. Any other may change what is marked."""
    match statement:
        case ast.Expr(value=ast.Call(func=called)):
            return isinstance(called, ast.Name) and called.id == "print"
        case ast.If(test=ast.Compare(left=ast.Name(id="__name__"), ops=[ast.Eq()]), orelse=[]):
            return True
    return isinstance(statement, ast.Expr | ast.Assert | ast.Pass)


def _is_placeholder(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Raise):
        return "NotImplementedError" in ast.dump(statement)
    return isinstance(statement, ast.Pass) or (
        isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    )
