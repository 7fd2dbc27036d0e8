"""An answer sheet as a PDF."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

import numpy as np
import zxingcpp

from grader.records import paper as geometry
from grader.records.page_codes import PageCode
from templates.documents.pdf import compile_pdf
from templates.documents.style import layouts
from templates.documents.view import one_line
from templates.figures.typst import typst_string
from templates.paper.filling import Filling
from templates.paper.layout import Layout


@dataclass(frozen=True)
class Heading:
    title: str
    holder: str
    """A student's name and id, or what a paper for anybody is called."""
    sheet_code: str


def answer_sheet(
    layout: Layout, heading: Heading, code: PageCode, filled: Mapping[str, Filling], overrides: Path | None
) -> bytes:
    """`code` is that of any page, and `filled` is by label."""
    pages = range(1, len(layout.paper.pages) + 1)
    # An instructor's layouts are not used: a bubble that moved would be misread.
    source = layouts(None).fill(
        "answer-sheet.typ.j2",
        paper=layout.paper,
        captions=layout.captions,
        heading=heading,
        is_model=code.is_model,
        codes=[[qr_svg(replace(code, page=page).text(corner)) for corner in range(4)] for page in pages],
        filled=filled,
        geometry=geometry,
        string=lambda text: typst_string(one_line(text)),
    )
    return compile_pdf(source, overrides)


def qr_svg(text: str) -> str:
    code = zxingcpp.create_barcode(text, zxingcpp.BarcodeFormat.QRCode, ec_level="M")
    modules = np.asarray(zxingcpp.write_barcode_to_image(code, add_quiet_zones=False)) == 0
    runs = []
    for y, row in enumerate(modules.tolist()):
        x = 0
        for is_dark, run in groupby(row):
            length = len(list(run))
            if is_dark:
                runs.append(f"M{x} {y}h{length}v1h-{length}z")
            x += length
    frame = f"xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {len(modules)} {len(modules)}'"
    return f"<svg {frame}><path d='{''.join(runs)}'/></svg>"
