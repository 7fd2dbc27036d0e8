"""The right method on a misread number.

The method is the arithmetic of the part's worked step, as far as it comes to the key's answer. It is worked
again on each likely misreading. This only ever changes feedback, which names no number but the student's own.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import islice
from typing import Any, TypeAlias

from grader.marking.calculations import Calculation, Slot, calculations
from grader.notation.formula import Numeral
from grader.notation.quantities import Quantity
from grader.notation.tokens import Dialect

Beside: TypeAlias = Mapping[Fraction, set[Fraction]]
Misreading: TypeAlias = Callable[[Numeral], Iterator[Fraction]]

_CARRIED = 1e-3
"""How far the four figures of a worked step can move its result."""
_MOST_CHANCE = 0.1
"""A misreading is named only if this share of other wrong answers, at most, would seem to show one too."""
_MOST_TRIES = 120
_MOST_ENTRIES = 3


@dataclass(frozen=True)
class Wrong:
    """An entry of an answer, or all of one that is a single number."""

    given: Quantity
    right: Fraction


@dataclass(frozen=True)
class Evidence:
    typed: str
    step: str = ""
    givens: Mapping[str, Any] = field(default_factory=dict)


def in_own_working(wrong: Sequence[Wrong], evidence: Evidence, dialect: Dialect) -> str:
    """A word on how the working that the student typed differs from the worked step."""
    entry = wrong[0]
    typed = (each for each in calculations(evidence.typed, dialect) if _is_near(each.value, entry.given))
    if not (own := next(typed, None)):
        return ""
    step = calculations(evidence.step, dialect)
    met = {number for each in step for number in each.met_on_the_way()}
    numbers = sorted(number.value for number in own.written.values())
    needed = [sorted(n.value for n in each.written.values()) for each in _reaching(step, entry.right)]
    if numbers in needed:
        return "These are the right numbers. Check their signs, and how they are put together."
    if any(Counter(numbers) < Counter(each) and len(numbers) > 2 for each in needed):
        return "Each of these numbers is needed, but your working leaves out a term or a factor."
    others = sorted({*met, *_beside(evidence.givens)} - {abs(entry.right)})[: _MOST_TRIES // 2]
    mendable = {
        number.text
        for slot, number in islice(own.written.items(), _MOST_TRIES // 10)
        if any(_is_right(_result(own, {slot: other}), entry.right) for other in (-number.value, *others))
    }
    # Any fraction or product of two is one number away from many another.
    is_plain = len(mendable) == 1 and (len(numbers) != 2 or not met.isdisjoint(numbers))
    return f"The method looks right, but check the {min(mendable)} in your working." if is_plain else ""


def on_misread_number(wrong: Sequence[Wrong], evidence: Evidence, dialect: Dialect) -> str:
    """A word on the one misreading that would give every wrong entry."""
    step, wrong = calculations(evidence.step, dialect), wrong[:_MOST_ENTRIES]
    methods = [
        max(_reaching(step, each.right), key=lambda one: len(one.inputs()), default=None) for each in wrong
    ]
    if not all(methods):
        return ""
    beside = _beside(evidence.givens)
    ways: dict[str, Misreading] = {
        "has the wrong sign": lambda number: iter([-number.value]),
        "is left out": lambda _: iter([Fraction(0), Fraction(1)]),
        "has two digits swapped": _swapped,
        "is from the wrong place in the question": lambda number: iter(sorted(beside.get(number.value, ()))),
        "is miscopied": _miscopied,
    }
    for words, misread in ways.items():
        explained = [_explain(*pair, misread) for pair in zip(filter(None, methods), wrong, strict=True)]
        causes, chances = zip(*explained, strict=True)
        if set.intersection(*causes) and math.prod(chances) <= _MOST_CHANCE:
            return f"The method looks right, but it seems that one number in your working {words}."
    return ""


def _reaching(step: Sequence[Calculation], right: Fraction) -> list[Calculation]:
    return [each for each in step if _is_right(float(each.value), right)]


def _is_right(value: float, right: Fraction) -> bool:
    return abs(value - float(right)) <= abs(right) * _CARRIED


def _explain(
    method: Calculation, wrong: Wrong, misread: Misreading
) -> tuple[set[tuple[Fraction, Fraction]], float]:
    """Each number and misreading that gives the wrong entry, and the chance that some would by luck."""
    results = [(cause, _result(method, changes)) for cause, changes in _changes(method, misread)]
    given, step = float(wrong.given.value), _last_place(wrong.given)
    reach = max(abs(given - float(wrong.right)), step)
    rivals = {result for _, result in results if abs(result - given) <= reach}
    causes = {cause for cause, result in results if _is_near(result, wrong.given)}
    return causes, min(1.0, len(rivals) * step / (2 * reach))


def _changes(
    method: Calculation, misread: Misreading
) -> Iterator[tuple[tuple[Fraction, Fraction], dict[Slot, Fraction]]]:
    """A number may be misread once, or wherever it is used."""
    slots: dict[Numeral, list[Slot]] = defaultdict(list)
    for slot, number in method.inputs().items():
        slots[number].append(slot)
    every = (
        ((number.value, other), dict.fromkeys(group, other))
        for number, places in slots.items()
        for other in misread(number)
        for group in dict.fromkeys([tuple(places), *((place,) for place in places)])
        if other != number.value
    )
    return islice(every, _MOST_TRIES)


def _result(calculation: Calculation, changes: Mapping[Slot, Fraction]) -> float:
    with suppress(ArithmeticError, ValueError):
        return float(calculation.worked_with(changes))
    return math.nan


def _last_place(given: Quantity) -> float:
    return float(given.step or Fraction(1, given.value.denominator))


def _is_near(value: Fraction | float, given: Quantity) -> bool:
    typed, room = float(given.value), float(given.step or 0) * 0.6
    return abs(float(value) - typed) <= max(min(room, abs(typed) / 100), abs(typed) * 1e-9)


def _digits(number: Numeral) -> str:
    return str(round(number.value / number.step))


def _swapped(number: Numeral) -> Iterator[Fraction]:
    digits = _digits(number)
    for at in range(len(digits) - 1):
        yield int(digits[:at] + digits[at + 1] + digits[at] + digits[at + 2 :]) * number.step


def _miscopied(number: Numeral) -> Iterator[Fraction]:
    """With the point moved, or with a digit that is one out or looks alike."""
    yield from (number.value * 10, number.value / 10)
    digits = _digits(number)
    for at, digit in enumerate(digits):
        for other in ("1", "027", "137", "248", "359", "46", "578", "168", "3679", "48")[int(digit)]:
            yield int(digits[:at] + other + digits[at + 1 :]) * number.step


def _beside(givens: Mapping[str, Any]) -> Beside:
    """For each number among the givens, less its sign: those next to it in a row or a column."""
    beside: dict[Fraction, set[Fraction]] = defaultdict(set)

    def pair(one: Any, other: Any) -> None:
        if isinstance(one, list | tuple) and isinstance(other, list | tuple):
            for entries in zip(one, other, strict=False):
                pair(*entries)
        elif (a := _size(one)) is not None and (b := _size(other)) is not None:
            beside[a].add(b)
            beside[b].add(a)

    def visit(given: Any) -> None:
        if isinstance(given, Mapping | list | tuple):
            items = list(given.values() if isinstance(given, Mapping) else given)
            for at, item in enumerate(items):
                visit(item)
                pair(items[max(at - 1, 0)], item)

    visit(givens)
    return beside


def _size(given: Any) -> Fraction | None:
    with suppress(ValueError, ZeroDivisionError):
        if type(given) is int or (isinstance(given, str) and "e" not in given.lower()):
            return abs(Fraction(given))
    return None
