from collections.abc import Mapping
from contextlib import suppress
from itertools import product
from math import prod
from typing import Annotated, Any, Self

from pydantic import Field
from sympy import Expr

from exercises.catalogue.models._tree_stories import CLASSES, FEATURES, TARGETS, draw_features
from exercises.draw import Draw, require
from exercises.exercise import exercise
from exercises.parts.basic import Choice, Mistake, Solution, Vector
from exercises.parts.tree import Tree
from exercises.values import Label
from grader.errors import Unreadable, suggest
from grader.kinds import kind_of
from grader.kinds.tree import MOST_INPUTS
from solutions.decision_trees import TreeStep, classify, disorder, id3
from solutions.errors import Refused
from solutions.information import Split, conditional_entropy, entropy, information_gain
from solutions.probability import normalise

Row = Annotated[list[Label], Field(min_length=3, max_length=7)]
_TRIES = 100


@exercise("id3", topic="Decision trees", title="Learning a tree with ID3")
class Id3:
    """The decision tree that ID3 builds from a small table, and its prediction for a new example."""

    story: str
    header: list[str]
    """The features, then the class variable."""
    values: list[list[str]]
    """The values in each of those columns."""
    rows: list[list[str]]
    query: list[str]

    @classmethod
    def draw(
        cls,
        rng: Draw,
        table: Annotated[list[Row], Field(min_length=3, max_length=41)] | None = None,
        query: dict[Label, Label] | None = None,
        features: Annotated[int, Field(ge=3, le=4)] = 3,
        examples: Annotated[int, Field(ge=7, le=11)] = 9,
    ) -> Self:
        """
        table: A row of headings, then a row for each example, with the class in the last column.
        query: The example to classify, such as {Outlook: sunny, Wind: weak}. It needs `table`.
        features: The number of features in a drawn table.
        examples: The number of rows in a drawn table.
        """
        if table:
            story, (header, *rows) = "plain", table
            values = _columns(header, rows)
        elif query:
            raise Refused("a pinned query needs a pinned table")
        else:
            story = rng.choice(FEATURES)
            drawn = draw_features(rng, story, features)
            header, values = [*drawn, TARGETS[story]], [*drawn.values(), CLASSES]
            rows = _draw_rows(rng, drawn, examples)
        if query:
            givens = cls(story, header, values, rows, _checked_query(query, header[:-1], values))
        else:
            inputs = list(map(list, product(*values[:-1])))
            known = [row[:-1] for row in rows]
            givens = cls(
                story, header, values, rows, rng.choice([x for x in inputs if x not in known] or inputs)
            )
        if table:
            _check_typable(givens._tree_part(givens._grown()[0]))
        return givens

    def _features(self) -> dict[str, list[str]]:
        return dict(zip(self.header[:-1], self.values, strict=False))

    def _grown(self, **rule: Any) -> tuple[Any, list[TreeStep]]:
        examples = [dict(zip(self.header, row, strict=True)) for row in self.rows]
        return id3(examples, [row[-1] for row in self.rows], self._features(), **rule)

    def _tree_part(self, tree: Any, *mistakes: Mistake) -> Tree:
        return Tree(
            "tree",
            tree,
            marks=3,
            features=self._features(),
            classes=self.values[-1],
            target=self.header[-1],
            same_tests=True,
            mistakes=mistakes,
        )

    def solve(self) -> Solution:
        tree, steps = self._grown()
        root = steps[0].splits
        query, classes = dict(zip(self.header, self.query, strict=False)), self.values[-1]
        target = self.header[-1]
        # "Not late" is an answer, but a heading as short as N could itself be taken for "no".
        is_phrase = {*classes} == {*CLASSES} and len(target) > 2
        path, prediction = classify(tree, query)
        gains = [{name: information_gain(split) for name, split in step.splits.items()} for step in steps]
        left = [conditional_entropy(split) for split in root.values()]

        def by_root_gain(splits: Mapping[str, Split]) -> str:
            return min(splits, key=lambda name: disorder(root[name]))

        def lowest_gain(splits: Mapping[str, Split]) -> str:
            return max(splits, key=lambda name: disorder(splits[name]))

        wrong_rules = [
            (lowest_gain, "This splits on the lowest gain. ID3 takes the highest."),
            (
                by_root_gain,
                "The gains must be worked out afresh at each node, from the examples that reach it.",
            ),
            (
                lambda splits: next(iter(splits)),
                "This tests the features in the order of the table, not by gain.",
            ),
        ]
        parts = [
            Vector(
                "gains",
                list(gains[0].values()),
                marks=2,
                entries=list(root),
                log_base=2,
                cancels=True,
                mistakes=[Mistake(left, "These are the conditional entropies, not the gains.")],
            ),
            self._tree_part(
                tree,
                *(Mistake(self._grown(choose=rule)[0], why, sometimes=True) for rule, why in wrong_rules),
            ),
            Choice(
                "prediction",
                prediction,
                options=classes,
                synonyms={target: "yes", f"not {target}": "no"} if is_phrase else None,
                follows=lambda tree: _favouring(tree(query), classes),
            ),
        ]
        working = {
            "nodes": list(zip(steps, gains, strict=True)),
            "classes": list(dict.fromkeys(row[-1] for row in self.rows)),
            "bits": entropy(normalise(steps[0].counts)),
            "left": left,
            "path": path,
        }
        return Solution(parts, working)


