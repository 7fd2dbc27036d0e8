"""Choosing five options so that no way of guessing pays.

A cue is anything by which a guesser can sort the options: value, length, likeness to the rest. Many slates
of five are proposed. From them a hand is dealt in which the right option takes each of the five ranks of
every cue equally often, and one slate of the hand is taken at random. So a named mistake appears as often
as it can without pointing to the answer.
"""

from collections.abc import Hashable, Iterable, Sequence
from math import prod
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from exercises.draw import Draw, require

OPTIONS = 5
SLATES = 400
TOO_NEAR = "its answer is too near the end of its range"
_HAND = 240
_WHOLE = 60
"""Ties share a rank, and up to five of them divide this. Whole numbers come out alike on every machine."""
_BELOW, _LEVEL, _RANK = np.ogrid[:OPTIONS, 1 : OPTIONS + 1, :OPTIONS]
_SHARES = ((_BELOW <= _RANK) & (_RANK < _BELOW + _LEVEL)) * (_WHOLE // _LEVEL)
"""By how many options are below the right one, how many others are level with it, and the rank guessed."""
# Floats hold these small whole numbers exactly, and multiply faster.
_EXCESS = (_SHARES - _WHOLE // OPTIONS).reshape(-1, OPTIONS).astype(np.float32)
_OTHERS = np.array([[j for j in range(OPTIONS) if j != i] for i in range(OPTIONS)]).T

Array: TypeAlias = NDArray[Any]


def chances(rng: Draw, below: int, *shape: int) -> Array:
    """An array of whole numbers from 0 up to `below`, which is small. They are alike on every machine."""
    bits = np.frombuffer(rng.bytes(2 * prod(shape)), dtype="<u2").astype(np.int32)
    return (bits * below >> 16).reshape(shape)


def first_five(order: Array) -> Array:
    """For each row, the columns of its five least entries. Of two that are equal, the earlier comes first."""
    size = order.shape[1]
    columns: Array = np.sort(order * size + np.arange(size, dtype=np.int32))[:, :OPTIONS] % size
    return columns


def sharing(pieces: Sequence[Iterable[Hashable]]) -> Array:
    """How many pieces each two candidates have in common."""
    columns: dict[Hashable, int] = {}
    size = len(pieces)
    places = [
        columns.setdefault(piece, len(columns)) * size + i for i, each in enumerate(pieces) for piece in each
    ]
    has = np.zeros((len(columns), size))
    has.put(places, 1)
    return has.T @ has


def among(slates: Array, pairs: Array) -> Array:
    """For each option of each slate, its entries of `pairs`. The first axis is over the other four."""
    options = slates.T
    found: Array = pairs.take(options * len(pairs) + options[_OTHERS])
    return found.transpose(0, 2, 1)


def _excess(cues: Array) -> Array:
    """For each slate, cue and rank, how far above chance a guesser who takes that rank would score."""
    right, wrong = cues[:, :1], cues[:, 1:]
    below, level = (each.sum(axis=1, dtype=np.uint8) for each in (wrong < right, wrong == right))
    excess: Array = _EXCESS.take((below * OPTIONS + level).T, axis=0)
    return excess


def _hand(excess: Array, merit: Array) -> list[int]:
    cost = np.einsum("ij,ij->i", excess, excess).astype(np.float64) - merit * _WHOLE**2
    hand: list[int] = []
    added: dict[int, Array] = {}
    doubled = 2 * excess
    for _ in range(_HAND):
        # The slate that brings the hand's total excess nearest to nothing.
        hand.append(slate := int(cost.argmin()))
        if slate not in added:
            added[slate] = doubled.dot(excess[slate]).astype(np.float64)
        cost += added[slate]
    return hand


def fair_slate(
    slates: Array, cues: Sequence[tuple[int, Array]], merit: Array, rng: Draw, rank: int | None = None
) -> list[int]:
    """One row of `slates`, whose first column is the right option.

    A cue is its weight and a score for each entry of `slates`. Slates of more `merit` are preferred.
    With `rank`, the right option must have that rank by the first cue, or the variant is drawn again.
    """
    excess = _excess(np.array([cue.T for _, cue in cues], dtype=np.float64))  # numpy likes a long last axis.
    weights = np.array([weight for weight, _ in cues], dtype=np.float32).repeat(OPTIONS)
    hand = _hand(excess.reshape(len(slates), -1) * weights, merit)
    shares = np.ones(_HAND, dtype=np.int64)
    if rank is not None:
        shares = excess[hand, 0, rank].astype(np.int64) + _WHOLE // OPTIONS
        require(shares.any(), TOO_NEAR)
    pick = shares.cumsum().searchsorted(rng.integer(1, int(shares.sum())))
    return [int(index) for index in slates[hand[pick]]]
