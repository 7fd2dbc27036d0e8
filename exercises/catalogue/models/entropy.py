from typing import Annotated, Self

from pydantic import Field, NonNegativeInt
from sympy import E, log

from exercises.draw import Draw
from exercises.exercise import exercise
from exercises.parts.basic import Distribution, Mistake, Number, Solution, SolvedPart
from exercises.values import Exact
from solutions.errors import Refused
from solutions.information import entropy, weighted_logs
from solutions.probability import check_distribution, normalise

CLASSES = {
    "tree": ["A", "B", "C", "D", "E"],
    "birds": ["robin", "wren", "finch", "thrush", "swift"],
    "email": ["work", "spam", "family", "news", "bills"],
    "weather": ["sun", "rain", "cloud", "fog", "snow"],
    "travel": ["bus", "bike", "walk", "train", "car"],
}
TwoToFive = Field(min_length=2, max_length=5)


@exercise("entropy", topic="Decision trees")
class Entropy:
    """The distribution of a class variable and its entropy in bits."""

    story: str
    classes: list[str]
    counts: list[int] | None
    probabilities: list[Exact] | None

    @classmethod
    def draw(
        cls,
        rng: Draw,
        counts: Annotated[list[Annotated[NonNegativeInt, Field(le=10**9)]], TwoToFive] | None = None,
        probabilities: Annotated[list[Exact], TwoToFive] | None = None,
        outcomes: Annotated[int, Field(ge=2, le=5)] | None = None,
    ) -> Self:
        """
        counts: How many examples fall in each class.
        probabilities: The distribution itself, in place of counts. Only the entropy is then asked.
        outcomes: The number of classes, where the counts are drawn.
        """
        if sum(option is not None for option in (counts, probabilities, outcomes)) > 1:
            raise Refused("give only one of counts, probabilities and outcomes")
        if probabilities:
            check_distribution(probabilities)
        elif not counts:
            size = outcomes or rng.choice([2, 3, 3, 3, 4, 4, 4, 5])
            zeros = int(size > 2 and rng.chance(25))
            counts = rng.shuffled(rng.counts(size - zeros, total=(10, 40)) + [0] * zeros)
        story = rng.choice(CLASSES)
        return cls(story, CLASSES[story][: len(counts or probabilities or [])], counts, probabilities)

    def solve(self) -> Solution:
        p = self.probabilities or normalise(self.counts or [])
        occurring = [i for i, share in enumerate(p) if share]
        bits = entropy(p)
        parts: list[SolvedPart] = []
        if self.counts:
            raw = Mistake(self.counts, "These are the counts. Divide each by their total.")
            parts.append(Distribution("distribution", p, entries=self.classes, mistakes=[raw]))
        parts.append(
            Number(
                "entropy",
                bits,
                marks=2,
                log_base=2,
                follows=(
                    lambda distribution: -sum(distribution[i] * log(distribution[i], 2) for i in occurring)
                )
                if self.counts
                else None,
                mistakes=[
                    Mistake(entropy(p, base=E), "This uses the natural logarithm. Bits need log base 2."),
                    Mistake(entropy(p, base=10), "This uses log base 10. Bits need log base 2."),
                    Mistake(-bits, "The minus sign in front of the sum is missing."),
                    Mistake(
                        weighted_logs((-1, p[i]) for i in occurring),
                        "Each logarithm must be weighted by its probability.",
                    ),
                ],
            )
        )
        terms = [(p[i], weighted_logs([(1, p[i])])) for i in occurring]
        return Solution(parts, working={"p": p, "terms": terms})
