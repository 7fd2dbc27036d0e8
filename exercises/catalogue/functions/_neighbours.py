"""Points around a query, for the two nearest-neighbour functions."""

import numpy as np

from exercises.catalogue.functions._cases import integers
from exercises.kit import Draw
from solutions.neighbours import is_clear_cut


def draw_points(
    rng: Draw, size: int, features: int, k: int, *, special: bool = False
) -> tuple[np.ndarray, np.ndarray]:
    """Points and a query, with no tie over the k nearest, nor over those that a typical bug would take.

    If `special`, one point is at the query and two of the k nearest are equally far from it.
    """
    while True:
        offsets = integers(rng, (size, features), -40, 40)
        if special:
            at, one, other = rng.sample(range(size), 3)
            offsets[at], offsets[one] = 0, integers(rng, (features,), 1, 9)
            offsets[other] = -offsets[one]
        squares, sums = (offsets**2).sum(axis=1), abs(offsets).sum(axis=1)
        if special and (squares <= squares[one]).sum() > k:
            continue
        if all(is_clear_cut(ranks.tolist(), n) for ranks in (squares, sums, -squares) for n in (1, k)):
            # In quarters, which floats hold exactly.
            query = integers(rng, (features,), -20, 20)
            return (query + offsets) / 4, query / 4


def ranked(points: np.ndarray, query: np.ndarray, p: int = 2) -> np.ndarray:
    """The positions of the points, nearest first by the Lp distance."""
    return np.argsort((abs(points - query) ** p).sum(axis=1), kind="stable")
