"""A student's own scanned pages, upright, with the marks written on them."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from grader.files import write_atomically
from grader.records.decisions import digest
from grader.records.key import KeyFolder
from grader.records.paper import Box, Field
from grader.records.results import PartResult, StudentResult
from workings.intake.paper_pages import Leaf
from workings.intake.scripts import paper_of, scans_by_page
from workings.scans.crops import upright
from workings.support.spreadsheet import mark_text

_PER_MM = 4
_GREYS = (0, 90, 150, 205, 255)
_RIGHT, _PARTLY, _WRONG = range(len(_GREYS), len(_GREYS) + 3)
_PALETTE = [*(grey for grey in _GREYS for _ in "rgb"), 0, 115, 50, 175, 95, 0, 190, 20, 20]
"""So few colours keep a page to tens of kilobytes, and a class's pages may all be in one file."""


def marked_pages(
    result: StudentResult, leaves: Sequence[Leaf], key: KeyFolder, log_folder: Path
) -> Iterator[Path]:
    """Each is drawn once, and again only if its marks change."""
    parts = {part.label: part for part in result.parts if part.pictures}
    for number, (leaf, *_) in scans_by_page(leaves).items() if parts else ():
        paper = paper_of(leaf.page, key)
        marks = [
            (one, *_mark(parts[one.label])) for one in paper.pages[number - 1].fields if one.label in parts
        ]
        path = log_folder / "pictures" / f"{leaf.file.digest}-marked-{digest(marks)}.png"
        if not path.exists():
            whole = Box(x=0, y=0, width=paper.width, height=paper.height)
            (page,) = upright(log_folder / leaf.file.copy_at, leaf.page, [whole], 0, _PER_MM)
            write_atomically(path, _written_on(page, marks))
        yield path


def _mark(part: PartResult) -> tuple[str, int]:
    if part.dropped:
        return "dropped", _PARTLY
    colour = _RIGHT if part.outcome.credit == 1 else _PARTLY if part.outcome.credit else _WRONG
    return f"{mark_text(part.score)} / {mark_text(part.out_of)}", colour


def _written_on(page: Image.Image, marks: Sequence[tuple[Field, str, int]]) -> bytes:
    light = page.reduce(12).filter(ImageFilter.MaxFilter(3)).resize(page.size, Image.Resampling.BILINEAR)
    evened = np.asarray(page) / np.maximum(np.asarray(light), 1)
    image = Image.fromarray(np.digitize(evened, (0.25, 0.5, 0.7, 0.88)).astype(np.uint8))
    image.putpalette(_PALETTE)
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(3.4 * _PER_MM)
    for field, text, colour in marks:
        area = field.area
        left, top = (area.x - 1.2) * _PER_MM, (area.y - 1) * _PER_MM
        right, bottom = (area.x + area.width + 1.2) * _PER_MM, (area.y + area.height + 1) * _PER_MM
        draw.rectangle((left, top, right, bottom), outline=colour, width=2)
        draw.rectangle((right - draw.textlength(text, font) - 8, top, right, top + 4 * _PER_MM), fill=colour)
        draw.text((right - 4, top), text, fill=len(_GREYS) - 1, font=font, anchor="ra")
    image.save(encoded := BytesIO(), "PNG")
    return encoded.getvalue()
