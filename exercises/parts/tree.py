"""The part whose answer is a decision tree."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import prod
from typing import Any

from sympy import Eq, Integer

from exercises import printing
from exercises.parts.basic import Entry, SolvedPart
from exercises.parts.carrying import Flags, indicator
from grader.errors import Unreadable
from grader.kinds import kind_of
from grader.kinds.base import Form, Stored
from grader.kinds.tree import MOST_INPUTS
from solutions.decision_trees import classify
from solutions.errors import Refused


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

    def check_typable(self) -> None:
        """Refuse names, from an instructor's table, with which the answer could not be typed."""
        if prod(map(len, self.features.values())) > MOST_INPUTS:
            raise Refused(f"the features have more than {MOST_INPUTS} combinations of values")
        kind, answer = kind_of(self.form()), self.store(self.answer)
        with suppress(Unreadable):
            if kind.read(kind.typed(answer)).value == answer["tree"]:
                return
        raise Refused(
            "its tree could not be typed as an answer; use short plain words as names, "
            "and give no value the name of a column"
        )

    def argument(self, entry: Entry) -> Callable[[Mapping[str, str]], Flags]:
        """A function from an example to its class."""

        def class_of(example: Mapping[str, str]) -> Flags:
            position = entry(dict(example))
            return Flags(self.classes, (indicator(Eq(position, i)) for i in range(len(self.classes))))

        return class_of

    def at(self, value: Any, place: Mapping[str, str]) -> Any:
        return Integer(self.classes.index(classify(value, place)[1]))


def _node(tree: Any) -> Stored:
    if isinstance(tree, str):
        return tree
    feature, branches = tree
    return {"feature": feature, "branches": {value: _node(subtree) for value, subtree in branches.items()}}
