"""Options that are picked or put together from a few names or sizes."""

import re
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from itertools import combinations
from typing import Any, TypeAlias

from sympy import Rational

from exercises.choices.balance import Array, sharing
from exercises.choices.family import Family
from exercises.draw import Draw

Names: TypeAlias = tuple[str, ...]
Sizes: TypeAlias = tuple[int, ...] | str


def toggled(members: Iterable[str], universe: Sequence[str], rng: Draw) -> Names:
    """With a name added, dropped or exchanged, in the order of `universe`."""
    changed = set(members) ^ set(rng.sample(universe, min(len(universe), rng.integer(1, 2))))
    return tuple(name for name in universe if name in changed)


class Choices(Family[str]):
    part: Any

    def value(self, answer: Any) -> str:
        return str(answer)

    def varied(self, value: str, rng: Draw) -> str:
        return str(rng.choice(self.part.options))

    def pieces(self, value: str) -> Iterable[Hashable]:
        return value.strip("()").replace(",", " ").split()

    def measures(self, value: str) -> Sequence[float]:
        return [sorted(self.part.options).index(value), sum(map(float, re.findall(r"\d+", value)))]


class Sets(Family[Names]):
    part: Any

    def value(self, answer: Any) -> Names:
        return tuple(self.part.store(answer))

    def varied(self, value: Names, rng: Draw) -> Names:
        return toggled(value, self.part.universe, rng)

    @cached_property
    def _is_sized(self) -> bool:
        """Whether the size may be no secret, as with the k nearest neighbours: every mistake keeps it."""
        size, names = len(self.value(self.part.answer)), len(self.part.universe)
        sizes = {len(self.value(mistake.answer)) for mistake in self.part.mistakes}
        return sizes == {size} and 0 < size < names and names > 4

    def is_possible(self, value: Names) -> bool:
        return not self._is_sized or len(value) == len(self.value(self.part.answer))

    def pieces(self, value: Names) -> Iterable[Hashable]:
        return value

    def measures(self, value: Names) -> Sequence[float]:
        places = [self.part.universe.index(name) + 1 for name in value]
        size, first = len(value), sum(places[:1])
        # Sets of numbers are sorted at a glance by their first members.
        return [*((first, size) if "".join(self.part.universe).isdigit() else (size, first)), sum(places)]

    def partners(self, value: Names) -> Sequence[Names]:
        return [tuple(name for name in self.part.universe if name not in value)]


class NumberSets(Family[tuple[Rational, ...]]):
    def value(self, answer: Any) -> tuple[Rational, ...]:
        return tuple(sorted({number + Rational(0) for number in answer}))

    def varied(self, value: tuple[Rational, ...], rng: Draw) -> tuple[Rational, ...]:
        members = rng.shuffled(value or [Rational(0)])
        moved = members[0] + Rational(rng.nonzero(-3, 3), getattr(members[0], "q", 1))
        change = rng.choice(["move", "move", "move", "add", "drop"])
        return self.value(members[change != "add" :] + [moved] * (change != "drop"))

    def is_possible(self, value: tuple[Rational, ...]) -> bool:
        return bool(value)

    def pieces(self, value: tuple[Rational, ...]) -> Iterable[Hashable]:
        return value

    def measures(self, value: tuple[Rational, ...]) -> Sequence[float]:
        return [float(value[0]) if value else 0, len(value), float(sum(map(abs, value)))]

    def partners(self, value: tuple[Rational, ...]) -> Sequence[tuple[Rational, ...]]:
        return [self.value(-number for number in value)]


class Orders(Family[Names]):
    part: Any

    def value(self, answer: Any) -> Names:
        return tuple(answer)

    def varied(self, value: Names, rng: Draw) -> Names:
        names = list(value)
        names.insert(rng.integer(0, len(value) - 1), names.pop(rng.integer(0, len(value) - 1)))
        return tuple(names)

    def is_possible(self, value: Names) -> bool:
        return sorted(value) == sorted(self.part.answer)

    def pieces(self, value: Names) -> Iterable[Hashable]:
        return enumerate(value)

    def likeness(self, values: Sequence[Names]) -> Array | None:
        return sharing([combinations(value, 2) for value in values])

    def measures(self, value: Names) -> Sequence[float]:
        return [sorted(value).index(value[0]), sum(a < b for a, b in combinations(value, 2))]

    def partners(self, value: Names) -> Sequence[Names]:
        return [value[::-1]]


def _sizes_in(givens: Any) -> list[int]:
    if isinstance(givens, dict | list):
        return [
            n for each in (givens.values() if isinstance(givens, dict) else givens) for n in _sizes_in(each)
        ]
    return [givens] if type(givens) is int and givens > 0 else []


class Shapes(Family[Sizes]):
    """Where an operation may fail, "error" is always on offer, so that offering it says nothing."""

    unlike_is_wrong = True
    part: Any

    def value(self, answer: Any) -> Sizes:
        return "error" if answer == "error" else tuple(int(size) for size in answer)

    def varied(self, value: Sizes, rng: Draw) -> Sizes:
        known = self._known
        if rng.chance(25):
            # As if flattened or joined. Without these, no option could be larger than the largest given.
            one, other = rng.choice(known), rng.choice(known)
            known = [one * other, one + other]
        if isinstance(value, str) or not value:
            return tuple(rng.choice(known) for _ in range(rng.integer(1, 2)))
        sizes, i = list(value), rng.integer(0, len(value) - 1)
        if not self.part.may_fail:
            step = rng.nonzero(-2, 2)
            for j in range(len(sizes)) if rng.chance(40) else [i]:
                sizes[j] += step
        elif rng.chance(30):
            sizes[i : i + 1] = [] if rng.chance() and len(sizes) > 1 else [sizes[i], rng.choice([1, *known])]
        else:
            sizes[i] = rng.choice([1, *known])
        return tuple(sizes)

    @cached_property
    def _known(self) -> list[int]:
        return _sizes_in(self.givens) or [2, 3, 4]

    @cached_property
    def _is_square(self) -> bool:
        """Whether the first two sizes are plainly equal, as they are from a square input."""
        shapes = [
            self.value(answer) for answer in (self.part.answer, *(m.answer for m in self.part.mistakes))
        ]
        return not self.part.may_fail and all(len(shape) > 1 and shape[0] == shape[1] for shape in shapes)

    def is_possible(self, value: Sizes) -> bool:
        if isinstance(value, str):
            return False
        is_square = len(value) > 1 and value[0] == value[1]
        longest = max(3, len(self.part.answer) if self.part.answer != "error" else 0)
        return min(value, default=1) > 0 and len(value) <= longest and (is_square or not self._is_square)

    def pieces(self, value: Sizes) -> Iterable[Hashable]:
        return [] if isinstance(value, str) else enumerate(value)

    def measures(self, value: Sizes) -> Sequence[float]:
        return [0, 0, 0] if isinstance(value, str) else [value[0] if value else 0, sum(value), len(value)]

    def partners(self, value: Sizes) -> Sequence[Sizes]:
        return [value if isinstance(value, str) else value[::-1]]

    def fixture(self) -> Sizes | None:
        return "error" if self.part.may_fail and self.part.answer != "error" else None
