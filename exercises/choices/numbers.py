"""Options that are numbers, vectors or matrices."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import pairwise, permutations, product, repeat
from math import fsum, gcd, inf, lcm
from operator import truediv
from typing import Any, ClassVar

import numpy as np

from exercises import printing
from exercises.choices.balance import Array
from exercises.choices.family import Family
from exercises.choices.tables import Ratio, Table, plus
from exercises.draw import Draw
from exercises.parts.basic import Vector, notation
from grader.kinds import kind_of
from grader.kinds.base import Stored
from grader.notation import evaluate

_APART = 0.025
"""Honest rounding stays within 1%, so it cannot land on a neighbouring option."""
_JUST_ABOVE_ZERO = 1e-300
_STEPS = list(product(range(40, 451), (1, 1, 2), (-1, 1)))
"""Thousandths of a size, the fewest units, and a direction."""
_FINEST = 10**6
_PLAINLY_A_FRACTION = 200


@lru_cache(maxsize=4096)
def _number(text: str) -> Ratio:
    value = evaluate(text)
    return (value if value.denominator < 10**18 else Fraction(f"{float(value):.14e}")).as_integer_ratio()


def has_negative(answer: Any) -> bool:
    return any(map(has_negative, answer)) if isinstance(answer, list | tuple) else bool(answer < 0)


@lru_cache(maxsize=4096)
def _places(x: Ratio, is_exact: bool) -> int:
    """The decimal places that show `x` to three figures, or exactly where that takes few more."""
    above, below = x
    if below == 1:
        return 0
    enough = max(0, 2 - Decimal(f"{above / below:.8e}").adjusted())
    return next((n for n in range(enough + (6 if is_exact else 2)) if 10**n % below == 0), enough)


def _decimal(x: Ratio, places: int) -> str:
    above, below = x
    digits = str((2 * abs(above) * 10**places + below) // (2 * below)).rjust(places + 1, "0")
    return "-" * (above < 0) + (f"{digits[:-places]}.{digits[-places:]}" if places else digits)


@lru_cache(maxsize=8192)
def _to_three_figures(x: float) -> str:
    return f"{x:.2e}"


@lru_cache(maxsize=8192)
def _digits(x: float, places: int) -> int:
    """How far from round it looks."""
    return len(f"{x:.{places}f}".rstrip("0").rstrip(".").partition(".")[2]) - (x % 10 == 0)


def _is_progression(table: Table) -> bool:
    if not table.width == len(table.ratios) > 3:
        return False
    steps = {plus(b, a, -1) for a, b in pairwise(table.ratios)}
    return len(steps) == 1 and (0, 1) not in steps


class Numbers(Family[Table]):
    """Wrong values keep whatever a student knows of the answer unsolved: its range, sums and symmetry."""

    unlike_is_wrong: ClassVar[bool] = True

    def value(self, answer: Any) -> Table:
        stored = self.part.store(answer)
        rows = {"matrix": stored, "vector": [stored]}.get(self.part.kind, [[stored]])
        return Table([_number(text) for row in rows for text in row], max(1, len(rows[0]) if rows else 0))

    def written(self, value: Table) -> Any:
        rows = value.in_rows(value.entries)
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
        entries = self._answer.ratios
        return self.part.kind == "integer" or (len(entries) > 3 and all(below == 1 for _, below in entries))

    @cached_property
    def _range(self) -> tuple[float, float]:
        """As the author declared it or, failing that, as the answer and all the mistakes suggest."""
        seen = [x for table in (self._answer, *self._mistakes) for x in table.rough]
        are_chances = self._is_normalised or (all(0 <= x <= 1 for x in seen) and any(x % 1 for x in seen))
        low, high = (None if end is None else truediv(*_number(notation(end))) for end in self.part.within)
        if low is None:
            low = _JUST_ABOVE_ZERO if min(seen) > 0 else 0 if are_chances or min(seen) == 0 else -inf
        elif low == 0 < min(seen):
            low = _JUST_ABOVE_ZERO
        if high is None:
            high = 1 if are_chances else -_JUST_ABOVE_ZERO if max(seen) < 0 else inf
        return low, high

    def _groupings(self) -> list[list[range]]:
        size, width = len(self._answer.ratios), self._answer.width
        rows = [range(start, start + width) for start in range(0, size, width)]
        columns = [range(start, size, width) for start in range(width)]
        return [groups for groups in (rows, columns, [range(size)]) if len(groups[0]) > 1]

    def _sums(self, table: Table, groups: Sequence[range]) -> list[float]:
        entries = [above / below for above, below in table.ratios]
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
        return [range(len(self._answer.ratios))] if self.part.total is not None else []

    @cached_property
    def _is_symmetric(self) -> bool:
        return self._answer.width > 1 and self._answer == self._answer.transposed() and not self._kept_sums

    def is_possible(self, value: Table) -> bool:
        low, high = self._range
        if not value.rough or min(value.rough) < low or max(value.rough) > high:
            return False
        # Students really do give a table that is not normalised, or a count that is not whole.
        is_excused = self.part.kind != "integer" and value in self._named
        if self._is_whole and not is_excused and any(below > 1 for _, below in value.ratios):
            return False
        if value.shape != self._answer.shape:
            is_labelled = any(getattr(self.part, name, None) for name in ("entries", "rows", "columns"))
            return not is_labelled and not self._kept_sums
        return is_excused or not self._kept_sums or self._sums(value, self._kept_sums) == self._answer_sums

    @cached_property
    def _named(self) -> set[Table]:
        return set(self._mistakes)

    @cached_property
    def _answer_sums(self) -> list[float]:
        return self._sums(self._answer, self._kept_sums)

    def is_among(self, value: Table, others: Sequence[Table]) -> bool:
        own = value.rough
        if self._is_exact:
            return any(other.rough == own and other.width == value.width for other in others)
        least = max(map(abs, own)) / 10
        # Most differ plainly in one entry, so that is looked at first.
        first, reach = own[0], 2 * _APART * max(abs(own[0]), least)
        for other in [other for other in others if abs(other.rough[0] - first) <= reach]:
            if other.width == value.width and len(other.rough) == len(own):
                for a, b in zip(own, other.rough, strict=True):
                    if a != b and abs(a - b) > _APART * max(abs(a), abs(b), least):
                        break
                else:
                    return True
        return False

    def varied(self, value: Table, rng: Draw) -> Table:
        if self._is_progression and _is_progression(value):
            return _other_progression(value, rng)
        entries = (self._shifted if self._kept_sums else self._nudged)(value, rng)
        # Rows or entries that were equal mostly stay so, or the repeat would mark the right option.
        if rng.chance(70) and len(set(value.rough)) < len(entries):
            size = value.width if self.part.kind == "matrix" else 1
            old = [value.rough[i : i + size] for i in range(0, len(entries), size)]
            entries = [entries[old.index(row) * size + i] for row in old for i in range(size)]
        return Table(entries, value.width)

    @cached_property
    def _is_progression(self) -> bool:
        return _is_progression(self._answer)

    def _shifted(self, value: Table, rng: Draw) -> list[Ratio]:
        """Its entries, with amounts moved between those whose sum is kept."""
        entries, (sizes, typical) = list(value.ratios), _sizes(value)
        groups = self._kept_sums
        for group in rng.sample(groups, rng.integer(1, len(groups))) if len(groups) > 1 else groups:
            unit = _unit([entries[i] for i in group], rng)
            for _ in range(rng.integer(1, len(group) - 1)):
                i, j = rng.choice(_pairs(group))
                moved = _step(min(sizes[i], sizes[j]) * 1.5 or typical, unit, rng)
                entries[i], entries[j] = plus(entries[i], unit, moved), plus(entries[j], unit, -moved)
        return entries

    def _nudged(self, value: Table, rng: Draw) -> list[Ratio]:
        """Its entries, with up to half of them changed."""
        entries, (sizes, typical), unit = list(value.ratios), _sizes(value), _unit(value.ratios, rng)
        for i in rng.sample(range(len(entries)), rng.integer(1, (len(entries) + 2) // 2)):
            own = unit if rng.chance(40) else _unit([entries[i]], rng)
            entries[i] = plus(entries[i], own, _step(max(sizes[i], typical / 3), own, rng))
            if self._is_whole and self._range[0] == -inf and rng.chance(20):
                # Some wrong tables must be longer in print than the right one.
                entries[i] = plus((0, 1), entries[i], -1 if entries[i][0] > 0 else 2)
            if not self._is_whole and rng.chance(20):
                # Some wrong values must be rounder than the right one.
                places = max(0, _places(entries[i], is_exact=False) - 1)
                entries[i] = round(Fraction(*entries[i]), places).as_integer_ratio()
            if self._is_symmetric and value.shape == self._answer.shape:
                entries[i % value.width * value.width + i // value.width] = entries[i]
        return entries

    def partners(self, value: Table) -> Sequence[Table | None]:
        entries, width = value.ratios, value.width
        found = [Table([(-above, below) for above, below in entries], width) if self._range[0] < 0 else None]
        if self._range[1] == 1:
            found.append(Table([(below - above, below) for above, below in entries], width))
        if self.part.kind == "matrix":
            return [*found, value.transposed()]
        last = entries[::-1] if self.part.kind == "vector" else [plus(entries[0], entries[0])]
        return [*found, Table(last, width)]

    def pieces(self, value: Table) -> Iterable[Hashable]:
        return enumerate(map(_to_three_figures, value.rough))

    def likeness(self, values: Sequence[Table]) -> Array | None:
        if self.part.kind not in ("number", "integer"):
            return None
        sizes = np.array([value.rough[0] for value in values])
        gaps: Array = np.abs(sizes[:, None] - sizes)
        return -gaps

    def length(self, value: Table) -> int:
        return sum([len(str(int(abs(x)))) + (x < 0) + 3 for x in value.rough])

    @cached_property
    def _places_seen(self) -> int:
        return max(3, *(_places(x, self._is_exact) for x in self._answer.ratios))

    def measures(self, value: Table) -> Sequence[float]:
        rough, size = value.rough, fsum(value.rough)
        digits = sum(map(_digits, rough, repeat(self._places_seen)))
        simplicity = sum([min(below, _PLAINLY_A_FRACTION) for _, below in value.ratios])
        if self.part.kind in ("number", "integer"):
            return [size, digits, abs(size), simplicity]
        spread = round(fsum(map(abs, rough)), 6)
        return [rough[0], digits, round(size, 6), spread, simplicity, len(set(rough)), value.width]

    def shown(self, values: Sequence[Table]) -> list[str]:
        """Decimals with the same number of places, so that the exact one does not stand out."""
        largest = max(abs(x) for value in values for x in value.rough)
        power = Decimal(f"{largest:.8e}").adjusted() if 0 < largest < 1e-4 else 0
        tables = [[plus((0, 1), x, 10**-power) for x in value.ratios] for value in values]
        places = max(_places(x, self._is_exact) for table in tables for x in table)
        texts = [
            value.in_rows([_decimal(x, places) for x in table])
            for value, table in zip(values, tables, strict=True)
        ]
        return [f"${self._laid_out(rows)}" + rf" \times 10^{{{power}}}" * bool(power) + "$" for rows in texts]

    def _laid_out(self, rows: Sequence[Sequence[str]]) -> str:
        if self.part.kind == "matrix":
            return printing.mat(rows)
        return printing.vec(rows[0]) if self.part.kind == "vector" else rows[0][0]


@lru_cache
def _pairs(group: range) -> list[tuple[int, int]]:
    return list(permutations(group, 2))


def _sizes(value: Table) -> tuple[list[float], float]:
    """Of each entry, and of a typical one."""
    sizes = list(map(abs, value.rough))
    return sizes, fsum(sizes) / len(sizes) or 1.0


def _unit(entries: Sequence[Ratio], rng: Draw) -> Ratio:
    """A step that leaves numbers about as round as they are: a quarter stays a simple fraction."""
    below = lcm(*[below for _, below in entries])
    if below == 1:
        common = gcd(*[above for above, _ in entries])
        return rng.choice((1, 1, gcd(common, 100) if common else 1, gcd(common, 2))), 1
    if below > _FINEST:
        above, below = Decimal(f"{max(abs(a / b) for a, b in entries):.0e}").as_integer_ratio()
        return above, below * 100_003
    return 1, below * (rng.choice((1, 1, 2, 5)) if below < 10 else 1)


def _step(size: float, unit: Ratio, rng: Draw) -> int:
    """How many whole units to go up or down by, for some share of `size`."""
    share, least, sign = rng.choice(_STEPS)
    return sign * max(round(abs(size) * share / 1000 / (unit[0] / unit[1])), least)


def _other_progression(value: Table, rng: Draw) -> Table:
    (start, second, *_), unit = value.entries, _unit(value.ratios, rng)
    step, size = second - start, value.width + (rng.integer(-1, 1) if rng.chance() else 0)
    start += step * rng.integer(-1, 1) if rng.chance() else 0
    if rng.chance():
        step = step + Fraction(*unit) * _step(float(step), unit, rng) or step
    return Table.of((start + step * i for i in range(size)), size)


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
