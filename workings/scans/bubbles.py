"""How much ink is in a page's bubbles.

Darkness runs from 0 for the paper just beside a bubble to 1 for black, so that shadows and grey paper do not
count. Paper stretches and curls, so each group of bubbles is first found by its printed outlines.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from grader.records.paper import RADIUS
from workings.scans.locating import Array
from workings.scans.surface import Surface

_INK = 0.2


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
_CLOSE = _circle(2.15, _DIAGONALS.ravel())
_BUBBLE = np.concatenate([_INSIDE, _OUTLINE, _CLOSE, _AROUND])
_CELL = _lattice(1.5, 1.8, 0.3)
_NEAR, _FAR = _lattice(0.36, 0.36, 0.12), _lattice(1.75, 1.75, 0.35)
"""Shifts that are tried. The largest is under half the way to the next bubble."""
_GUIDES = 6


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
    traces: Array
    """Likewise, counting faint ink and ink that nearly touches it."""
    is_seen: Array
    """Whether its printed outline is where it should be."""
    shift: Array
    """How far it lies from its place."""


def measure_bubbles(surface: Surface, groups: Sequence[Array]) -> Bubbles:
    """Those of all the groups, one after another."""
    centres = np.concatenate([np.empty((0, 2)), *groups])
    shift = _shifts(surface, groups) if groups else centres
    values = surface.around(centres + shift, _BUBBLE).astype(np.float32)
    corners = np.sort(values[:, -len(_AROUND) :].reshape(-1, 4, len(_AROUND) // 4), axis=2)
    # Across the edge of a shadow, opposite corners average to the light at the middle.
    white = np.maximum((corners[:, :2, 3] + corners[:, 2:, 3]).max(axis=1) / 2, 1)
    ends = np.cumsum([len(_INSIDE), len(_OUTLINE), len(_CLOSE)])
    inside, outline, close, _ = np.split(1 - values / white[:, None], ends, axis=1)
    peak = np.sort(inside, axis=1)[:, -3:].mean(axis=1)
    drawn = np.sort(outline, axis=1)[:, 3:].mean(axis=1)
    usual, blur = np.median([drawn, close.mean(axis=1)], axis=1) if groups else (0, 0)
    is_close = close.reshape(-1, 4, 2).min(axis=2) > 0.15 + 1.5 * blur
    return Bubbles(
        mean=inside.mean(axis=1),
        peak=peak,
        cover=(inside > _INK).mean(axis=1),
        is_ruled=_is_ruled(inside > np.maximum(_INK, peak / 2)[:, None]),
        corners=(corners[:, :, 0] < 0.7 * white[:, None]).sum(axis=1),
        traces=(is_close | (corners[:, :, 0] < 0.86 * corners[:, :, 4])).sum(axis=1),
        is_seen=(drawn > max(0.08, 0.35 * usual)) & (white > surface.darkest_paper),
        shift=shift,
    )


def _shifts(surface: Surface, groups: Sequence[Array]) -> Array:
    guides = _guides(groups)
    shifts, is_found = _best(surface, guides, _NEAR)
    if (lost := ~is_found).any():
        shifts[lost] = _best(surface, guides[lost], _FAR)[0]
        shifts[lost] += _best(surface, guides[lost] + shifts[lost, None], _NEAR)[0]
    each = [np.tile(shift, (len(group), 1)) for group, shift in zip(groups, shifts, strict=True)]
    # A grid that is well out of place may be out of shape too.
    for group, its in zip(groups, each, strict=True):
        if len(group) > 30 and np.abs(its[0]).max() > 0.2:
            _, quarters = np.unique((group > group.mean(axis=0)) @ (1, 2), return_inverse=True)
            parts = [(group + its)[quarters == quarter] for quarter in range(quarters.max() + 1)]
            its += _best(surface, _guides(parts), _NEAR)[0][quarters]
    return np.concatenate(each)


def _guides(groups: Sequence[Array]) -> Array:
    """A few bubbles from all over each group."""
    return np.stack([group[np.arange(_GUIDES) * (len(group) - 1) // (_GUIDES - 1)] for group in groups])


def _best(surface: Surface, guides: Array, tries: Array) -> tuple[Array, Array]:
    """For each group, the one of `tries` that puts its outlines on most ink, and whether they plainly fit."""
    values = surface.around(guides.reshape(-1, 2), (_OUTLINE[:, None] + tries).reshape(-1, 2))
    values = values.reshape(len(guides), -1, len(tries))
    white = values.max(axis=(1, 2))
    # A filled bubble is dark at many shifts, so it must not outvote the empty ones.
    light = np.maximum(values, (white * 0.45).astype(np.uint8)[:, None, None]).sum(axis=1, dtype=np.uint16)
    best = tries[light.argmin(axis=1)]
    is_dark = light.min(axis=1) < 0.72 * values.shape[1] * white
    return best, is_dark & (np.abs(best).max(axis=1) < tries.max())


def _is_ruled(inked: Array) -> Array:
    count = np.maximum(inked.sum(axis=1, keepdims=True), 1)
    means, squares = np.split(inked @ np.hstack([_INSIDE, _INSIDE**2]) / count, 2, axis=1)
    spread = squares - means**2
    return np.asarray(spread.min(axis=1) < 0.14 * spread.max(axis=1))


def written_cells(surface: Surface, centres: Array) -> Array:
    """Whether a character is written in each of the cells above a grid."""
    values = surface.around(centres, _CELL)
    white = np.sort(values, axis=1)[:, -len(_CELL) // 5]
    return np.asarray((values < (1 - _INK) * white[:, None]).sum(axis=1) >= 7)
