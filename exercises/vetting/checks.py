"""Checks on a drawn variant. `verify` makes them for any exercise, and every draw for an instructor's own."""

import ast
from collections.abc import Iterator, Sequence
from functools import cache

from exercises.exercise import Exercise
from exercises.vetting.marks import is_right
from exercises.vetting.rounding import reworked
from grader.errors import Unreadable
from grader.kinds.base import Stored
from grader.records.key import Part

_CHANCE = {"random", "secrets", "uuid", "time", "datetime"}


def _is_read_as_right(part: Part, answer: Stored) -> bool:
    kind = part.kind
    value = kind.read(kind.typed(answer)).value
    return any(kind.compare(value, expected).credit == 1 for expected in (part.answer, *part.also))


def answer_faults(part: Part) -> Iterator[str]:
    if part.is_code or part.by_hand:
        return
    try:
        if not all(_is_read_as_right(part, answer) for answer in (part.answer, *part.also)):
            yield f"the model answer to {part.name!r} loses marks"
        if any(_is_read_as_right(part, mistake.answer) for mistake in part.mistakes):
            yield f"a named mistake in {part.name!r} is marked right"
    except Unreadable as cause:
        yield f"the model answer or a mistake of {part.name!r} is unreadable: {cause}"


def follow_faults(part: Part, earlier: Sequence[Part]) -> Iterator[str]:
    for follow in part.follows:
        if not any(is_right(part, answer) for answer in reworked(part, follow, earlier, rounding=False)):
            yield f"the formula of {part.name!r} does not give its answer from the true earlier answers"


@cache
def line_of_chance(exercise: Exercise) -> int | None:
    """The first line of an exercise's file that seems to use a source of chance other than `rng`."""
    nodes = list(ast.walk(ast.parse(exercise.source.read_bytes())))
    names = set()
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                if _CHANCE & {*f"{getattr(node, 'module', '')}.{alias.name}".split(".")}:
                    names.add(alias.asname or alias.name)
    return min(
        (
            node.lineno
            for node in nodes
            if (isinstance(node, ast.Name) and node.id in names)
            or (isinstance(node, ast.Attribute) and node.attr in ("random", "rvs"))
        ),
        default=None,
    )
