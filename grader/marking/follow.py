"""Follow-through: marks for a later part that was worked correctly from the student's own earlier answers."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias

from grader.errors import AuthorError, Unreadable
from grader.kinds.base import Comparison, Kind, Place, Stored
from grader.marking.substitution import with_formulas, with_numbers
from grader.notation import evaluate
from grader.notation.cues import doubts
from grader.notation.formula import Formula
from grader.records.key import Follow, Part, Possible, flat

Values: TypeAlias = Mapping[str, Fraction]

_ROUNDING = Fraction(1, 100)
_NOISE = Fraction(1, 10**9)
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
    value: Any
    """The student's answer, as its kind reads it."""
    is_wrong: bool
    is_near_miss: bool = False
    """Whether it is a named mistake that earns marks, and so was not picked to save work."""


def follow_through(
    part: Part, follow: Follow, value: Any, answers: Iterable[tuple[Part, str]]
) -> Followed | None:
    """How `value` compares with what the student's earlier answers lead to, if they lead anywhere."""
    names = follow.sources
    sources = [(other, text) for other, text in answers if other.name in names]
    earlier = {other.name: _earlier(other, text, follow) for other, text in sources}
    usable = {name: answer for name, answer in earlier.items() if answer}
    if usable.keys() != names:
        return None
    if follow in part.follows and any(
        _is_handed_back(part, value, other, usable[other.name]) for other, _ in sources
    ):
        return None
    used = [each for each in usable.values() if each.is_wrong]
    used = used or [each for each in usable.values() if each.own != each.true]
    if all(each.own == each.true for each in used) and not (used and follow.calls):
        return None
    true = {variable: usable[name].true[variable] for variable, (name, _) in follow.inputs.items()}
    own = {variable: usable[name].own[variable] for variable, (name, _) in follow.inputs.items()}
    wrong = [variable for variable, (name, _) in follow.inputs.items() if usable[name].is_wrong]
    # A formula is 0 or 1 at a point by chance, and that saves its writer no work.
    sampled = {
        name for name, (_, at) in follow.inputs.items() if part.kind.rules > 1 and isinstance(at, dict)
    }
    written = [name for name in wrong if name not in sampled]
    may_be_short_cut = not all(each.is_near_miss for each in used)
    if (
        written
        and may_be_short_cut
        and _is_degenerate([own[name] for name in written], [true[name] for name in written])
    ):
        return None
    follow = with_formulas(follow, {name: each.value for name, each in usable.items()}, _variables(part))
    # They may have carried more figures than they wrote down.
    unrounded = true | {name: own[name] for name in wrong}
    derived = [answer for values in (own, unrounded) for answer in answers_from(part, follow, values)]
    if (numbers := part.kind.numbers(value)) is not None and not follow.cases:
        result, true_result = _work_out(follow, own), _work_out(follow, true)
        if result is None:
            return None
        may_be_short_cut &= bool(written or not sampled)
        if may_be_short_cut and _is_trivial(result, own, true_result, true, part.kind.rules):
            return None
        is_only_rounded = part.kind.rules > 1 and not any(each.is_wrong for each in used)
        if is_only_rounded and _misses_whole_number(numbers, result, true_result or ()):
            return None
        if wrong and len(numbers) == len(result):
            derived += answers_of(part, follow, _nearest(numbers, result, _leeway(follow, own, result)))
    comparisons = []
    for answer in derived:
        with suppress(AuthorError):  # The student's own formula may have no value in this part's domain.
            comparisons.append((part.kind.compare(value, answer), answer))
    best = max((each for each, _ in comparisons), key=lambda one: one.credit, default=None)
    return Followed(best, tuple(each.label for each in used), comparisons[0][1]) if best else None


def is_impossible(part: Part, value: Any) -> bool:
    """Whether the student should have seen that something was amiss, as with a probability of 72.8."""
    kind, possible = part.kind, part.possible
    return kind.rules > 1 and possible is not None and not _is_within(kind.numbers(value) or (), possible)


def answers_from(part: Part, follow: Follow, values: Values) -> list[Stored]:
    """What a formula without calls leads to: one answer, several that tie, or none."""
    if _variables(part) and not follow.cases:
        return [with_numbers(str(follow.formula), values, _variables(part))]
    numbers = _work_out(follow, values)
    return [] if numbers is None else answers_of(part, follow, numbers)


def answers_of(part: Part, follow: Follow, numbers: Sequence[Fraction]) -> list[Stored]:
    if follow.cases:
        best = [case for case, score in zip(follow.cases, numbers, strict=True) if score == max(numbers)]
        return best if len(best) < len(numbers) else []  # To score them all alike is to choose none.
    answer = part.kind.derived(_nest(follow.formula, iter(numbers)))
    return [] if answer is None else [answer]


