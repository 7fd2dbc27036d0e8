"""How a class did, on the whole and part by part."""

import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from grader.analysis.traces import PartId
from grader.records.results import PartResult, StudentResult

_FEWEST_TO_CORRELATE = 5


@dataclass(frozen=True)
class PartAnalysis:
    part: PartId
    label: str
    answers: int
    """How many students have a mark for it, blanks included."""
    facility: float
    """The mean share of its marks. The lower, the more difficult."""
    discrimination: float | None
    """The correlation of its marks with the rest of the sheet's. None where either does not vary."""
    verdicts: Counter[str]
    mistakes: Counter[str]
    dropped: bool


def is_counted(result: StudentResult) -> bool:
    """Work that waits for a marker counts by its marked parts, unless the whole submission is in doubt."""
    in_doubt = any(item.subject.kind == "submission" for item in result.pending)
    return result.status in ("marked", "review") and not in_doubt


def _marked(result: StudentResult) -> list[PartResult]:
    return [part for part in result.parts if not part.outcome.waits]


def percentages(results: Sequence[StudentResult]) -> list[float]:
    sheets = map(_marked, filter(is_counted, results))
    totals = ((sum(part.score for part in parts), sum(part.out_of for part in parts)) for parts in sheets)
    return [float(100 * score / out_of) for score, out_of in totals if out_of]


def analyse_parts(results: Sequence[StudentResult]) -> list[PartAnalysis]:
    """In the order of the sheet."""
    marks: dict[PartId, list[tuple[PartResult, float | None]]] = {}
    for result in filter(is_counted, results):
        parts = _marked(result)
        shares = [(float(part.outcome.credit), float(part.out_of)) for part in parts]
        score, out_of = sum(credit * worth for credit, worth in shares), sum(worth for _, worth in shares)
        for part in result.parts:
            marks.setdefault((part.question, part.name), [])
        for part, (credit, worth) in zip(parts, shares, strict=True):
            rest = round((score - credit * worth) / (out_of - worth), 9) if out_of > worth else None
            marks[part.question, part.name].append((part, rest))
    return [_analysis(name, marked) for name, marked in marks.items() if marked]


def _analysis(name: PartId, marks: Sequence[tuple[PartResult, float | None]]) -> PartAnalysis:
    outcomes = [part.outcome for part, _ in marks]
    pairs = [(float(part.outcome.credit), rest) for part, rest in marks if rest is not None]
    credits, rests = [credit for credit, _ in pairs], [rest for _, rest in pairs]
    varies = len(pairs) >= _FEWEST_TO_CORRELATE and len(set(credits)) > 1 and len(set(rests)) > 1
    return PartAnalysis(
        name,
        marks[0][0].class_label,
        len(marks),
        statistics.fmean(float(outcome.credit) for outcome in outcomes),
        statistics.correlation(credits, rests) if varies else None,
        Counter(outcome.verdict for outcome in outcomes),
        Counter(outcome.mistake for outcome in outcomes if outcome.mistake),
        marks[0][0].dropped,
    )
