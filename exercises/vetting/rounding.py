"""Working a part from earlier ones as the sheet advises: four figures in the working, three at the end."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from exercises import printing
from grader.kinds.base import Stored
from grader.marking.follow import true_number
from grader.notation import evaluate
from grader.records.key import Part


def _to_figures(value: Fraction, figures: int) -> Fraction:
    return Fraction(printing.rounded(value, figures))


def _each(function: Callable[[Any], Any], nested: Any) -> Any:
    return [_each(function, entry) for entry in nested] if isinstance(nested, list) else function(nested)


def reworked(part: Part, earlier: Sequence[Part], *, rounding: bool) -> Stored | None:
    """What a part's follow-through formula gives from the true earlier answers."""
    assert part.follow is not None
    sources = {source.name: source for source in earlier}
    values = {}
    for variable, (name, place) in part.follow.inputs.items():
        value = true_number(sources[name], place)
        values[variable] = _to_figures(value, 4) if rounding and sources[name].kind.rounded else value
    numbers = _each(lambda formula: evaluate(formula, values), part.follow.formula)
    if rounding and part.kind.rounded:
        numbers = _each(lambda number: _to_figures(number, 3), numbers)
    return part.kind.derived(numbers)


def is_right(part: Part, answer: Stored | None) -> bool:
    return answer is not None and passes_for(part, answer, (part.answer, *part.also))


def passes_for(part: Part, answer: Stored, expected: Sequence[Stored]) -> bool:
    """Whether `answer`, typed as the model answer is, earns full marks against any of `expected`."""
    kind = part.kind
    value = kind.read(kind.typed(answer)).value
    return any(kind.compare(value, right).credit == 1 for right in expected)


def survives_rounding(part: Part, earlier: Sequence[Part]) -> bool:
    try:
        return part.follow is None or is_right(part, reworked(part, earlier, rounding=True))
    except (ArithmeticError, ValueError):
        return False
