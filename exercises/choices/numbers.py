"""Options that are numbers, vectors or matrices."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import pairwise
from math import floor, fsum, gcd, inf, lcm
from typing import Any, ClassVar

from exercises import printing
from exercises.choices.family import Family
from exercises.draw import Draw
from exercises.parts.basic import Vector, notation
from grader.kinds import kind_of
from grader.kinds.base import Stored
from grader.notation import evaluate

_APART = 0.025
"""Honest rounding stays within 1%, so it cannot land on a neighbouring option."""
_JUST_ABOVE_ZERO = 1e-300
_FINEST = 10**6
_PLAINLY_A_FRACTION = 200


@lru_cache(maxsize=4096)
def _to_nine_figures(numerator: int, denominator: int) -> float:
    return float(f"{numerator / denominator:.8e}")


@dataclass(frozen=True)
class Table:
    """A number is a table of one entry, and a vector is a table of one row."""

    entries: tuple[Fraction, ...] = field(compare=False)
    width: int
    rough: tuple[float, ...]
    """The entries to nine figures, which are quick to compare."""

    @classmethod
    def of(cls, entries: Iterable[Fraction], width: int) -> "Table":
        entries = tuple(entries)
        return cls(entries, width, tuple(_to_nine_figures(*x.as_integer_ratio()) for x in entries))

    @property
    def rows(self) -> list[tuple[Fraction, ...]]:
        return [self.entries[i : i + self.width] for i in range(0, len(self.entries), self.width)]

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.entries) // self.width, self.width

    @cached_property
    def largest(self) -> float:
        return max(map(abs, self.rough))

    def transposed(self) -> "Table":
        return self.rearranged(sorted(range(len(self.rough)), key=lambda i: i % self.width), self.shape[0])

    def rearranged(self, places: Sequence[int], width: int) -> "Table":
        return Table(tuple(self.entries[i] for i in places), width, tuple(self.rough[i] for i in places))


def _number(text: str) -> Fraction:
    value = evaluate(text)
    return value if value.denominator < 10**18 else Fraction(f"{float(value):.14e}")


def has_negative(answer: Any) -> bool:
    return any(map(has_negative, answer)) if isinstance(answer, list | tuple) else bool(answer < 0)


def _places(x: Fraction, is_exact: bool) -> int:
    """The decimal places that show `x` to three figures, or exactly where that takes few more."""
    if x.denominator == 1:
        return 0
    enough = max(0, 2 - Decimal(f"{float(x):.8e}").adjusted())
    return next((n for n in range(enough + (6 if is_exact else 2)) if 10**n % x.denominator == 0), enough)


def _decimal(x: Fraction, places: int) -> str:
    digits = str(floor(abs(x) * 10**places + Fraction(1, 2))).rjust(places + 1, "0")
    return "-" * (x < 0) + (f"{digits[:-places]}.{digits[-places:]}" if places else digits)


def _is_progression(table: Table) -> bool:
    if not table.width == len(table.entries) > 3:
        return False
    steps = (b - a for a, b in pairwise(table.entries))
    return bool(first := next(steps)) and all(step == first for step in steps)


class Numbers(Family[Table]):
    """Wrong values keep whatever a student knows of the answer unsolved: its range, sums and symmetry."""

    unlike_is_wrong: ClassVar[bool] = True

    def value(self, answer: Any) -> Table:
        stored = self.part.store(answer)
        rows = {"matrix": stored, "vector": [stored]}.get(self.part.kind, [[stored]])
        return Table.of((_number(text) for row in rows for text in row), max(1, len(rows[0]) if rows else 0))

    def written(self, value: Table) -> Any:
        rows = value.rows
        return rows if self.part.kind == "matrix" else rows[0] if self.part.kind == "vector" else rows[0][0]

    def stored(self, value: Table) -> Stored:
        return notation(self.written(value))

    @cached_property
    def _answer(self) -> Table:
        return self.value(self.part.answer)

    @cached_property
    def _mistakes(self) -> list[Table]:
        return [self.value(mistake.answer) for mistake in self.part.mistakes]

    @cached_property
    def _is_exact(self) -> bool:
        return not kind_of(self.part.form()).rounded

    @cached_property
    def _is_whole(self) -> bool:
        """Several whole numbers together are no coincidence, and a student would expect them."""
        entries = self._answer.entries
        return self.part.kind == "integer" or (len(entries) > 3 and all(x.denominator == 1 for x in entries))

    @cached_property
    def _range(self) -> tuple[float, float]:
        """As the author declared it or, failing that, as the answer and all the mistakes suggest."""
        seen = [x for table in (self._answer, *self._mistakes) for x in table.rough]
        are_chances = self._is_normalised or (all(0 <= x <= 1 for x in seen) and any(x % 1 for x in seen))
        low, high = (None if end is None else float(_number(notation(end))) for end in self.part.within)
        if low is None:
            low = _JUST_ABOVE_ZERO if min(seen) > 0 else 0 if are_chances or min(seen) == 0 else -inf
        elif low == 0 < min(seen):
            low = _JUST_ABOVE_ZERO
        if high is None:
            high = 1 if are_chances else -_JUST_ABOVE_ZERO if max(seen) < 0 else inf
        return low, high

    def _groupings(self) -> list[list[range]]:
        size, width = len(self._answer.entries), self._answer.width
        rows = [range(start, start + width) for start in range(0, size, width)]
        columns = [range(start, size, width) for start in range(width)]
        return [groups for groups in (rows, columns, [range(size)]) if len(groups[0]) > 1]

    def _sums(self, table: Table, groups: Sequence[range]) -> list[float]:
        entries = [x.numerator / x.denominator for x in table.entries] if groups else []
        return [float(f"{fsum(map(entries.__getitem__, group)):.8g}") for group in groups]

    @cached_property
    def _summing_to_one(self) -> list[range]:
        if min(self._answer.rough) < 0:
            return []
        return next(
            (groups for groups in self._groupings() if set(self._sums(self._answer, groups)) == {1}), []
        )

    @property
    def _is_normalised(self) -> bool:
        return bool(self._summing_to_one)

    @cached_property
    def _kept_sums(self) -> list[range]:
        """Groups of entries whose sums every option shares with the answer."""
        if self._is_normalised:
            return self._summing_to_one
        alike = [table for table in self._mistakes if table.shape == self._answer.shape]
        for groups in self._groupings():
            sums = self._sums(self._answer, groups)
            if len(alike) > 1 and all(self._sums(table, groups) == sums for table in alike):
                return groups
        return [range(len(self._answer.entries))] if self.part.total is not None else []

    @cached_property
    def _is_symmetric(self) -> bool:
        return self._answer.width > 1 and self._answer == self._answer.transposed() and not self._kept_sums

    def is_possible(self, value: Table) -> bool:
        low, high = self._range
        if not value.entries or not all(low <= x <= high for x in value.rough):
            return False
        # Students really do give a table that is not normalised, or a count that is not whole.
        is_excused = self.part.kind != "integer" and value in self._mistakes
        if self._is_whole and not is_excused and any(x.denominator > 1 for x in value.entries):
            return False
        if value.shape != self._answer.shape:
            is_labelled = any(getattr(self.part, name, None) for name in ("entries", "rows", "columns"))
            return not is_labelled and not self._kept_sums
        return is_excused or self._sums(value, self._kept_sums) == self._answer_sums

    @cached_property
    def _answer_sums(self) -> list[float]:
        return self._sums(self._answer, self._kept_sums)

    def are_alike(self, one: Table, other: Table) -> bool:
        if self._is_exact or one.width != other.width or len(one.rough) != len(other.rough):
            return one == other
        least = one.largest / 10
        for a, b in zip(one.rough, other.rough, strict=False):
            if abs(a - b) > _APART * max(abs(a), abs(b), least):
                return False
        return True

    def varied(self, value: Table, rng: Draw) -> Table:
        entries, unit = list(value.entries), _unit(value.entries, rng)
        sizes = [abs(x) for x in value.rough]
        typical = fsum(sizes) / len(sizes) or 1.0
        if _is_progression(self._answer) and _is_progression(value):
            start, step = entries[0], entries[1] - entries[0]
            size = len(entries) + (rng.integer(-1, 1) if rng.chance() else 0)
            start += step * rng.integer(-1, 1) if rng.chance() else 0
            if rng.chance():
                step = step + _step(float(step), unit, rng) or step
            return Table.of((start + step * i for i in range(size)), size)
        if self._kept_sums:
            for group in rng.sample(self._kept_sums, rng.integer(1, len(self._kept_sums))):
                unit = _unit([entries[i] for i in group], rng)
                for _ in range(rng.integer(1, len(group) - 1)):
                    i, j = rng.sample(group, 2)
                    moved = _step(min(sizes[i], sizes[j]) * 1.5 or typical, unit, rng)
                    entries[i], entries[j] = entries[i] + moved, entries[j] - moved
        else:
            for i in rng.sample(range(len(entries)), rng.integer(1, (len(entries) + 2) // 2)):
                own = unit if rng.chance(40) else _unit([entries[i]], rng)
                entries[i] += _step(max(sizes[i], typical / 3), own, rng)
                if self._is_whole and self._range[0] == -inf and rng.chance(20):
                    # Some wrong tables must be longer in print than the right one.
                    entries[i] = -entries[i] if entries[i] > 0 else 2 * entries[i]
                if rng.chance(20) and not self._is_whole:
                    # Some wrong values must be rounder than the right one.
                    entries[i] = round(entries[i], max(0, _places(entries[i], is_exact=False) - 1))
                if self._is_symmetric and value.shape == self._answer.shape:
                    entries[i % value.width * value.width + i // value.width] = entries[i]
        varied = Table.of(entries, value.width)
        if not rng.chance(70):
            return varied
        # Rows or entries that were equal mostly stay so, or the repeat would mark the right option.
        if self.part.kind == "matrix":
            old, new = value.rows, varied.rows
            first = [new[old.index(row)] for row in old]
            return Table.of((x for row in first for x in row), value.width)
        return varied.rearranged([value.rough.index(x) for x in value.rough], value.width)

    def partners(self, value: Table) -> Sequence[Table]:
        entries, width = value.entries, value.width
        found = [Table.of((-x for x in entries), width)]
        if self._range[1] == 1:
            found.append(Table.of((1 - x for x in entries), width))
        if self.part.kind == "matrix":
            return [*found, value.transposed()]
        return [*found, Table.of(entries[::-1] if self.part.kind == "vector" else [2 * entries[0]], width)]

    def pieces(self, value: Table) -> Iterable[Hashable]:
        return [(i, f"{x:.2e}") for i, x in enumerate(value.rough)]

    def likeness(self, one: Table, other: Table) -> float | None:
        return -abs(one.rough[0] - other.rough[0]) if self.part.kind in ("number", "integer") else None

    def length(self, value: Table) -> int:
        return sum(len(str(int(abs(x)))) + (x < 0) for x in value.rough) + 3 * len(value.rough)

    @cached_property
    def _places_seen(self) -> int:
        return max(3, *(_places(x, self._is_exact) for x in self._answer.entries))

    def measures(self, value: Table) -> Sequence[float]:
        size = fsum(value.rough)
        digits = sum(
            len(f"{x:.{self._places_seen}f}".rstrip("0").rstrip(".").partition(".")[2]) for x in value.rough
        )
        digits -= sum(x % 10 == 0 for x in value.rough)
        simplicity = sum(min(x.denominator, _PLAINLY_A_FRACTION) for x in value.entries)
        if self.part.kind in ("number", "integer"):
            return [size, digits, abs(size), simplicity]
        spread = round(fsum(map(abs, value.rough)), 6)
        return [
            value.rough[0],
            digits,
            round(size, 6),
            spread,
            simplicity,
            len(set(value.rough)),
            value.width,
        ]

    def shown(self, values: Sequence[Table]) -> list[str]:
        """Decimals with the same number of places, so that the exact one does not stand out."""
        largest = max(abs(x) for value in values for x in value.rough)
        power = Decimal(f"{largest:.8e}").adjusted() if 0 < largest < 1e-4 else 0
        tables = [[[x * 10**-power for x in row] for row in value.rows] for value in values]
        places = max(_places(x, self._is_exact) for rows in tables for row in rows for x in row)
        texts = [[[_decimal(x, places) for x in row] for row in rows] for rows in tables]
        return [f"${self._laid_out(rows)}" + rf" \times 10^{{{power}}}" * bool(power) + "$" for rows in texts]

    def _laid_out(self, rows: list[list[str]]) -> str:
        if self.part.kind == "matrix":
            return printing.mat(rows)
        return printing.vec(rows[0]) if self.part.kind == "vector" else rows[0][0]


def _unit(entries: Sequence[Fraction], rng: Draw) -> Fraction:
    """A step that leaves numbers about as round as they are: a quarter stays a simple fraction."""
    below = lcm(*(x.denominator for x in entries))
    if below == 1:
        common = gcd(*(x.numerator for x in entries))
        return Fraction(rng.choice([1, 1, gcd(common, 100) if common else 1, gcd(common, 2)]))
    if below > _FINEST:
        return Fraction(f"{float(max(map(abs, entries))):.0e}") / 100_003
    return Fraction(1, below * (rng.choice([1, 1, 2, 5]) if below < 10 else 1))


def _step(size: float, unit: Fraction, rng: Draw) -> Fraction:
    """Up or down by some share of `size`, in whole units."""
    units = abs(size) * rng.integer(40, 450) / 1000 / (unit.numerator / unit.denominator)
    return unit * (max(round(units), rng.choice([1, 1, 2])) * rng.choice([-1, 1]))


class WeightVectors(Numbers):
    """Many weights are right, so the kind itself is asked about every candidate."""

    unlike_is_wrong = False

    def __init__(self, part: Any, givens: Any) -> None:
        mistakes = [replace(mistake, answer=mistake.answer.example) for mistake in part.mistakes]
        super().__init__(Vector(part.name, part.answer.example, mistakes=mistakes, exact=True), givens)
        self._separation = part.store(part.answer)
        self._is_whole = False
        self._range, self._kept_sums = (-inf, inf), []

    def stored(self, value: Table) -> Stored:
        return self._separation | {"example": super().stored(value)}

    def varied(self, value: Table, rng: Draw) -> Table:
        entries, i = list(value.entries), rng.integer(0, value.width - 1)
        entries[i] = -entries[i] if rng.chance() else entries[i] + rng.nonzero(-1, 1)
        return Table.of(entries, value.width)
