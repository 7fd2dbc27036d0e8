from collections.abc import Mapping
from itertools import product
from typing import Annotated, Any

from pydantic import Field
from sympy import E

from exercises import kit
from exercises.catalogue.models._tree_stories import CLASSES, FEATURES, TARGETS, draw_features
from exercises.kit import Choice, Draw, Label, Mistake, Refused, Steps, Tree, Vector, exercise, option
from solutions.decision_trees import TreeStep, classify, disorder, highest_gain, id3
from solutions.information import Split, conditional_entropy, entropy, information_gain
from solutions.probability import normalise

Row = Annotated[list[Label], Field(min_length=3, max_length=7)]
LOWEST = "This splits on the lowest gain. ID3 takes the highest."
STALE = "The gains must be worked out afresh at each node, from the examples that reach it."
IN_ORDER = "This tests the features in the order of the table, not by gain."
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
    table: list[Row] = option(
        "A row of headings, then a row for each example, with the class in the last column.",
        min_length=3,
        max_length=41,
    )
    asked: dict[Label, Label] = option(
        "The example to classify, such as {Outlook: sunny, Wind: weak}. It needs `table`.", called="query"
    )
    features: int = option("The number of features in a drawn table.", 3, ge=3, le=4)
    examples: int = option("The number of rows in a drawn table.", 9, ge=7, le=11)

    def draw(self, rng: Draw) -> None:
        if self.table:
            self.story, (self.header, *self.rows) = "plain", self.table
            self.values = _columns(self.header, self.rows)
            self._tree_part(self._grown()[0]).check_typable()
        elif self.asked:
            raise Refused("a pinned query needs a pinned table")
        else:
            self.story = kit.draw_story(rng, FEATURES)
            drawn = draw_features(rng, self.story, self.features)
            self.header, self.values = [*drawn, TARGETS[self.story]], [*drawn.values(), CLASSES]
            self.rows = _draw_rows(rng, drawn, self.examples)
        inputs, known = list(map(list, product(*self.values[:-1]))), [row[:-1] for row in self.rows]
        self.query = rng.choice([x for x in inputs if x not in known] or inputs)
        if self.asked:
            self.query = _checked_query(self.asked, self.header[:-1], self.values)

    def _features(self) -> dict[str, list[str]]:
        return dict(zip(self.header[:-1], self.values, strict=False))

    def _grown(self, choose: Any = highest_gain) -> tuple[Any, list[TreeStep]]:
        examples = [dict(zip(self.header, row, strict=True)) for row in self.rows]
        return id3(examples, [row[-1] for row in self.rows], self._features(), choose)

    def _tree_part(self, tree: Any, **more: Any) -> Tree:
        names: dict[str, Any] = {
            "features": self._features(),
            "classes": self.values[-1],
            "target": self.header[-1],
        }
        return Tree("tree", tree, marks=3, same_tests=True, **names, **more)

    def solve(self) -> Steps:
        tree, steps = self._grown()
        root, bits = steps[0].splits, entropy(normalise(steps[0].counts))
        gains = [{name: information_gain(split) for name, split in step.splits.items()} for step in steps]
        left = [conditional_entropy(split) for split in root.values()]
        branches = [
            [entropy(normalise(counts)) for counts in split if any(counts)] for split in root.values()
        ]
        yield Vector("gains", list(gains[0].values()), marks=2, entries=list(root), log_base=2, cancels=True)
        yield Mistake(left, "These are the conditional entropies, not the gains.", credit="1/2")
        nats = [information_gain(split, base=E) for split in root.values()]
        yield Mistake(nats, "This uses the natural logarithm. Bits need log base 2.", credit="1/2")
        unweighted = "Each branch's entropy must be weighted by its share of the rows."
        yield Mistake([bits - sum(each) / len(each) for each in branches], unweighted, sometimes=True)
        yield Mistake([bits - sum(each) for each in branches], unweighted, sometimes=True)

        def rooted_at(name: str) -> Any:
            return self._grown(lambda splits: name if len(splits) == len(root) else highest_gain(splits))[0]

        def ranked(splits: Mapping[str, Split], among: Mapping[str, Split]) -> list[str]:
            return sorted(splits, key=lambda name: disorder(among[name]))

        yield self._tree_part(tree, follows=lambda gains: kit.largest(gains, map(rooted_at, root)))
        yield Mistake(self._grown(lambda splits: ranked(splits, splits)[-1])[0], LOWEST, sometimes=True)
        yield Mistake(self._grown(lambda s: ranked(s, root)[0])[0], STALE, sometimes=True, credit="1/3")
        yield Mistake(self._grown(lambda splits: next(iter(splits)))[0], IN_ORDER, sometimes=True)

        query, classes, target = (
            dict(zip(self.header, self.query, strict=False)),
            self.values[-1],
            self.header[-1],
        )
        # "Not late" is an answer, but a heading as short as N could itself be taken for "no".
        phrases = {target: "yes", f"not {target}": "no"} if {*classes} == {*CLASSES} and target[2:] else None
        why = "From the root, take the branch for the example's own value at each test."
        yield Choice("prediction", lambda tree: tree(query), options=classes, synonyms=phrases, why=why)
        yield {"nodes": list(zip(steps, gains, strict=True)), "bits": bits, "left": left}
        yield {"classes": list(dict.fromkeys(row[-1] for row in self.rows)), "path": classify(tree, query)[0]}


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
    kit.require(fair, "no table was found whose tree has three clear tests")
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
    return values


def _checked_query(query: dict[str, str], features: list[str], values: list[list[str]]) -> list[str]:
    if set(query) != set(features):
        raise Refused(f"the query must give a value for each of {', '.join(features)}, and for nothing else")
    for name, column in zip(features, values, strict=False):
        if query[name] not in column:
            raise Refused(f"no example has {name} = {query[name]}. {kit.suggest(query[name], column)}")
    return [query[name] for name in features]
