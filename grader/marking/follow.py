"""Follow-through: marks for a later part that was worked correctly from the student's own earlier answers."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias

from grader.errors import Unreadable
from grader.kinds.base import Comparison, Place, Stored
from grader.notation import evaluate
from grader.records.key import Follow, Part, Possible, flat

Values: TypeAlias = Mapping[str, Fraction]

_ROUNDING = Fraction(1, 100)
_TWO_PLACES = Fraction(1, 200)


@dataclass(frozen=True)
class Followed:
    comparison: Comparison
    labels: tuple[str, ...]
    """The earlier parts whose answers were used."""
    answer: Stored
    """What they lead to."""


@dataclass(frozen=True)
class _Earlier:
    label: str
    true: Values
    own: Values
    is_wrong: bool


def follow_through(part: Part, value: Any, answers: Iterable[tuple[Part, str]]) -> Followed | None:
    """How `value` compares with what the student's earlier answers lead to, if they lead anywhere."""
    follow = part.follow
    if follow is None:
        return None
    names = {name for name, _ in follow.inputs.values()}
    earlier = {other.name: _earlier(other, text, follow) for other, text in answers if other.name in names}
    usable = {name: answer for name, answer in earlier.items() if answer}
    if usable.keys() != names:
        return None
    true = {variable: usable[name].true[variable] for variable, (name, _) in follow.inputs.items()}
    own = {variable: usable[name].own[variable] for variable, (name, _) in follow.inputs.items()}
    wrong = [variable for variable, (name, _) in follow.inputs.items() if usable[name].is_wrong]
    result = _work_out(follow, own)
    if own == true or result is None:
        return None
    numbers = part.kind.numbers(value)
    if wrong and _is_degenerate([own[name] for name in wrong], [true[name] for name in wrong]):
        return None
    if numbers is not None and _is_trivial(result, own, _work_out(follow, true), true):
        return None

    results: list[list[Fraction] | None] = [result]
    if wrong:
        # They may have carried more figures than they wrote down.
        results.append(_work_out(follow, true | {name: own[name] for name in wrong}))
        if numbers is not None and len(numbers) == len(result):
            results.append(_nearest(numbers, result, _leeway(follow, own, result)))
    derived = [part.kind.derived(_nest(follow.formula, iter(one))) for one in results if one is not None]
    comparisons = [part.kind.compare(value, answer) for answer in derived if answer is not None]
    if not comparisons:
        return None
    used = [answer for answer in usable.values() if (answer.is_wrong if wrong else answer.own != answer.true)]
    best = max(comparisons, key=lambda one: one.credit)
    return Followed(best, tuple(answer.label for answer in used), next(x for x in derived if x is not None))


def true_number(part: Part, place: Place) -> Fraction:
    """What the key's own answer has at a place."""
    if isinstance(place, int):
        return evaluate(str(flat(part.answer)[place]))
    kind = part.kind
    return kind.probe(kind.read(kind.typed(part.answer)).value, place)


def _earlier(part: Part, text: str, follow: Follow) -> _Earlier | None:
    """An earlier answer, or None if it is impossible. The true one stands in where there is none to use."""
    kind = part.kind
    if part.answer == "error":
        return None
    places = {variable: place for variable, (name, place) in follow.inputs.items() if name == part.name}
    true = {variable: true_number(part, place) for variable, place in places.items()}
    try:
        value = kind.read(text).value
        is_wrong = kind.compare(value, part.answer).credit != 1
    except Unreadable:
        return _Earlier(part.label, true, true, is_wrong=False)
    if positions := {variable: place for variable, place in places.items() if isinstance(place, int)}:
        numbers = kind.numbers(value)
        if numbers is None or len(numbers) != len(flat(part.answer)):
            return None
        own = {variable: numbers[position] for variable, position in positions.items()}
    else:
        try:
            own = {variable: kind.probe(value, place) for variable, place in places.items()}
        except (ArithmeticError, ValueError, Unreadable):
            return None
        numbers = list(own.values())
    if is_wrong and not (kind.leaves_work(value) and _is_possible(numbers, part.possible)):
        return None
    return _Earlier(part.label, true, own, is_wrong)


