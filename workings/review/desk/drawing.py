"""A program that is given a PDF or a picture, and prints its pages as JPEGs in JSON. It runs no script."""

import json
import sys
from base64 import b64encode
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from itertools import islice
from pathlib import Path

import pypdfium2
from PIL import Image, ImageOps, ImageSequence

_MOST_PAGES = 30
_MOST_MEMORY = 2**30
_LONGER_SIDE = 1800


def _pages(path: Path) -> tuple[int, Iterator[Image.Image]]:
    with path.open("rb") as file:
        is_pdf = b"%PDF" in file.read(1024)
    if is_pdf:
        document = pypdfium2.PdfDocument(path)
        document.init_forms()  # Or what was typed into a form is left out.
        return len(document), (
            page.render(scale=_LONGER_SIDE / max(page.get_size())).to_pil() for page in document
        )
    picture = Image.open(path, formats=["TIFF", "GIF", "WEBP", "BMP"])
    return getattr(picture, "n_frames", 1), map(ImageOps.exif_transpose, ImageSequence.Iterator(picture))


def _jpeg(page: Image.Image) -> str:
    page = page.convert("RGBA")
    page.thumbnail((_LONGER_SIDE, _LONGER_SIDE))
    paper = Image.alpha_composite(Image.new("RGBA", page.size, "white"), page)
    paper.convert("RGB").save(data := BytesIO(), "JPEG", quality=85)
    return b64encode(data.getvalue()).decode()


if __name__ == "__main__":
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # macOS takes no such limit.
            resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    count, pages = _pages(Path(sys.argv[1]))
    json.dump({"count": count, "pages": [_jpeg(page) for page in islice(pages, _MOST_PAGES)]}, sys.stdout)
