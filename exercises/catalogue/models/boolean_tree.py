from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Self

from pydantic import Field

from exercises.catalogue.models._formulas import draw_formula, read_formula, typeset
from exercises.draw import Draw, require
from exercises.exercise import exercise
from exercises.parts.basic import Integer, Mistake, Set, Solution
from exercises.parts.tree import Tree
from solutions.decision_trees import Path, classify, paths
from solutions.errors import Refused
from solutions.logic import TRUTH_VALUES, Formula, given, smallest_tree, variables

Text = Annotated[str, Field(min_length=1, max_length=120)]
MOST_VARIABLES = 5
_TRIES = 50


@exercise("boolean-tree", topic="Decision trees", title="Trees and Boolean formulas")
class BooleanTree:
    """Write a decision tree for a Boolean formula, and read one that is drawn."""

    formula: str
    pictured: str
    """The formula whose tree is drawn. It is not printed."""
    inputs: list[list[bool]]

    @classmethod
    def draw(
        cls,
        rng: Draw,
        formula: Text | None = None,
        pictured: Text | None = None,
        inputs: Annotated[list[list[bool]], Field(min_length=1, max_length=8)] | None = None,
        size: Annotated[int, Field(ge=3, le=MOST_VARIABLES)] = 4,
    ) -> Self:
        """
        formula: The formula to write a tree for, such as (A and not B) or (C xor D).
        pictured: A formula whose tree is drawn for the student to read.
        inputs: Rows of true and false for the pictured tree, with its variables in alphabetical order.
        size: The number of variables in a drawn formula.
        """
        formula = formula or _drawn(rng, list("ABCDE")[:size], leaves=range(size + 2, size + 4))
        pictured = pictured or _drawn(rng, [*"PQRS", *rng.sample("PQRS", 2)], leaves=range(6, 9))
        _, names = (_checked(text) for text in (formula, pictured))
        if inputs is None:
            numbers = rng.sample(range(2 ** len(names)), min(5, 2 ** len(names)))
            inputs = [[bool(number >> i & 1) for i in range(len(names))] for number in numbers]
            results = {leaf for _, leaf in cls(formula, pictured, inputs)._followed()}
            require(len(results) == 2, "the inputs all give the same result")
        if any(len(row) != len(names) for row in inputs):
            raise Refused(f"each input needs {len(names)} values, for {', '.join(names)}")
        return cls(formula, pictured, inputs)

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

    def solve(self) -> Solution:
        formula, picture, names = read_formula(self.formula), self.picture, self.names
        tree = smallest_tree(formula)
        slips = [
            (("not", formula), "Every leaf is the wrong way round: this tree computes the negation."),
            (_misread(formula, {"and": "or", "or": "and"}), "This swaps ∧ (and) with ∨ (or)."),
            (_misread(formula, {"not": ""}), "This ignores the negations (¬)."),
            (
                _misread(formula, {"xor": "or"}),
                "An exclusive or (⊕) is false when both of its sides are true.",
            ),
        ]
        followed = self._followed()
        numbers = [str(number) for number in range(1, len(followed) + 1)]
        accepted = [number for number, (_, leaf) in zip(numbers, followed, strict=True) if leaf == "true"]
        sizes = [2 ** (len(names) - len(path)) for path, leaf in paths(picture) if leaf == "true"]
        parts = [
            Set(
                "accepted",
                accepted,
                universe=numbers,
                mistakes=[Mistake(sorted({*numbers} - {*accepted}), "These are the inputs that give false.")],
            ),
            Integer(
                "count",
                sum(sizes),
                mistakes=[
                    Mistake(
                        len(sizes), "This counts leaves. A leaf near the root stands for several inputs."
                    ),
                    Mistake(
                        2 ** len(names) - sum(sizes),
                        "This counts the inputs that give false.",
                        sometimes=True,
                    ),
                ],
            ),
            Tree(
                "tree",
                tree,
                marks=3,
                features=dict.fromkeys(variables(formula), tuple(TRUTH_VALUES)),
                classes=list(TRUTH_VALUES),
                mistakes=[Mistake(smallest_tree(slip), why, sometimes=True) for slip, why in slips],
            ),
        ]
        return Solution(
            parts, working={"steps": list(_steps(formula, tree)), "followed": followed, "sizes": sizes}
        )


def _drawn(rng: Draw, names: list[str], leaves: range) -> str:
    for _ in range(_TRIES):
        text = draw_formula(rng, rng.shuffled(names))
        ways = [path for path, _ in paths(smallest_tree(read_formula(text)))]
        if fair := len(ways) in leaves and {name for path in ways for name, _ in path} == set(names):
            break
    require(fair, "no formula was found whose tree is of a fair size")
    return text


def _checked(text: str) -> list[str]:
    names = variables(formula := read_formula(text))
    if len(names) > MOST_VARIABLES:
        raise Refused(f"{text!r} has {len(names)} variables, and the limit is {MOST_VARIABLES}")
    if isinstance(leaf := smallest_tree(formula), str):
        raise Refused(f"{text!r} is always {leaf}, so its tree has no tests")
    return names


def _misread(formula: Formula, swaps: Mapping[str, str]) -> Formula:
    if not isinstance(formula, tuple):
        return formula
    operator, operands = swaps.get(formula[0], formula[0]), [_misread(f, swaps) for f in formula[1:]]
    return (operator, *operands) if operator else operands[0]


def _steps(formula: Formula, tree: Any, path: Path = ()) -> Iterator[tuple[Path, str, str, str]]:
    """For each test: the way to it, its variable, and what each branch leaves of the formula."""
    if not isinstance(tree, str):
        name, branches = tree
        left = {word: given(formula, name, value) for word, value in TRUTH_VALUES.items()}
        shown = [
            rf"\text{{{b}}}" if isinstance(b, str) else typeset(left[word]) for word, b in branches.items()
        ]
        yield path, name, shown[0], shown[1]
        for word, subtree in branches.items():
            yield from _steps(left[word], subtree, (*path, (name, word)))
