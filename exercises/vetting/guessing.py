"""How well one fixed answer, handed in by everybody, would do across a class."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import accumulate
from math import comb
from typing import Any

from grader.errors import Unreadable
from grader.kinds.base import Stored
from grader.marking.answer import mark_answer
from grader.notation import evaluate
from grader.records.key import Part

_COMMONEST = 4
_ENOUGH_SEEDS = 1000
_FALSE_ALARMS = 0.003


def allowed_score(part: Part, seeds: int) -> float:
    """35% on a numeric part and 60% on any other, or with few seeds, what chance could make of that."""
    limit = 0.35 if part.kind.numeric else 0.60
    if seeds >= _ENOUGH_SEEDS:
        return limit
    chances = (comb(seeds, hits) * limit**hits * (1 - limit) ** (seeds - hits) for hits in range(seeds + 1))
    return next(hits for hits, most in enumerate(accumulate(chances)) if most >= 1 - _FALSE_ALARMS) / seeds


def _densest(values: list[Fraction], slack: float) -> str:
    """The number that is within 1%, or `slack`, of the most values."""
    values = sorted(values, key=float)
    floats = [float(value) for value in values]
    reach = [bisect_right(floats, x + 2 * max(abs(x) * 0.0099, slack)) for x in floats]
    start = max(range(len(floats)), key=lambda i: reach[i] - i)
    return str(((values[start] + values[reach[start] - 1]) / 2).limit_denominator(10**12))


def _entrywise(answers: list[Any], exact: bool, slack: float) -> Stored:
    if isinstance(answers[0], list):
        size = Counter(map(len, answers)).most_common(1)[0][0]
        alike = [answer for answer in answers if len(answer) == size]
        return [_entrywise([answer[i] for answer in alike], exact, slack) for i in range(size)]
    return Counter(answers).most_common(1)[0][0] if exact else _densest(list(map(evaluate, answers)), slack)


def _mean_credit(parts: Sequence[Part], text: str) -> float:
    total, readings = Fraction(0), {}
    for part in parts:
        with suppress(Unreadable):
            kind = part.kind
            if (form := repr(part.form)) not in readings:
                readings[form] = kind.read(text).value
            credit = max(kind.compare(readings[form], right).credit for right in (part.answer, *part.also))
            # A named mistake may take away what a near miss would earn.
            total += min(credit, mark_answer(part, text).credit) if 0 < credit < 1 else credit
    return float(total) / len(parts)


def best_fixed_answer(parts: Sequence[Part]) -> tuple[str, float]:
    """The best text found for one part over many variants, and its mean share of the marks."""
    typed = Counter(part.kind.typed(part.answer) for part in parts)
    candidates = [text for text, _ in typed.most_common(_COMMONEST)]
    form, kind = parts[0].form, parts[0].kind
    if form.get("lettered"):
        candidates += [chr(ord("A") + i) for i in range(len(form["options"]))]
    if kind.numeric and all(part.kind.name == kind.name for part in parts):
        exact = not kind.rounded
        guess = _entrywise([part.answer for part in parts], exact, 0.002 if form.get("cancels") else 0)
        candidates.append(kind.typed(guess))
    scores = {text: _mean_credit(parts, text) for text in candidates}
    return max(scores.items(), key=lambda scored: scored[1])
