from math import ceil, prod
from typing import Annotated

from pydantic import Field
from sympy import Rational, ceiling, floor, log

from exercises import kit
from exercises.kit import Draw, Exact, Integer, Mistake, Positive, Steps, exercise, given
from solutions.capacity import conjunctions, sample_bound

Values = Annotated[int, Field(ge=2, le=20)]


@exercise("pac-bound", topic="Learning theory", title="How many examples are enough?")
class PacBound:
    """The size of a class of rules, the examples that a PAC bound asks for, and what more would buy."""

    values: list[Values] = given("How many values each attribute has.", shape="attributes")
    epsilon: Positive = given("The error that is tolerated.")
    delta: Positive = given("The chance of failure that is tolerated.")
    budget: int = given("The examples to hand in the last part.", ge=1, le=10**7)
    attributes: int = kit.size("The number of attributes, where they are drawn.", 4, (2, 10), pinned=(1, 12))

    def draw(self, rng: Draw) -> None:
        self.values = rng.integers(self.attributes, 2, 6)
        self.epsilon = Rational(rng.choice([4, 5, 8, 10, 12, 15, 20]), 100)
        self.delta = Rational(rng.choice([1, 2, 5, 10]), 100)
        kit.require(max(self.epsilon, self.delta) < 1, "epsilon and delta must be below 1")
        needed = float(sample_bound(conjunctions(self.values), self.epsilon, self.delta))
        self.budget = 10 * ceil((needed + rng.integer(2, 14) / float(self.epsilon)) / 10)
        kit.require(self.budget >= needed, "the budget is less than the bound asks for")
        for amount in (needed, self._spare(conjunctions(self.values))):
            kit.prefer(0.15 < float(amount) % 1 < 0.85, "rounded working could change a whole number")

    def _spare(self, hypotheses: Exact) -> Exact:
        """Each further yes-or-no attribute triples the class, which costs ln 3 / ε examples."""
        return (self.budget - sample_bound(hypotheses, self.epsilon, self.delta)) * self.epsilon / log(3)

    def solve(self) -> Steps:
        def bound(hypotheses: Exact) -> Exact:
            return sample_bound(hypotheses, self.epsilon, self.delta)

        count = conjunctions(self.values)
        yield {"bound": bound(count), "spare": self._spare(count), "logs": [log(count), log(1 / self.delta)]}
        yield Integer("hypotheses", count, within=(1, None), asks="|H|")
        yield Mistake(prod(self.values), "A rule may also ignore an attribute.")
        yield Mistake(sum(self.values) + len(self.values), "The choices multiply.", sometimes=True)
        yield Mistake(count + 1, "No rule here rejects everything.", credit="1/2")

        yield Integer(
            "examples", lambda hypotheses: ceiling(bound(hypotheses)), marks=2, sense="at least", exam=True
        )
        yield Mistake(lambda examples: examples - 1, "This is rounded down, so it falls short.", credit="1/2")
        for base in (2, 10):
            in_base = kit.following(["hypotheses"], lambda h, base=base: ceiling(bound(h) / log(base)))
            yield Mistake(in_base, f"This uses logarithms to base {base}. The bound has ln.", credit="1/2")

        why = "Find what one more attribute does to the number of rules, and so to the bound."
        yield Integer(
            "extra", lambda hypotheses: floor(self._spare(hypotheses)), marks=2, sense="at most", why=why
        )
        yield Mistake(lambda extra: extra + 1, "With this many, the bound is over budget.", credit="1/2")
        doubled = "A rule has three choices for a yes-or-no attribute, as it may ignore it."
        yield Mistake(lambda hypotheses: floor(self._spare(hypotheses) * log(3) / log(2)), doubled)
