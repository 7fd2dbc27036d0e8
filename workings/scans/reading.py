"""Reading one page."""

from functools import cache
from itertools import islice, zip_longest

import numpy as np
from PIL import Image

from grader.errors import WorkingsError
from grader.records.page_codes import PageCode
from grader.records.paper import ACROSS, CODE_SIZE, DOWN, Field, Page
from workings.scans.boxes import has_ink, measure_boxes
from workings.scans.bubbles import measure_bubbles, written_cells
from workings.scans.creases import smooth_creases
from workings.scans.files import decoded, is_black_and_white
from workings.scans.judging import Hand, judged
from workings.scans.locating import Array, Corners, codes_on, homography_of, without_streaks
from workings.scans.pages import ScannedPage, Seen
from workings.scans.papers import Papers
from workings.scans.surface import Surface

_SHORTER_SIDES = (800, 1600)
"""Pixels. About 100 dpi reads a scan. A page that is small or blurred in its picture gets a second look."""
_LEAST_PER_MM = 3.3
_BLANK = Seen()
_DROPPED = Seen(
    doubt="It looks blank, but a scan in black and white may have lost faint ink.", is_hidden=True
)


def read_page(picture: bytes, papers: Papers) -> ScannedPage:
    pixels, share, codes = _looked_at(picture)
    if not codes:
        if has_ink(pixels):
            return ScannedPage(trouble="is not a page of an answer sheet, or its corners cannot be read")
        return ScannedPage(is_blank=True)
    if len(codes) > 1:
        return ScannedPage(trouble="shows more than one page. Scan each on its own")
    ((code, corners),) = codes.items()
    if code.exam != papers.exam:
        return ScannedPage(trouble="is a page of another exam, or of another build of it", is_foreign=True)
    if not code.page:
        return ScannedPage(is_questions=True)
    try:
        printed = papers.find(code)
    except WorkingsError as damage:
        return ScannedPage(trouble=f"cannot be read until the key is whole and it is graded again. {damage}")
    if not printed:
        return ScannedPage(trouble="is of a paper that is not in this copy of the key", is_foreign=True)
    if (homography := homography_of(printed.paper, corners)) is None:
        which = f"page {code.page} of {printed.holder}"
        return ScannedPage(trouble=f"is {which}, but is too bent or has lost too many corners. Scan it again")
    smooth_creases(surface := Surface(pixels, homography), printed.paper)
    page = _fields(printed.paper.pages[code.page - 1], surface, is_black_and_white(picture))
    to_picture = np.diag([1 / share, 1 / share, 1]) @ homography
    return page.but(
        holder=printed.holder,
        sheet=printed.sheet,
        stamp=printed.stamp,
        number=code.page,
        is_model=code.is_model,
        to_picture=tuple(float(f"{entry:.6g}") for entry in to_picture.ravel()),
    )


def _looked_at(picture: bytes) -> tuple[Array, float, dict[PageCode, Corners]]:
    """The pixels, their share of the picture's size, and the codes that are among them."""
    codes: dict[PageCode, Corners] = {}
    share = 0.0
    for least in _SHORTER_SIDES:
        image, larger = decoded(picture, least)
        if larger > share:
            pixels = without_streaks(np.asarray(image))
            codes = {
                code: {at: points * larger / share for at, points in corners.items()}
                for code, corners in codes.items()
            }
            share = larger
            _add(codes, pixels, 1)
        if _are_enough(codes):
            return pixels, share, codes
    if max(pixels.shape) < 2 * _SHORTER_SIDES[-1]:  # Blurred codes are often read once they are enlarged.
        size = (pixels.shape[1] * 3 // 2, pixels.shape[0] * 3 // 2)
        _add(codes, np.asarray(Image.fromarray(pixels).resize(size, Image.Resampling.BICUBIC)), 1.5)
    return pixels, share, codes


def _add(codes: dict[PageCode, Corners], pixels: Array, enlarged: float) -> None:
    for code, corners in codes_on(pixels).items():
        codes.setdefault(code, {}).update({at: points / enlarged for at, points in corners.items()})


def _are_enough(codes: dict[PageCode, Corners]) -> bool:
    if codes and not any(code.page for code in codes):
        return True
    found = [points for corners in codes.values() for points in corners.values()]
    sides = (np.linalg.norm(points[0] - points[1]) for points in found)
    return len(found) >= 4 and bool(min(sides) >= _LEAST_PER_MM * CODE_SIZE)


def _fields(page: Page, surface: Surface, has_no_greys: bool) -> ScannedPage:
    fields = [*page.fields, *filter(None, [page.id_field])]
    groups = [_groups(field) for field in fields]
    bubbles = measure_bubbles(surface, [group for own in groups for group in own])
    hand = Hand.of(bubbles)
    name, *boxes = measure_boxes(surface, [page.name_box, *(box for field in fields for box in field.boxes)])
    seen, writing, unread, start = {}, {"name": name.sketch}, iter(boxes), 0
    for field, own in zip(fields, groups, strict=True):
        end, cells, in_boxes = start, [], list(islice(unread, len(field.boxes)))
        for group, grid in zip_longest(own, field.grids):
            if grid:
                above = np.array([grid.cell(column) for column in range(len(grid.columns))])
                cells += written_cells(surface, above + bubbles.shift[end]).tolist()
            end += len(group)
        seen[field.label], start = judged(field, hand.marks[start:end], cells, in_boxes), end
        writing |= {f"{field.label} {at}": box.sketch for at, box in enumerate(in_boxes)}
    writing = {box: sketch for box, sketch in writing.items() if sketch}
    is_blank = not writing and all(each == _BLANK for each in seen.values())
    if has_no_greys and (hand.is_patchy if hand.marks else not writing):
        seen = {label: _DROPPED if each == _BLANK else each for label, each in seen.items()}
    bubbled_id = seen.pop(page.id_field.label) if page.id_field else None
    return ScannedPage(
        is_blank=is_blank, bubbled_id=bubbled_id, fields=seen, writing=writing, has_no_greys=has_no_greys
    )


def _groups(field: Field) -> list[Array]:
    """The centres of its options, or of each grid's bubbles, column by column."""
    if field.options:
        return [np.array([(option.x, option.y) for option in field.options])]
    return [_lattice(grid.columns) + grid.bubble(0, 0) for grid in field.grids]


@cache
def _lattice(columns: tuple[str, ...]) -> Array:
    return np.array([(at * ACROSS, row * DOWN) for at, its in enumerate(columns) for row in range(len(its))])
