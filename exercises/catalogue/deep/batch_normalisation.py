from sympy import Rational, sqrt

from exercises import kit
from exercises.kit import Draw, Exact, Grid, Mistake, Number, Steps, Vector, exercise, given, size
from solutions import gaussian
from solutions.neural import normalised
from solutions.probability import transpose

AXIS = "This works along each example. Work down each feature, over the batch."
BESSEL = "The variance divides by n here, not by n − 1."


@exercise("batch-normalisation", topic="Neural networks", title="Batch normalisation")
class BatchNormalisation:
    """A batch's mean and variance, the scaled and shifted output, and what it does not depend on."""

    batch: Grid = given("A row for each example, and a column for each feature.", shape="examples, features")
    scales: list[Exact] = given("γ for each feature.", shape="features")
    shifts: list[Exact] = given("β for each feature.", shape="features")
    asked: int
    change: tuple[int, int]
    examples: int = size("The number of examples, where they are drawn.", 4, (3, 8), pinned=(2, 8))
    features: int = size("The number of features, where they are drawn.", 2, (1, 4))

    def draw(self, rng: Draw) -> None:
        columns = [rng.counts(self.examples, self.examples * rng.integer(3, 9)) for _ in range(self.features)]
        self.batch = transpose(columns)
        self.scales = [Rational(rng.choice([1, 3, 4, 5, 6]), 2) for _ in columns]
        self.shifts = [rng.nonzero(-4, 4) for _ in columns]
        self.asked, self.change = rng.integer(0, self.examples - 1), (rng.integer(-5, -2), rng.integer(2, 9))
        for x, column in zip(self.batch[self.asked], transpose(self.batch), strict=True):
            kit.require(gaussian.variance(column), "a feature is the same in every example")
            kit.prefer(x != gaussian.mean(column), "the example is at the mean")
            kit.prefer(gaussian.variance(column) <= 30, "the squares are large")

    def solve(self) -> Steps:
        columns, row, n = transpose(self.batch), self.batch[self.asked], len(self.batch)
        yield Vector("means", list(map(gaussian.mean, columns)), entries="feature {n}")
        yield Mistake(list(map(gaussian.mean, self.batch)), AXIS)
        yield Mistake(list(map(sum, columns)), "These are sums. Divide by the number of examples.")

        def spreads(means: list[Exact]) -> list[Exact]:
            return list(map(gaussian.mean_square, columns, means))

        yield Vector("variances", spreads, entries="feature {n}", within=(0, None))
        yield Mistake(lambda variances: [v * n / (n - 1) for v in variances], BESSEL, credit="1/2")
        yield Mistake(lambda variances: list(map(sqrt, variances)), "These are the roots.", credit="1/2")
        yield Mistake(lambda variances: [v * n for v in variances], "Divide by the number of examples.")
        yield Mistake(list(map(gaussian.variance, self.batch)), AXIS)

        def output(means: list[Exact], variances: list[Exact]) -> list[Exact]:
            return list(map(normalised, row, means, variances, self.scales, self.shifts))

        yield Vector("output", output, marks=2, entries="feature {n}", cancels=True, exam=True)
        rootless = "Divide by the standard deviation, not by the variance."
        yield Mistake(lambda means, variances: output(means, [v**2 for v in variances]), rootless)
        yield Mistake(
            lambda means, variances: output(means, [v * n / (n - 1) for v in variances]), BESSEL, credit="1/2"
        )
        standard = [
            (x - gaussian.mean(c)) / sqrt(gaussian.variance(c)) for x, c in zip(row, columns, strict=True)
        ]
        yield {"standard": standard}
        yield Mistake(standard, "The scale and shift are left out.", credit="1/2", sometimes=True)

        why = "Ask what the change does to the feature's mean, and to its standard deviation."
        yield Number("changed", lambda output: 2 * self.shifts[0] - output[0], cancels=True, why=why)
        yield Mistake(lambda output: output[0], "The factor's size cancels, but not its sign.", credit="1/2")
        yield Mistake(lambda output: -output[0], "The shift β does not change sign.", credit="1/2")
