"""What a file holds, by the readers that marking uses. This is for choosing among a student's files."""

import ast
import re
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from pathlib import Path

from grader.errors import Unreadable
from grader.files import decode, file_digest
from grader.handin import handout
from grader.handin.answers_file import read_answers
from grader.handin.documents import LARGEST_DOCUMENT, LARGEST_FILE, Untouched, read_document
from grader.handin.labels import any_label
from grader.handin.source import Source, notebook_text, read_source
from grader.records.decisions import digest
from grader.records.key import PublicPart

_DEFINITION = re.compile(r'^(?: *")?(?:def|class)\s+(\w+)', re.MULTILINE)
"""In a damaged notebook, each line of code follows a quotation mark."""
_MAGIC = re.compile(r"^([ \t]*)[%!].*", re.MULTILINE)
_CELL = re.compile(r"""^(\d{1,3}[a-z])["']? *[,;|\t]["']?""", re.IGNORECASE)


@dataclass(frozen=True)
class Contents:
    worked_on: bool
    """False for a file that is as it was handed out, or empty. True for one that cannot be read."""
    readable: bool = True
    has_header: bool = False
    topics: frozenset[str] = frozenset()
    """The labels that it answers, or the functions that it defines."""
    blanks: frozenset[str] = frozenset()
    """The labels that it has and leaves unanswered."""
    codes: tuple[str, ...] = ()
    """The sheet codes that it carries."""
    digest: str = ""
    """Equal only for files that would be marked alike."""


def is_written_on(pdf: Path) -> bool:
    """Whether a sheet has notes on it, or was saved again by a program that could have drawn them in."""
    return handout.is_saved_again(_start(pdf, LARGEST_DOCUMENT))


def answers_in(path: Path, parts: Sequence[PublicPart]) -> Contents:
    """With no `parts`, the file's own labels are taken for the sheet's."""
    try:
        document = read_document(path)
    except Untouched:
        return Contents(False, digest=file_digest(path))
    except Unreadable:
        return Contents(True, readable=False, digest=file_digest(path))
    file = read_answers(document.text, parts or _parts_in(document.text))
    answered = {label: texts for label, texts in file.answers.items() if texts}
    strays = [stray.text for stray in file.strays]
    holds_more = bool(document.doubts or document.has_pictures)
    return Contents(
        worked_on=bool(answered or strays or holds_more),
        has_header=bool(file.student or file.codes),
        topics=frozenset(answered),
        blanks=frozenset(file.answers.keys() - answered.keys()),
        codes=file.codes,
        digest=file_digest(path)
        if holds_more
        else digest(file.student, file.codes, sorted(answered.items()), strays),
    )


def labels_in(path: Path, parts: Sequence[PublicPart]) -> set[str]:
    """The labels that any text seems to answer, even in a comment, a table or a notebook's cell."""
    try:
        text = notebook_text(path) or handout.without_headings(read_document(path).text)
    except Untouched:
        return set()
    except Unreadable:
        text = decode(_start(path, LARGEST_FILE))
    found = set()
    for line in text[:LARGEST_FILE].splitlines():
        for piece in (line.lstrip("\"' \t#|"), *line.split('"')[1::2]):
            label = any_label(_CELL.sub(r"\1:", piece.strip()))
            if (
                label
                and label.rest.strip("\"', |")
                and (label.end in ":=" or (label.letter and label.is_certain))
            ):
                found.add(label.question + label.letter)
    if not parts:
        return found
    return {part.label for part in parts if not part.is_code} & (found | _read_as_answers(text, parts))


def code_in(path: Path, *, ignore_layout: bool = False) -> Contents:
    """Code that cannot be parsed counts as worked on: the file that was handed out can be.

    The digest is of the text or, with `ignore_layout`, of the parsed code, which is slow.
    """
    try:
        source = read_source(path)
    except Unreadable:
        defined = frozenset(_DEFINITION.findall(decode(_start(path, LARGEST_FILE))))
        return Contents(True, readable=False, topics=defined, digest=file_digest(path))
    return _code_in(source, ignore_layout)


@lru_cache(maxsize=64)  # A download is recognised by a sample of its files, and then each is chosen.
def _code_in(source: Source, ignore_layout: bool) -> Contents:
    dump: Callable[[ast.AST], str] = ast.dump if ignore_layout else lambda _: ""
    written: dict[str, str] = {}
    stubs: set[str] = set()
    others = []
    for cell in source.cells:
        try:
            with warnings.catch_warnings(action="ignore"):
                statements = ast.parse(_MAGIC.sub(r"\1pass", cell)).body
            for statement in statements:
                if isinstance(statement, ast.FunctionDef):
                    if body := [dump(line) for line in statement.body if not _is_placeholder(line)]:
                        written[statement.name] = dump(statement.args) + "".join(body)
                    else:
                        stubs.add(statement.name)
                elif isinstance(statement, ast.ClassDef):
                    if all(map(_is_placeholder, statement.body)):
                        stubs.add(statement.name)
                    else:
                        written[statement.name] = dump(statement)
                elif not _only_tries_out(statement):
                    others.append(dump(statement))
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            written |= dict.fromkeys(_DEFINITION.findall(cell), cell)
    return Contents(
        worked_on=bool(written),
        topics=frozenset(written or stubs),
        codes=(source.sheet_code,) if source.sheet_code else (),
        digest=digest(ascii((sorted(written.items()), others) if ignore_layout else source.cells)),
    )


def _start(path: Path, size: int) -> bytes:
    with path.open("rb") as file:
        return file.read(min(size, path.stat().st_size))


def _parts_in(text: str) -> list[PublicPart]:
    labels = filter(None, map(any_label, text.splitlines()))
    names = {label.question + label.letter for label in labels if label.is_certain or label.end == "="}
    return [PublicPart(name=name, label=name, marks=Fraction(1), form={"kind": "number"}) for name in names]


def _read_as_answers(text: str, parts: Sequence[PublicPart]) -> set[str]:
    """The lettered parts under a question's heading, whose lines do not carry their whole label."""
    answers = read_answers(text[:LARGEST_FILE], parts).answers
    return {label for label, texts in answers.items() if texts and not label.isdecimal()}


def _only_tries_out(statement: ast.stmt) -> bool:
    """Whether a top-level statement just shows or checks results. Any other may change what is marked."""
    match statement:
        case ast.Expr(value=ast.Call(func=called)):
            return isinstance(called, ast.Name) and called.id == "print"
        case ast.If(test=ast.Compare(left=ast.Name(id="__name__"), ops=[ast.Eq()]), orelse=[]):
            return True
    return isinstance(statement, ast.Expr | ast.Assert | ast.Pass)


def _is_placeholder(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.FunctionDef):
        return all(map(_is_placeholder, statement.body))
    if isinstance(statement, ast.Raise):
        return "NotImplementedError" in ast.dump(statement)
    return isinstance(statement, ast.Pass) or (
        isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    )
