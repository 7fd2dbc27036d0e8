"""Parts whose answers are about a graph, and have many right forms."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from sympy import Integer

from exercises import printing
from exercises.parts.basic import Entry, OverNames
from exercises.parts.carrying import Flags, indicator, memberships
from grader.kinds.base import Stored


@dataclass(frozen=True, kw_only=True)
class Order(OverNames):
    """The answer is one order. Any other that keeps each pair of `before` in order is right too."""

    kind = "order"

    before: Sequence[tuple[str, str]]

    def store(self, value: Any) -> Stored:
        order = self.known(value)
        is_valid = all(order.index(earlier) < order.index(later) for earlier, later in self.before)
        if not is_valid and order == list(self.answer):
            raise ValueError(f"the answer to part {self.name!r} breaks a pair of `before`")
        # A mistake stands for just the order that it lists.
        return {
            "order": order,
            "before": [list(pair) for pair in (self.before if is_valid else pairwise(order))],
        }

    def show(self, value: Any) -> str:
        return ", ".join(f"${printing.sym(name)}$" for name in value)

    def argument(self, entry: Entry) -> dict[str, Any]:
        """Each name's position, from 0."""
        return {name: entry({"position": name}) for name in self.universe}

    def at(self, value: Any, place: dict[str, str]) -> Any:
        return Integer(list(value).index(place["position"]))


@dataclass(frozen=True, kw_only=True)
class Factorisation(OverNames):
    """The answer maps each variable to the variables that it is conditioned on."""

    kind = "factorisation"

    def store(self, value: Any) -> Stored:
        return [[name, self.known(value[name])] for name in self.known(value)]

    def show(self, value: Any) -> str:
        return " ".join(
            f"$P({printing.sym(name)}" + rf" \mid {printing.syms(given)}" * bool(given) + ")$"
            for name, given in value.items()
        )

    def argument(self, entry: Entry) -> dict[str, Flags]:
        """Each variable's parents."""
        names = self.universe
        return {of: Flags(names, (entry({"of": of, "given": name}) for name in names)) for of in names}

    def at(self, value: Any, place: dict[str, str]) -> Any:
        return indicator(place["given"] in value[place["of"]])

    def scores(self, result: Any) -> Any:
        return [memberships(self.universe, result[name]) for name in self.universe]

    def settled(self, result: Any) -> dict[str, list[str]]:
        return {name: self.members(parents) for name, parents in result.items()}


@dataclass(frozen=True)
class Statement:
    """An independence statement, as a later function gets it."""

    given: Flags
    apart_from: Callable[[str], Flags]
    """The names on the other side from this one."""


@dataclass(frozen=True, kw_only=True)
class Independence(OverNames):
    """The answer is three lists of names, (x, y, given), for the statement x ⊥ y | given."""

    kind = "independence"

    def store(self, value: Any) -> Stored:
        return dict(zip(("x", "y", "given"), map(self.known, value), strict=True))

    def show(self, value: Any) -> str:
        x, y, given = (
            printing.members(side) if len(side) != 1 else f"${printing.sym(side[0])}$" for side in value
        )
        return rf"{x} $\perp$ {y}" + rf" $\mid$ {given}" * bool(value[2])

    def argument(self, entry: Entry) -> Statement:
        names = self.universe
        return Statement(
            Flags(names, (entry({"given": name}) for name in names)),
            lambda x: Flags(names, (entry({"x": x, "y": y}) for y in names)),
        )

    def at(self, value: Any, place: dict[str, str]) -> Any:
        x, y, given = map(set, value)
        if "given" in place:
            return indicator(place["given"] in given)
        return indicator(
            any(place["x"] in a - given and place["y"] in b - given for a, b in ((x, y), (y, x)))
        )

    def scores(self, result: Any) -> Any:
        return [memberships(self.universe, side) for side in result]

    def settled(self, result: Any) -> tuple[list[str], ...]:
        return tuple(map(self.members, result))
