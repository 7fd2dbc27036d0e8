"""Reading one page."""

import numpy as np
from PIL import Image

from grader.records.page_codes import PageCode
from grader.records.paper import CODE_SIZE, Page
from workings.scans.files import decoded, is_black_and_white
from workings.scans.ink import Surface, has_ink
from workings.scans.judging import FAINT, LEAST_WRITING, Hand, Measured, judged
from workings.scans.locating import Array, Corners, codes_on, homography_of, without_streaks
from workings.scans.pages import ScannedPage, Seen
from workings.scans.papers import Papers

_SHORTER_SIDES = (800, 1600)
"""Pixels. About 100 dpi reads a scan. A page that is small or blurred in its picture gets a second look."""
_LEAST_PER_MM = 3.3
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
    if not (printed := papers.find(code)):
        return ScannedPage(
            trouble="is of a paper that is not in this key. Grade with the newest copy of the key"
        )
    if (homography := homography_of(printed.paper, corners)) is None:
        which = f"page {code.page} of {printed.holder}"
        return ScannedPage(trouble=f"is {which}, but is too bent or has lost too many corners. Scan it again")
    page = _fields(
        printed.paper.pages[code.page - 1], Surface(pixels, homography), is_black_and_white(picture)
    )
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
    found = [points for corners in codes.values() for points in corners.values()]
    sides = (np.linalg.norm(points[0] - points[1]) for points in found)
    return len(found) >= 4 and bool(min(sides) >= _LEAST_PER_MM * CODE_SIZE)


def _fields(page: Page, surface: Surface, has_no_greys: bool) -> ScannedPage:
    measured = [Measured.of(field, surface) for field in (*page.fields, *filter(None, [page.id_field]))]
    hand, name = Hand.of(measured), surface.writing(page.name_box)
    seen = {each.field.label: judged(each, hand) for each in measured}
    boxes = {f"{each.field.label} {at}": box for each in measured for at, box in enumerate(each.boxes)}
    writing = {key: box.sketch for key, box in (boxes | {"name": name}).items() if box.area >= LEAST_WRITING}
    is_blank = not writing and all(each == Seen() for each in seen.values())
    # Where a hand came through patchily or not at all, some of it may not have come through.
    is_patchy = hand.density < 0.55 or any(each.doubt == FAINT for each in seen.values())
    if has_no_greys and is_patchy:
        seen = {label: _DROPPED if each == Seen() else each for label, each in seen.items()}
    bubbled_id = seen.pop(page.id_field.label) if page.id_field else None
    return ScannedPage(is_blank=is_blank, bubbled_id=bubbled_id, fields=seen, writing=writing)
