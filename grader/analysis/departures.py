"""Parts where many students depart from the key in the same way, though their numbers differ.

That is a shared misunderstanding, an ambiguous question or a wrong key.
"""

import math
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from grader.analysis.traces import PartId, Trace, Wrong

FEWEST_STUDENTS = 3
SMALLEST_SHARE = 0.2

_Numbers: TypeAlias = tuple[float, ...]
_CLOSE = 0.01
_FACTORS = {
    -1.0: "the key with its sign changed",
    math.log(2): "the key times 0.693, as natural logs give in place of base 2",
    1 / math.log(2): "the key times 1.44, as base 2 gives in place of natural logs",
    math.log10(2): "the key times 0.301, as base 10 gives in place of base 2",
}


@dataclass(frozen=True)
class Departure:
    part: PartId
    label: str
    students: int
    out_of: int
    description: str
    """What they gave: "the key times 2"."""
    mistake: str
    """The named mistake that most of them were recognised as making, if any."""


def find_departures(traces: Sequence[Trace], answers: Mapping[PartId, int]) -> list[Departure]:
    """The commonest departure of each part that has a common one. `answers` counts who answered each part."""
    wrong: dict[PartId, list[Wrong]] = defaultdict(list)
    for answer in (answer for trace in traces for answer in trace.wrong if not answer.followed):
        wrong[answer.part].append(answer)
    departures = []
    for part, out_of in answers.items():
        description, group = max(_groups(wrong[part]), key=lambda found: len(found[1]), default=("", []))
        if len(group) >= max(FEWEST_STUDENTS, SMALLEST_SHARE * out_of):
            mistake, named = Counter(answer.mistake for answer in group).most_common(1)[0]
            mistake = mistake if named > len(group) / 2 else ""
            departures.append(Departure(part, group[0].label, len(group), out_of, description, mistake))
    return sorted(departures, key=lambda departure: -departure.students / departure.out_of)


def _groups(answers: Sequence[Wrong]) -> Iterator[tuple[str, list[Wrong]]]:
    """Ways to describe several of the answers, with the plainest first."""
    for value, _ in Counter(answer.value for answer in answers).most_common(1):
        same = [answer for answer in answers if answer.value == value]
        yield f"“{same[0].given}”", same
    pairs = [
        (answer, answer.value, answer.right)
        for answer in answers
        if isinstance(answer.value, tuple) and isinstance(answer.right, tuple)
        if answer.value and len(answer.value) == len(answer.right)
    ]
    for description, related in _RELATIONS.items():
        yield description, [answer for answer, given, right in pairs if _close(given, related(right))]
    factors = [(factor, answer) for answer, given, right in pairs if (factor := _factor(given, right))]
    if factor_group := _densest(factors):
        factor, group = factor_group
        known = (text for value, text in _FACTORS.items() if math.isclose(factor, value, rel_tol=_CLOSE))
        yield next(known, f"the key times {factor:.3g}"), group
    offsets = [(offset, answer) for answer, given, right in pairs if (offset := _offset(given, right))]
    if offset_group := _densest(offsets):
        offset, group = offset_group
        yield f"the key {'plus' if offset > 0 else 'minus'} {abs(offset):.3g}", group
    yield (
        "the key's numbers in another order",
        [a for a, given, right in pairs if _close(sorted(given), sorted(right))],
    )


_RELATIONS: dict[str, Callable[[_Numbers], list[float]]] = {
    "1 minus the key": lambda right: [1 - x for x in right],
    "1 divided by the key": lambda right: [1 / x if x else math.inf for x in right],
    "the key squared": lambda right: [x * x for x in right],
    "the square root of the key": lambda right: [math.sqrt(x) if x >= 0 else math.inf for x in right],
    "the key in reverse order": lambda right: list(reversed(right)),
}


def _close(given: Sequence[float], expected: Sequence[float]) -> bool:
    return all(
        math.isclose(*pair, rel_tol=_CLOSE, abs_tol=1e-12) for pair in zip(given, expected, strict=True)
    )


def _factor(given: _Numbers, right: _Numbers) -> float | None:
    numerator, denominator = max(zip(given, right, strict=True), key=lambda pair: abs(pair[1]))
    factor = numerator / denominator if denominator else 0
    return factor if _close(given, [factor * x for x in right]) else None


def _offset(given: _Numbers, right: _Numbers) -> float | None:
    offset = given[0] - right[0]
    return (
        offset if _close([g - r for g, r in zip(given, right, strict=True)], [offset] * len(given)) else None
    )


def _densest(measured: Sequence[tuple[float, Wrong]]) -> tuple[float, list[Wrong]] | None:
    """The most answers whose measures agree to within rounding, and their median."""
    ordered = sorted(measured, key=lambda pair: pair[0])
    measures = [measure for measure, _ in ordered]
    spans = [(at, bisect_right(measures, low + 2 * _CLOSE * abs(low))) for at, low in enumerate(measures)]
    if not spans:
        return None
    start, end = max(spans, key=lambda span: span[1] - span[0])
    return measures[(start + end) // 2], [answer for _, answer in ordered[start:end]]
