"""Simulated students and scanners, for the benchmark of paper exams and for its tests.

The darkness of pens and pencils was set from the sample scans and photos of OMRChecker and R/exams.
"""

import math
import random
from dataclasses import dataclass
from functools import cache, lru_cache
from io import BytesIO
from itertools import pairwise

import numpy as np
import pypdfium2 as pdfium
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from grader.records.paper import RADIUS, Box

PER_MM = 200 / 25.4
STYLES = ("pen", "pencil", "ticks", "crosses")


@lru_cache(maxsize=32)
def printed(pdf, number):
    return pdfium.PdfDocument(pdf)[number - 1].render(scale=200 / 72, grayscale=True).to_pil().copy()


@cache
def _noise(tiles):
    return np.tile(np.random.default_rng(0).standard_normal((1024, 1024), np.float32), (tiles, tiles))


def _grain(rng, shape):
    top, left = rng.randrange(1024), rng.randrange(1024)
    return _noise(max(shape) // 1024 + 2)[top : top + shape[0], left : left + shape[1]]


class Pen:
    """One student's way of writing on one page."""

    def __init__(self, page, rng, style="pen", darkness=None):
        self.page, self.rng, self.style = page.copy(), rng, style
        self.darkness = darkness or (rng.uniform(0.38, 0.7) if style == "pencil" else rng.uniform(0.65, 0.95))

    def line(self, points, darkness=None, width=0.4):
        xs, ys = np.array(points).T * PER_MM
        left, top = int(xs.min()) - 16, int(ys.min()) - 16
        mask = Image.new("L", (int(xs.max()) - left + 16, int(ys.max()) - top + 16))
        path = list(zip(xs - left, ys - top, strict=True))
        ImageDraw.Draw(mask).line(path, 255, round(width * PER_MM), joint="curve")
        roughness = 0.25 if self.style == "pencil" else 0.06
        ink = (
            np.asarray(mask)
            * (darkness or self.darkness)
            * (1 + roughness * _grain(self.rng, mask.size[::-1]))
        )
        box = (left, top, left + mask.width, top + mask.height)
        layer = Image.fromarray((255 - ink).clip(0, 255).astype(np.uint8))
        self.page.paste(ImageChops.multiply(self.page.crop(box), layer), box)

    def _near(self, point, spread=0.15):
        return point[0] + self.rng.gauss(0, spread), point[1] + self.rng.gauss(0, spread)

    def fill(self, point, darkness=None):
        (x, y), radius = self._near(point), RADIUS * self.rng.uniform(0.7, 1.05)
        turns = np.linspace(0, 1, 36)
        angles = turns * 2 * math.pi * 3.3 + self.rng.uniform(0, 6)
        spiral = zip(x + radius * turns * np.cos(angles), y + radius * turns * np.sin(angles), strict=True)
        self.line(list(spiral), darkness, width=0.6)

    def cross(self, point, darkness=None, reach=1.5):
        for slope in (1, -1):
            x, y = self._near(point)
            ends = [(x - reach, y - reach * slope), (x + reach, y + reach * slope)]
            self.line([self._near(end) for end in ends], darkness)

    def tick(self, point, darkness=None):
        x, y = self._near(point)
        self.line(
            [self._near(each) for each in [(x - 1.2, y - 0.3), (x - 0.3, y + 0.8), (x + 1.5, y - 1.6)]],
            darkness,
        )

    def mark(self, point, darkness=None):
        draw = {"ticks": self.tick, "crosses": self.cross}.get(self.style, self.fill)
        draw(point, darkness or self.darkness * self.rng.uniform(0.88, 1.05))

    def ring(self, point):
        (x, y), radius = self._near(point, 0.2), self.rng.uniform(2.3, 3)
        self.line([(x + radius * math.cos(at / 3), y + radius * math.sin(at / 3)) for at in range(20)])

    def character(self, point, darkness=None, size=1.0):
        rng = self.rng
        points = [(rng.uniform(-1.3, 1.3), y + rng.uniform(-0.3, 0.3)) for y in (-1.6, -0.5, 0.5, 1.6)]
        self.line([(point[0] + x * size, point[1] + y * size) for x, y in points], darkness)

    def write(self, box: Box, characters=5, darkness=None):
        x, y = box.x + self.rng.uniform(3, 8), box.y + box.height / 2
        for _ in range(characters):
            if x < box.x + box.width - 3:
                self.character(self._near((x, y), 0.3), darkness, size=self.rng.uniform(0.9, 1.3))
            x += self.rng.uniform(3, 5)

    def put(self, field, filling):
        for point in filling.bubbles:
            self.mark(point)
        for point, _ in filling.cells:
            self.character(self._near(point))
        for box, text in zip(field.boxes, filling.written, strict=False):
            self.write(box, len(text))


@dataclass(frozen=True)
class Scanner:
    dpi: int = 200
    turn: float = 0
    """In degrees."""
    size: float = 1
    """To which the printer shrank the page."""
    quality: int = 80
    noise: float = 2
    is_black_and_white: bool = False
    is_photo: bool = False
    has_shadow: bool = False
    has_streaks: bool = False
    has_fold: bool = False
    is_torn: bool = False
    shows_through: bool = False

    @classmethod
    def some(cls, rng: random.Random):
        is_photo = rng.random() < 0.15
        return cls(
            dpi=200 if is_photo else rng.choices([150, 200, 300, 600], [30, 55, 14, 1])[0],
            turn=rng.choice([0, 0, 0, 180, 180, 90]) + rng.uniform(-3, 3) * (2 if is_photo else 1),
            size=rng.choice([1, rng.uniform(0.9, 1)]),
            quality=rng.randint(40, 90),
            noise=rng.uniform(1, 5),
            is_black_and_white=not is_photo and rng.random() < 0.15,
            is_photo=is_photo,
            has_shadow=is_photo or rng.random() < 0.15,
            has_streaks=not is_photo and rng.random() < 0.15,
            has_fold=rng.random() < 0.06,
            is_torn=rng.random() < 0.05,
            shows_through=rng.random() < 0.3,
        )

    def scan(self, page: Image.Image, rng: random.Random) -> Image.Image:
        image = self._placed(self._worn(page, rng), rng)
        light = rng.uniform(0.72, 0.9) if self.is_photo else rng.uniform(0.92, 1)
        pixels = np.asarray(image, np.float32) * light + (12 if self.is_photo else 3)
        if self.has_shadow and not self.is_black_and_white:
            shade = Image.new("L", (60, 80), 255)
            x, y, radius = rng.uniform(0, 60), rng.uniform(0, 80), rng.uniform(15, 35)
            ImageDraw.Draw(shade).circle((x, y), radius, rng.randint(150, 220))
            shade = shade.filter(ImageFilter.GaussianBlur(rng.uniform(1, 6)))
            pixels *= np.asarray(shade.resize(image.size, Image.Resampling.BILINEAR)) / np.float32(255)
        for _ in range(rng.randint(1, 3) * self.has_streaks):
            x = rng.randrange(image.width)
            pixels[:, x : x + math.ceil(rng.uniform(0.1, 0.4) * self.dpi / 25.4)] *= rng.uniform(0.1, 0.85)
        pixels += self.noise * _grain(rng, pixels.shape)
        if self.is_black_and_white:
            return Image.fromarray(pixels > rng.uniform(150, 185))
        return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))

    def file(self, page: Image.Image, rng: random.Random) -> tuple[str, bytes]:
        """Its suffix and its bytes."""
        suffix, settings = ("png", {"compress_level": 1}) if self.is_black_and_white else ("jpeg", {})
        self.scan(page, rng).save(saved := BytesIO(), suffix, quality=self.quality, **settings)
        return suffix, saved.getvalue()

    def _worn(self, page, rng):
        pen, (width, height) = Pen(page, rng), (side / PER_MM for side in page.size)
        if self.shows_through:
            share, back = rng.uniform(0.02, 0.06), page.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
            back = back.filter(ImageFilter.BoxBlur(1)).point(lambda light: 255 - share * (255 - light))
            pen.page = ImageChops.multiply(pen.page, back)
        if self.has_fold:
            y = rng.uniform(0.2, 0.8) * height
            pen.line(
                [(3, y), (width - 3, y + rng.uniform(-6, 6))], rng.uniform(0.1, 0.5), rng.uniform(0.2, 0.6)
            )
        if self.is_torn:
            across, down = (rng.uniform(25, 45) * PER_MM for _ in range(2))
            ImageDraw.Draw(pen.page).polygon([(0, 0), (across, 0), (0, down)], rng.choice([20, 255]))
        return pen.page

    def _placed(self, page, rng):
        """Turned, shrunk and, in a photo, tilted and curled. A feeder also stretches a page unevenly."""
        zoom = self.dpi / 200
        if zoom < 1 or self.is_photo:
            page = page.filter(ImageFilter.BoxBlur(0.4))
        frame = np.array(page.size[:: -1 if 45 < self.turn % 180 < 135 else 1]) * zoom
        frame = (frame * (1.3 if self.is_photo else 1.02)).astype(int)
        cos, sin = math.cos(math.radians(self.turn)), math.sin(math.radians(self.turn))
        tilt = np.array([rng.uniform(-0.12, 0.12) for _ in range(2)]) * self.is_photo / page.size
        bend = np.array([rng.uniform(-1, 1) for _ in range(2)]) * PER_MM * (1 if self.is_photo else 0.3)

        def source(x, y):
            point = (np.array([x, y]) - frame / 2) @ [[cos, sin], [-sin, cos]] / zoom / self.size
            point = point / (1 + point @ tilt)
            return point + bend * math.cos(math.pi * point[1] / page.height) + np.array(page.size) / 2

        xs, ys = (np.linspace(0, side, 9).astype(int).tolist() for side in frame)
        mesh = [
            (
                (x, y, right, low),
                np.ravel([source(x, y), source(x, low), source(right, low), source(right, y)]).tolist(),
            )
            for x, right in pairwise(xs)
            for y, low in pairwise(ys)
        ]
        backing = rng.randint(30, 120) if self.is_photo else 250
        return page.transform(
            tuple(frame), Image.Transform.MESH, mesh, Image.Resampling.BILINEAR, fillcolor=backing
        )
