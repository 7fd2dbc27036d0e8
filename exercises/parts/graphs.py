"""Parts whose answers are about a graph, and have many right forms."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from exercises import printing
from exercises.parts.basic import OverNames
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
