"""How much ink is in bubbles and boxes.

Darkness runs from 0 for the paper just beside a place to 1 for black, so that shadows and grey paper do not
count. Paper stretches and curls, so each group of bubbles, and each box, is first found by its printed lines.
"""

from dataclasses import dataclass

import numpy as np
from PIL import Image

from grader.records.paper import RADIUS, Box
from workings.scans.locating import Array, projected

PER_MM = 4
_REACH = 2.0
"""Millimetres that printed lines are looked for around their place: under half the way to the next bubble."""
_INK = 0.2
_FAINTEST_LINE = 0.07


def _circle(radius: float, degrees: Array) -> Array:
    return np.column_stack([radius * np.cos(np.radians(degrees)), radius * np.sin(np.radians(degrees))])


def _lattice(across: float, down: float, step: float) -> Array:
    xs, ys = (np.arange(-round(half / step), round(half / step) + 1) * step for half in (across, down))
    return np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)


_INSIDE = np.array([point for point in _lattice(1.2, 1.2, 0.3) if np.hypot(*point) < 1.0])
_OUTLINE = _circle(RADIUS, np.arange(15, 360, 30))
_DIAGONALS = np.array([[quarter + 40, quarter + 50] for quarter in range(0, 360, 90)])
_AROUND = np.concatenate([_circle(radius, pair) for pair in _DIAGONALS for radius in (2.45, 2.8, 3.15)])
"""Six points towards each corner, where nothing is printed."""
_BUBBLE = np.concatenate([_INSIDE, _OUTLINE, _AROUND])
_CELL = _lattice(1.5, 1.8, 0.3)
_COARSE, _FINE = _lattice(1.75, 1.75, 0.35), _lattice(0.3, 0.3, 0.1)


@dataclass(frozen=True)
class Bubbles:
    """Each array has an entry for each bubble."""

    mean: Array
    peak: Array
    cover: Array
    """The share of the inside that is inked."""
    is_ruled: Array
    """Whether the ink is one straight line across or down the page, as a crease or a streak is."""
    corners: Array
    """How many of the four corners outside it are inked."""
    is_seen: Array
    """Whether its printed outline is where it should be."""
    shift: Array
    """How far the group lies from its place."""


@dataclass(frozen=True)
class Writing:
    is_seen: bool
    area: float
    """Of the ink, in square millimetres."""
    sketch: str


