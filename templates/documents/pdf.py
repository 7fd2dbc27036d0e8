"""PDF by way of Typst, with one compiler per process."""

import re
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from grader.errors import AuthorError, WorkingsError, suggest
from templates.documents.style import BUILT_IN
from templates.figures.typst import typst_string

_BUNDLED = re.compile("[\x00-\u017f\u0391-\u03a1\u03a3-\u03c9–—‘’“”…′−≤≥≈‖⫫⌊⌋⌈⌉⟂]+")
"""Characters that Typst's own fonts are known to have."""
_lock = threading.Lock()


def typst_text(text: str) -> str:
    return f"#{typst_string(text)};"


@cache
def _fonts(overrides: Path | None) -> Any:
    import typst

    own = [overrides / "fonts"] if overrides and (overrides / "fonts").is_dir() else []
    return typst.Fonts(font_paths=own)


@cache
def _compiler(overrides: Path | None) -> Any:
    import typst

    return typst.Compiler(root=overrides or BUILT_IN, font_paths=_fonts(overrides))


@cache
def check_font(font: str, overrides: Path | None) -> None:
    """Typst would fall back on another font without a word."""
    if font and font.lower() not in map(str.lower, families := _fonts(overrides).families()):
        raise WorkingsError(f"The font {font!r} in style.toml is not installed. {suggest(font, families)}")


def _compile(source: str, overrides: Path | None, **settings: Any) -> bytes:
    with _lock:
        return bytes(_compiler(overrides).compile(input=source.encode(), format="pdf", **settings))


@cache
def _has_glyph(character: str, overrides: Path | None) -> bool:
    """PDF/A forbids the box that stands for a missing glyph, which is the one way to hear of it."""
    import typst

    probe = f"#set document(date: datetime(year: 2000, month: 1, day: 1))\n{typst_text(character)}"
    try:
        _compile(probe, overrides, pdf_standards=["a-2b"])
    except typst.TypstError:
        return False
    return True


def code_point(character: str) -> str:
    """What is printed for a character that no font has."""
    return f"[U+{ord(character):04X}]"


def compile_pdf(source: str, overrides: Path | None) -> bytes:
    import typst

    rules = "".join(
        f"#show {typst_string(character)}: {typst_string(code_point(character))}\n"
        for character in sorted(set(_BUNDLED.sub("", source)))
        if not _has_glyph(character, overrides)
    )
    with suppress(typst.TypstError):
        # Typst reuses earlier layout only for content from the same place in a file. Text that it evaluates
        # all comes from one place, so what sheets have in common is set once for the class.
        return _compile(f'#eval({typst_string(rules + source)}, mode: "markup")', overrides)
    try:
        return _compile(rules + source, overrides)  # Slower, but it says where the error is.
    except typst.TypstError as error:
        line = re.search(r"^\s*\d+ │(.*)", error.diagnostic, re.MULTILINE)
        where = f", at {line[1].strip()[:160]}" if line else ""
        raise AuthorError(f"Typst cannot set the PDF: {error.message}{where}") from None
