"""Decisions inside a function of earlier parts.

Such a function runs on the true answers, and again on symbols that stand for a student's. Python's `if`,
`max` and `sorted` cannot decide anything about a symbol. These give a formula that decides later.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import prod
from typing import Any

from sympy import Add, And, Eq, Expr, Function, Ge, Gt, Integer, Le, Lt, Ne, Not, Or, S, sympify
from sympy.core.relational import Relational
from sympy.logic.boolalg import BooleanAtom, BooleanFunction

from grader.errors import suggest
from grader.records.key import flat
from solutions.linear import dot

# Left undefined, because sympy's own are slow to find that they cannot be simplified.
_sign, _relu = Function("sign"), Function("relu")


class Flags(list[Any]):
    """An earlier set or choice: 1 for each name that is in it, and 0 for the others. Look up either way."""

    def __init__(self, names: Iterable[str], flags: Iterable[Any]) -> None:
        super().__init__(flags)
        self.names = list(names)

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, str) and key not in self.names:
            raise ValueError(f"there is no {key!r}. {suggest(key, self.names)}")
        return super().__getitem__(self.names.index(key) if isinstance(key, str) else key)

    def __contains__(self, name: object) -> bool:
        raise TypeError(f"a student's answer is not known yet. Use [{name!r}], which is 1 or 0")

    def items(self) -> Iterator[tuple[str, Any]]:
        return zip(self.names, self, strict=True)


@dataclass(frozen=True)
class Picked:
    """Whichever outcome has the highest score, where the outcomes are not numbers."""

    scores: Sequence[Any]
    outcomes: Sequence[Any]


def is_condition(value: Any) -> bool:
    return isinstance(value, bool | BooleanAtom | BooleanFunction | Relational)


def _is_positive(value: Any) -> Any:
    if value.is_Rational:
        return S.One if value.p > 0 else S.Zero
    if not value.free_symbols:
        return Integer(bool(value > 0))
    return _relu(_sign(value, evaluate=False), evaluate=False)


def indicator(condition: Any) -> Any:
    """1 if a condition holds, and otherwise 0. Join conditions with `&`, `|` and `~`; for equality use `Eq`.

    >>> indicator(Integer(2) > 1), indicator(sympify("a") > 1)
    (1, relu(sign(a - 1)))
    """
    match condition:
        case bool() | BooleanAtom():
            return Integer(bool(condition))
        case Gt() | Lt():
            return _is_positive(condition.gts - condition.lts)
        case Ge() | Le():
            return 1 - _is_positive(condition.lts - condition.gts)
        case Ne():
            return _is_positive(condition.lhs - condition.rhs) + _is_positive(condition.rhs - condition.lhs)
        case Eq() | Not():
            return 1 - indicator(~condition)
        case And():
            return prod(map(indicator, condition.args))
        case Or():
            return 1 - prod(1 - indicator(each) for each in condition.args)
    return sympify(condition)  # A flag is 1 or 0 already.


def when(condition: Any, then: Any, otherwise: Any) -> Any:
    """`then if condition else otherwise`. Both are worked out, so neither may divide by zero."""
    holds = indicator(condition)
    if not holds.free_symbols:
        return then if holds else otherwise
    return _mixed([holds, 1 - holds], [then, otherwise])


def largest(scores: Any, outcomes: Iterable[Any] | None = None) -> Any:
    """The outcome with the highest score, or the first of several. A dictionary's keys are its outcomes.

    >>> largest({"spam": 1, "ham": 2}), largest([3, 1], [[1, 2], [5, 6]])
    ('ham', [1, 2])
    """
    is_one_hot = isinstance(scores, Flags)
    values, options = _scored(scores, outcomes)
    if not any(value.free_symbols for value in values):
        return options[values.index(max(values))]
    if is_one_hot:
        return _mixed(values, options)
    if _are_numbers(options) or any(isinstance(option, Picked) for option in options):
        return _mixed(_winning(values), options)
    return Picked(values, options)


def smallest(scores: Any, outcomes: Iterable[Any] | None = None) -> Any:
    """The outcome with the lowest score, or the first of several."""
    values, options = _scored(scores, outcomes)
    return largest([-value for value in values], options)


def ranks(values: Sequence[Any]) -> list[Any]:
    """For each value, how many come before it when they are sorted upwards. Equal ones keep their order.

    >>> ranks([5, 1, 5, 3])
    [2, 0, 3, 1]
    """
    values = list(map(sympify, values))
    return [
        Add(*(1 - _is_positive(x - own) if j < i else _is_positive(own - x) for j, x in enumerate(values)))
        for i, own in enumerate(values)
    ]


def memberships(universe: Sequence[str], result: Any) -> list[Any]:
    """A number for each name, positive for members, from names, conditions by name, or such numbers."""
    if isinstance(result, Flags | Mapping):
        conditions = dict(result.items())
    elif all(isinstance(name, str) for name in result):
        conditions = dict.fromkeys(result, True)
    else:
        return [2 * indicator(each) - 1 if is_condition(each) else each for each in result]
    if strays := conditions.keys() - set(universe):
        raise ValueError(f"{sorted(strays)} is not in the part's universe")
    return [2 * indicator(conditions.get(name, False)) - 1 for name in universe]


def _scored(scores: Any, outcomes: Iterable[Any] | None) -> tuple[list[Any], list[Any]]:
    if isinstance(scores, Flags | Mapping):
        names, scores = zip(*scores.items(), strict=True)
        outcomes = names if outcomes is None else outcomes
    if len(options := list(outcomes or ())) != len(scores):
        raise ValueError("there must be an outcome for each score")
    return list(map(sympify, scores)), options


def _winning(scores: Sequence[Any]) -> list[Any]:
    """1 for the first of the highest scores, and 0 for the others."""
    return [
        prod(_is_positive(own - x) if j < i else 1 - _is_positive(x - own) for j, x in enumerate(scores))
        for i, own in enumerate(scores)
    ]


def _are_numbers(outcomes: Sequence[Any]) -> bool:
    """Whether they are numbers, or lists of them that are alike in length."""
    entries = [flat(outcome) for outcome in outcomes]
    if len(set(map(len, entries))) > 1 or not entries[0]:
        return False
    return all(isinstance(x, Expr | int | Fraction) and not isinstance(x, bool) for x in flat(entries))


def _mixed(weights: Sequence[Any], outcomes: Sequence[Any]) -> Any:
    """The outcome whose weight is 1, where the other weights are 0."""
    if not _are_numbers(outcomes):
        cases = [
            (weight * share, case)
            for weight, outcome in zip(weights, outcomes, strict=True)
            for share, case in (
                zip(_winning(outcome.scores), outcome.outcomes, strict=True)
                if isinstance(outcome, Picked)
                else [(1, outcome)]
            )
        ]
        return Picked([weight for weight, _ in cases], [case for _, case in cases])
    if isinstance(outcomes[0], list | tuple):
        return [_mixed(weights, entries) for entries in zip(*outcomes, strict=True)]
    return dot(weights, outcomes)
