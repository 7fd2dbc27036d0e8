from typing import Annotated, Any

from pydantic import Field

from exercises import kit
from exercises.catalogue.models._formulas import (
    MOST_VARIABLES,
    checked_variables,
    draw_with_leaves,
    expansion,
    misread,
    read_formula,
    typeset,
)
from exercises.kit import Draw, Integer, Mistake, Set, Steps, Tree, exercise, given, option
from solutions.decision_trees import Path, classify, paths
from solutions.logic import TRUTH_VALUES, smallest_tree, variables

Text = Annotated[str, Field(min_length=1, max_length=120)]
MISREADINGS = {
    "This swaps ∧ (and) with ∨ (or).": {"and": "or", "or": "and"},
    "This ignores the negations (¬).": {"not": ""},
    "An exclusive or (⊕) is false when both of its sides are true.": {"xor": "or"},
}


@exercise("boolean-tree", topic="Decision trees", title="Trees and Boolean formulas")
class BooleanTree:
    """Write a decision tree for a Boolean formula, and read one that is drawn."""

    formula: Text = given("The formula to write a tree for, such as (A and not B) or (C xor D).")
    pictured: Text = given("A formula whose tree is drawn for the student to read.")
    inputs: Annotated[list[list[bool]], Field(min_length=1, max_length=8)] = given(
        "Rows of true and false for the pictured tree, with its variables in alphabetical order."
    )
    size: int = option("The number of variables in a drawn formula.", 4, ge=3, le=MOST_VARIABLES)

    def draw(self, rng: Draw) -> None:
        n = self.size
        self.formula = draw_with_leaves(rng, list("ABCDE")[:n], range(n + 2, n + 4))
        self.pictured = draw_with_leaves(rng, [*"PQRS", *rng.sample("PQRS", 2)], range(6, 9))
        _, names = map(checked_variables, (self.formula, self.pictured))
        numbers = rng.sample(range(2 ** len(names)), min(5, 2 ** len(names)))
        self.inputs = [[bool(number >> i & 1) for i in range(len(names))] for number in numbers]
        if any(len(row) != len(names) for row in self.inputs):
            raise kit.Refused(f"each input needs {len(names)} values, for {', '.join(names)}")
        results = {leaf for _, leaf in self._followed()}
        kit.require(len(results) == 2 or kit.pinned("inputs"), "the inputs all give the same result")

    @property
    def written(self) -> str:
        return typeset(read_formula(self.formula))

    @property
    def picture(self) -> Any:
        return smallest_tree(read_formula(self.pictured))

    @property
    def names(self) -> list[str]:
        return variables(read_formula(self.pictured))

    @property
    def rows(self) -> list[list[str]]:
        return [[str(value).lower() for value in row] for row in self.inputs]

    def _followed(self) -> list[tuple[Path, str]]:
        picture = self.picture
        return [classify(picture, dict(zip(self.names, row, strict=True))) for row in self.rows]

    def solve(self) -> Steps:
        followed, numbers, n = self._followed(), kit.numbered("{n}", len(self.inputs)), len(self.names)
        accepted = [number for number, (_, leaf) in zip(numbers, followed, strict=True) if leaf == "true"]
        yield Set("accepted", accepted, universe=numbers)
        yield Mistake(sorted({*numbers} - {*accepted}), "These are the inputs that give false.")

        sizes = [2 ** (n - len(path)) for path, leaf in paths(self.picture) if leaf == "true"]
        why = "Each variable that a path does not test doubles the number of inputs that reach its leaf."
        yield Integer("count", sum(sizes), alone=True, within=(0, 2**n), why=why)
        yield Mistake(len(sizes), "This counts leaves. A leaf near the root stands for several inputs.")
        yield Mistake(
            2**n - sum(sizes), "This counts the inputs that give false.", sometimes=True, credit="1/2"
        )

        formula = read_formula(self.formula)
        tree, features = smallest_tree(formula), dict.fromkeys(variables(formula), tuple(TRUTH_VALUES))
        yield Tree("tree", tree, marks=3, features=features, classes=list(TRUTH_VALUES), alone=True)
        yield Mistake(smallest_tree(("not", formula)), "Every leaf is the wrong way round.", credit="1/3")
        for message, swaps in MISREADINGS.items():
            yield Mistake(smallest_tree(misread(formula, swaps)), message, sometimes=True, credit="1/3")
        yield {"steps": list(expansion(formula, tree)), "followed": followed, "sizes": sizes}
