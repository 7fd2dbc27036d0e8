"""Drawing the arguments of hidden cases."""

from collections.abc import Sequence
from math import prod

import numpy as np

from exercises.kit import Draw


def integers(rng: Draw, shape: Sequence[int], low: int, high: int) -> np.ndarray:
    return np.reshape(rng.integers(prod(shape), low, high), shape)


def halves(rng: Draw, *shape: int, up_to: int = 3) -> np.ndarray:
    """Multiples of a half, of either sign and never zero. Floats hold their sums and products exactly."""
    return np.reshape([rng.nonzero(-2 * up_to, 2 * up_to) / 2 for _ in range(prod(shape))], shape)


def distributions(rng: Draw, *shape: int) -> np.ndarray:
    """Positive probabilities that sum to 1 along the last axis."""
    return np.reshape([n / 20 for _ in range(prod(shape[:-1])) for n in rng.counts(shape[-1], 20)], shape)


def ruling_out(row: np.ndarray, state: int) -> np.ndarray:
    """The distribution with one state's probability handed to the state before it."""
    changed = row.copy()
    changed[state - 1], changed[state] = round(row[state - 1] + row[state], 10), 0
    return changed
