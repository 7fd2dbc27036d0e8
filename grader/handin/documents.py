"""The text of an answers file, whatever program saved it. A format is known by content, never by name."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile
from pathlib import Path

from grader.errors import Unreadable
from grader.files import decode
from grader.handin import handout
from grader.handin.answers_file import INDENT, is_header
from grader.handin.formats.transcript import PICTURE, UNKNOWN, Doubt, Transcript
from grader.handin.labels import any_label

LARGEST_FILE = 1_000_000
"""Of plain text, or of the text in a document."""
LARGEST_DOCUMENT = 50_000_000
MOST_LINES = 20_000
"""Not counting blank lines and comments."""

_MOST_TITLE_LINES = 12
_LONGEST_TITLE = 200
_CONTROL = re.compile("[\x00-\x08\x0e-\x19]")
_NOT_READ = {
    b"\xd0\xcf\x11\xe0": "a Word or other Office document",  # .doc, or any that needs a password
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
_OPENS_AS_HTML = re.compile(
    r"\s*<(!doctype html|!--|\?xml|(html|head|meta|body|p|div|span|h\d|[ou]l|table|pre|br|img)[\s/>])", re.I
)
_HTML_BREAK = re.compile(r"<br ?/?>|</(?:p|div|li|tr)>", re.I)
_UNKNOWN = re.compile(f"[{UNKNOWN}\ue000-\uf8ff\x00-\x08\x0e-\x19]")
_AUTOCORRECTED = re.compile(r"^(\s*\d{0,3} ?)([©€])")
_SHEET_CODE = re.compile(r"(?i:\bsheet(?: code)?\b):? *([0-9A-Z]{4}[-–][0-9A-Z]{2,8})\b")
_LIKE_AN_ANSWER = re.compile(r"=|\b\d{1,3} ?\(?[a-z]\b|^\W*\w?\W*$|^[\W\d]{0,6}$")


@dataclass(frozen=True)
class Document:
    text: str
    """As `read_answers` takes it."""
    doubts: tuple[str, ...] = ()
    """Why a person must look although there is text."""
    has_pictures: bool = False


class Untouched(Unreadable):
    """The file is our own sheet, as it was handed out."""


def read_document(path: Path) -> Document:
    """`Unreadable` says why a file has no text to mark."""
    with path.open("rb") as file:
        data = file.read(min(path.stat().st_size, LARGEST_DOCUMENT) + 1)
    found = _read(data)
    if isinstance(found, Unreadable):
        raise found.with_traceback(None)
    return found


def _refusal(cause: object, kind: type[Unreadable] = Unreadable) -> Unreadable:
    return kind(f"The answers file {cause}. Hand in answers.txt, saved as plain text.")


@lru_cache(maxsize=4)  # A file is read to choose among a student's, and again for marking.
def _read(data: bytes) -> Document | Unreadable:
    try:
        document = _by_format(data)
    except Unreadable as cause:
        return _refusal(cause, type(cause))
    if len(document.text) > LARGEST_FILE:
        return _refusal("is over the limit of 1 MB")
    if sum(line.lstrip()[:1] not in "#" for line in document.text.splitlines()) > MOST_LINES:
        return _refusal(f"is over the limit of {MOST_LINES:,} lines")
    return document


def _by_format(data: bytes) -> Document:
    start = data[:1024].lstrip()
    for signature, what in _NOT_READ.items():
        if start.startswith(signature):
            raise Unreadable(f"is {what}, not plain text")
    if len(data) > LARGEST_DOCUMENT:
        raise Unreadable("is over the limit of 50 MB")
    if start.startswith(b"PK\x03\x04"):
        return _formatted("Word document or other zipped file", lambda: _zipped(data))
    if start.removeprefix(b"\xef\xbb\xbf").startswith(b"%PDF"):
        return _formatted("PDF", lambda: _pdf(data))
    if start.startswith(b"{\\rtf"):
        return _formatted("RTF document", lambda: _rich_text(data))
    is_page = _OPENS_AS_HTML.match(start.decode("ascii", "ignore"))
    if len(data) > LARGEST_FILE and not is_page:
        raise Unreadable("is over the limit of 1 MB")
    text = decode(data)
    if _CONTROL.search(text):
        raise Unreadable("holds binary data, not plain text")
    if is_page or _OPENS_AS_HTML.match(text) or len(_HTML_BREAK.findall(text)) > text.strip().count("\n") / 2:
        return _formatted("web page", lambda: _web_page(text))
    if handout.is_our_markdown(text) and not handout.has_notes(text) and not _has_typed_labels(text):
        raise Untouched("is the sheet as it was handed out")
    return Document(text)


def _has_typed_labels(markdown: str) -> bool:
    labels = map(any_label, markdown.splitlines())
    return any(label and label.rest and (label.letter or label.end == ":") for label in labels)


# Each reader is imported when it is needed, so that plain text loads none of them.


def _zipped(data: bytes) -> Transcript:
    from grader.handin.formats import open_document, word, zipped

    file = zipped.ZippedXml(data)
    if any(map(word.BODY.fullmatch, file.names)):
        return word.read_word(file)
    if "content.xml" in file.names:
        return open_document.read_open_document(file)
    raise Unreadable("is a zipped file, but not a .docx or .odt document")


def _pdf(data: bytes) -> Transcript:
    from grader.handin.formats.pdf import read_pdf

    if handout.is_our_pdf(data):
        raise Untouched("is the sheet as it was handed out")
    page = read_pdf(data)
    if not any(page.lines):
        raise Unreadable("is a PDF with no text, such as a scan")
    return page


def _rich_text(data: bytes) -> Transcript:
    from grader.handin.formats.rich_text import read_rich_text

    return read_rich_text(data)


def _web_page(html: str) -> Transcript:
    from grader.handin.formats.web_page import read_web_page

    if handout.is_our_page(html):
        if handout.has_filled_boxes(html):
            raise Unreadable("is the sheet's own page, with answers in its boxes")
        raise Untouched("is the sheet's own page, which does not hold what was typed into it")
    return read_web_page(html)


def _formatted(what: str, read: Callable[[], Transcript]) -> Document:
    try:
        page = read()
    except (Unreadable, ImportError):
        raise
    except Exception as error:  # Damage shows as any error at all, and must not stop the class.
        raise Unreadable(f"is a damaged {what}") from error
    lines = [_AUTOCORRECTED.sub(_as_typed, line.replace("\xa0", " ")) for line in page.lines]
    has_pictures = page.has_pictures or any(PICTURE in line for line in lines)
    if has_pictures and not "".join(lines).replace(PICTURE, "").strip():
        raise Unreadable("holds only pictures")
    titles = _title_length(lines)
    body = [f"{INDENT}# (a picture)" if line.strip() == PICTURE else line for line in lines[titles:]]
    marked = "\n".join(line for line in body if not line.lstrip().startswith("#"))
    doubts = page.doubts | ({Doubt.PICTURE} if PICTURE in marked else set())
    doubts |= {Doubt.SYMBOL} if _UNKNOWN.search(marked) and Doubt.EQUATION not in doubts else set()
    head = [aside for line in [*dict.fromkeys(page.margins), *lines[:titles]] for aside in _aside(line)]
    text = "\n".join([*head, *body]).replace(PICTURE, "(a picture)")
    return Document(text, tuple(f"The answers file {doubt}." for doubt in sorted(doubts)), has_pictures)


def _as_typed(found: re.Match[str]) -> str:
    return found[1] + ("(c)" if found[2] == "©" else "(e)")


def _title_length(lines: Sequence[str]) -> int:
    """How many lines are the title, the name and so on: those above question 1, if none is like an answer."""
    for number, label in enumerate(map(any_label, lines)):
        if label and (label.is_certain or label.letter or label.end == "."):
            above = list(takewhile(lambda line: not line.startswith("#"), map(str.strip, lines[:number])))
            title = [line for line in above if line and line != PICTURE and not is_header(line)]
            is_short = len(title) <= _MOST_TITLE_LINES and all(len(line) <= _LONGEST_TITLE for line in title)
            is_first = label.question == "1" and label.letter in ("", "a")
            return len(above) if is_first and is_short and not any(map(_LIKE_AN_ANSWER.search, title)) else 0
    return 0


def _aside(line: str) -> list[str]:
    """A line of the title or a margin becomes a comment, but its sheet code and student still count."""
    line = line.strip()
    if code := _SHEET_CODE.search(line):
        rest = line[: code.start()] + line[code.end() :]
        return [*_aside(rest), f"sheet: {code[1]}"]
    if is_header(line) or line.startswith("#"):
        return [line]
    return [f"# {line}"] if line else []
