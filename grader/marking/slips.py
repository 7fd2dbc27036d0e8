"""Slips that anyone can make in any question, recognised from how a wrong answer differs from the right one.

A student may try again after reading these words, so each says where to look and none states a correction.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Any

from grader.kinds._array import NONE_RIGHT, Array, Table
from grader.kinds._numeric import Scalar
from grader.kinds.base import Comparison, Kind, Stored
from grader.kinds.expression import ExpressionKind
from grader.marking.formula_slips import formula_slip
from grader.marking.misreading import Evidence, Wrong, in_own_working, on_misread_number
from grader.notation.stored import stored_number
from grader.records.key import flat

Numbers = Sequence[Fraction]
Rows = Sequence[Numbers]

_MATCH = Fraction(6, 1000)
"""Room for three figures, and little more: the wider it is, the more often a slip is seen by chance."""
_CLOSE = Fraction(5, 100)
_LN_2, _LN_10 = Fraction(math.log(2)), Fraction(math.log(10))
_BASE_CHANGES = [ratio**way for ratio in (_LN_2, _LN_10, _LN_10 / _LN_2) for way in (1, -1)]
_TENS = [Fraction(10) ** power for power in (1, -1, 3, -3, 4, -4)]

_TRANSPOSED = "Check which way the rows and columns go."
_REVERSED = "Check the order of the entries."


def diagnosed(
    kind: Kind[Any], value: Any, comparison: Comparison, targets: Sequence[Stored], evidence: Evidence
) -> Comparison:
    """A comparison that fell short, with a word on the slip that would explain it.

    `targets` are what the student may have been working towards: the true answer, and any that their own
    earlier answers lead to.
    """
    if comparison.credit == 1 or comparison.over_rounded:
        return comparison
    slip = next(filter(None, (_slip(kind, value, target) for target in targets)), "")
    if slip in (_TRANSPOSED, _REVERSED):
        return replace(by_wrong_method(kind, comparison), message=slip)
    if isinstance(kind, Scalar | Array) and (wrong := _wrong_entries(kind, value, targets[0])):
        with suppress(OverflowError):  # A number too large for a float is no misreading.
            slip = in_own_working(wrong, evidence, kind.dialect) or slip
            slip = slip or on_misread_number(wrong, evidence, kind.dialect)
    if not slip and isinstance(kind, Scalar):
        slip = _how_far(value.value, list(map(stored_number, targets)))
    if not slip and isinstance(kind, Array) and comparison.message == NONE_RIGHT:
        slip = "Check the method, and each number that you took from the question."
    return replace(comparison, message=f"{comparison.message} {slip}".strip())


def by_wrong_method(kind: Kind[Any], comparison: Comparison) -> Comparison:
    """What is left once the method is known to be wrong: matching half or less is chance."""
    is_chance = kind.rules > 1 and not kind.picked and comparison.credit <= Fraction(1, 2)
    return replace(comparison, credit=Fraction(0)) if is_chance else comparison


def _wrong_entries(kind: Scalar | Array, value: Any, target: Stored) -> list[Wrong]:
    given, right = (flat(value), flat(target)) if isinstance(kind, Array) else ([value], [target])
    pairs = zip(given, map(stored_number, right), strict=True) if len(given) == len(right) else ()
    return [Wrong(a, b) for a, b in pairs if a and not kind.closeness.accepts(a.value, b)]


def _slip(kind: Kind[Any], value: Any, target: Stored) -> str:
    if isinstance(kind, Scalar):
        right = stored_number(target)
        is_count = value.value.denominator == right.denominator == 1 and abs(value.value - right) == 1
        if kind.rules > 1 and not is_count and _is_nearly(value.value, right):
            return _digit_slip(value.value, right)
        return _number_slip([value.value], [right], kind) or _digit_slip(value.value, right)
    if isinstance(kind, Array):
        return _array_slip(kind, value, kind.values(target))
    return formula_slip(kind, value, target) if isinstance(kind, ExpressionKind) else ""


def _is_nearly(given: Fraction, right: Fraction) -> bool:
    """Whether it is close, or has just one of three figures wrong. Any other likeness is then chance."""
    with suppress(OverflowError):
        (typed, size), (wanted, right_size) = (f"{float(x):+.2e}".split("e") for x in (given, right))
        is_alike = (typed[0], size) == (wanted[0], right_size) and not typed.endswith("0")
        if is_alike and sum(a != b for a, b in zip(typed, wanted, strict=True)) == 1:
            return True
    return abs(given - right) <= abs(right) * _CLOSE


def _match(given: Numbers, wanted: Numbers) -> bool:
    return all(abs(a - b) <= abs(b) * _MATCH for a, b in zip(given, wanted, strict=True))


def _changes(right: Numbers, kind: Scalar | Array) -> Iterator[tuple[Callable[[Fraction], Fraction], str]]:
    """What a slip does to a number, with the word for it. The likeliest come first."""

    def scaled(
        factors: Sequence[Fraction], word: str
    ) -> Iterator[tuple[Callable[[Fraction], Fraction], str]]:
        return ((factor.__mul__, word) for factor in factors)

    yield (lambda x: -x), "Check the signs in your working."
    yield from scaled(
        [Fraction(100), Fraction(1, 100)], "Check the scale: is it a percentage or a proportion?"
    )
    yield from scaled(_TENS, "Check the place of the decimal point.")
    if all(0 < x < 1 for x in right) and kind.log_base is None:
        yield (lambda x: 1 - x), "Check that this is what is asked for, and not its complement."
    if kind.log_base is not None:
        yield from scaled(_BASE_CHANGES, "Check the base of your logarithms.")
    if all(right):
        yield (lambda x: 1 / x), "Check which way up your division is."
    squaring = "Check whether a square or a square root is asked for."
    yield (lambda x: x * x), squaring
    if all(0 < x < 10**100 for x in right):
        yield (lambda x: Fraction(math.sqrt(x))), squaring
    yield from scaled(
        [Fraction(2), Fraction(1, 2)], "Check for a constant factor that is lost or used twice."
    )


def _number_slip(given: Numbers, right: Numbers, kind: Scalar | Array) -> str:
    steps = {a - b for a, b in zip(given, right, strict=True)}
    if steps in ({1}, {-1}) and all(x.denominator == 1 for x in right):
        ends = ", and in a count, what is included at each end" if isinstance(kind, Scalar) else ""
        return f"This is close. Check the arithmetic{ends}."
    return next((word for change, word in _changes(right, kind) if _match(given, [*map(change, right)])), "")


def _digit_slip(given: Fraction, right: Fraction) -> str:
    with suppress(OverflowError):
        typed, wanted = (f"{float(x):.4g}" for x in (given, right))
        if typed != wanted and sorted(typed) == sorted(wanted):
            return "Check that you copied the digits in the right order."
    return ""


def _how_far(given: Fraction, targets: Numbers) -> str:
    if any(abs(given - right) <= abs(right) * _CLOSE for right in targets):
        return "This is close. Check the arithmetic, and keep four figures in your working."
    if all(given * right < 0 for right in targets):
        return "The sign is not the only fault. Check the signs in your working, and then each term."
    if all(given > right for right in targets) or all(given < right for right in targets):
        way = "high" if given > targets[0] else "low"
        return (
            f"This is too {way}. Check that each number in your working is the one that the question gives."
        )
    return "Check the method: this does not follow from your earlier answers either."


def _flat(rows: Rows) -> list[Fraction]:
    return [x for row in rows for x in row]


def _array_slip(kind: Array, value: Table, right: Rows) -> str:
    given, wanted = kind.numbers(value), _flat(right)
    if given is None or len(given) != len(wanted):
        return ""
    turned = list(zip(*right, strict=True))
    if not kind.flat and len(value) == len(turned) and _match(given, _flat(turned)):
        return _TRANSPOSED
    if len(value) != len(right):
        return ""
    wrong = [(a, b) for a, b in zip(given, wanted, strict=True) if not kind.closeness.accepts(a, b)]
    if len(wrong) > 1 and _match(given, wanted[::-1]):
        return _REVERSED
    if len(wrong) > 1 and _match(sorted(given), sorted(wanted)):
        return "Check that each number is in its own place."
    if not wrong:
        return ""
    mine, theirs = zip(*wrong, strict=True)
    spoilt = _unnormalised(given, right) or _one_wrong_term(kind, given, wanted)
    return spoilt or _number_slip(mine, theirs, kind) or _common_error(mine, theirs)


def _one_wrong_term(kind: Array, given: Numbers, right: Numbers) -> str:
    """Normalising spreads one wrong term over every entry, but leaves the others in proportion."""
    if (
        not kind.flat
        or len(right) < 3
        or min(right) <= 0
        or not _match([sum(right, Fraction(0))], [Fraction(1)])
    ):
        return ""
    ratios = [a / b for a, b in zip(given, right, strict=True)]
    others = [ratios[:at] + ratios[at + 1 :] for at in range(len(ratios))]
    odd = [at for at, rest in enumerate(others) if rest[0] and _match(rest, [rest[0]] * len(rest))]
    if len(odd) != 1:
        return ""
    return f"Check the term behind {kind.place(0, odd[0])}: the others are in the right proportions."


def _unnormalised(given: Numbers, right: Rows) -> str:
    """Where each row is a distribution, or all are one together, and the student's are not."""
    width = len(right[0])
    rows = [given[start : start + width] for start in range(0, len(given), width)]
    for mine, theirs, what in ((rows, right, "each row"), ([given], [_flat(right)], "the entries")):
        is_distribution = all(
            min(row) >= 0 and _match([sum(row, Fraction(0))], [Fraction(1)]) for row in theirs
        )
        if is_distribution and any(abs(sum(row, Fraction(-1))) > Fraction(2, 100) for row in mine):
            return f"In a distribution, {what if len(rows) > 1 else 'the entries'} must sum to 1."
    return ""


def _common_error(given: Numbers, right: Numbers) -> str:
    if len(set(right)) < 2:
        return ""
    a, b = max(zip(given, right, strict=True), key=lambda pair: abs(pair[1]))
    if a and _match(given, [x * a / b for x in right]):
        return "They are out by the same factor. Check what multiplies or divides them all."
    if _match(given, [x + a - b for x in right]):
        return "They are out by the same amount. Check what is added to them all."
    return ""
