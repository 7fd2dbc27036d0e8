"""Drawing the arguments of hidden cases."""

from collections.abc import Callable, Iterable, Sequence
from itertools import cycle, islice
from math import prod
from typing import Any, TypeVar

import numpy as np

from exercises.draw import Draw, Redraw
from exercises.functions.exercise import stored_result
from grader.sandbox.matching import could_share

Size = TypeVar("Size")

_MOST_TRIES = 200
_CLEAR_DIFFERENCE = 1e-4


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


def exposing(
    draw: Callable[[Size], tuple[Any, ...]],
    sizes: Sequence[Size],
    right: Callable[..., Any],
    wrong: Iterable[Callable[..., Any]],
) -> list[tuple[Any, ...]]:
    """A case of each size, and as many more as it takes for each wrong function to fail one.

    Where results are few, such as labels, a wrong function could otherwise pass a whole group by luck.
    """
    cases: list[tuple[Any, ...]] = []
    unexposed = list(wrong)
    for size in islice(cycle(sizes), _MOST_TRIES):
        case = draw(size)
        expected = stored_result(right(*case))
        lucky = [f for f in unexposed if could_share(stored_result(f(*case)), expected, _CLEAR_DIFFERENCE)]
        if len(cases) < len(sizes) or lucky != unexposed:
            cases.append(case)
        unexposed = lucky
        if len(cases) >= len(sizes) and not unexposed:
            return cases
    raise Redraw("a wrong function passes every case of a group")
