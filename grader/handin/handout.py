"""Knowing our own sheet when it is handed back, and whether it was written on."""

import re

# Typst, which makes the sheets, writes no notes, producer or object streams.
_SAVED_AGAIN = re.compile(rb"/Subtype\s*/(Ink|FreeText|Stamp|Text)\b|/Producer\b|/ObjStm\b")
_OUR_PDF = re.compile(rb"/Keywords ?\(\w{4}-\w{2,8}\)")
_OUR_PAGE = re.compile(r'<main [^<>]{0,400}\bdata-sheet="|This viewer cannot open your sheet')
_FILLED_BOX = re.compile(
    r'<input\b(?![^<>]*type="(?:radio|checkbox)")[^<>]*\svalue="[^"]|<input\b[^<>]*\schecked\b'
    r"|<textarea\b[^<>]*>\s*[^<\s]"
)
_OUR_MARKDOWN = re.compile(r"(?m)^(?:.* · )?Sheet \w{4}-\w{2,8} · [\d.]+ marks?\s*$")
_QUESTION = re.compile(r"(?m)^## Question \d+\b.*\([\d.]+ marks?\)\s*$")
_AFTER_A_HINT = re.compile(r"(?m)^\*Answer with [^\n]*?\.\*\s*+(?!\*\*\(\w+\)\*\*|## Question|\Z)")


def is_saved_again(pdf: bytes) -> bool:
    """Whether a sheet has notes on it, or was saved again by a program that could have drawn them in."""
    return pdf.count(b"startxref") > 1 or bool(_SAVED_AGAIN.search(pdf))


def is_our_pdf(pdf: bytes) -> bool:
    """Whether it is a sheet, just as it was handed out."""
    return b"(Typst " in pdf and bool(_OUR_PDF.search(pdf)) and not is_saved_again(pdf)


def is_our_page(html: str) -> bool:
    return bool(_OUR_PAGE.search(html))


def has_filled_boxes(html: str) -> bool:
    """A browser keeps what is typed apart from the page, but some ways of saving put it in."""
    return bool(_FILLED_BOX.search(html))


def is_our_markdown(text: str) -> bool:
    return bool(" · " in text and _OUR_MARKDOWN.search(text) and _QUESTION.search(text))


def has_notes(markdown: str) -> bool:
    """Whether something follows a part of sheet.md, where an answer would be typed."""
    return bool(_AFTER_A_HINT.search(markdown))


def without_headings(markdown: str) -> str:
    """In sheet.md, `Question 2: Entropy` is no answer."""
    return _QUESTION.sub("", markdown)
