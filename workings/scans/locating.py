"""Which page a picture shows, and where on it each millimetre of the paper is."""

from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
import zxingcpp
from numpy.typing import NDArray

from grader.records.page_codes import PageCode
from grader.records.paper import Paper

Array: TypeAlias = NDArray[Any]
Corners: TypeAlias = dict[int, Array]
"""For each corner of the page whose code was found, that code's own four corners, in pixels."""

_QR = zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode)
_IN_MARGINS = 6
_SAMPLED = np.array([0.005, 0.012, 0.02, 0.98, 0.988, 0.995, *np.linspace(0.04, 0.96, 42)])
"""Where streaks are looked for. Unlike a printed line, a streak crosses the margins."""
_FLAT, _BENT = 0.35, 2.0
"""Millimetres by which codes may be out of place on a scan, and on a photo of a curled page."""


def without_streaks(pixels: Array) -> Array:
    """Dust in a scanner draws a line down the whole page."""
    pixels = pixels.copy()
    for view in (pixels, pixels.T):
        rows = view[(_SAMPLED * len(view)).astype(int)].astype(np.float32) + 1
        light = rows / np.minimum(np.roll(rows, 4, axis=1), np.roll(rows, -4, axis=1))
        is_darker = light < 0.96
        is_streak = (is_darker.mean(axis=0) > 0.6) & (is_darker[:_IN_MARGINS].mean(axis=0) >= 0.5)
        streaks = np.flatnonzero(is_streak[4:-4]) + 4
        if not 0 < len(streaks) < len(is_streak) / 20:
            continue
        shares = np.median(light[:, streaks], axis=0)
        view[:, streaks] = np.minimum(view[:, streaks] / shares, 255)
        # Under a dark one, what is left is mostly noise. It is painted over with what lies beside it.
        dark = streaks[shares < 0.6]
        clear = np.setdiff1d(np.arange(len(is_streak)), dark)
        after = np.searchsorted(clear, dark)
        view[:, dark] = np.maximum(view[:, clear[after - 1]], view[:, clear[after]])
    return pixels


def codes_on(pixels: Array) -> dict[PageCode, Corners]:
    found: dict[PageCode, Corners] = {}
    for barcode in zxingcpp.read_barcodes(
        pixels, _QR, try_rotate=False, try_downscale=False, try_invert=False
    ):
        if read := PageCode.read(barcode.text):
            at = barcode.position
            points = [
                (each.x, each.y) for each in (at.top_left, at.top_right, at.bottom_right, at.bottom_left)
            ]
            found.setdefault(read[0], {})[read[1]] = np.array(points, float)
    return found


def projected(homography: Array, points: Array) -> Array:
    mapped = points @ homography[:, :2].T + homography[:, 2]
    return np.asarray(mapped[..., :2] / mapped[..., 2:])


def homography_of(paper: Paper, corners: Mapping[int, Array]) -> Array | None:
    """None with fewer than three codes, since two cannot show how a photo was tilted."""
    if len(corners) < 3:
        return None
    boxes, square = paper.code_boxes(), np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    printed = np.concatenate([(boxes[at].x, boxes[at].y) + square * boxes[at].width for at in corners])
    seen = np.concatenate(list(corners.values()))
    if len(corners) == 4:  # A code's middle is known better than its corners.
        ways = [(printed.reshape(4, 4, 2).mean(axis=1), seen.reshape(4, 4, 2).mean(axis=1), True, _BENT)]
    else:
        ways = [(printed, seen, False, _FLAT), (printed, seen, True, _BENT)]
    for source, target, is_tilted, allowed in ways:
        homography = _fitted(source, target, is_tilted)
        if abs(np.linalg.det(homography)) > 1:
            error = projected(np.linalg.inv(homography), seen) - printed
            if np.sqrt((error**2).sum(axis=1).mean()) < allowed:
                return homography
    return None


def _fitted(source: Array, target: Array, is_tilted: bool) -> Array:
    plain, zeros = np.column_stack([source, np.ones(len(source))]), np.zeros((len(source), 3))
    rows = np.block(
        [
            [plain, zeros, -source * target[:, :1] * is_tilted],
            [zeros, plain, -source * target[:, 1:] * is_tilted],
        ]
    )
    return np.append(np.linalg.lstsq(rows, target.T.ravel(), rcond=None)[0], 1).reshape(3, 3)
