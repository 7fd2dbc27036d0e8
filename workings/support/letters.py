"""A few lines of plain text, in the form of each sort of file that a student may have handed in."""

import json
from collections.abc import Callable
from html import escape

from grader.files import zipped

_SCHEMAS = "http://schemas.openxmlformats.org"
_WORD_TYPES = (
    f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    '<Override PartName="/word/document.xml" '
    'ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/></Types>'
)
_WORD_START = (
    f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships"><Relationship Id="rId1" '
    f'Type="{_SCHEMAS}/officeDocument/2006/relationships/officeDocument" Target="word/document.xml"/>'
    "</Relationships>"
)


def _python(text: str) -> bytes:
    lines = ["Feedback, as comments", "", *text.splitlines()]
    return "".join(f"# {line}".rstrip() + "\n" for line in lines).encode()


def _notebook(text: str) -> bytes:
    cell = {"cell_type": "raw", "metadata": {}, "source": text}
    return json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}).encode()


def _word(text: str) -> bytes:
    """The least that ECMA-376 allows."""
    body = "".join(f"<w:p><w:r><w:t>{escape(line)}</w:t></w:r></w:p>" for line in text.splitlines())
    space = f"{_SCHEMAS}/wordprocessingml/2006/main"
    document = f'<w:document xmlns:w="{space}"><w:body>{body}</w:body></w:document>'
    parts = {"[Content_Types].xml": _WORD_TYPES, "_rels/.rels": _WORD_START, "word/document.xml": document}
    return zipped((name, xml.encode()) for name, xml in parts.items())


def _pdf(text: str) -> bytes:
    from templates.documents.pdf import compile_pdf, typst_text

    return compile_pdf(f"#set document(date: none)\n{typst_text(text)}", None)


PLAIN = (".txt", ".md", "")
WRITERS: dict[str, Callable[[str], bytes]] = {
    **dict.fromkeys(PLAIN, str.encode),
    ".py": _python,
    ".ipynb": _notebook,
    ".docx": _word,
    ".pdf": _pdf,
}
"""By the suffix of the file's name."""