class Surface:
    """A picture of a page, addressed in the paper's millimetres."""

    def __init__(self, pixels: Array, homography: Array) -> None:
        # Single pixels are sampled, so each must stand for its whole share of the paper.
        image = Image.fromarray(pixels)
        ends = projected(homography, np.array([(100, 140), (101, 140)]))
        if (shrink := PER_MM / np.linalg.norm(ends[1] - ends[0])) < 0.8:
            size = round(image.width * shrink), round(image.height * shrink)
            homography = np.diag([size[0] / image.width, size[1] / image.height, 1]) @ homography
            image = image.resize(size, Image.Resampling.BOX)
            pixels = np.asarray(image)
        self._image, self._pixels, self._homography = image, pixels, homography
        self._flat = pixels.ravel()
        self._white = float(np.sort(pixels[::32, ::32], axis=None)[-(pixels.size // 10240) - 1])

    def _around(self, centres: Array, offsets: Array) -> Array:
        """The brightness at each offset from each centre. Perspective is the same across one group."""
        middle = centres.mean(axis=0)
        steps = projected(self._homography, middle + offsets) - projected(self._homography, middle)
        at, steps = projected(self._homography, centres).astype(np.float32), steps.astype(np.float32)
        xs, ys = ((at[:, None, axis] + steps[None, :, axis]).astype(np.int32) for axis in (0, 1))
        return np.asarray(self._flat.take(ys * self._pixels.shape[1] + xs, mode="clip"), np.float32)

    def _best(self, centres: Array, tries: Array) -> Array:
        """The one of `tries` that puts the most outlines on ink."""
        some = centres[:: len(centres) // 8 + 1]
        outlines = self._around(some, (tries[:, None] + _OUTLINE).reshape(-1, 2))
        # A filled bubble is dark at many shifts, so it must not outvote the empty ones.
        outlines = np.maximum(outlines, 0.45 * outlines.max()).sum(axis=0)
        return np.asarray(tries[outlines.reshape(len(tries), -1).sum(axis=1).argmin()])

    def _found(self, centres: Array) -> Array:
        """Where bubbles really are. A group that is well out of place may be out of shape too."""
        found = centres + self._best(centres, _COARSE)
        found += self._best(found, _FINE)
        if np.abs(found[0] - centres[0]).max() > 0.25 and len(centres) > 30:
            quarters = (centres > centres.mean(axis=0)) @ (1, 2)
            for quarter in np.unique(quarters):
                found[quarters == quarter] += self._best(found[quarters == quarter], _FINE)
        return np.asarray(found)

    def bubbles(self, centres: Array) -> Bubbles:
        found = self._found(centres)
        values = self._around(found, _BUBBLE)
        papers = np.sort(values[:, -len(_AROUND) :].reshape(len(centres), 4, -1), axis=2)[:, :, 3]
        # Across the edge of a shadow, opposite corners average to the light at the middle.
        white = np.maximum((papers[:, :2] + papers[:, 2:]).max(axis=1) / 2, 1)
        darkness = 1 - values / white[:, None]
        inside, outline, around = np.split(darkness, [len(_INSIDE), -len(_AROUND)], axis=1)
        peak = np.sort(inside, axis=1)[:, -3:].mean(axis=1)
        inked = inside > np.maximum(_INK, peak / 2)[:, None]
        drawn = np.sort(outline, axis=1)[:, 3:].mean(axis=1)
        return Bubbles(
            mean=inside.mean(axis=1),
            peak=peak,
            cover=(inside > _INK).mean(axis=1),
            is_ruled=_is_ruled(inked),
            corners=(around.reshape(len(centres), 4, -1).max(axis=2) > 0.3).sum(axis=1),
            is_seen=(drawn > max(0.08, 0.4 * np.sort(drawn)[len(drawn) // 3])) & (white > 0.3 * self._white),
            shift=(found - centres).mean(axis=0),
        )

    def written_cells(self, centres: Array) -> Array:
        """Whether a character is written in each."""
        values = self._around(centres, _CELL)
        white = np.sort(values, axis=1)[:, -len(_CELL) // 5]
        return np.asarray((values < (1 - _INK) * white[:, None]).sum(axis=1) >= 7)

    def writing(self, box: Box) -> Writing:
        margin = round((_REACH + 1) * PER_MM)
        patch = np.asarray(flattened(self._image, self._homography, box, _REACH + 1, PER_MM), np.float32)
        white = max(float(np.percentile(patch[::3, ::3], 70)), 1)
        across, down = _lines(patch), _lines(patch.T).T
        top, bottom, rows_seen = _sides(across[:, margin:-margin], margin)
        left, right, columns_seen = _sides(down[margin:-margin].T, margin)
        inside = np.s_[top + 4 : bottom - 3, left + 4 : right - 3]
        lines = np.maximum(across, down)[inside]
        # Noise is scattered, but a stroke goes on.
        lasting = (lines[1:, 1:] + lines[:-1, 1:] + lines[1:, :-1] + lines[:-1, :-1]) / 4
        inked = (lasting > _FAINTEST_LINE) | (patch[inside][1:, 1:] < 0.4 * white)
        area = float(inked.sum()) / PER_MM**2
        is_seen = rows_seen + columns_seen >= 3 and white > 0.3 * self._white
        return Writing(is_seen, area, _sketch(inked, box) if area else "")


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
    return image.transform(size, Image.Transform.PERSPECTIVE, list(whole.ravel()[:8] / whole[2, 2]), resample)


def _is_ruled(inked: Array) -> Array:
    weights = inked / np.maximum(inked.sum(axis=1, keepdims=True), 1)
    xx, yy = (weights @ axis**2 - (weights @ axis) ** 2 for axis in _INSIDE.T)
    return np.asarray(np.minimum(xx, yy) < 0.14 * np.maximum(xx, yy))


def _lines(patch: Array) -> Array:
    """How much darker each pixel is than both those a little above and below. A shadow's edge is not."""
    lines, beside = np.zeros_like(patch), np.minimum(patch[:-6], patch[6:])
    lines[3:-3] = np.maximum(beside - patch[3:-3], 0) / (beside + 8)
    return lines


def _sides(lines: Array, margin: int) -> tuple[int, int, int]:
    """The rows of a box's two printed sides, and how many of them are there from end to end."""
    span, reach = len(lines) - 2 * margin, round(_REACH * PER_MM)
    profile = lines.mean(axis=1)
    starts = np.arange(margin - reach, margin + reach + 1)
    first = int(starts[(np.sqrt(profile[starts]) + np.sqrt(profile[starts + span])).argmax()])
    strengths = (lines[row - 3 : row + 4].max(axis=0) for row in (first, first + span))
    return first, first + span, sum(bool((each > 0.08).mean() > 0.8) for each in strengths)


def _sketch(inked: Array, box: Box) -> str:
    size = max(1, round(box.width / 2.5)), max(1, round(box.height / 2.5))
    squares = Image.fromarray(inked.astype(np.uint8) * 255).resize(size, Image.Resampling.BILINEAR)
    return "".join(map(str, (np.asarray(squares).ravel() // 16).clip(0, 9)))


def has_ink(pixels: Array) -> bool:
    """For a page with no codes. A scan's edges are often dark, and a little dust is everywhere."""
    height, width = pixels.shape
    patch = pixels[height // 25 : -height // 25, width // 25 : -width // 25].astype(np.float32)
    if min(patch.shape) < 100 or patch.mean() < 100:
        return True
    return bool((np.maximum(_lines(patch), _lines(patch.T).T) > 0.14).mean() > 0.00015)
