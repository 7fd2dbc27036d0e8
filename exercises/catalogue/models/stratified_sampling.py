from typing import Annotated

from pydantic import Field
from sympy import Rational, ilcm

from exercises import kit
from exercises.kit import Draw, Exact, Matrix, Mistake, Positive, Probability, Steps, Vector, exercise, given
from solutions.evaluation import stratified
from solutions.probability import check_distribution, transpose

Count = Annotated[int, Field(ge=1, le=10**7)]
CLASSES = {
    "photos": ["cat", "dog", "fox", "owl", "hare"],
    "tickets": ["billing", "login", "delivery", "refund", "other"],
    "leaves": ["oak", "ash", "elm", "lime", "beech"],
    "articles": ["sport", "politics", "science", "arts", "travel"],
}
SETS = ["training", "validation", "test"]
EQUAL = "This gives each class the same count. A stratified set keeps the classes' proportions."


@exercise("stratified-sampling", topic="Evaluating models")
class StratifiedSampling:
    """The class counts in the training, validation and test sets of a stratified split."""

    story: str
    classes: list[str]
    counts: list[Count] = given("How many examples each class has.", min_length=2, max_length=5)
    shares: tuple[Positive, Positive, Positive] = given(
        "The shares for training, validation and test, such as [0.6, 0.2, 0.2]."
    )
    kinds: int = kit.option(
        "The number of classes, where the counts are drawn.", 3, called="classes", ge=2, le=5
    )

    def draw(self, rng: Draw) -> None:
        # Pinned counts may divide only where the two held-out sets are of one size.
        held = rng.integers(2, 2, 5) if kit.pinned("counts") else rng.sample(range(2, 6), 2)
        self.shares = Rational(20 - sum(held), 20), Rational(held[0], 20), Rational(held[1], 20)
        check_distribution(self.shares, "the shares")
        unit, lots = ilcm(*(share.q for share in self.shares)), rng.sample(range(1, 41), self.kinds)
        # Equal counts per class are then whole numbers too, so that mistake can be recognised.
        lots[-1] += -sum(lots) % self.kinds
        self.counts = [int(ilcm(unit, 20)) * lot for lot in lots]
        kit.prefer(max(self.counts) >= 2 * min(self.counts), "the classes are too even to need stratifying")
        for n in self.counts:
            kit.require(n % unit == 0, f"a class of {n} does not split into whole numbers by these shares")
        self.story = kit.draw_story(rng, CLASSES)
        self.classes = CLASSES[self.story][: len(self.counts)]

    def solve(self) -> Steps:
        total, kinds = sum(self.counts), len(self.counts)
        yield Vector("sizes", [s * total for s in self.shares], exact=True, entries=SETS, within=(1, None))
        yield Mistake([Rational(total, 3)] * 3, "The three sets are not of equal size.")

        def table(sizes: list[Exact]) -> list[list[Exact]]:
            return stratified(self.counts, [size / total for size in sizes])

        yield Matrix("counts", table, marks=3, exact=True, rows=SETS, columns=self.classes, within=(0, None))
        yield Mistake(lambda sizes: [[size / kinds] * kinds for size in sizes], EQUAL)
        swapped = "Rows and columns are swapped. Give a row for each set."
        yield Mistake(lambda counts: transpose(counts), swapped, credit="2/3")

        of_size = [lambda counts, sizes: counts[2][0] / sizes[2]]
        yield Probability("proportion", lambda counts: counts[2][0] / sum(counts[2]), also=of_size)
        yield Mistake(Rational(1, kinds), EQUAL)
        yield Mistake(lambda counts: counts[2][0] / total, "This divides by all the data, not the test set.")
        yield Mistake(
            self.shares[2], "This is the test set's share of the data, not the class's share of it."
        )
