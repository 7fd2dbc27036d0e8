"""The pages of a PDF, TIFF, JPEG or PNG file, each as a picture of its own, one at a time."""

import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from io import BytesIO
from pathlib import Path
from typing import Any

import pypdfium2 as pdfium
from PIL import Image

MOST_PIXELS = 110_000_000
"""A4 at 600 dpi has 35 million, and the largest photos that phones usually take have 108."""
MOST_PAGES = 20_000
_FORMATS = ["JPEG", "PNG", "TIFF"]
_RENDERED = 2340
"""Pixels along a PDF page that is not simply a JPEG: A4 at 200 dpi."""
_TOO_LARGE = f"has over {MOST_PIXELS // 10**6} million pixels, which is the limit. Scan it at 200 or 300 dpi"


class BadScan(Exception):
    """The message follows the name of the file or the page."""


@contextmanager
def _opening() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (BadScan, MemoryError):
        raise
    except Image.DecompressionBombError:
        raise BadScan(_TOO_LARGE) from None
    except Exception as error:  # Pillow's decoders raise errors of many types.
        is_locked = getattr(error, "err_code", None) == pdfium.raw.FPDF_ERR_PASSWORD
        cause = "is locked with a password" if is_locked else "is damaged, or is not a PDF, TIFF, JPEG or PNG"
        raise BadScan(cause) from None


def _is_pdf(path: Path) -> bool:
    with path.open("rb") as file:
        return b"%PDF-" in file.read(1024)


def page_count(path: Path) -> int:
    with _opening():
        if _is_pdf(path):
            with closing(pdfium.PdfDocument(path)) as document:
                count = len(document)
        else:
            with Image.open(path, formats=_FORMATS) as image:
                count = _frames(image) if image.format == "TIFF" else 1
    if not 0 < count <= MOST_PAGES:
        raise BadScan(f"has {count:,} pages, and the limit for one file is {MOST_PAGES:,}")
    return count


def _frames(image: Image.Image) -> int:
    """A file that was cut short has a last page that cannot be read, which is then reported."""
    for count in range(1, MOST_PAGES + 1):
        try:
            image.seek(count)
        except EOFError:
            return count
        except Exception:
            return count + 1
    return MOST_PAGES + 1


@contextmanager
def opened(path: Path) -> Iterator["Pages"]:
    with _opening():
        source = pdfium.PdfDocument(path) if _is_pdf(path) else Image.open(path, formats=_FORMATS)
    with closing(source):
        yield Pages(path, source)


class Pages:
    def __init__(self, path: Path, source: Any) -> None:
        self._path, self._source = path, source

    def picture(self, index: int) -> bytes:
        """As a JPEG or a PNG, which a browser can show. One that is so already keeps its bytes."""
        with _opening():
            if not isinstance(self._source, Image.Image):
                with closing(self._source[index]) as page:
                    return _of_pdf(page)
            if self._source.format == "TIFF":
                self._source.seek(index)
            _check(*self._source.size)
            return _encoded(self._source) if self._source.format == "TIFF" else self._path.read_bytes()


def _check(width: int, height: int) -> None:
    if width * height > MOST_PIXELS:
        raise BadScan(_TOO_LARGE)


def _of_pdf(page: Any) -> bytes:
    objects = list(page.get_objects())
    images = [each for each in objects if isinstance(each, pdfium.PdfImage)]
    for image in images:
        _check(*image.get_px_size())
    if len(objects) == len(images) == 1 and not pdfium.raw.FPDFPage_GetAnnotCount(page):
        # What a scanner stored is much quicker to take out than to draw.
        if images[0].get_filters(skip_simple=True) == ["DCTDecode"]:
            return bytes(images[0].get_data(decode_simple=True))
        if images[0].get_metadata().bits_per_pixel == 1:
            return _encoded(_drawn(page, max(images[0].get_px_size())).convert("1", dither=Image.Dither.NONE))
    return _encoded(_drawn(page, _RENDERED))


def _drawn(page: Any, pixels: int) -> Image.Image:
    drawn: Image.Image = page.render(scale=min(pixels, 7100) / max(page.get_size()), grayscale=True).to_pil()
    return drawn


def _encoded(image: Image.Image) -> bytes:
    if image.mode == "1":
        image.save(encoded := BytesIO(), "PNG", compress_level=1)
    else:
        _grey(image).save(encoded := BytesIO(), "JPEG", quality=85)
    return encoded.getvalue()


def _grey(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        return image.convert("I").point(lambda value: value / 257).convert("L")
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image if image.mode == "L" else image.convert("L")


def decoded(picture: bytes, least: int) -> tuple[Image.Image, float]:
    """In grey, shrunk to no fewer than `least` pixels on its shorter side, with its share of full size."""
    with _opening():
        image = Image.open(BytesIO(picture), formats=_FORMATS)
        _check(*image.size)
        width, shrink = image.width, max(1, min(image.size) // least)
        image.draft("L", (image.width // shrink, image.height // shrink))
        grey = _grey(image)
        grey.load()
        factor = max(1, min(grey.size) // least)
        share = grey.width / width / factor
        return grey.reduce(factor) if factor > 1 else grey, share


def is_black_and_white(picture: bytes) -> bool:
    """Whether the scanner kept no greys, and so may have dropped faint ink."""
    with _opening():
        image = Image.open(BytesIO(picture), formats=_FORMATS)
        if image.mode == "1":
            return True
        return image.format == "PNG" and sum(map(bool, _grey(image).histogram())) <= 2