def with_true_formulas(part: Part, follow: Follow, earlier: Mapping[str, Part]) -> Follow:
    formulas: dict[str, Formula] = {name: _true_value(earlier[name]) for name, _ in follow.calls.values()}
    return with_formulas(follow, formulas, _variables(part))


def true_number(part: Part, place: Place) -> Fraction:
    """What the key's own answer has at a place."""
    if isinstance(place, int):
        return evaluate(str(flat(part.answer)[place]))
    return part.kind.probe(_true_value(part), place)


def _true_value(part: Part) -> Any:
    return part.kind.read(part.kind.typed(part.answer)).value


def _variables(part: Part) -> list[str]:
    """Those that stay in the answer, where it is a formula."""
    return list(part.form.get("variables", ()))


def _earlier(part: Part, text: str, follow: Follow) -> _Earlier | None:
    """An earlier answer, or None if it is impossible. The true one stands in where there is none to use."""
    kind = part.kind
    if part.answer == "error":
        return None
    places = {variable: place for variable, (name, place) in follow.inputs.items() if name == part.name}
    true = {variable: true_number(part, place) for variable, place in places.items()}
    try:
        value = _carried(kind, text)
        is_wrong = kind.compare(value, part.answer).credit != 1
    except Unreadable:
        return _Earlier(part.label, true, true, _true_value(part), is_wrong=False)
    is_one_slip = False
    if positions := {variable: place for variable, place in places.items() if isinstance(place, int)}:
        numbers = kind.numbers(value)
        if numbers is None or len(numbers) != len(flat(part.answer)):
            return None
        own = {variable: numbers[position] for variable, position in positions.items()}
        right = [true_number(part, position) for position in range(len(numbers))]
        slips = sum(abs(a - b) > abs(b) * _ROUNDING for a, b in zip(numbers, right, strict=True))
        is_one_slip = kind.rules > 1 and slips == 1  # It cannot but spoil a total.
    else:
        try:
            own = {variable: kind.probe(value, place) for variable, place in places.items()}
        except (ArithmeticError, ValueError, Unreadable):
            return None
        numbers = list(own.values())
    if is_wrong and not (kind.leaves_work(value) and _is_possible(numbers, part.possible, is_one_slip)):
        return None
    is_near_miss = kind.rules > 1 and any(m.credit and kind.shows(value, m.answer) for m in part.mistakes)
    return _Earlier(part.label, true, own, value, is_wrong, is_wrong and is_near_miss)


def _carried(kind: Kind[Any], text: str) -> Any:
    """What the student went on with. Where their working does not add up, that is its last line."""
    try:
        return kind.read(text).value
    except Unreadable:
        if kind.rules == 1 or doubts(text) or len(steps := re.split("[=≈]", text)) < 2:
            raise
        return kind.read(steps[-1]).value


def _is_handed_back(part: Part, value: Any, source: Part, earlier: _Earlier) -> bool:
    """Whether a set or a formula is only copied from an earlier part, though the true answers differ."""
    kind = part.kind
    if kind.rules == 1 or kind.picked or kind.name != source.kind.name or kind.numbers(value) is not None:
        return False
    return earlier.is_wrong and value == earlier.value and _true_value(part) != _true_value(source)


def _is_within(numbers: Sequence[Fraction], possible: Possible) -> bool:
    for bound, sign in ((possible.low, -1), (possible.high, 1)):
        if bound is not None:
            limit = evaluate(bound)
            # Rounding can carry a number past log2(3), but not past 1.
            slack = 0 if limit.denominator == 1 else abs(limit) * _ROUNDING
            if any(sign * (number - limit) > slack for number in numbers):
                return False
    return True


def _is_possible(numbers: Sequence[Fraction], possible: Possible | None, is_one_slip: bool) -> bool:
    if possible is None:
        return True
    if not _is_within(numbers, possible):
        return False
    if possible.total is None or is_one_slip:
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
    result: Sequence[Fraction], own: Values, true_result: Sequence[Fraction] | None, true: Values, rules: int
) -> bool:
    if true_result is None:
        return False
    if _is_degenerate(result, true_result):
        return True
    # Multiplying by ones, or adding zeros, hands an earlier number back.
    padded = any(own[name] in (0, 1) and own[name] != true[name] for name in own)
    # That is no short cut where the true answer hands some back too, as a ReLU does.
    is_copying = (any if rules > 1 else all)(number in true.values() for number in true_result)
    return padded and set(result) <= set(own.values()) and not is_copying


def _misses_whole_number(
    given: Sequence[Fraction], result: Sequence[Fraction], true: Sequence[Fraction]
) -> bool:
    """Whether it is further out than rounding explains: 21.9² excuses 480 for 479, but not 482."""
    for number, own, right in zip(given, result, true, strict=False):
        whole = round(right)
        room = Fraction(10 ** max(len(str(abs(whole))) - 3, 0), 2)  # The third figure's, or the unit's.
        if abs(right - whole) < _NOISE and min(abs(number - own), abs(number - right)) > room:
            return True
    return False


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
