"""A code exercise's arguments and results: as an author writes them, and as the key holds them."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from typing import Any, TypeVar

from sympy import Expr, Rational, oo
from sympy.logic.boolalg import BooleanAtom

from exercises.draw import Redraw
from grader.sandbox.inside.values import NotData, encode
from grader.sandbox.matching import could_share

Size = TypeVar("Size")

_FIGURES = 10
"""Of a stored result: four more than marking looks at."""
_MOST_TRIES = 200
_CLEAR_DIFFERENCE = 1e-4


@dataclass(frozen=True)
class AnyOf:
    """The result of a function where each of `values` is right, as when there is a tie."""

    values: Sequence[Any]


@dataclass(frozen=True)
class AnyOrder:
    """The result of a function that may list `items` in any order that has each pair of `before` in order."""

    items: Sequence[Any]
    """In one such order."""
    before: Sequence[tuple[Any, Any]] = ()


class Instance:
    """A case for a class: the constructor's arguments, then the methods to call and attributes to read.

    >>> stored_case(Instance(2).add(1, 3).total)
    [[2], ['add', [1, 3]], ['total']]
    """

    def __init__(self, *arguments: Any) -> None:
        self._steps: list[list[Any]] = [list(arguments)]

    def __getattr__(self, name: str) -> "Instance":
        if name.startswith("_"):
            raise AttributeError(name)
        return self._then(self._steps, [name])

    def __call__(self, *arguments: Any) -> "Instance":
        *earlier, last = self._steps
        if not earlier or len(last) > 1:
            raise TypeError("name the method to call, as in `Instance(2).add(1)`")
        return self._then(earlier, [*last, list(arguments)])

    @staticmethod
    def _then(steps: list[list[Any]], step: list[Any]) -> "Instance":
        longer = Instance()
        longer._steps = [*steps, step]
        return longer


def stored_case(case: tuple[Any, ...] | Instance) -> list[Any]:
    if not isinstance(case, tuple | Instance):
        raise TypeError("a case is a tuple of arguments. Write a single argument as `(x,)`")
    return [_plain(item) for item in (case._steps if isinstance(case, Instance) else case)]


def stored_result(result: Any) -> Any:
    """A value, an `AnyOf` or an `AnyOrder`, as the key holds it."""
    if isinstance(result, AnyOrder):
        return {"order": _plain(list(result.items)), "before": _plain([list(pair) for pair in result.before])}
    values = [_rounded(_plain(value)) for value in (result.values if isinstance(result, AnyOf) else [result])]
    return values[0] if len(values) == 1 else {"any": values}


def exposing(
    draw: Callable[[Size], tuple[Any, ...]],
    sizes: Sequence[Size],
    right: Callable[..., Any],
    wrong: Iterable[Callable[..., Any]],
    sparing: Iterable[Callable[..., Any]] = (),
) -> list[tuple[Any, ...]]:
    """A case of each size, and as many more as it takes for each `wrong` function to fail one.

    Where results are few, such as labels, luck would otherwise decide what a wrong function earns.
    Those in `sparing`, whose fault another group is about, pass every case.
    """
    cases: list[tuple[Any, ...]] = []
    unexposed, spared = list(wrong), list(sparing)

    def passes(function: Callable[..., Any]) -> bool:
        return could_share(stored_result(function(*case)), expected, _CLEAR_DIFFERENCE)

    for size in islice(cycle(sizes), _MOST_TRIES):
        for _ in range(_MOST_TRIES):
            case = draw(size)
            expected = stored_result(right(*case))
            if all(map(passes, spared)):
                break
        else:
            raise Redraw("a function that is to be spared fails every case")
        lucky = list(filter(passes, unexposed))
        if len(cases) < len(sizes) or lucky != unexposed:
            cases.append(case)
        unexposed = lucky
        if len(cases) >= len(sizes) and not unexposed:
            return cases
    raise Redraw("a wrong function passes every case of a group")


def _plain(value: Any) -> Any:
    try:
        return encode(_without_sympy(value))
    except NotData as what:
        raise TypeError(f"an argument or a result is {what}") from None


def _mapped(leaf: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """The function that applies `leaf` to everything within lists, tuples and dictionaries."""

    def apply(value: Any) -> Any:
        if isinstance(value, list):
            return [apply(item) for item in value]
        if isinstance(value, tuple):
            return tuple(map(apply, value))
        if isinstance(value, dict):
            return {key: apply(item) for key, item in value.items()}
        return leaf(value)

    return apply


@_mapped
def exactly(value: Any) -> Any:
    if not isinstance(value, float):
        return value
    if math.isinf(value):
        return oo if value > 0 else -oo
    return Rational(int(value)) if value.is_integer() else Rational(repr(value))


@_mapped
def _without_sympy(value: Any) -> Any:
    if isinstance(value, Rational):
        return value.p if value.q == 1 else value.p / value.q
    return (
        bool(value) if isinstance(value, BooleanAtom) else float(value) if isinstance(value, Expr) else value
    )


@_mapped
def _rounded(value: Any) -> Any:
    return float(f"{value:.{_FIGURES}g}") if isinstance(value, float) else value
