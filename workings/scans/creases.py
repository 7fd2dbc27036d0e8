"""Where a page was folded. Unlike anything printed or written, a crease runs from margin to margin."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from grader.records.paper import Paper
from workings.scans.locating import Array
from workings.scans.surface import Surface

_MARGIN, _CLEAR_OF_CODES = 7.0, 28.0
_STEP, _HALF_WIDTH, _BESIDE = 0.15, 0.6, 0.85
_FAINTEST = 0.035
_MOST_ENDS = 3
_BOWS = np.arange(-1.5, 1.51, 0.25)
"""How far a crease's middle may be from the straight line between its ends."""


def smooth_creases(surface: Surface, paper: Paper) -> None:
    """Paint over each with what lies beside it. It is too narrow to hide a mark."""
    size = np.array([paper.width, paper.height])
    for along, across in (np.eye(2), np.eye(2)[::-1]):
        ends = [
            _crossings(surface, at * along, across, size @ across) for at in (_MARGIN, size @ along - _MARGIN)
        ]
        for start, end in product(*ends):
            if (line := _between(surface, start, end, across)) is not None:
                beside = surface.around(line, np.outer([-_BESIDE, _BESIDE], across)).max(axis=1)
                surface.paint(
                    line, np.outer(np.arange(-_HALF_WIDTH, _HALF_WIDTH + 0.01, _STEP), across), beside
                )


def _ridge(surface: Surface, points: Array, across: Array, length: float) -> Array:
    """How much darker a short line through each point is than both its sides."""
    along = np.outer(np.linspace(-length / 2, length / 2, 5), across[::-1])
    offsets = np.concatenate([along + side * across for side in (-_BESIDE, 0, _BESIDE)])
    before, middle, after = surface.around(points, offsets).reshape(-1, 3, 5).sum(axis=2).T + 1.0
    return np.asarray(1 - middle / np.minimum(before, after))


def _crossings(surface: Surface, start: Array, across: Array, length: float) -> Iterator[Array]:
    points = start + np.outer(np.arange(_CLEAR_OF_CODES, length - _CLEAR_OF_CODES, 0.25), across)
    darkness = _ridge(surface, points, across, 4)
    for _ in range(_MOST_ENDS):
        if darkness[at := int(darkness.argmax())] > _FAINTEST:
            yield points[at]
            darkness[max(at - 8, 0) : at + 8] = 0


def _between(surface: Surface, start: Array, end: Array, across: Array) -> Array | None:
    """Points all along the crease that joins two crossings, if one does."""

    def curve(bow: float, count: int) -> Array:
        share = np.linspace(0, 1, count)[:, None]
        return np.asarray(start + share * (end - start) + 4 * bow * share * (1 - share) * across)

    darkness = _ridge(surface, np.concatenate([curve(bow, 80) for bow in _BOWS]), across, 1.5)
    darkness = np.median(darkness.reshape(len(_BOWS), -1), axis=1)
    if darkness.max() < _FAINTEST:
        return None
    return curve(_BOWS[darkness.argmax()], round(float(np.linalg.norm(end - start)) / _STEP))
