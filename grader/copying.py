"""Finding students whose wrong answers are the right answers to another student's sheet.

In a large class most wrong answers are right on somebody's sheet, so one match means nothing. Each match
weighs log10(class size / sheets with that answer), and the weights are added up for each other sheet.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from grader.traces import PartId, Trace, Value, Wrong

THRESHOLD = 9
FEWEST_QUESTIONS = 2

_Sheets: TypeAlias = NDArray[np.intp]
_NO_SHEETS: _Sheets = np.empty(0, np.intp)


@dataclass(frozen=True)
class Match:
    answer: Wrong
    sheets: int
    """On how many sheets of the class this answer is right."""


@dataclass(frozen=True)
class Suspicion:
    student: str
    sources: tuple[str, ...]
    """Whose sheet the answers fit. Several, where their sheets agree on all of these parts."""
    matches: tuple[Match, ...]
    wrong: int
    """How many of the student's answers could have been evidence."""
    weight: float
    rarity: float
    """One sheet in 10 to this power fits by chance. A question's parts are not taken to be independent."""


class _Numbers:
    """One part's answers of one length, sorted so that those near a value are found by bisection."""

    def __init__(self, answers: Sequence[tuple[int, tuple[float, ...]]]) -> None:
        values = np.array([value for _, value in answers])
        sizes = np.abs(values).sum(axis=1)
        order = np.argsort(sizes, kind="stable")
        self._values, self._sizes = values[order], sizes[order]
        self._sheets = np.array([sheet for sheet, _ in answers])[order]

    def near(self, value: tuple[float, ...], tolerance: float) -> _Sheets:
        size = sum(map(abs, value))
        low = np.searchsorted(self._sizes, size * (1 - 2 * tolerance), "left")
        high = np.searchsorted(self._sizes, size * (1 + 2 * tolerance), "right")
        right = self._values[low:high]
        return np.sort(
            self._sheets[low:high][(np.abs(right - value) <= tolerance * np.abs(right)).all(axis=1)]
        )


class _Index:
    def __init__(self, sheets: Sequence[tuple[int, PartId, Value]]) -> None:
        numbers: dict[tuple[PartId, int], list[tuple[int, tuple[float, ...]]]] = defaultdict(list)
        texts: dict[tuple[PartId, str], list[int]] = defaultdict(list)
        for sheet, part, value in sheets:
            if isinstance(value, str):
                texts[part, value].append(sheet)
            else:
                numbers[part, len(value)].append((sheet, value))
        self._numbers = {key: _Numbers(answers) for key, answers in numbers.items()}
        self._texts = {key: np.array(found) for key, found in texts.items()}

    def right_on(self, answer: Wrong) -> _Sheets:
        if isinstance(answer.value, str):
            return self._texts.get((answer.part, answer.value), _NO_SHEETS)
        numbers = self._numbers.get((answer.part, len(answer.value)))
        return numbers.near(answer.value, 1e-9 if answer.exact else 0.01) if numbers else _NO_SHEETS


def find_copying(traces: Sequence[Trace]) -> list[Suspicion]:
    """The students whose wrong answers fit another sheet too well, with the strongest case first."""
    owners = np.array([student for student, trace in enumerate(traces) for _ in trace.sheets], np.intp)
    sheets = (sheet for trace in traces for sheet in trace.sheets)
    index = _Index([(at, part, value) for at, sheet in enumerate(sheets) for part, value in sheet.items()])
    suspicions = []
    for student, trace in enumerate(traces):
        # A named mistake explains itself, and an answer to the student's own earlier sheet is their own work.
        fits = [(answer, index.right_on(answer)) for answer in trace.wrong if not answer.mistake]
        fits = [(answer, found) for answer, found in fits if found.size and student not in owners[found]]
        if strongest := max(_cases(fits, len(owners)), key=lambda case: case[0], default=None):
            weight, matched = strongest
            sources = reduce(np.intersect1d, (found for _, found in matched))
            suspicions.append(
                Suspicion(
                    trace.student,
                    tuple(dict.fromkeys(traces[owner].student for owner in owners[sources])),
                    tuple(Match(answer, found.size) for answer, found in matched),
                    len(trace.wrong),
                    weight,
                    _rarity(matched, len(owners)),
                )
            )
    return sorted(suspicions, key=lambda suspicion: -suspicion.weight)


def _cases(
    fits: Sequence[tuple[Wrong, _Sheets]], class_size: int
) -> Iterator[tuple[float, list[tuple[Wrong, _Sheets]]]]:
    """The weight and the matches of each other sheet that reaches the threshold."""
    weights = np.array([math.log10(class_size / found.size) for _, found in fits])
    # The commonest answers cannot reach the threshold by themselves, so they bring no candidates.
    order = np.argsort(weights)
    rarest = order[np.cumsum(weights[order]) >= THRESHOLD]
    if not rarest.size:
        return
    candidates = np.unique(np.concatenate([fits[at][1] for at in rarest]))
    fitting = np.array([np.isin(candidates, found) for _, found in fits])
    totals = weights @ fitting
    for candidate in np.flatnonzero(totals >= THRESHOLD):
        matched = [fit for fit, matches in zip(fits, fitting[:, candidate], strict=True) if matches]
        if len({answer.part[0] for answer, _ in matched}) >= FEWEST_QUESTIONS:
            yield float(totals[candidate]), matched


def _rarity(matched: Sequence[tuple[Wrong, _Sheets]], class_size: int) -> float:
    by_question: dict[str, list[_Sheets]] = defaultdict(list)
    for answer, found in matched:
        by_question[answer.part[0]].append(found)
    return sum(math.log10(class_size / reduce(np.intersect1d, found).size) for found in by_question.values())
