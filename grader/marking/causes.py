"""What is wrong with a function that agrees with no known bug, from its results alone."""

import ast
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeAlias

from grader.records.functions import Case, FunctionForm
from grader.records.key import flat
from grader.sandbox.inside.values import decode
from grader.sandbox.matching import NEARLY, difference, is_condition
from grader.sandbox.trial import Attempt

Tried: TypeAlias = Sequence[tuple[Case, Attempt]]

_LEAST_EVIDENCE = 2
"""How many cases must pass, and how many fail, before a pattern among them is worth telling."""


def one_slip(tried: Tried, tolerance: float) -> str:
    """The one change that would make every result right, in a sentence. Empty if there is none."""
    if not all(attempt.returned and not is_condition(case.expected) for case, attempt in tried):
        return ""
    try:
        values = [decode(attempt.value, arrays=False) for _, attempt in tried]
        wanted = [decode(case.expected, arrays=False) for case, _ in tried]
        return _one_wrong_result(values, wanted, tolerance) or next(_slips(values, wanted, tolerance), "")
    except (ArithmeticError, LookupError, TypeError, ValueError, RecursionError):
        return ""  # They are not even alike.


def _one_wrong_result(values: list[Any], wanted: list[Any], tolerance: float) -> str:
    """Where a function returns several results, and all but one are always right."""
    if not all(isinstance(right, tuple) and len(right) == len(wanted[0]) for right in wanted):
        return ""
    ours, rights = (_listed(list(zip(*each, strict=True))) for each in (values, wanted))
    good = [right for one, right in zip(ours, rights, strict=True) if not difference(one, right, tolerance)]
    took_work = any(result != results[0] for results in good for result in results)
    return "Only one of its results is ever wrong." if took_work and len(good) == len(rights) - 1 else ""


def _slips(values: list[Any], wanted: list[Any], tolerance: float) -> Iterator[str]:
    def are_right(mended: Any, right: Any, slack: float = 1) -> bool:
        return difference(_listed(mended), _listed(right), tolerance / slack, slack) is None

    pairs = [
        pair for pair in zip(flat(values), flat(wanted), strict=True) if pair != (None, None)
    ]  # A method may return nothing.
    if not all(type(number) in (int, float) for pair in pairs for number in pair):
        return
    if len({number for number, _ in pairs}) == 1:
        return  # A constant earns nothing, even where every result rounds to it.
    if all(map(_is_table, values)) and are_right([list(zip(*rows, strict=True)) for rows in values], wanted):
        yield "Every result is right but for being transposed."
    ours, rights = zip(*pairs, strict=True)
    if are_right(ours, rights):
        yield "Every result has the right numbers, but not in the shape that the examples show."
    if are_right([-number for number in ours], rights):
        yield "Every result is right but for its sign."
    if are_right([number + 1 for number in ours], rights) or are_right([n - 1 for n in ours], rights):
        yield "Every result is out by one."
    largest, its_right = max(pairs, key=lambda pair: abs(pair[1]))
    if are_right(ours, rights, NEARLY) or any(ours == tuple(round(n, d) for n in rights) for d in (2, 3, 4)):
        yield "Every result is close. Return it unrounded, and to full precision."
    if are_right([number * its_right / largest for number in ours], rights):
        yield "Every result is out by the same factor."


def _listed(value: Any) -> Any:
    return [_listed(item) for item in value] if isinstance(value, list | tuple) else value


def _is_table(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(row, list) for row in value)


def _numbers(value: Any) -> list[float]:
    return [item for item in flat(value) if type(item) in (int, float)] if isinstance(value, list) else []


_FEATURES: dict[str, Callable[[Any], bool]] = {
    "is not square": lambda value: _is_table(value) and len(value) != len(value[0]),
    "has only one row": lambda value: _is_table(value) and len(value) == 1,
    "has only one column": lambda value: _is_table(value) and len(value[0]) == 1,
    "has more than one column": lambda value: _is_table(value) and len(value[0]) > 1,
    "has more than two columns": lambda value: _is_table(value) and len(value[0]) > 2,
    "is empty": lambda value: value in ([], {}),
    "has only one entry": lambda value: len(_numbers(value)) == 1,
    "has more than two entries": lambda value: len(_numbers(value)) > 2,
    "has a negative entry": lambda value: any(number < 0 for number in _numbers(value)),
    "has a zero": lambda value: 0 in _numbers(value),
    "has equal entries": lambda value: len(set(_numbers(value))) < len(_numbers(value)),
    "is above 0": lambda value: type(value) in (int, float) and value > 0,
    "is above 1": lambda value: type(value) in (int, float) and value > 1,
    "is not a whole number": lambda value: type(value) is float and not value.is_integer(),
}


def what_failures_share(passed: Sequence[Case], failed: Sequence[Case], form: FunctionForm) -> str:
    """What sets the arguments of the cases that failed apart from all the others, in a sentence."""
    if form.methods or min(len(passed), len(failed)) < _LEAST_EVIDENCE:
        return ""
    definition = ast.parse(f"def {form.signature}: pass").body[0]
    assert isinstance(definition, ast.FunctionDef)
    names = [parameter.arg for parameter in (*definition.args.posonlyargs, *definition.args.args)]
    good, bad = (
        [dict(zip(names, decode(case.arguments, arrays=False), strict=False)) for case in cases]
        for cases in (passed, failed)
    )
    for words, has in _FEATURES.items():
        for name in names:
            if all(has(case.get(name)) for case in bad) and not any(has(case.get(name)) for case in good):
                return f"It fails just where `{name}` {words}."
    return ""
