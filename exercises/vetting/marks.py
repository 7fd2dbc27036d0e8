"""What the grader would make of a stored answer, if a student typed it as the model answer is typed."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from grader.kinds.base import Kind, Stored
from grader.kinds.integer import IntegerKind
from grader.kinds.matrix import MatrixKind
from grader.kinds.number import NumberKind
from grader.kinds.vector import VectorKind
from grader.notation.quantities import Quantity
from grader.notation.stored import stored_number
from grader.notation.tolerance import Tolerance
from grader.records.key import Part, flat


@lru_cache(maxsize=4096)
def _quantity(closeness: Tolerance, number: str) -> Quantity:
    typed = closeness.model_answer(stored_number(number))
    return Quantity(stored_number(typed), typed)


def _as_read(kind: Kind[Any], answer: Stored) -> Any:
    """The commonest kinds are spared the reader, which looks for all that a student might have meant.

    `answer_faults` checks that the reader does take the text.
    """
    if isinstance(kind, (NumberKind, IntegerKind)):
        return _quantity(kind.closeness, str(answer))
    if isinstance(kind, (VectorKind, MatrixKind)):
        return [[_quantity(kind.closeness, str(x)) for x in row] for row in kind.as_rows(answer)]
    if kind.name in ("shape", "set") and isinstance(answer, list):
        return tuple(answer)
    return answer if kind.name == "boolean" else kind.read(kind.typed(answer)).value


def passing(kind: Kind[Any], answer: Stored) -> Callable[[Stored], bool]:
    """A test of whether `answer` earns full marks against an expected one."""
    value = _as_read(kind, answer)
    if not isinstance(kind, (VectorKind, MatrixKind)):
        return lambda expected: kind.compare(value, expected).credit == 1
    entries, accepts = [entry.value for row in value for entry in row], kind.closeness.accepts

    def passes(expected: Stored) -> bool:
        # The first wrong entry settles it, where `compare` would go on to word its feedback.
        is_near = all(map(accepts, entries, map(stored_number, flat(expected))))
        return is_near and kind.compare(value, expected).credit == 1

    return passes


def is_right(part: Part, answer: Stored) -> bool:
    return any(map(passing(part.kind, answer), (part.answer, *part.also)))


def confusable(kind: Kind[Any], other: Stored, expected: Stored) -> bool:
    """Whether someone who worked out `other`, and rounded it as advised, might get full marks."""
    if type(kind).confusable is Kind.confusable:
        return passing(kind, other)(expected)
    return kind.confusable(other, expected)
