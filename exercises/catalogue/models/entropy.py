from typing import Annotated

from pydantic import Field
from sympy import log

from exercises import kit
from exercises.kit import Distribution, Draw, Exact, Mistake, Number, Refused, Steps, exercise, given, option
from solutions.information import entropy, log2
from solutions.probability import check_distribution, normalise

Count = Annotated[int, Field(ge=0, le=10**9)]
CLASSES = {
    "tree": ["A", "B", "C", "D", "E"],
    "birds": ["robin", "wren", "finch", "thrush", "swift"],
    "email": ["work", "spam", "family", "news", "bills"],
    "weather": ["sun", "rain", "cloud", "fog", "snow"],
    "travel": ["bus", "bike", "walk", "train", "car"],
}


@exercise("entropy", topic="Decision trees")
class Entropy:
    """The distribution of a class variable and its entropy in bits."""

    story: str
    classes: list[str]
    counts: list[Count] | None = given(
        "How many examples fall in each class.", None, min_length=2, max_length=5
    )
    probabilities: list[Exact] | None = given(
        "The distribution itself, in place of counts. Only the entropy is then asked.",
        None,
        min_length=2,
        max_length=5,
    )
    outcomes: int = option("The number of classes, where the counts are drawn.", ge=2, le=5)

    def draw(self, rng: Draw) -> None:
        if sum(map(kit.pinned, ("counts", "probabilities", "outcomes"))) > 1:
            raise Refused("give only one of counts, probabilities and outcomes")
        if self.probabilities:
            check_distribution(self.probabilities)
        elif not self.counts:
            empty = [0] if not self.outcomes and rng.chance(25) else []  # It adds no work.
            self.counts = rng.shuffled(rng.counts(self.outcomes or 3, total=(10, 40)) + empty)
            kit.prefer(len({*self.counts} - {0}) == len(self.counts) - len(empty), "two counts are equal")
        self.story = kit.draw_story(rng, CLASSES)
        self.classes = CLASSES[self.story][: len(self.counts or self.probabilities or [])]

    def solve(self) -> Steps:
        p = self.probabilities or normalise(self.counts or [])
        occurring = [i for i, share in enumerate(p) if share]
        yield {"p": p, "terms": [(p[i], log2(p[i])) for i in occurring]}
        if self.counts:
            why = "Check each count against the table, and the total that you divide by."
            yield Distribution("distribution", p, entries=self.classes, why=why)
            yield Mistake(self.counts, "These are the counts. Divide each by their total.")

        def bits(distribution: list[Exact] = p) -> Exact:
            return -sum(distribution[i] * log2(distribution[i]) for i in occurring)

        def unweighted(distribution: list[Exact] = p) -> Exact:
            return -sum(log2(distribution[i]) for i in occurring)

        yield Number("entropy", entropy(p), follows=bits, marks=2, log_base=2, within=(0, None))
        for base, name in ((log(2), "the natural logarithm"), (log(2, 10), "log base 10")):
            wrong_base = f"This uses {name}. Bits need log base 2."
            yield Mistake(lambda entropy, base=base: entropy * base, wrong_base, credit="1/2")
        yield Mistake(lambda entropy: -entropy, "The minus sign before the sum is missing.", credit="1/2")
        yield Mistake(unweighted, "Each logarithm must be weighted by its probability.")
