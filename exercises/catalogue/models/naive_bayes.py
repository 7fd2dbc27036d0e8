from dataclasses import dataclass
from math import prod
from typing import Annotated, Literal, Self

from pydantic import Field
from sympy import Rational

from exercises.catalogue.models._sizes import agreed, length
from exercises.draw import Draw, require
from exercises.exercise import exercise
from exercises.parts.basic import Choice, Distribution, Integer, Mistake, Probability, Solution
from exercises.values import Exact, Label
from grader.errors import suggest
from solutions import naive_bayes
from solutions.errors import Refused
from solutions.probability import check_distribution, normalise

Row = Annotated[list[Exact], Field(min_length=2, max_length=6)]
Rows = Annotated[list[Row], Field(min_length=2, max_length=6)]

# The class variable comes first. A feature takes its first two, three or four values.
STORIES = {
    "email": "Kind: genuine spam; Sender: known new list hidden; Time: day night evening dawn; "
    "Content: text link image file; Subject: plain urgent blank reply",
    "illness": "Illness: cold flu; Cough: dry wet absent barking; Onset: gradual sudden overnight unknown; "
    "Ache: head limbs throat chest; Season: winter spring autumn summer",
    "birds": "Bird: finch warbler; Habitat: wood garden marsh heath; Call: trill chirp whistle buzz; "
    "Colour: brown green grey yellow; Food: seeds insects berries buds",
    "reviews": "Review: fake honest; Tone: warm angry neutral mixed; Account: new old guest staff; "
    "Device: phone laptop tablet kiosk; Topic: price quality delivery service",
}
# Koller and Friedman's student, with grade and SAT score depending on intelligence alone.
STUDENT_PRIOR = ["0.7", "0.3"]
STUDENT = [
    ("S", ["s0", "s1"], [["0.95", "0.05"], ["0.2", "0.8"]]),
    ("G", ["g1", "g2", "g3"], [["0.2", "0.34", "0.46"], ["0.74", "0.17", "0.09"]]),
]


@dataclass(frozen=True)
class Feature:
    name: str
    values: list[str]
    table: list[list[Exact]]
    """A row for each class."""


