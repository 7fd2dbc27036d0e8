"""Choosing five options so that no way of guessing pays.

A cue is anything by which a guesser can sort the options: value, length, likeness to the rest. Many slates
of five are proposed. From them a hand is dealt in which the right option takes each of the five ranks of
every cue equally often, and one slate of the hand is taken at random. So a named mistake appears as often
as it can without pointing to the answer.
"""

from collections.abc import Hashable, Iterable, Sequence
from functools import cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from exercises.draw import Draw, require

OPTIONS = 5
SLATES = 400
_HAND = 240
_WHOLE = 60
"""Ties share a rank, and up to five of them divide this. Whole numbers come out alike on every machine."""
_BELOW, _LEVEL, _RANK = np.ogrid[:OPTIONS, 1 : OPTIONS + 1, :OPTIONS]
_EXCESS = ((_BELOW <= _RANK) & (_RANK < _BELOW + _LEVEL)) * (_WHOLE // _LEVEL) - _WHOLE // OPTIONS
"""By how many options are below the right one, how many others are level with it, and the rank guessed."""

Array: TypeAlias = NDArray[Any]


def stream(rng: Draw) -> np.random.RandomState:
    # numpy promises to keep the stream of this class, unlike that of Generator.
    return np.random.RandomState(rng.integer(0, 2**32 - 1))


def sharing(pieces: Sequence[Iterable[Hashable]]) -> Array:
    """How many pieces each two candidates have in common."""
    columns: dict[Hashable, int] = {}
    rows = [[columns.setdefault(piece, len(columns)) for piece in each] for each in pieces]
    has = np.zeros((len(rows), len(columns)), dtype=np.int64)
    for i, row in enumerate(rows):
        has[i, row] = 1
    return has @ has.T


def among(slates: Array, pairs: Array) -> Array:
    """For each option of each slate, its four entries of `pairs`: one for each other option."""
    others = np.array([[j for j in range(OPTIONS) if j != i] for i in range(OPTIONS)])
    found: Array = pairs[slates[:, :, None], slates[:, others]]
    return found


def _excess(cue: Array) -> Array:
    """For each slate and rank, how far above chance a guesser who takes that rank would score."""
    options = np.ascontiguousarray(cue.T)  # numpy is far quicker along the longer side.
    excess: Array = _EXCESS[(options < options[0]).sum(axis=0), (options == options[0]).sum(axis=0) - 1]
    return excess


def _hand(cues: Sequence[tuple[int, Array]], merit: Array) -> list[int]:
    # Floats hold these small whole numbers exactly, and multiply faster.
    excess = np.hstack([weight * _excess(cue) for weight, cue in cues]).astype(np.float32)
    cost = (excess * excess).sum(axis=1, dtype=np.float64) - merit * _WHOLE**2
    hand = []
    added = cache(lambda slate: 2 * (excess @ excess[slate]).astype(np.float64))
    for _ in range(_HAND):
        # The slate that brings the hand's total excess nearest to nothing.
        hand.append(int(cost.argmin()))
        cost += added(hand[-1])
    return hand


def fair_slate(
    slates: Array, cues: Sequence[tuple[int, Array]], merit: Array, rng: Draw, rank: int | None = None
) -> list[int]:
    """One row of `slates`, whose first column is the right option.

    A cue is its weight and a score for each entry of `slates`. Slates of more `merit` are preferred.
    With `rank`, the right option must have that rank by the first cue, or the variant is drawn again.
    """
    hand = _hand(cues, merit)
    shares = np.ones(_HAND, dtype=np.int64)
    if rank is not None:
        shares = _excess(cues[0][1])[hand, rank] + _WHOLE // OPTIONS
        require(shares.any(), "its answer is too near the end of its range")
    pick = shares.cumsum().searchsorted(rng.integer(1, int(shares.sum())))
    return [int(index) for index in slates[hand[pick]]]
