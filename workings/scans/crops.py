"""Upright pictures of a scanned page and its parts, for people."""

from collections.abc import Mapping
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image

from grader.files import write_atomically
from grader.records.paper import Box
from workings.scans.files import decoded
from workings.scans.pages import ScannedPage
from workings.scans.surface import flattened

_PER_MM = 6
_MARGIN = 4.0
"""Millimetres. People write outside boxes."""


def upright(
    picture: Path, page: ScannedPage, boxes: list[Box], margin: float, per_mm: int
) -> list[Image.Image]:
    image, share = decoded(picture.read_bytes(), 200 * per_mm)
    homography = np.diag([share, share, 1]) @ np.reshape(page.to_picture, (3, 3))
    return [flattened(image, homography, box, margin, per_mm, Image.Resampling.BILINEAR) for box in boxes]


def _jpeg(image: Image.Image) -> bytes:
    image.save(encoded := BytesIO(), "JPEG", quality=80)
    return encoded.getvalue()


def write_crops(picture: Path, page: ScannedPage, crops: Mapping[Path, Box]) -> None:
    for path, image in zip(
        crops, upright(picture, page, list(crops.values()), _MARGIN, _PER_MM), strict=True
    ):
        write_atomically(path, _jpeg(image))
