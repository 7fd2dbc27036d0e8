from dataclasses import dataclass
from typing import Annotated, Self, TypeAlias

from pydantic import Field
from sympy import E, log

from exercises.catalogue.models._tree_stories import CLASSES, FEATURES, TARGETS, draw_features
from exercises.draw import Draw, require
from exercises.exercise import exercise
from exercises.parts.basic import Choice, Mistake, Number, Solution, SolvedPart, Vector
from exercises.values import Label
from solutions.decision_trees import disorder
from solutions.errors import Refused
from solutions.information import conditional_entropy, entropy
from solutions.probability import column_marginal, normalise

TwoToFive, OneToSix = Field(min_length=2, max_length=5), Field(min_length=1, max_length=6)
Counts: TypeAlias = Annotated[list[Annotated[int, Field(ge=0, le=1000)]], TwoToFive]
Branches: TypeAlias = Annotated[dict[Label, Counts] | list[Counts], TwoToFive]

NATS = "This uses the natural logarithm. Bits need log base 2."
UNWEIGHTED = "The branches are not weighted. Each counts in proportion to the examples that take it."


@dataclass(frozen=True)
class Feature:
    name: str
    values: list[str]
    counts: list[list[int]]


@exercise("information-gain", topic="Decision trees")
class InformationGain:
    """Entropy, conditional entropy, information gain and the feature that ID3 splits on."""

    story: str
    target: str
    classes: list[str]
    features: list[Feature]

    @classmethod
    def draw(
        cls,
        rng: Draw,
        splits: Annotated[dict[Label, Branches] | list[Branches], OneToSix] | None = None,
        features: Annotated[int, Field(ge=2, le=4)] = 3,
    ) -> Self:
        """
        splits: For each feature, the class counts per value: {Wind: {weak: [6, 2], strong: [3, 3]}, …}. Lists will do in place of names.
        features: The number of features, where they are drawn.
        """  # noqa: E501
        if splits:
            pinned = _pinned(splits)
            size = len(pinned[0].counts[0])
            return cls("plain", "Class", CLASSES if size == 2 else list("ABCDE")[:size], pinned)
        story, totals = rng.choice(FEATURES), rng.counts(2, total=(12, 24), least=3)
        drawn = [
            Feature(name, values, _dealt(rng, totals, len(values)))
            for name, values in draw_features(rng, story, features).items()
        ]
        best, second = sorted(disorder(feature.counts) for feature in drawn)[:2]
        require(second / best > 2 ** (0.02 * sum(totals)), "the two highest gains are within 0.02 bits")
        worst = max(disorder(feature.counts) for feature in drawn)
        require(disorder([totals]) / worst > 2 ** (0.01 * sum(totals)), "a gain is lost in the rounding")
        return cls(story, TARGETS[story], CLASSES, drawn)

    @property
    def rows(self) -> list[tuple[str, str, list[int]]]:
        """The table's rows, with each feature named on its first."""
        return [
            ("" if i else feature.name, value, counts)
            for feature in self.features
            for i, (value, counts) in enumerate(zip(feature.values, feature.counts, strict=True))
        ]

    def solve(self) -> Solution:
        names, splits = [f.name for f in self.features], [f.counts for f in self.features]
        totals = column_marginal(splits[0])
        bits, nats = entropy(normalise(totals)), entropy(normalise(totals), base=E)
        left = [conditional_entropy(split) for split in splits]
        left_in_nats = [conditional_entropy(split, base=E) for split in splits]
        taken = [[counts for counts in split if any(counts)] for split in splits]
        branches = [[entropy(normalise(counts)) for counts in split] for split in taken]
        averaged = [sum(each) / len(each) for each in branches]
        possible = (0, log(len(self.classes), 2))
        parts: list[SolvedPart] = [
            Number("entropy", bits, log_base=2, within=possible, mistakes=[Mistake(nats, NATS)]),
            Vector(
                "conditional_entropy",
                left,
                marks=len(names),
                entries=names,
                log_base=2,
                within=possible,
                mistakes=[
                    Mistake(averaged, UNWEIGHTED),
                    Mistake([sum(each) for each in branches], UNWEIGHTED),
                    Mistake(left_in_nats, NATS),
                ],
            ),
            Vector(
                "gain",
                [bits - h for h in left],
                exam=True,
                entries=names,
                log_base=2,
                cancels=True,
                follows=lambda entropy, conditional_entropy: [entropy - h for h in conditional_entropy],
                mistakes=[
                    Mistake(left, "This is H(Y | S). The gain is how far it falls below H(Y)."),
                    Mistake([bits - h for h in averaged], UNWEIGHTED),
                    Mistake([h - bits for h in left], "The subtraction is the wrong way round."),
                    Mistake([nats - h for h in left_in_nats], NATS),
                ],
            ),
        ]
        if len(names) > 1:
            scores = dict(zip(names, map(disorder, splits), strict=True))
            best, *tied = (name for name in names if scores[name] == min(scores.values()))
            lowest = Mistake(max(names, key=scores.__getitem__), "This feature has the lowest gain.")
            parts.append(
                Choice("split", best, options=names, also=tied, follows=lambda gain: gain, mistakes=[lowest])
            )
        return Solution(parts, working={"totals": totals, "taken": taken, "branches": branches})


def _dealt(rng: Draw, totals: list[int], values: int) -> list[list[int]]:
    split = [list(branch) for branch in zip(*(rng.counts(values, n, least=0) for n in totals), strict=True)]
    return split if min(map(sum, split)) >= 2 else _dealt(rng, totals, values)


def _pinned(splits: dict[str, Branches] | list[Branches]) -> list[Feature]:
    named = splits if isinstance(splits, dict) else {f"X{i}": split for i, split in enumerate(splits, 1)}
    features = [
        Feature(name, list(split), list(split.values()))
        if isinstance(split, dict)
        else Feature(name, list("abcde")[: len(split)], split)
        for name, split in named.items()
    ]
    if len({len(counts) for feature in features for counts in feature.counts}) > 1:
        raise Refused("every value of every feature needs one count for each class")
    first, *others = features
    for other in others:
        if column_marginal(other.counts) != column_marginal(first.counts):
            raise Refused(
                f"the class totals are {column_marginal(first.counts)} under {first.name} but "
                f"{column_marginal(other.counts)} under {other.name}, though both split the same examples"
            )
    return features