def _is_possible(numbers: Sequence[Fraction], possible: Possible | None) -> bool:
    if possible is None:
        return True
    for bound, sign in ((possible.low, -1), (possible.high, 1)):
        if bound is not None:
            limit = evaluate(bound)
            # Rounding can carry a number past log2(3), but not past 1.
            slack = 0 if limit.denominator == 1 else abs(limit) * _ROUNDING
            if any(sign * (number - limit) > slack for number in numbers):
                return False
    if possible.total is None:
        return True
    total = evaluate(possible.total)
    rounded = sum(number.denominator != 1 for number in numbers)
    return abs(sum(numbers) - total) <= (max(abs(total) * _ROUNDING, rounded * _TWO_PLACES) if rounded else 0)


def _is_degenerate(own: Sequence[Fraction], true: Sequence[Fraction]) -> bool:
    """Whether numbers are all zeros and ones, where the true ones leave arithmetic to do."""
    # Among whole numbers, such as paddings, 1 is as ordinary as any other.
    plain = {0} if all(number.denominator == 1 for number in true) else {0, 1, -1}
    return set(own) <= plain and not set(true) <= {0, 1, -1}


def _is_trivial(
    result: Sequence[Fraction], own: Values, true_result: Sequence[Fraction] | None, true: Values
) -> bool:
    if true_result is None:
        return False
    if _is_degenerate(result, true_result):
        return True
    # Multiplying by ones, or adding zeros, hands an earlier number back.
    padded = any(own[name] in (0, 1) and own[name] != true[name] for name in own)
    return padded and set(result) <= set(own.values()) and not set(true_result) <= set(true.values())


def _work_out(follow: Follow, values: Values) -> list[Fraction] | None:
    """The formula's numbers, row by row. None where it has no value, as at a division by zero."""
    try:
        return [evaluate(str(formula), values) for formula in flat(follow.formula)]
    except (ArithmeticError, ValueError):
        return None


def _leeway(follow: Follow, own: Values, result: Sequence[Fraction]) -> list[Fraction]:
    """How far each number of the result could move if the earlier answers had not been rounded."""
    leeway = [Fraction(0)] * len(result)
    for variable, number in own.items():
        if step := _half_a_last_place(number):
            up, down = (_work_out(follow, {**own, variable: number + by}) or result for by in (step, -step))
            # The smaller move: a jump on one side, as at a perceptron's threshold, is no rounding error.
            moves = [min(abs(a - old), abs(b - old)) for a, b, old in zip(up, down, result, strict=True)]
            leeway = [room + move for room, move in zip(leeway, moves, strict=True)]
    return leeway


def _half_a_last_place(number: Fraction) -> Fraction:
    """The most that rounding can have moved a decimal, taken to have at least three significant figures.

    >>> [float(_half_a_last_place(Fraction(text))) for text in ["0.8113", "0.5", "1/3", "2"]]
    [5e-05, 0.0005, 0.0, 0.0]
    """
    places = next((n for n in range(13) if 10**n % number.denominator == 0), 0)
    if not places:
        return Fraction(0)
    size = math.floor(math.log10(abs(number.numerator)) - math.log10(number.denominator))
    return Fraction(1, 2 * 10 ** max(places, 2 - size))


def _nearest(
    given: Sequence[Fraction], result: Sequence[Fraction], leeway: Sequence[Fraction]
) -> list[Fraction]:
    return [
        min(max(number, centre - room), centre + room)
        for number, centre, room in zip(given, result, leeway, strict=True)
    ]


def _nest(like: Any, numbers: Iterator[Fraction]) -> Any:
    return [_nest(entry, numbers) for entry in like] if isinstance(like, list | tuple) else next(numbers)
