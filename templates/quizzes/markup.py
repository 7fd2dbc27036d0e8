"""HTML and XML for a page whose style sheet, sanitiser and MathJax are someone else's."""

import re
from collections.abc import Iterable, Mapping
from html import escape, unescape
from xml.etree.ElementTree import Element, SubElement, tostring

from templates.content import QuestionText
from templates.documents import fragment
from templates.documents.markdown import convert
from templates.documents.maths import length, steps
from templates.figures import Exhibit

_DISPLAYED = re.compile(r"<code>.*?</code>|\\\(.*?\\\)|\\\[(?P<tex>.*?)\\\]", re.DOTALL)
_GALLERY = re.compile(r'<div class="gallery">.*?</div></div>', re.DOTALL)
_EXHIBIT = '<div style="display:inline-block;vertical-align:middle;max-width:95%;overflow:auto;margin:0.5em">'
_WORDS = re.compile(r"<code>.*?</code>|\\text\{(?:\\.|[^{}\\])*\}", re.DOTALL)
_SIGN = re.compile(r"\\(?:[_%#${}]|&amp;)")
_IMAGE = '<img src="'
_SOURCE = re.compile(f'{_IMAGE}([^"]+)')
_DELIMITER = re.compile(r"(?<=\\)[(\[]|(?<=\\)begin|(?<=\$)\$")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LONG_FORMULA = 30


def literal(text: str) -> str:
    r"""Anybody's text, as HTML in which MathJax finds no formula.

    >>> literal(r"a < b \(c")
    'a &lt; b \\<span>(</span>c'
    """
    return _DELIMITER.sub(r"<span>\g<0></span>", escape(" ".join(text.split()), quote=False))


def _displayed(found: re.Match[str]) -> str:
    r"""Canvas loads MathJax for `\(` but not for `\[`, and MathJax breaks no line by itself."""
    if found["tex"] is None:
        return found[0]
    tex = unescape(found["tex"])
    pieces = steps(tex) if length(tex) > _LONG_FORMULA else [tex]
    # The empty group keeps the space before a step's leading relation.
    maths = " ".join(
        rf"\(\displaystyle {'{}' * (i > 0)}{escape(piece, quote=False)}\)" for i, piece in enumerate(pieces)
    )
    return f'<span style="display:block;margin:0.7em 0;text-align:center">{maths}</span>'


def _signs_outside(words: re.Match[str]) -> str:
    r"""Inside `\text`, MathJax would print the backslash of `\_`."""
    if words[0].startswith("<code>") or not _SIGN.search(words[0]):
        return words[0]
    return "{" + _SIGN.sub(lambda sign: f"}}{sign[0]}\\text{{", words[0]) + "}"


class Html:
    r"""The texts of some questions. Formulas are left in `\( \)`, and a picture's `src` is its name."""

    def __init__(self, questions: Iterable[QuestionText]) -> None:
        texts = {"": None}
        for question in questions:
            texts |= dict.fromkeys((question.stem, question.working))
            for part in question.parts:
                texts |= dict.fromkeys((part.prompt, *part.options, part.working, part.answer, part.meaning))
        # pandoc takes far less time over many texts at once.
        self._converted = convert(texts, {}, "html", str, mathjax=True)
        self._finished: dict[str, str] = {}

    def __call__(self, markdown: str, figures: Mapping[str, Exhibit]) -> str:
        if "![" in markdown:
            return _for_lms(fragment(markdown, figures, math="tex", image=lambda figure: figure.name))
        if markdown not in self._finished:
            self._finished[markdown] = _for_lms(self._converted[markdown].checked("the text"))
        return self._finished[markdown]


def _for_lms(text: str) -> str:
    text = _GALLERY.sub(lambda gallery: gallery[0].replace("<div>", _EXHIBIT), text)
    text = text.replace('<div class="gallery">', '<div style="text-align:center">')
    text = _WORDS.sub(_signs_outside, text.replace('cellpadding="4"', 'cellpadding="8"'))
    return _DISPLAYED.sub(_displayed, text)


def spaced(option: str) -> str:
    """Matrices that are listed one under another would touch."""
    style = "display:inline-block;vertical-align:middle;margin:0.4em 0"
    return f'<span style="{style}">{option}</span>' if r"\begin{" in option else option


def captioned(caption: str, picture: str) -> str:
    """A picture that flows beside others, under its caption."""
    return f'{_EXHIBIT}<div style="text-align:center"><strong>{caption}</strong></div>{picture}</div>'


def inline(text: str) -> str:
    """HTML without the tags of its only paragraph."""
    only = re.fullmatch(r"<p>((?:(?!</p>).)*)</p>", text, re.DOTALL)
    return only[1] if only else text


def after(lead: str, text: str) -> str:
    """HTML with a few words before it, in its first paragraph if it starts with one."""
    if not lead:
        return text
    return f"<p>{lead} {text[3:]}" if text.startswith("<p>") else f"<p>{lead}</p>{text}"


def heading(title: str) -> str:
    return f"<p><strong>{literal(title)}</strong></p>" if title.strip() else ""


def pictures_in(text: str) -> list[str]:
    return list(dict.fromkeys(_SOURCE.findall(text)))


def with_folder(text: str, folder: str) -> str:
    return text.replace(_IMAGE, f"{_IMAGE}{folder}/")


def shortened(text: str, most: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= most else f"{text[: most - 1]}…"


def add(parent: Element, path: str, text: str | None = None, /, **attributes: str) -> Element:
    """New elements, one inside another as in "a/b". The innermost gets the text and the attributes."""
    *outer, last = path.split("/")
    for tag in outer:
        parent = SubElement(parent, tag)
    element = SubElement(parent, last, attributes)
    element.text = text
    return element


def xml_file(root: Element) -> bytes:
    text = _NOT_XML.sub("\ufffd", tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'.encode()