@exercise("naive-bayes", topic="Probabilistic classifiers", title="Naive Bayes")
class NaiveBayes:
    """A joint probability, the posterior and the class under naive Bayes, and its count of parameters."""

    story: str
    target: str
    classes: list[str]
    prior: list[Exact]
    features: list[Feature]
    observed: list[str]
    asked: str
    """The class whose joint probability is asked for."""

    @classmethod
    def draw(
        cls,
        rng: Draw,
        model: Literal["random", "student"] = "random",
        prior: Row | None = None,
        tables: Annotated[dict[Label, Rows], Field(min_length=1, max_length=6)] | None = None,
        observed: dict[Label, Label] | None = None,
        asked: Label | None = None,
        features: Annotated[int, Field(ge=2, le=4)] = 3,
    ) -> Self:
        """
        model: `student` is the textbook's I → S, I → G.
        prior: The probability of each class.
        tables: For each feature, a row for each class: {A: [[0.9, 0.1], [0.2, 0.8]]}. Its values are then a0, a1, … and the classes c0, c1, ….
        observed: The value of each feature, such as {S: s1, G: g2}. It needs `tables` or the student model.
        asked: The class whose joint probability is asked for. It needs them too.
        features: The number of features, where they are drawn.
        """  # noqa: E501
        size = agreed(
            "classes",
            2,
            prior=length(prior),
            **{f"the table of {n}": len(t) for n, t in (tables or {}).items()},
        )
        if model == "student":
            if tables or size != 2:
                raise Refused("the student model has its own tables and two classes")
            story, target, classes, prior = (
                "student",
                "I",
                ["i0", "i1"],
                prior or list(map(Rational, STUDENT_PRIOR)),
            )
            chosen = [Feature(n, values, [list(map(Rational, row)) for row in t]) for n, values, t in STUDENT]
        elif tables:
            story, target, classes = (
                "plain",
                "Class" if "C" in tables else "C",
                [f"c{i}" for i in range(size)],
            )
            chosen = [_pinned(name, table, target) for name, table in tables.items()]
        elif observed or asked:
            raise Refused("observed and asked need pinned tables, or the student model")
        else:
            story = rng.choice(STORIES)
            (target, *classes), *named = (
                words.replace(":", "").split() for words in STORIES[story].split(";")
            )
            if size > 2:
                story, target, classes = "plain", "C", [f"c{i}" for i in range(size)]
            chosen = [_drawn(rng, name, values, size) for name, *values in rng.sample(named, features)]
        prior = prior or rng.distribution(size, parts=20, least=3)
        check_distribution(prior, "the prior probabilities")
        seen = _checked(observed, chosen) if observed else [rng.choice(feature.values) for feature in chosen]
        if asked is not None and asked not in classes:
            raise Refused(f"{asked!r} is not a class. {suggest(asked, classes)}")
        givens = cls(
            story,
            target,
            classes,
            prior,
            chosen,
            seen,
            asked or (classes[1] if observed else rng.choice(classes)),
        )
        second, best = sorted(naive_bayes.joints(prior, *givens._evidence()))[-2:]
        require(best > 0, "the observed values have probability 0 in every class")
        require(
            best > second * (1 if observed else Rational(11, 10)), "two classes are about equally probable"
        )
        return givens

    @property
    def rows(self) -> list[tuple[str, str, list[Rational]]]:
        return [
            (feature.name, value, [row[i] for row in feature.table])
            for feature in self.features
            for i, value in enumerate(feature.values)
        ]

    def _evidence(self) -> tuple[list[list[list[Rational]]], list[int]]:
        positions = [f.values.index(value) for f, value in zip(self.features, self.observed, strict=True)]
        return [feature.table for feature in self.features], positions

    def solve(self) -> Solution:
        (tables, positions), at = self._evidence(), self.classes.index(self.asked)
        likelihoods, joints = (
            naive_bayes.likelihoods(tables, positions),
            naive_bayes.joints(self.prior, tables, positions),
        )
        posterior = naive_bayes.posterior(self.prior, tables, positions)
        classes, sizes = len(self.classes), [len(feature.values) for feature in self.features]
        free, full = (
            naive_bayes.free_parameters(classes, sizes),
            naive_bayes.full_joint_parameters(classes, sizes),
        )
        no_prior = "The prior probability of the class is left out."

        def likeliest(scores: list[Rational]) -> str:
            return self.classes[scores.index(max(scores))]

        def from_own(joint: Rational) -> list[Rational]:
            own = [joint if i == at else other for i, other in enumerate(joints)]
            return [entry / sum(own) for entry in own]

        parts = [
            Probability(
                "joint",
                joints[at],
                mistakes=[
                    Mistake(likelihoods[at], no_prior),
                    Mistake(posterior[at], "This is the posterior. The joint is not divided by anything."),
                ],
            ),
            Distribution(
                "posterior",
                posterior,
                marks=2,
                entries=self.classes,
                follows=from_own,
                mistakes=[
                    Mistake(joints, "These are not normalised. Divide each by their sum."),
                    Mistake(normalise(likelihoods), no_prior),
                    Mistake(self.prior, "This is the prior, which ignores the features."),
                ],
            ),
            Choice(
                "prediction",
                likeliest(posterior),
                options=self.classes,
                follows=lambda posterior: posterior,
                mistakes=[Mistake(likeliest(likelihoods), no_prior)],
            ),
            Integer(
                "parameters",
                free,
                mistakes=[
                    Mistake(
                        classes * (1 + sum(sizes)),
                        "This counts every entry. Each distribution sums to 1, which fixes one.",
                    ),
                    Mistake(free - classes + 1, "The prior has parameters too."),
                    Mistake(
                        classes - 1 + sum(sizes) - len(sizes),
                        "Each feature has a distribution for every class.",
                    ),
                ],
            ),
            Integer(
                "full_joint",
                full,
                mistakes=[
                    Mistake(full + 1, "This counts every entry. They sum to 1, which fixes one."),
                    Mistake(prod(sizes) - 1, "The class is one of the variables too."),
                ],
            ),
        ]
        factors = [
            [p, *(t[c][i] for t, i in zip(tables, positions, strict=True))] for c, p in enumerate(self.prior)
        ]
        return Solution(parts, working={"at": at, "factors": factors, "joints": joints, "sizes": sizes})


def _drawn(rng: Draw, name: str, values: list[str], classes: int) -> Feature:
    count = rng.integer(2, 4)
    return Feature(name, values[:count], [rng.distribution(count, parts=10) for _ in range(classes)])


def _pinned(name: str, table: list[list[Rational]], target: str) -> Feature:
    if name == target:
        raise Refused(f"{name!r} is the name of the class variable")
    if len(set(map(len, table))) > 1:
        raise Refused(f"the rows of the table of {name} differ in length")
    for number, row in enumerate(table, 1):
        check_distribution(row, f"the entries in row {number} of the table of {name}")
    return Feature(name, [f"{name[0].lower()}{i}" for i in range(len(table[0]))], table)


def _checked(observed: dict[str, str], features: list[Feature]) -> list[str]:
    if set(observed) != {feature.name for feature in features}:
        raise Refused(
            f"observed must give a value for each of {', '.join(f.name for f in features)}, and no more"
        )
    for feature in features:
        if observed[feature.name] not in feature.values:
            raise Refused(
                f"{feature.name} is one of {', '.join(feature.values)}, not {observed[feature.name]!r}"
            )
    return [observed[feature.name] for feature in features]
