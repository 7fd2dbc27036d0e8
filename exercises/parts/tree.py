"""The part whose answer is a decision tree."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sympy import Symbol

from exercises import printing
from exercises.parts.basic import SolvedPart
from grader.kinds import kind_of
from grader.kinds.base import Form, Place, Stored


@dataclass(frozen=True, kw_only=True)
class Tree(SolvedPart):
    """The answer is a class, or `(feature, {value: subtree})`, as for the `tree` picture."""

    kind = "tree"
    settings = ("target",)

    features: Mapping[str, Sequence[str]]
    """Each feature's values."""
    classes: Sequence[str]
    target: str | None = None
    """The name of the class variable."""
    same_tests: bool = False
    """Demand this very tree. Otherwise any tree that gives every input the same class is right."""

    def form(self) -> Form:
        features = {name: list(values) for name, values in self.features.items()}
        return super().form() | {"features": features, "classes": list(self.classes)}

    def store(self, value: Any) -> Stored:
        return {"tree": _node(value), "match": "same" if self.same_tests else "equivalent"}

    def show(self, value: Any) -> str:
        return printing.text(kind_of(self.form()).typed(self.store(value)))

    def unknowns(self, unknown: Callable[[Place], Symbol]) -> Callable[[Mapping[str, str]], Symbol]:
        """A later `follows` calls it with an example, and gets the position of its class in `classes`."""
        return lambda example: unknown(dict(example))


def _node(tree: Any) -> Stored:
    if isinstance(tree, str):
        return tree
    feature, branches = tree
    return {"feature": feature, "branches": {value: _node(subtree) for value, subtree in branches.items()}}
