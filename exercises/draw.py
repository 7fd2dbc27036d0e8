"""Seeded randomness for exercises."""

import hashlib
import hmac
import json
from collections.abc import Iterable
from functools import lru_cache
from random import Random
from typing import Self, TypeVar

from sympy import Rational

T = TypeVar("T")


class Redraw(Exception):
    """This draw would make a poor or unanswerable question. The message says why."""


def require(condition: object, otherwise: str) -> None:
    """Draw again unless `condition` holds. Where the givens are pinned, the instructor sees `otherwise`."""
    if not condition:
        raise Redraw(otherwise)


@lru_cache(maxsize=256)
def _grid(low: str | int, high: str | int, step: str) -> tuple[Rational, Rational, int]:
    start, unit = Rational(low), Rational(step)
    return start, unit, int((Rational(high) - start) // unit)


def _listed(items: Iterable[T], least: int) -> list[T]:
    if isinstance(items, (set, frozenset)):
        raise TypeError("a set's order changes from run to run: draw from sorted(...) instead")
    if len(pool := list(items)) < least:
        raise Redraw(f"there are not {least} things to choose from")
    return pool


class Draw:
    """The only source of chance that an exercise may use. Ranges include both ends."""

    def __init__(self, seed: object) -> None:
        # Only getrandbits is used: Python keeps its stream, but not that of choice or shuffle.
        self._stream = Random(int.from_bytes(hashlib.sha256(str(seed).encode()).digest()))

    @classmethod
    def keyed(cls, secret: str, *context: str | None) -> Self:
        """A stream that tells nothing of the secret, nor of the stream for any other context."""
        return cls(hmac.new(secret.encode(), json.dumps(context).encode(), "sha256").hexdigest())

    def integer(self, low: int, high: int) -> int:
        if high < low:
            raise ValueError(f"there is no integer from {low} to {high}")
        return int(low) + self._below(int(high - low + 1))

    def _below(self, span: int) -> int:
        return self._stream.getrandbits(span.bit_length() + 64) % span

    def bytes(self, count: int) -> bytes:
        return self._stream.getrandbits(8 * count).to_bytes(count, "little")

    def nonzero(self, low: int, high: int) -> int:
        return self.choice(value for value in range(low, high + 1) if value)

    def integers(self, count: int, low: int, high: int) -> list[int]:
        return [self.integer(low, high) for _ in range(count)]

    def decimal(self, low: str | int, high: str | int, step: str = "0.1") -> Rational:
        """An exact multiple of `step` above `low`: `decimal("0.1", "0.9", step="0.05")`."""
        start, unit, steps = _grid(low, high, step)
        return start + unit * self.integer(0, steps)

    def chance(self, percent: int = 50) -> bool:
        return self._below(100) + 1 <= percent

    def choice(self, items: Iterable[T]) -> T:
        pool = items if isinstance(items, (tuple, list)) and items else _listed(items, 1)
        chosen: T = pool[self._below(len(pool))]
        return chosen

    def sample(self, items: Iterable[T], count: int) -> list[T]:
        """`count` different items, in random order."""
        pool = _listed(items, count)
        return [pool.pop(self._below(len(pool))) for _ in range(count)]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        pool = list(items)
        return self.sample(pool, len(pool))

    def counts(
        self, outcomes: int | tuple[int, int], total: int | tuple[int, int], least: int = 1
    ) -> list[int]:
        """Counts, each at least `least`, that sum to `total`. A pair is a range to draw from."""
        size, amount = (self.integer(*n) if isinstance(n, tuple) else n for n in (outcomes, total))
        slots = amount - size * least + size - 1
        require(slots >= size - 1, f"{amount} is too few to give {size} outcomes {least} each")
        cuts = [-1, *sorted(self.sample(range(slots), size - 1)), slots]
        return [cuts[i + 1] - cuts[i] - 1 + least for i in range(size)]

    def distribution(self, outcomes: int, parts: int = 20, least: int = 1) -> list[Rational]:
        """Probabilities in multiples of 1/`parts`, so that they sum to exactly 1 as printed."""
        return [Rational(count, parts) for count in self.counts(outcomes, parts, least)]