def _favouring(position: Expr, classes: list[str]) -> list[Expr]:
    """For follow-through: scores that are highest for the class at this position."""
    return [-((position - i) ** 2) for i in range(len(classes))]


def _draw_rows(rng: Draw, features: dict[str, list[str]], count: int) -> list[list[str]]:
    """A table whose tree has three tests, each a clear choice, and no branch without examples."""
    inputs = [dict(zip(features, row, strict=True)) for row in product(*features.values())]
    for _ in range(_TRIES):
        examples = rng.sample(inputs, count)
        labels = [rng.choice(CLASSES) for _ in examples]
        steps = id3(examples, labels, features)[1]
        tests = [step for step in steps if step.splits]
        if fair := len(tests) == 3 and all(map(_is_clear, tests)) and all(step.examples for step in steps):
            break
    require(fair, "no table was found whose tree has three clear tests")
    return [[*example.values(), label] for example, label in zip(examples, labels, strict=True)]


def _is_clear(step: TreeStep) -> bool:
    """Whether the best gain leads by 0.02 bits."""
    best, *others = sorted(map(disorder, step.splits.values()))
    return all(other / best > 2 ** (0.02 * len(step.examples)) for other in others)


def _columns(header: list[str], rows: list[list[str]]) -> list[list[str]]:
    if len(set(header)) < len(header):
        raise Refused("two columns of the table have the same heading")
    for number, row in enumerate(rows, 1):
        if len(row) != len(header):
            raise Refused(
                f"example {number} has {len(row)} entries, but the table has {len(header)} headings"
            )
    values = [sorted(set(column)) for column in zip(*rows, strict=True)]
    for name, column in zip(header, values, strict=True):
        if not 2 <= len(column) <= 6:
            raise Refused(f"a column needs 2 to 6 different values, but {name} has {len(column)}")
        if len({value.casefold() for value in column}) < len(column):
            raise Refused(f"values of {name} differ only in their capitals")
    if prod(map(len, values[:-1])) > MOST_INPUTS:
        raise Refused(f"the features have more than {MOST_INPUTS} combinations of values")
    return values


def _checked_query(query: dict[str, str], features: list[str], values: list[list[str]]) -> list[str]:
    if set(query) != set(features):
        raise Refused(f"the query must give a value for each of {', '.join(features)}, and for nothing else")
    for name, column in zip(features, values, strict=False):
        if query[name] not in column:
            raise Refused(f"no example has {name} = {query[name]}. {suggest(query[name], column)}")
    return [query[name] for name in features]


def _check_typable(part: Tree) -> None:
    kind, answer = kind_of(part.form()), part.store(part.answer)
    with suppress(Unreadable):
        if kind.read(kind.typed(answer)).value == answer["tree"]:
            return
    raise Refused(
        "its tree could not be typed as an answer; use short plain words as names, "
        "and give no value the name of a column"
    )
