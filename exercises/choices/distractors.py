"""Wrong options for a part: its named mistakes, and plausible values grown from them and from the answer."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Generic

import numpy as np

from exercises.choices.balance import OPTIONS, SLATES, Array, among, fair_slate, sharing, stream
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
    slates = _slates(pool, rng)
    if (fixture := family.fixture()) is not None:
        slates[:, -1] = len(pool)
        pool.append(_Candidate(fixture, 0))
    named = np.array([candidate.is_named for candidate in pool])
    values = [candidate.value for candidate in pool]
    merit = _MISTAKE_MERIT[named[slates].sum(axis=1)]
    return [values[i] for i in fair_slate(slates, _cues(family, values, slates), merit, rng, rank)]


def _pool(family: Family[V], record: key.Part, rng: Draw) -> list[_Candidate[V]]:
    pool = [_Candidate(family.value(family.part.answer), 0)]
    kind, rights = record.kind, [record.answer, *record.also]
    if family.unlike_is_wrong and not record.also and not {"cancels", "tolerance"} & record.form.keys():
        rights = []  # Asking the kind takes most of the time, and the five that are chosen are asked anyway.

    def offer(value: V, parent: int, is_named: bool = False) -> None:
        if not family.is_possible(value) or not (is_named or family.is_plausible(value)):
            return
        if any(family.are_alike(value, other.value) for other in pool):
            return
        with suppress(Unreadable):
            if not any(confusable(kind, family.stored(value), right) for right in rights):
                pool.append(_Candidate(value, parent, is_named))

    for mistake in rng.shuffled(family.part.mistakes)[: _POOL // 4]:
        offer(family.value(mistake.answer), 0, is_named=True)
    # A pair among the wrong options is the only cover for a pair that holds the right one.
    named = [candidate.value for candidate in pool[1:]]
    pairings = [i for i, partner in enumerate(family.partners(pool[0].value)) if partner in named]
    for _ in range(_TRIES):
        if len(pool) >= _POOL:
            break
        parent = 0 if rng.chance(12) else rng.integer(0, len(pool) - 1)
        value = pool[parent].value
        is_twin = parent and pairings and rng.chance(30)
        offer(family.partners(value)[rng.choice(pairings)] if is_twin else family.varied(value, rng), parent)
    return pool


def _slates(pool: Sequence[_Candidate[V]], rng: Draw) -> Array:
    """Proposals of every build: gathered round the answer, round a wrong value, or scattered."""
    size, chance = len(pool), stream(rng)
    steps = np.zeros((size, size), dtype=np.int64)
    for i, candidate in enumerate(pool[1:], 1):
        steps[i, :i] = steps[:i, i] = steps[candidate.parent, :i] + 1
    hubs = chance.randint(size, size=SLATES) * (chance.randint(6, size=SLATES) > 0)
    order = steps[hubs] * 40 * chance.randint(4, size=(SLATES, 1)) + chance.randint(100, size=(SLATES, size))
    named = np.array([candidate.is_named for candidate in pool])
    keen = chance.randint(100, size=(SLATES, size)) < chance.randint(100, size=(SLATES, 1))
    order -= 10_000 * (named & keen)
    order[:, 0] = -100_000
    return np.argsort(order, axis=1, kind="stable")[:, :OPTIONS]


def _cues(family: Family[V], values: Sequence[V], slates: Array) -> list[tuple[int, Array]]:
    size, *rest = np.array([family.measures(value) for value in values]).T
    lengths = np.array([family.length(value) for value in values])
    cues = [(_PLAIN_TO_SEE, size[slates]), (_PLAIN_TO_SEE, lengths[slates])]
    cues += [(2 if i < 2 else 1, measure[slates]) for i, measure in enumerate(rest)]
    common = sharing([list(family.pieces(value)) for value in values])
    own = common.diagonal()
    nearness = 2 * common - own[:, None] - own[None, :]
    if family.likeness(values[0], values[0]) is not None:
        nearness = np.array([[family.likeness(one, other) for other in values] for one in values])
    near = among(slates, nearness)
    cues += [(3, among(slates, common).sum(axis=2)), (1, near.sum(axis=2)), (1, near.max(axis=2))]
    place = {value: j for j, value in enumerate(values)}
    for i, partners in enumerate(zip(*map(family.partners, values), strict=True)):
        paired = np.array([place.get(partner, -1) for partner in partners])[:, None] == np.arange(len(values))
        cues.append((1 if i else _PLAIN_TO_SEE, among(slates, paired | paired.T).any(axis=2)))
    return cues
