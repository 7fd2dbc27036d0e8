from typing import Annotated, Self

from pydantic import Field
from sympy import Rational, ilcm

from exercises.draw import Draw, require
from exercises.exercise import exercise
from exercises.parts.basic import Matrix, Mistake, Probability, Solution, Vector
from exercises.values import Exact
from solutions.errors import Refused
from solutions.evaluation import stratified
from solutions.probability import check_distribution

CLASSES = {
    "photos": ["cat", "dog", "fox", "owl", "hare"],
    "tickets": ["billing", "login", "delivery", "refund", "other"],
    "leaves": ["oak", "ash", "elm", "lime", "beech"],
    "articles": ["sport", "politics", "science", "arts", "travel"],
}
SETS = ["training", "validation", "test"]
PERCENTAGES = [
    (60, 20, 20),
    (70, 15, 15),
    (70, 10, 20),
    (80, 10, 10),
    (50, 20, 30),
    (75, 10, 15),
    (65, 15, 20),
]


@exercise("stratified-sampling", topic="Evaluating models")
class StratifiedSampling:
    """The class counts in the training, validation and test sets of a stratified split."""

    story: str
    classes: list[str]
    counts: list[int]
    shares: list[Exact]

    @classmethod
    def draw(
        cls,
        rng: Draw,
        counts: Annotated[list[Annotated[int, Field(ge=1, le=10**7)]], Field(min_length=2, max_length=5)]
        | None = None,
        shares: tuple[Exact, Exact, Exact] | None = None,
        classes: Annotated[int, Field(ge=2, le=5)] = 3,
    ) -> Self:
        """
        counts: How many examples each class has.
        shares: The shares for training, validation and test, such as [0.6, 0.2, 0.2].
        classes: The number of classes, where the counts are drawn.
        """
        split = list(shares or (Rational(percent, 100) for percent in rng.choice(PERCENTAGES)))
        check_distribution(split, "the shares")
        if 0 in split:
            raise Refused("each of the three sets needs a share above 0")
        unit = ilcm(*(share.q for share in split))
        if not counts:
            lots = rng.sample(range(1, 41), classes)
            # Equal counts per class are then whole numbers too, so that mistake can be recognised.
            lots[-1] += -sum(lots) % classes
            counts = [int(ilcm(unit, 20)) * lot for lot in lots]
        for count in counts:
            require(
                count % unit == 0, f"a class of {count} does not split into whole numbers by these shares"
            )
        story = rng.choice(CLASSES)
        return cls(story, CLASSES[story][: len(counts)], counts, split)

    def solve(self) -> Solution:
        total, kinds = sum(self.counts), len(self.counts)
        sizes, table = [share * total for share in self.shares], stratified(self.counts, self.shares)
        equal = "This gives each class the same count. A stratified set keeps the classes' proportions."
        parts = [
            Vector(
                "sizes",
                sizes,
                exact=True,
                entries=SETS,
                within=(1, None),
                mistakes=[Mistake([Rational(total, 3)] * 3, "The three sets are not of equal size.")],
            ),
            Matrix(
                "counts",
                table,
                marks=3,
                exact=True,
                rows=SETS,
                columns=self.classes,
                follows=lambda sizes: [[size * Rational(n, total) for n in self.counts] for size in sizes],
                mistakes=[
                    Mistake([[size / kinds] * kinds for size in sizes], equal),
                    Mistake(
                        list(zip(*table, strict=True)),
                        "Rows and columns are swapped. Give a row for each set.",
                    ),
                ],
            ),
            Probability(
                "proportion",
                Rational(self.counts[0], total),
                mistakes=[
                    Mistake(Rational(1, kinds), equal),
                    Mistake(
                        table[2][0] / total, "This divides by the size of all the data, not of the test set."
                    ),
                    Mistake(
                        self.shares[2],
                        "This is the test set's share of the data, not the class's share of it.",
                    ),
                ],
            ),
        ]
        return Solution(parts)
