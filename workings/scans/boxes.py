"""Whether anything is written in a page's boxes. What it says is for a person to read."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from PIL import Image

from grader.records.paper import Box
from workings.scans.locating import Array
from workings.scans.surface import PER_MM, Surface

_REACH, _MARGIN = 2 * PER_MM, 3 * PER_MM
"""Pixels around its place within which a box's sides are looked for, and that are looked at."""
_FAINTEST = 0.07
_LEAST_WRITING = 0.7
"""Square millimetres. A speck of dust has less, and a faint minus sign has more."""


@dataclass(frozen=True)
class Writing:
    is_seen: bool
    """Whether the box's printed sides are where they should be."""
    sketch: str
    """A digit for the ink in each small square. Empty if nothing is written."""


def measure_boxes(surface: Surface, boxes: Sequence[Box]) -> list[Writing]:
    by_size = defaultdict(list)
    for at, box in enumerate(boxes):
        by_size[box.width, box.height].append(at)
    found: dict[int, Writing] = {}
    for alike in by_size.values():
        found.update(zip(alike, _measured(surface, [boxes[at] for at in alike]), strict=True))
    return [found[at] for at in range(len(boxes))]


def _measured(surface: Surface, boxes: Sequence[Box]) -> Iterator[Writing]:
    patches = np.stack([surface.patch(box, _MARGIN / PER_MM) for box in boxes])
    sample = np.sort(patches[:, ::4, ::4].reshape(len(boxes), -1), axis=1)
    whites = sample[:, sample.shape[1] * 7 // 10].astype(float)
    across, down = _lines(patches), _lines(patches.swapaxes(1, 2))
    tops, rows_seen = _sides(across[:, :, _MARGIN:-_MARGIN:2], whites)
    lefts, columns_seen = _sides(down[:, :, _MARGIN:-_MARGIN:2], whites)
    lines = np.maximum(across, down.swapaxes(1, 2)).astype(np.uint16)
    # Noise is scattered, but a stroke goes on.
    lasting = lines[:, 1:] + lines[:, :-1]
    lasting = lasting[:, :, 1:] + lasting[:, :, :-1]
    inked = lasting > (4 * _FAINTEST * (whites + 8)).astype(np.uint16)[:, None, None]
    inked |= patches[:, 1:, 1:] < (0.4 * whites).astype(np.uint8)[:, None, None]
    height, width = (side - 2 * _MARGIN for side in patches.shape[1:])
    are_seen = (rows_seen + columns_seen >= 3) & (whites > surface.darkest_paper)
    for box, ink, top, left, is_seen in zip(boxes, inked, tops, lefts, are_seen.tolist(), strict=True):
        inside = ink[top + 4 : top + height - 4, left + 4 : left + width - 4]
        is_written = np.count_nonzero(inside) >= _LEAST_WRITING * PER_MM**2
        yield Writing(is_seen, _sketch(inside, box) if is_written else "")


def _lines(patches: Array) -> Array:
    """How much darker each pixel is than both those a little above and below. A shadow's edge is not."""
    lines, middle = np.zeros_like(patches), patches[:, 3:-3]
    lines[:, 3:-3] = np.maximum(np.minimum(patches[:, :-6], patches[:, 6:]), middle) - middle
    return lines


def _sides(lines: Array, whites: Array) -> tuple[Array, Array]:
    """For each box: the row of its first side, and how many of that and the opposite run from end to end."""
    span, starts = lines.shape[1] - 2 * _MARGIN, np.arange(_MARGIN - _REACH, _MARGIN + _REACH + 1)
    first, second = (np.sqrt(lines[:, starts + step].sum(axis=2, dtype=np.float32)) for step in (0, span))
    rows = starts[(first + second).argmax(axis=1)]
    near = rows[:, None, None] + np.add.outer([0, span], np.arange(-3, 4))
    strength = lines[np.arange(len(lines))[:, None, None], near].max(axis=2)
    return rows, ((strength > 0.08 * whites[:, None, None]).mean(axis=2) > 0.8).sum(axis=1)


def _sketch(inked: Array, box: Box) -> str:
    size = max(1, round(box.width / 2.5)), max(1, round(box.height / 2.5))
    squares = Image.fromarray(inked.astype(np.uint8) * 255).resize(size, Image.Resampling.BILINEAR)
    return str(((np.asarray(squares) // 16).clip(0, 9) + ord("0")).tobytes().decode())


def has_ink(pixels: Array) -> bool:
    """For a page with no codes. A scan's edges are often dark, and a little dust is everywhere."""
    height, width = pixels.shape
    patch = pixels[None, height // 25 : -height // 25, width // 25 : -width // 25]
    if min(height, width) < 100 or (white := patch.mean()) < 100:
        return True
    lines = np.maximum(_lines(patch), _lines(patch.swapaxes(1, 2)).swapaxes(1, 2))
    return bool((lines > 0.14 * white).mean() > 0.00015)
