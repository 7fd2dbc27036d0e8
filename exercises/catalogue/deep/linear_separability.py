from collections.abc import Sequence

from sympy import Rational

from exercises import kit
from exercises.kit import Bit, Claim, Draw, Mistake, Separation, Steps, Weights, YesNo, exercise, given
from solutions import perceptron
from solutions.perceptron import MOST_INPUTS, corners, separating_weights, threshold_functions

WORDS = {
    "yes": ["separable", "linearly separable"],
    "no": ["inseparable", "linearly inseparable", "non-separable"],
}
WHY = "A table is separable unless two rows with output 1 share their midpoint with two rows with output 0."


@exercise("linear-separability", topic="Neural networks")
class LinearSeparability:
    """Whether one perceptron can compute a truth table, and weights for one that it can."""

    tables: list[list[Bit]] = given(
        "Each judged function's outputs, with rows counting up in binary: XOR is [0, 1, 1, 0].",
        min_length=1,
        max_length=4,
    )
    target: list[Bit] = given("The outputs of the function whose weights are asked for.")
    inputs: int = kit.option("The number of inputs, where no table is pinned.", 3, ge=2, le=MOST_INPUTS)
    at_zero: Bit = given("The output where the weighted sum is exactly 0.", 0)

    def draw(self, rng: Draw) -> None:
        taken = [
            *(self.tables if kit.pinned("tables") else []),
            *([self.target] if kit.pinned("target") else []),
        ]
        inputs, *others = set(map(perceptron.input_count, taken)) or {self.inputs}
        if others:
            raise kit.Refused("the truth tables differ in length")
        if not kit.pinned("tables"):
            first = _function(rng, inputs, rng.chance(), unlike=taken)
            self.tables = [first, _function(rng, inputs, rng.chance(), unlike=[*taken, first])]
        # Every input matters in it.
        targets = [list(outputs) for outputs, weights in threshold_functions(inputs).items() if all(weights)]
        self.target = rng.choice([outputs for outputs in targets if outputs not in self.tables])

    @property
    def size(self) -> int:
        return perceptron.input_count(self.target)

    @property
    def headings(self) -> list[str]:
        return [*kit.numbered("$x_{n}$", self.size), *kit.numbered("$f_{n}$", len(self.tables)), "$g$"]

    @property
    def rows(self) -> list[list[int]]:
        return [[*x, *ys] for x, *ys in zip(corners(self.size), *self.tables, self.target, strict=True)]

    def solve(self) -> Steps:
        rows, target, weights = corners(self.size), self.target, separating_weights(self.target)
        if weights is None:
            raise kit.Refused("no perceptron computes the target, so no weights can be asked for")
        verdicts = [(separating_weights(outputs), perceptron.crossing(outputs)) for outputs in self.tables]
        for number, (found, _) in enumerate(verdicts, 1):
            yield YesNo(
                f"separable_{number}", bool(found), yes=WORDS["yes"], no=WORDS["no"], why=WHY, alone=True
            )

        yield Weights("weights", Separation(rows, target, weights, self.at_zero), marks=2, alone=True)
        # Half a unit of bias puts the nearest row on the threshold.
        touching = Separation(
            rows, target, [*weights[:-1], weights[-1] + self.at_zero - Rational(1, 2)], 1 - self.at_zero
        )
        yield Mistake(
            touching,
            "A row has a sum of exactly 0. Check which output the sheet gives for that.",
            credit="1/2",
        )
        opposite = Separation(rows, [1 - y for y in target], [-w for w in weights], self.at_zero)
        yield Mistake(opposite, "These weights give the opposite output in every row.", credit="1/2")
        sums = [perceptron.weighted_sum(weights, x) for x in rows]
        checks = [[f"${kit.printing.vec(x)}$", s, y] for x, s, y in zip(rows, sums, target, strict=True)]
        yield {"verdicts": verdicts, "checks": checks}

    def claims(self, rng: Draw) -> list[Claim]:
        functions = {f"$f_{i + 1}$": list[int](outputs) for i, outputs in enumerate(self.tables)}
        for name, outputs in [*functions.items(), ("$g$", list[int](self.target))]:
            for row in rng.sample(range(len(outputs)), 4):
                changed = f"{name} with its output at ${kit.printing.vec(corners(self.size)[row])}$ flipped"
                functions[changed] = [y ^ (i == row) for i, y in enumerate(outputs)]
        can, cannot = "A single perceptron can compute {}.", "No single perceptron can compute {}."
        return [
            Claim(bool(separating_weights(f)), can.format(n), cannot.format(n)) for n, f in functions.items()
        ]


def _function(rng: Draw, inputs: int, separable: bool, unlike: Sequence[list[int]]) -> list[int]:
    """A truth table. The count of its ones is drawn first, so that the count tells nothing of the answer."""
    size = 2**inputs
    ones = rng.integer(size // 4, size * 3 // 4) if inputs > 2 or separable else 2
    if separable:
        pool = [list(outputs) for outputs in threshold_functions(inputs) if sum(outputs) == ones]
        return rng.choice([outputs for outputs in pool if outputs not in unlike])
    tries = (rng.shuffled([1] * ones + [0] * (size - ones)) for _ in range(60))
    found = next((each for each in tries if each not in unlike and separating_weights(each) is None), [])
    kit.require(found, "no further table is inseparable")
    return found
