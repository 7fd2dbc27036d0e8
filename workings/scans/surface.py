"""A picture of a page, addressed in the paper's millimetres."""

import numpy as np
from PIL import Image

from grader.records.paper import Box
from workings.scans.locating import Array, projected

PER_MM = 4


class Surface:
    def __init__(self, pixels: Array, homography: Array) -> None:
        # Single pixels are sampled, so each must stand for its whole share of the paper.
        image = Image.fromarray(pixels)
        ends = projected(homography, np.array([(100, 140), (101, 140)]))
        if (shrink := PER_MM / np.linalg.norm(ends[1] - ends[0])) < 0.8:
            size = round(image.width * shrink), round(image.height * shrink)
            homography = np.diag([size[0] / image.width, size[1] / image.height, 1]) @ homography
            image = image.resize(size, Image.Resampling.BOX)
            pixels = np.asarray(image)
        self._image, self._pixels, self._homography = image, pixels.ravel(), homography
        sample = np.sort(pixels[::32, ::32], axis=None)
        self.darkest_paper = 0.3 * float(sample[len(sample) * 9 // 10])
        """Anything darker than this is not paper, even in shadow."""

    def around(self, centres: Array, offsets: Array) -> Array:
        """The brightness at each offset from each centre, with a row for each centre."""
        return np.asarray(self._pixels.take(self._places(centres, offsets), mode="clip"))

    def paint(self, centres: Array, offsets: Array, light: Array) -> None:
        """With a brightness for each centre."""
        self._pixels = self._pixels.copy()
        self._pixels.put(self._places(centres, offsets), np.repeat(light, len(offsets)), mode="clip")
        self._image = Image.fromarray(self._pixels.reshape(self._image.height, -1))

    def _places(self, centres: Array, offsets: Array) -> Array:
        at, across, down = (projected(self._homography, centres + step) for step in ((0, 0), (1, 0), (0, 1)))
        # So near a centre, the projection is as good as linear.
        linear = np.stack([across - at, down - at, at]).astype(np.float32).T
        xs, ys = (linear @ np.vstack([offsets.T, np.ones(len(offsets))], dtype=np.float32)).astype(np.int32)
        return np.asarray(ys * self._image.width + xs)

    def patch(self, box: Box, margin: float) -> Array:
        return np.asarray(flattened(self._image, self._homography, box, margin, PER_MM))


def flattened(
    image: Image.Image,
    homography: Array,
    box: Box,
    margin: float,
    per_mm: float,
    resample: Image.Resampling = Image.Resampling.NEAREST,
) -> Image.Image:
    """A part of the page, upright and to scale."""
    to_paper = np.array([[1 / per_mm, 0, box.x - margin], [0, 1 / per_mm, box.y - margin], [0, 0, 1]])
    whole = homography @ to_paper
    size = round((box.width + 2 * margin) * per_mm), round((box.height + 2 * margin) * per_mm)
    return image.transform(
        size, Image.Transform.PERSPECTIVE, (whole.ravel()[:8] / whole[2, 2]).tolist(), resample
    )
