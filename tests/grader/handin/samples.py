"""Small documents made by hand, and what is read from them."""

import io
import zipfile

import typst

from grader.handin.answers_file import read_answers
from grader.handin.documents import read_document
from tests.grader.marking.keys import part

PARTS = [
    part("1a", "number", "1"),
    part("1b", "matrix", [["1", "2"], ["3", "4"]]),
    part("1c", "number", "1"),
    part("2", "number", "1"),
    part("3", "text", ""),
]
_WORD = (
    'xmlns="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'
)


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in members.items():
            file.writestr(name, content)
    return data.getvalue()


def docx(*body, **others):
    members = {"document": f"<body>{''.join(body)}</body>", **others}
    return zipped({f"word/{name}.xml": f"<{name} {_WORD}>{xml}</{name}>" for name, xml in members.items()})


def run(text, settings=""):
    return f"<r><rPr>{settings}</rPr><t>{text}</t></r>"


def paragraph(*pieces, settings=""):
    return f"<p><pPr>{settings}</pPr>{''.join(p if p.startswith('<') else run(p) for p in pieces)}</p>"


def odt(body, styles=""):
    content = (
        f"<content><automatic-styles>{styles}</automatic-styles><body><text>{body}</text></body></content>"
    )
    return zipped({"content.xml": content})


def pdf(source):
    return typst.compile(source.encode(), ignore_system_fonts=True)


def saved(folder, data, name="work"):
    (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return folder / name


def reading(path):
    """Each answer as the grader understands it, and all that would send the file to review."""
    document = read_document(path)
    file = read_answers(document.text, PARTS)
    texts = {part.label: (part, *file.answers[part.label]) for part in PARTS if file.answers.get(part.label)}
    trouble = " ".join([*document.doubts, *(stray.text for stray in file.strays)])
    if trouble:
        return {}, trouble
    return {
        label: t if p.by_hand else p.kind.read(t).shown.split(" = ")[-1] for label, (p, t) in texts.items()
    }, ""
