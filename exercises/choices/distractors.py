"""Wrong options for a part: its named mistakes, and plausible values grown from them and from the answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic

import numpy as np

from exercises.choices.balance import (
    OPTIONS,
    SLATES,
    TOO_NEAR,
    Array,
    among,
    chances,
    fair_slate,
    first_five,
    sharing,
)
from exercises.choices.family import Family, V
from exercises.draw import Draw, require
from exercises.vetting.marks import confusable
from grader.errors import Unreadable
from grader.records import key

_POOL = 28
_TRIES = 160
_MISTAKE_MERIT = np.array([0, 60, 80, 95, 105])
"""What a slate is worth, against its unfairness, by the number of named mistakes on it."""
_PLAIN_TO_SEE = 6
"""The weight of the cues that any guesser knows: size, length and a ± pair."""


@dataclass(frozen=True)
class _Candidate(Generic[V]):
    value: V
    parent: int
    """The candidate that it is a variation of. The answer comes first, and is its own parent."""
    is_named: bool = False


def five_values(family: Family[V], record: key.Part, rng: Draw, rank: int | None) -> list[V]:
    """The right value, and then four wrong ones. `rank` is how many of those must be smaller."""
    pool = _pool(family, record, rng)
    require(len(pool) >= OPTIONS, f"part {record.name!r} has fewer than five possible answers")
    fixture = family.fixture()
    values = [candidate.value for candidate in pool] + ([] if fixture is None else [fixture])
    measures = np.array([family.measures(value) for value in values]).T
    if rank is not None:  # `fair_slate` would find this too, but only after all its work.
        own, others = measures[0, 0], measures[0, 1:]
        require((others <= own).sum() >= rank and (others >= own).sum() >= OPTIONS - 1 - rank, TOO_NEAR)
    slates = _slates(pool, rng)
    if fixture is not None:
        slates[:, -1] = len(pool)
    named = np.array([*(candidate.is_named for candidate in pool), False])
    merit = _MISTAKE_MERIT[named[slates].sum(axis=1)]
    return [values[i] for i in fair_slate(slates, _cues(family, values, measures, slates), merit, rng, rank)]


def _pool(family: Family[V], record: key.Part, rng: Draw) -> list[_Candidate[V]]:
    values = [family.value(family.part.answer)]
    pool, tried = [_Candidate(values[0], 0)], set[V]()
    kind, rights = record.kind, [record.answer, *record.also]
    if family.unlike_is_wrong and not record.also and not {"cancels", "tolerance"} & record.form.keys():
        rights = []  # Asking the kind takes most of the time, and the five that are chosen are asked anyway.

    def may_be_right(value: V) -> bool:
        try:
            return any(confusable(kind, family.stored(value), right) for right in rights)
        except Unreadable:
            return True

    def offer(value: V, parent: int, is_named: bool = False) -> None:
        if value in tried:
            return
        tried.add(value)
        if not family.is_possible(value) or not (is_named or family.is_plausible(value)):
            return
        if not family.is_among(value, values) and not (rights and may_be_right(value)):
            pool.append(_Candidate(value, parent, is_named))
            values.append(value)

    for mistake in rng.shuffled(family.part.mistakes)[: _POOL // 4]:
        offer(family.value(mistake.answer), 0, is_named=True)
    # A pair among the wrong options is the only cover for a pair that holds the right one.
    pairings = [i for i, partner in enumerate(family.partners(values[0])) if partner in values[1:]]
    for _ in range(_TRIES):
        if len(pool) >= _POOL:
            break
        parent = 0 if rng.chance(12) else rng.integer(0, len(pool) - 1)
        value = values[parent]
        is_twin = parent and pairings and rng.chance(30)
        other = family.partners(value)[rng.choice(pairings)] if is_twin else family.varied(value, rng)
        if other is not None:
            offer(other, parent)
    return pool


def _slates(pool: Sequence[_Candidate[V]], rng: Draw) -> Array:
    """Proposals of every build: gathered round the answer, round a wrong value, or scattered."""
    size = len(pool)
    steps = np.zeros((size, size), dtype=np.int32)
    for i, candidate in enumerate(pool[1:], 1):
        steps[i, :i] = steps[:i, i] = steps[candidate.parent, :i] + 1
    hubs = chances(rng, size, SLATES) * (chances(rng, 6, SLATES) > 0)
    order = steps[hubs] * (40 * chances(rng, 4, SLATES, 1)) + chances(rng, 100, SLATES, size)
    named = [i for i, candidate in enumerate(pool) if candidate.is_named]
    order[:, named] -= 10_000 * (chances(rng, 100, SLATES, len(named)) < chances(rng, 100, SLATES, 1))
    order[:, 0] = -100_000
    return first_five(order)


def _cues(family: Family[V], values: Sequence[V], measures: Array, slates: Array) -> list[tuple[int, Array]]:
    columns = slates.T.copy()
    size, *rest = measures.take(columns, axis=1)
    lengths = np.array([family.length(value) for value in values]).take(columns)
    cues = [(_PLAIN_TO_SEE, size.T), (_PLAIN_TO_SEE, lengths.T)]
    cues += [(2 if i < 2 else 1, measure.T) for i, measure in enumerate(rest)]
    common = sharing([family.pieces(value) for value in values])
    if (nearness := family.likeness(values)) is None:
        own = common.diagonal()
        nearness = 2 * common - own[:, None] - own[None, :]
    near = among(slates, nearness)
    cues += [(3, among(slates, common).sum(axis=0)), (1, near.sum(axis=0)), (1, near.max(axis=0))]
    place: dict[V | None, int] = {value: j for j, value in enumerate(values)}
    for i, partners in enumerate(zip(*map(family.partners, values), strict=True)):
        found = [place.get(partner, -1) for partner in partners]
        if max(found) >= 0:  # Otherwise it tells no option from another.
            paired = np.array(found)[:, None] == np.arange(len(values))
            cues.append((1 if i else _PLAIN_TO_SEE, among(slates, paired | paired.T).any(axis=0)))
    return cues
