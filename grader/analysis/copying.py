"""Finding students whose wrong answers are the right answers to another student's sheet.

In a large class most wrong answers are right on somebody's sheet, so one match means nothing. Each match
weighs log10(class size / sheets with that answer), and the weights are added up for each other sheet.
A copier takes mistakes along too, so a wrong answer identical to that of the sheet's owner weighs likewise.
Shared mistakes do not show who copied whom, so they never flag anyone by themselves.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from grader.analysis.traces import PartId, Trace, Value, Wrong

THRESHOLD = 9
FEWEST_QUESTIONS = 2

_MOST_FROM_A_QUESTION = THRESHOLD / FEWEST_QUESTIONS
"""One misread number can make every part of a question right for a classmate's givens."""
_RIGHT_WITHIN = 0.01
_IDENTICAL = 1e-9

_Sheets: TypeAlias = NDArray[np.intp]
_NO_SHEETS: _Sheets = np.empty(0, np.intp)


@dataclass(frozen=True)
class Match:
    answer: Wrong
    is_right: bool
    """Whether it is right on the other sheet. If not, that sheet's owner gave the very same wrong answer."""
    sheets: int
    """Of how many sheets in the class that holds."""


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
    """In one class in 10 to this power, some sheet would fit these answers by chance."""


@dataclass(frozen=True)
class _Fit:
    answer: Wrong
    is_right: bool
    sheets: _Sheets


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

    def near(self, answer: Wrong, tolerance: float) -> _Sheets:
        if isinstance(answer.value, str):
            return self._texts.get((answer.part, answer.value), _NO_SHEETS)
        numbers = self._numbers.get((answer.part, len(answer.value)))
        return numbers.near(answer.value, tolerance) if numbers else _NO_SHEETS


class _Class:
    def __init__(self, traces: Sequence[Trace]) -> None:
        self._traces = traces
        self._owners = np.array([at for at, trace in enumerate(traces) for _ in trace.sheets], np.intp)
        sheets = list(enumerate(sheet for trace in traces for sheet in trace.sheets))
        self._keys = _Index([(at, part, value) for at, sheet in sheets for part, value in sheet.items()])
        self._mistakes = _Index(
            [
                (at, wrong.part, wrong.value)
                for at, owner in enumerate(self._owners)
                for wrong in traces[owner].wrong
            ]
        )

    def suspicion(self, student: int) -> Suspicion | None:
        trace = self._traces[student]
        fits = [fit for answer in trace.wrong for fit in self._fits(student, answer)]
        weight, matched = max(self._cases(student, fits), key=lambda case: case[0], default=(0, []))
        if not matched:
            return None
        sources = self._owners[reduce(np.intersect1d, (fit.sheets for fit in matched))]
        return Suspicion(
            trace.student,
            tuple(dict.fromkeys(self._traces[owner].student for owner in sources)),
            tuple(Match(fit.answer, fit.is_right, fit.sheets.size) for fit in matched),
            len(trace.wrong),
            weight,
            self._rarity(matched),
        )

    def _fits(self, student: int, answer: Wrong) -> Iterator[_Fit]:
        right = self._keys.near(answer, _IDENTICAL if answer.exact else _RIGHT_WITHIN)
        # A named mistake explains itself, and an answer to the student's earlier sheet is their own work.
        if answer.mistake or student in self._owners[right]:
            return
        if right.size:
            yield _Fit(answer, True, right)
        shared = np.setdiff1d(self._mistakes.near(answer, _IDENTICAL), right, assume_unique=True)
        if (self._owners[shared] != student).any():
            yield _Fit(answer, False, shared)

    def _cases(self, student: int, fits: Sequence[_Fit]) -> Iterator[tuple[float, list[_Fit]]]:
        """The weight and the matches of each other sheet that reaches the threshold."""
        weights = np.array([self._surprise(fit.sheets) for fit in fits])
        # The commonest answers cannot reach the threshold by themselves, so they bring no candidates.
        order = np.argsort(weights)
        rarest = order[np.cumsum(weights[order]) >= THRESHOLD]
        if not rarest.size:
            return
        candidates = np.unique(np.concatenate([fits[at].sheets for at in rarest]))
        candidates = candidates[self._owners[candidates] != student]
        fitting = np.array([np.isin(candidates, fit.sheets) for fit in fits])
        questions = np.array([fit.answer.part[0] for fit in fits])
        by_question = [(weights * (questions == question)) @ fitting for question in np.unique(questions)]
        totals = np.minimum(by_question, _MOST_FROM_A_QUESTION).sum(axis=0)
        for candidate in np.flatnonzero(totals >= THRESHOLD):
            matched = [fit for fit, matches in zip(fits, fitting[:, candidate], strict=True) if matches]
            if len({fit.answer.part[0] for fit in matched if fit.is_right}) >= FEWEST_QUESTIONS:
                yield float(totals[candidate]), matched

    def _surprise(self, sheets: _Sheets) -> float:
        return math.log10(self._owners.size / sheets.size)

    def _rarity(self, matched: Sequence[_Fit]) -> float:
        """Questions are drawn independently, but their parts are not, so each question counts as a whole."""
        by_question: dict[str, list[_Sheets]] = defaultdict(list)
        for fit in matched:
            by_question[fit.answer.part[0]].append(fit.sheets)
        one_sheet = sum(self._surprise(reduce(np.intersect1d, sheets)) for sheets in by_question.values())
        return max(one_sheet - math.log10(self._owners.size), 0)


def find_copying(traces: Sequence[Trace]) -> list[Suspicion]:
    """The students whose wrong answers fit another sheet too well, with the strongest case first."""
    suspicions = filter(None, map(_Class(traces).suspicion, range(len(traces))))
    return sorted(suspicions, key=lambda suspicion: -suspicion.weight)
