"""The program that `read_pdf` runs. Given a PDF on its input, it prints a transcript as JSON."""

import ctypes
import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import pypdfium2
from pypdfium2 import raw

from grader.errors import Unreadable
from grader.handin.formats.pdf_lines import Glyph, Shape, ShapeKind
from grader.handin.formats.pdf_pages import Drawing, transcribe

MOST_PAGES = 50
MOST_GLYPHS = 200_000

_MOST_MEMORY = 2**30
_SILENT_NOTES = (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP)


def _address(handle: Any) -> int | None:
    return ctypes.cast(handle, ctypes.c_void_p).value


def _objects(
    page: Any, form: Any = None, matrix: Any = None
) -> Iterator[tuple[Any, tuple[float, float, float, float]]]:
    """Each object in the order of drawing, with its box on the page."""
    matrix = matrix or pypdfium2.PdfMatrix()
    for each in page.get_objects(max_depth=1, form=form):
        if each.type == raw.FPDF_PAGEOBJ_FORM:
            yield from _objects(page, each, each.get_matrix().multiply(matrix))
        else:
            yield each, matrix.on_rect(*each.get_bounds())


def _kind(drawn: Any) -> ShapeKind:
    if drawn.type != raw.FPDF_PAGEOBJ_PATH:
        return "image"
    fill, stroke = ctypes.c_int(), ctypes.c_int()
    raw.FPDFPath_GetDrawMode(drawn, fill, stroke)
    x, y = ctypes.c_float(), ctypes.c_float()
    points: list[tuple[float, float]] = []
    for index in range(raw.FPDFPath_CountSegments(drawn)):
        segment = raw.FPDFPath_GetPathSegment(drawn, index)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        is_move = raw.FPDFPathSegment_GetType(segment) == raw.FPDF_SEGMENT_MOVETO
        if points and not is_move and min(abs(x.value - points[-1][0]), abs(y.value - points[-1][1])) > 1.5:
            return "curve"
        points.append((x.value, y.value))
    return "curve" if len(points) > 20 and fill.value else "box" if fill.value else "frame"


def _glyphs(page: Any, order: dict[int | None, int]) -> Iterator[Glyph]:
    text = page.get_textpage()
    x, y, matrix, font = (
        ctypes.c_double(),
        ctypes.c_double(),
        raw.FS_MATRIX(),
        ctypes.create_string_buffer(99),
    )
    for index in range(text.count_chars()):
        if raw.FPDFText_IsGenerated(text, index) == 1:
            continue
        code = ord("-") if raw.FPDFText_IsHyphen(text, index) == 1 else raw.FPDFText_GetUnicode(text, index)
        raw.FPDFText_GetCharOrigin(text, index, x, y)
        raw.FPDFText_GetMatrix(text, index, matrix)
        raw.FPDFText_GetFontInfo(text, index, font, len(font), None)
        owner = raw.FPDFText_GetTextObject(text, index)
        is_known = 32 <= code < 0x110000 and not (code > 126 and raw.FPDFText_HasUnicodeMapError(text, index))
        yield Glyph(
            chr(code) if is_known else " " if code in (9, 10, 13) else "\ufffd",
            x.value,
            text.get_charbox(index, loose=True)[2],
            y.value,
            abs(raw.FPDFText_GetFontSize(text, index) * matrix.d) or 1,
            font.value.decode("latin-1"),
            order.get(_address(owner), 0),
            raw.FPDFTextObj_GetTextRenderMode(owner) == raw.FPDF_TEXTRENDERMODE_INVISIBLE,
        )


def _has_notes(page: Any) -> bool:
    notes = (raw.FPDFPage_GetAnnot(page, index) for index in range(raw.FPDFPage_GetAnnotCount(page)))
    return any(raw.FPDFAnnot_GetSubtype(note) not in _SILENT_NOTES for note in notes)


def _drawings(data: bytes) -> Iterator[Drawing]:
    try:
        document = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        is_locked = error.err_code == raw.FPDF_ERR_PASSWORD
        raise Unreadable("is a PDF that needs a password" if is_locked else "is a damaged PDF") from None
    room = MOST_GLYPHS
    for page in document:
        room -= page.get_textpage().count_chars()
        if room < 0 or len(document) > MOST_PAGES:
            raise Unreadable(f"is a PDF over the limit of {MOST_PAGES} pages or {MOST_GLYPHS:,} characters")
        objects = list(enumerate(_objects(page)))
        shapes = [
            Shape(_kind(each), *box, n) for n, (each, box) in objects if each.type != raw.FPDF_PAGEOBJ_TEXT
        ]
        glyphs = list(_glyphs(page, {_address(each.raw): n for n, (each, _) in objects}))
        yield Drawing(page.get_bbox(), glyphs, shapes, _has_notes(page))


if __name__ == "__main__":
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # macOS takes no such limit.
            resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    try:
        json.dump(vars(transcribe(_drawings(sys.stdin.buffer.read()))), sys.stdout, default=list)
    except Unreadable as cause:
        json.dump({"refusal": str(cause)}, sys.stdout)
