from dataclasses import dataclass
from typing import Annotated, TypeAlias

from pydantic import Field
from sympy import log

from exercises import kit
from exercises.catalogue.models._tree_stories import CLASSES, FEATURES, TARGETS, draw_features
from exercises.kit import Choice, Draw, Label, Mistake, Number, Refused, Steps, Vector, exercise, option
from solutions import information
from solutions.decision_trees import disorder
from solutions.probability import column_marginal, normalise

TwoToFive = Field(min_length=2, max_length=5)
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
    splits: dict[Label, Branches] | list[Branches] = option(
        "For each feature, the class counts per value: {Wind: {weak: [6, 2], strong: [3, 3]}, …}. "
        "Lists will do in place of names.",
        min_length=1,
        max_length=6,
    )
    count: int = option("The number of features, where they are drawn.", 3, called="features", ge=2, le=4)

    def draw(self, rng: Draw) -> None:
        if self.splits:
            self.story, self.target, self.features = "plain", "Class", _pinned(self.splits)
            kinds = len(self.features[0].counts[0])
            self.classes = CLASSES if kinds == 2 else list("ABCDE")[:kinds]
            return
        self.story, totals = kit.draw_story(rng, FEATURES), rng.counts(2, total=(12, 24), least=3)
        self.target, self.classes = TARGETS[self.story], CLASSES
        named = draw_features(rng, self.story, self.count)
        self.features = [
            Feature(name, values, _dealt(rng, totals, len(values))) for name, values in named.items()
        ]
        mixed = sum(all(branch) for feature in self.features for branch in feature.counts)
        kit.bound_work(mixed, (2 * self.count - 1, 2 * self.count), "entropies of mixed branches")
        left, n = sorted(disorder(feature.counts) for feature in self.features), sum(totals)
        kit.require(left[1] / left[0] > 2 ** (0.02 * n), "the two highest gains are within 0.02 bits")
        kit.require(disorder([totals]) / left[-1] > 2 ** (0.01 * n), "a gain is lost in the rounding")

    def solve(self) -> Steps:
        names, splits = [f.name for f in self.features], [f.counts for f in self.features]
        totals, possible = column_marginal(splits[0]), (0, log(len(self.classes), 2))
        taken = [[counts for counts in split if any(counts)] for split in splits]
        branches = [[information.entropy(normalise(counts)) for counts in split] for split in taken]
        yield {"totals": totals, "taken": taken, "branches": branches}
        yield Number("entropy", information.entropy(normalise(totals)), log_base=2, within=possible)
        yield Mistake(lambda entropy: entropy * log(2), NATS, credit="1/2")
        yield Mistake(lambda entropy: -entropy, "The minus sign before the sum is missing.", credit="1/2")

        left, averaged = (
            list(map(information.conditional_entropy, splits)),
            [sum(b) / len(b) for b in branches],
        )
        yield Vector(
            "conditional_entropy",
            left,
            marks=len(names),
            entries=names,
            log_base=2,
            within=possible,
            alone=True,
        )
        yield Mistake(averaged, UNWEIGHTED)
        yield Mistake(list(map(sum, branches)), UNWEIGHTED)
        yield Mistake([h * log(2) for h in left], NATS, credit="1/2")

        def gains(entropy: kit.Exact, conditional_entropy: list[kit.Exact]) -> list[kit.Exact]:
            return [entropy - h for h in conditional_entropy]

        yield Vector("gain", gains, exam=True, entries=names, log_base=2, cancels=True, within=(0, None))
        unchanged = "This is the entropy that is left. The gain is how far the entropy falls."
        yield Mistake(lambda conditional_entropy: conditional_entropy, unchanged)
        yield Mistake(lambda entropy: gains(entropy, averaged), UNWEIGHTED)
        yield Mistake(
            lambda gain: [-g for g in gain], "The subtraction is the wrong way round.", credit="1/2"
        )
        yield Mistake(lambda gain: [g * log(2) for g in gain], NATS, credit="1/2")

        if len(names) > 1:
            scores = dict(zip(names, map(disorder, splits), strict=True))
            best, *tied = (name for name in names if scores[name] == min(scores.values()))
            why = "ID3 tests the feature that tells it most about the class. Compare the gains."
            yield Choice("split", best, options=names, also=tied, follows=lambda gain: gain, why=why)
            yield Mistake(max(names, key=scores.__getitem__), "This feature has the lowest gain.")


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
