"""The class report: one HTML page with no scripts and nothing to fetch."""

import math
import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from jinja2 import Environment, PackageLoader, StrictUndefined

from grader.analysis.copying import Suspicion
from grader.analysis.departures import Departure
from grader.analysis.item_analysis import PartAnalysis, is_counted
from grader.analysis.traces import PartId
from grader.records.results import Results

_BINS = 10
_MISTAKES_SHOWN = 15
_LONGEST_TEXT = 120


@dataclass(frozen=True)
class Findings:
    results: Results
    percentages: Sequence[float]
    parts: Sequence[PartAnalysis]
    departures: Sequence[Departure]
    suspicions: Sequence[Suspicion]
    unchecked: Sequence[str]
    """Students whose key could not be read."""
    rejected: frozenset[str] = frozenset()
    """Students whose work a marker gave no marks."""


def report_page(findings: Findings) -> str:
    environment = Environment(
        loader=PackageLoader(__name__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "percent": "{:.0%}".format,
        "count": "{:,}".format,
        "odds": odds,
        "cut": _cut,
    }
    students, marks = findings.results.students, findings.percentages
    bins = Counter(min(int(mark * _BINS / 100), _BINS - 1) for mark in marks)
    mistakes = [(part, text, count) for part in findings.parts for text, count in part.mistakes.items()]
    return environment.get_template("report.html.j2").render(
        vars(findings),
        students={result.student.id: result.student for result in students},
        prompts=_prompts(findings.results),
        statuses=Counter(result.status for result in students),
        late=sum(result.late for result in students),
        unfinished=sum(is_counted(result) and not result.is_final for result in students),
        mean=statistics.fmean(marks) if marks else None,
        quartiles=statistics.quantiles(marks, method="inclusive") if len(marks) > 1 else [*marks] * 3,
        bins=[bins[at] for at in range(_BINS)],
        mistakes=sorted(mistakes, key=lambda mistake: -mistake[2])[:_MISTAKES_SHOWN],
    )


def _prompts(results: Results) -> dict[PartId, str]:
    """Each part's commonest wording, since a prompt can hold a student's own numbers."""
    asked = Counter(((p.question, p.name), p.prompt) for result in results.students for p in result.parts)
    return {part: prompt or part[0] for (part, prompt), _ in reversed(asked.most_common())}


def odds(power: float) -> str:
    """
    >>> odds(2.5), odds(7.9), odds(15.2)
    ('about 1 in 300', 'about 1 in 70 million', 'less than 1 in a trillion')
    """
    if power >= 12:
        return "less than 1 in a trillion"
    digits = math.floor(power)
    number = math.floor(10 ** (power - digits)) * 10**digits
    for size, word in ((10**9, "billion"), (10**6, "million")):
        if number >= size:
            return f"about 1 in {number // size} {word}"
    return f"about 1 in {number:,}"


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}…"
