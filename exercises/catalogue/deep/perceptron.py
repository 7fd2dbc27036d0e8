from itertools import product
from string import ascii_uppercase
from typing import Any, Literal

from sympy import Rational

from exercises import kit
from exercises.kit import Bit, Draw, Exact, Mistake, Positive, Set, Steps, Vector, exercise, given
from solutions.perceptron import updated, weighted_sum

NO_BIAS = "The bias is left out of the sum."


@exercise("perceptron", topic="Neural networks", title="Training a perceptron")
class Perceptron:
    """A perceptron's outputs, and its weights after each update, bias included."""

    weights: list[Exact] = given("The starting weights, one for each input.", shape="features")
    bias: Exact = given("The starting bias.")
    rate: Positive = given("The learning rate.")
    inputs: list[list[Exact]] = given("The inputs of each example.", shape="examples, features")
    targets: list[Literal[-1, 0, 1]] = given(
        "The label of each example: 0 or 1, or else -1 or 1.", shape="examples"
    )
    examples: int = kit.size("How many there are, where they are drawn.", 3, (1, 8))
    features: int = kit.size("", 2, (1, 5))
    at_zero: Bit = given("The output where the weighted sum is exactly 0.", 0)
    signed: bool = given("Labels are ±1, and ηyx is added whenever ys ≤ 0.", False, before=False)

    def draw(self, rng: Draw) -> None:
        self.weights = [Rational(rng.nonzero(-9, 9), 10) for _ in range(self.features)]
        self.bias, self.rate = Rational(rng.nonzero(-9, 9), 10), rng.decimal("0.1", "0.5")
        points = [list(x) for x in product(range(-4, 5), repeat=min(self.features, 2)) if any(x)]
        self.inputs = [
            x + rng.integers(self.features - len(x), -2, 2) for x in rng.sample(points, self.examples)
        ]
        self.signed = self.signed or (kit.pinned("targets") and -1 in self.targets)
        # All the examples but one cause an update, so that everybody has the same work.
        current, spared, labels = [*self.weights, self.bias], rng.integer(0, self.examples - 1), list[Any]()
        for i, x in enumerate(self.inputs):
            is_positive = bool(self._fires(weighted_sum(current, x))) == (i == spared and self.examples > 2)
            labels.append(1 if is_positive else -self.signed)
            current = self._trained(current, x, labels[-1])
        self.targets = labels
        kit.prefer(len(set(labels)) > 1 or self.examples < 3 or rng.chance(5), "every example has one label")
        if not set(self.targets) <= {1, -self.signed}:
            raise kit.Refused("the labels are 0 and 1, or with `signed` -1 and 1")

    @property
    def names(self) -> list[str]:
        return list(ascii_uppercase[: len(self.inputs)])

    @property
    def rows(self) -> list[list[Rational]]:
        return [[*x, y] for x, y in zip(self.inputs, self.targets, strict=True)]

    @property
    def headings(self) -> list[str]:
        return ["Example", *kit.numbered("$x_{n}$", len(self.weights)), "$y$"]

    def _fires(self, total: Any) -> Any:
        return total >= 0 if self.at_zero else total > 0

    def _trained(self, before: list[Any], x: list[Rational], y: int, total: Any = None) -> list[Any]:
        total = weighted_sum(before, x) if total is None else total
        error = y * kit.indicator(y * total <= 0) if self.signed else y - kit.indicator(self._fires(total))
        return updated(before, x, error, self.rate)

    def solve(self) -> Steps:
        history, names = [[*self.weights, self.bias]], self.names
        totals = [weighted_sum(history[0], x) for x in self.inputs]
        yield Vector("sums", totals, entries=names)
        yield Mistake(
            [total - self.bias for total in totals], NO_BIAS, credit="1/2", sometimes=self.bias == 0
        )

        def firing(sums: list[Any]) -> dict[str, Any]:
            return dict(zip(names, map(self._fires, sums), strict=True))

        yield Set(
            "outputs", firing, universe=names, why="Compare each example's sum with 0. Labels play no part."
        )
        other_way = [n for n, s in zip(names, totals, strict=True) if s > 0 or (s == 0 and not self.at_zero)]
        yield Mistake(other_way, "Check the output when the sum is exactly 0.", credit="1/2", sometimes=True)
        yield Mistake(lambda sums: firing([s - self.bias for s in sums]), NO_BIAS, sometimes=True)

        for i, (x, y) in enumerate(zip(self.inputs, self.targets, strict=True)):
            yield from self._update(i, history[-1], x, y)
            history.append(self._trained(history[-1], x, y))
        yield {"history": history, "total": weighted_sum}

    def _update(self, i: int, true: list[Rational], x: list[Rational], y: int) -> Steps:
        """Each answer is a function of the weights before it: the student's own, after the first."""

        def of(change: Any) -> Any:
            def answer(before: list[Any]) -> Any:
                return change(before, self._trained(before, x, y))

            return kit.following([f"after_{i}"], answer) if i else answer(true)

        entries = [*kit.numbered("w{n}", len(x)), "b"]
        if i:
            yield Vector(f"after_{i + 1}", of(lambda _, new: new), entries=entries)
        else:  # The earlier parts have found this example's sum and output already.
            by_output = [] if self.signed else [lambda outputs: updated(true, x, y - outputs["A"], self.rate)]
            yield Vector(
                "after_1",
                lambda sums: self._trained(true, x, y, sums[0]),
                also=by_output,
                entries=entries,
                exam=True,
            )
        towards = 1 if y == 1 else -1
        if self._trained(true, x, y) == true:
            source = "the latest weights" if i else "the starting weights and bias"
            needless = of(lambda old, _: updated(old, x, towards, self.rate))
            yield Mistake(needless, f"Check the output: it must come from {source}.")
            return
        unlearnt = "The bias was not updated. It learns like a weight."
        yield Mistake(of(lambda old, new: [*new[:-1], old[-1]]), unlearnt, credit="1/2")
        backwards = "The update has the wrong sign. It must move the sum towards the label."
        yield Mistake(of(lambda old, _: updated(old, x, -towards, self.rate)), backwards)
        unscaled = of(lambda old, _: updated(old, x, towards, 1))
        yield Mistake(unscaled, "The learning rate is left out.", credit="1/2", sometimes=self.rate == 1)
        yield Mistake(of(lambda old, _: old), "No update was made. Compare the output with the label again.")
