from itertools import product
from string import ascii_uppercase
from typing import Annotated, Any, Literal, Self

from pydantic import Field
from sympy import Rational

from exercises.catalogue.deep._threshold import TINY, if_positive
from exercises.draw import Draw, require
from exercises.exercise import exercise
from exercises.parts.basic import Mistake, Set, Solution, SolvedPart, Vector, following
from exercises.values import Exact
from solutions.errors import Refused
from solutions.perceptron import PerceptronStep, fires, train, updated, weighted_sum

Bit = Literal[0, 1]
Inputs = Annotated[list[Exact], Field(min_length=1, max_length=5)]

RATES = [Rational(rate) for rate in ("0.1", "0.2", "0.3", "0.4", "0.5")]


@exercise("perceptron", topic="Neural networks", title="Training a perceptron")
class Perceptron:
    """A perceptron's outputs, and its weights after each update, bias included."""

    story: str
    weights: list[Exact]
    bias: Exact
    rate: Exact
    inputs: list[list[Exact]]
    targets: list[int]
    at_zero: int

    @classmethod
    def draw(
        cls,
        rng: Draw,
        weights: Inputs | None = None,
        bias: Exact | None = None,
        rate: Exact | None = None,
        inputs: Annotated[list[Inputs], Field(min_length=1, max_length=8)] | None = None,
        targets: Annotated[list[Bit], Field(min_length=1, max_length=8)] | None = None,
        examples: Annotated[int, Field(ge=1, le=8)] = 3,
        at_zero: Bit = 0,
    ) -> Self:
        """
        weights: The starting weights, one for each input.
        bias: The starting bias.
        rate: The learning rate.
        inputs: The inputs of each example.
        targets: The label of each example, 0 or 1.
        examples: How many there are, where they are drawn.
        at_zero: The output where the weighted sum is exactly 0.
        """
        size = len(weights or (inputs[0] if inputs else range(2)))
        count = len(inputs or targets or range(examples))
        weights = weights or [Rational(rng.nonzero(-9, 9), 10) for _ in range(size)]
        bias = Rational(rng.nonzero(-9, 9), 10) if bias is None else bias
        rate = rng.choice(RATES) if rate is None else rate
        if not inputs:
            points = [list(x) for x in product(range(-4, 5), repeat=min(size, 2)) if any(x)]
            inputs = [x + rng.integers(size - len(x), -2, 2) for x in rng.sample(points, count)]
        if rate <= 0:
            raise Refused("the learning rate must be above 0")
        if any(len(x) != size for x in inputs) or len(targets or inputs) != count:
            raise Refused("each example needs one input for each weight, and one target")
        labels: list[int] = list(targets or [])
        if not targets:
            # All the examples but one cause an update, so that everybody has the same work.
            current, spared = [*weights, bias], rng.integer(0, count - 1)
            for i, x in enumerate(inputs):
                output = fires(weighted_sum(current, x), at_zero)
                labels.append(output if i == spared and count > 2 else 1 - output)
                current = updated(current, x, labels[-1] - output, rate)
            require(len(set(labels)) > 1 or count < 3 or rng.chance(5), "every example has the same label")
        story = rng.choice(["plain", "sensor", "review", "loan"])
        return cls(story, weights, bias, rate, inputs, labels, at_zero)

    @property
    def names(self) -> list[str]:
        return list(ascii_uppercase[: len(self.inputs)])

    @property
    def rows(self) -> list[list[Rational]]:
        return [[*x, y] for x, y in zip(self.inputs, self.targets, strict=True)]

    @property
    def headings(self) -> list[str]:
        return ["Example", *(f"$x_{i + 1}$" for i in range(len(self.weights))), "$y$"]

    def solve(self) -> Solution:
        start = [*self.weights, self.bias]
        sums = [weighted_sum(start, x) for x in self.inputs]
        unbiased = [total - self.bias for total in sums]
        steps = train(start, list(zip(self.inputs, self.targets, strict=True)), self.rate, self.at_zero)

        def firing(totals: list[Rational], at_zero: int = self.at_zero) -> list[str]:
            return [name for name, total in zip(self.names, totals, strict=True) if fires(total, at_zero)]

        no_bias, at_zero = "The bias is left out of the sum.", "Check the output when the sum is exactly 0."
        parts: list[SolvedPart] = [
            Vector(
                "sums",
                sums,
                entries=self.names,
                mistakes=[Mistake(unbiased, no_bias, sometimes=self.bias == 0)],
            ),
            Set(
                "outputs",
                firing(sums),
                universe=self.names,
                follows=lambda sums: [total + (TINY if self.at_zero else -TINY) for total in sums],
                mistakes=[
                    Mistake(firing(sums, 1 - self.at_zero), at_zero, sometimes=True),
                    Mistake(firing(unbiased), no_bias, sometimes=True),
                ],
            ),
            *(self._update(i, step) for i, step in enumerate(steps)),
        ]
        return Solution(parts, {"steps": steps})

    def _update(self, i: int, step: PerceptronStep) -> SolvedPart:
        x, y = self.inputs[i], self.targets[i]
        error = y - step.output

        def moved(error: int, rate: Rational = self.rate) -> list[Rational]:
            return updated(step.before, x, error, rate)

        if error:
            mistakes = [
                Mistake(
                    [*step.after[:-1], step.before[-1]], "The bias was not updated. It learns like a weight."
                ),
                Mistake(
                    moved(-error), "The update has the wrong sign. The error is the label minus the output."
                ),
                Mistake(moved(error, 1), "The learning rate is left out.", sometimes=self.rate == 1),
                Mistake(step.before, "No update was made. Compare the output with the label again."),
            ]
        else:
            source = "the latest weights" if i else "the starting weights and bias"
            mistakes = [Mistake(moved(2 * y - 1), f"Check the output: it must come from {source}.")]

        def from_own(before: list[Any]) -> list[Any]:
            output = if_positive(weighted_sum(before, x) + self.at_zero * TINY)
            return updated(before, x, y - output, self.rate)

        return Vector(
            f"after_{i + 1}",
            step.after,
            exam=i == 0,
            entries=[*(f"w{j + 1}" for j in range(len(x))), "b"],
            mistakes=mistakes,
            follows=following([f"after_{i}"], from_own) if i else None,
        )
