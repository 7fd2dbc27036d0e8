from collections.abc import Sequence
from typing import Annotated, Literal, Self

from pydantic import Field
from sympy import Rational

from exercises.draw import Draw, require
from exercises.exercise import exercise
from exercises.parts.basic import Claim, Mistake, Solution, SolvedPart, YesNo
from exercises.parts.weights import Separation, Weights
from exercises.printing import vec
from solutions.errors import Refused
from solutions.perceptron import (
    MOST_INPUTS,
    corners,
    crossing,
    input_count,
    separating_weights,
    threshold_functions,
    weighted_sum,
)

Bit = Literal[0, 1]
Outputs = Annotated[list[Bit], Field(max_length=2**MOST_INPUTS)]


@exercise("linear-separability", topic="Neural networks")
class LinearSeparability:
    """Whether one perceptron can compute a truth table, and weights for one that it can."""

    tables: list[list[int]]
    target: list[int]
    at_zero: int

    @classmethod
    def draw(
        cls,
        rng: Draw,
        tables: Annotated[list[Outputs], Field(min_length=1, max_length=4)] | None = None,
        target: Outputs | None = None,
        inputs: Annotated[int, Field(ge=2, le=MOST_INPUTS)] = 3,
        at_zero: Bit = 0,
    ) -> Self:
        """
        tables: Each judged function's outputs, with rows counting up in binary: XOR is [0, 1, 1, 0].
        target: The outputs of the function whose weights are asked for.
        inputs: The number of inputs, where no table is pinned.
        at_zero: The output where the weighted sum is exactly 0.
        """
        pinned = [*(tables or []), *([] if target is None else [target])]
        if len(sizes := {input_count(outputs) for outputs in pinned} or {inputs}) > 1:
            raise Refused("the truth tables differ in length")
        [inputs] = sizes
        judged = [list(map(int, outputs)) for outputs in tables or []]
        for _ in range(0 if tables else 2):
            judged.append(_function(rng, inputs, rng.chance(), unlike=[*pinned, *judged]))
        return cls(judged, list(target or _target(rng, inputs, unlike=judged)), at_zero)

    @property
    def size(self) -> int:
        return input_count(self.target)

    @property
    def headings(self) -> list[str]:
        inputs = [f"$x_{i + 1}$" for i in range(self.size)]
        return [*inputs, *(f"$f_{i + 1}$" for i in range(len(self.tables))), "$g$"]

    @property
    def rows(self) -> list[list[int]]:
        return [
            [*x, *outputs] for x, *outputs in zip(corners(self.size), *self.tables, self.target, strict=True)
        ]

    def solve(self) -> Solution:
        rows, weights = corners(self.size), separating_weights(self.target)
        if weights is None:
            raise Refused("no perceptron computes the target, so no weights can be asked for")
        verdicts = [(separating_weights(outputs), crossing(outputs)) for outputs in self.tables]
        parts: list[SolvedPart] = [
            YesNo(
                f"separable_{i + 1}",
                found is not None,
                yes=["separable", "linearly separable"],
                no=["inseparable", "linearly inseparable", "non-separable"],
            )
            for i, (found, _) in enumerate(verdicts)
        ]
        # Half a unit of bias puts the nearest row on the threshold.
        touching = [*weights[:-1], weights[-1] + self.at_zero - Rational(1, 2)]
        mistakes = [
            Mistake(
                Separation(rows, self.target, touching, 1 - self.at_zero),
                "A row has a sum of exactly 0. Check which output the sheet gives for that.",
            ),
            Mistake(
                Separation(rows, [1 - y for y in self.target], [-w for w in weights], self.at_zero),
                "These weights give the opposite output in every row.",
            ),
        ]
        parts.append(
            Weights(
                "weights", Separation(rows, self.target, weights, self.at_zero), marks=2, mistakes=mistakes
            )
        )
        checks = [
            [f"${vec(x)}$", weighted_sum(weights, x), y] for x, y in zip(rows, self.target, strict=True)
        ]
        return Solution(parts, {"verdicts": verdicts, "checks": checks})

    def claims(self, rng: Draw) -> list[Claim]:
        functions = {f"$f_{i + 1}$": outputs for i, outputs in enumerate(self.tables)}
        for name, outputs in [*functions.items(), ("$g$", self.target)]:
            for row in rng.sample(range(len(outputs)), 4):
                changed = f"{name} with its output at ${vec(corners(self.size)[row])}$ flipped"
                functions[changed] = [y ^ (i == row) for i, y in enumerate(outputs)]
        return [
            Claim(
                separating_weights(outputs) is not None,
                f"A single perceptron can compute {name}.",
                f"No single perceptron can compute {name}.",
            )
            for name, outputs in functions.items()
        ]


def _target(rng: Draw, inputs: int, unlike: Sequence[list[int]]) -> list[int]:
    """A separable table in which every input matters."""
    tables = [list(outputs) for outputs, weights in threshold_functions(inputs).items() if all(weights)]
    return rng.choice([outputs for outputs in tables if outputs not in unlike])


def _function(rng: Draw, inputs: int, separable: bool, unlike: Sequence[Sequence[int]]) -> list[int]:
    """A truth table. The count of its ones is drawn first, so that the count tells nothing of the answer."""
    size = 2**inputs
    ones = rng.integer(size // 4, size * 3 // 4) if inputs > 2 or separable else 2
    taken = [list(outputs) for outputs in unlike]
    if separable:
        pool = [list(outputs) for outputs in threshold_functions(inputs) if sum(outputs) == ones]
        return rng.choice([outputs for outputs in pool if outputs not in taken])
    tries = (rng.shuffled([1] * ones + [0] * (size - ones)) for _ in range(60))
    found = next((each for each in tries if each not in taken and separating_weights(each) is None), [])
    require(found, "no further table is inseparable")
    return found
