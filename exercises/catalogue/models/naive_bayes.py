from math import prod
from typing import Annotated, Literal

from pydantic import Field

from exercises import kit
from exercises.catalogue.models._bayes_features import (
    STORIES,
    STUDENT,
    STUDENT_PRIOR,
    Feature,
    checked_values,
    draw_feature,
    pinned_feature,
)
from exercises.kit import Draw, Exact, Integer, Label, Mistake, Refused, Steps, exercise, given, option
from solutions import naive_bayes
from solutions.probability import check_distribution, normalise

TwoToSix = Field(min_length=2, max_length=6)
Table = Annotated[list[Annotated[list[Exact], TwoToSix]], TwoToSix]
NO_PRIOR = "The prior probability of the class is left out."


@exercise("naive-bayes", topic="Probabilistic classifiers", title="Naive Bayes")
class NaiveBayes:
    """A joint probability, the posterior and the class under naive Bayes, and its count of parameters."""

    story: str
    target: str
    classes: list[str]
    features: list[Feature]
    observed: list[str]
    model: Literal["random", "student"] = option("`student` is the textbook's I → S, I → G.", "random")
    prior: Annotated[list[Exact], TwoToSix] = given("The probability of each class.")
    tables: Annotated[dict[Label, Table], Field(min_length=1, max_length=6)] = option(
        "For each feature, a row for each class: {A: [[0.9, 0.1], [0.2, 0.8]]}. "
        "Its values are then a0, a1, … and the classes c0, c1, …."
    )
    seen: dict[Label, Label] = option(
        "The value of each feature, such as {S: s1, G: g2}. It needs `tables` or the student model.",
        called="observed",
    )
    asked: Label = given("The class whose joint probability is asked for. It needs them too.")
    count: int = option("The number of features, where they are drawn.", 3, called="features", ge=2, le=4)

    def draw(self, rng: Draw) -> None:
        kinds = len(next(iter(self.tables.values()))) if self.tables else 2
        self.prior = STUDENT_PRIOR if self.model == "student" else rng.distribution(kinds, least=3)
        check_distribution(self.prior, "the prior probabilities")
        self._draw_model(rng, len(self.prior))
        drawn = [rng.choice(feature.values) for feature in self.features]
        self.observed = checked_values(self.seen, self.features) if self.seen else drawn
        self.asked = self.classes[1] if self.seen else rng.choice(self.classes)
        if self.asked not in self.classes:
            raise Refused(f"{self.asked!r} is not a class. {kit.suggest(self.asked, self.classes)}")
        second, best = sorted(map(prod, self._factors()))[-2:]
        kit.require(best > 0, "the observed values have probability 0 in every class")
        kit.require(best > second, "two classes are equally probable")
        kit.prefer(best > 1.1 * second, "two classes are about equally probable")

    def _draw_model(self, rng: Draw, kinds: int) -> None:
        self.story, self.target, self.classes = "plain", "C", kit.numbered("c{i}", kinds)
        if self.model == "student":
            if self.tables or kinds != 2:
                raise Refused("the student model has its own tables and two classes")
            self.story, self.target, self.classes, self.features = "student", "I", ["i0", "i1"], STUDENT
        elif self.tables:
            self.target = "Class" if "C" in self.tables else "C"
            self.features = [pinned_feature(*each, self.target, kinds) for each in self.tables.items()]
        elif kit.pinned("observed", "asked"):
            raise Refused("observed and asked need pinned tables, or the student model")
        else:
            story = kit.draw_story(rng, STORIES)
            (target, classes), *named = STORIES[story].items()
            self.features = [draw_feature(rng, *each, kinds) for each in rng.sample(named, self.count)]
            if kinds == 2:
                self.story, self.target, self.classes = story, target, classes

    def _factors(self) -> list[list[Exact]]:
        """For each class, its prior and then the probability of each observed value."""
        places = [(f.table, f.values.index(x)) for f, x in zip(self.features, self.observed, strict=True)]
        return [[p, *(table[c][i] for table, i in places)] for c, p in enumerate(self.prior)]

    def solve(self) -> Steps:
        factors, at, kinds = self._factors(), self.classes.index(self.asked), len(self.classes)
        joints, likelihoods = list(map(prod, factors)), [prod(each[1:]) for each in factors]
        sizes = [len(feature.values) for feature in self.features]
        yield {"at": at, "factors": factors, "joints": joints, "sizes": sizes}
        yield kit.Probability("joint", joints[at])
        yield Mistake(likelihoods[at], NO_PRIOR)
        yield Mistake(normalise(joints)[at], "This is the posterior. The joint is not divided by anything.")

        def own(joint: Exact) -> list[Exact]:
            return [*joints[:at], joint, *joints[at + 1 :]]

        yield kit.Distribution(
            "posterior",
            lambda joint: [p / sum(own(joint)) for p in own(joint)],
            marks=2,
            entries=self.classes,
        )
        yield Mistake(own, "These are not normalised. Divide each by their sum.", credit="1/2")
        yield Mistake(normalise(likelihoods), NO_PRIOR)
        yield Mistake(self.prior, "This is the prior, which ignores the features.")

        why = "The model predicts the class with the highest posterior probability."
        yield kit.Choice("prediction", lambda posterior: posterior, options=self.classes, why=why)
        yield Mistake(kit.largest(likelihoods, self.classes), f"Is the prior left out? {why}")

        yield Integer("parameters", naive_bayes.free_parameters(kinds, sizes), alone=True)
        yield Mistake(kinds * (1 + sum(sizes)), "This counts every entry. Each distribution's sum fixes one.")
        yield Mistake(
            lambda parameters: parameters - kinds + 1, "The prior has parameters too.", credit="1/2"
        )
        yield Mistake(kinds - 1 + sum(sizes) - len(sizes), "Each feature has a distribution for every class.")

        yield Integer("full_joint", naive_bayes.full_joint_parameters(kinds, sizes), alone=True)
        yield Mistake(kinds * prod(sizes), "This counts every entry. Their sum fixes one.", credit="1/2")
        yield Mistake(prod(sizes) - 1, "The class is one of the variables too.")
