from collections.abc import Callable
from functools import partial
from math import prod

from sympy import Expr, pi, sqrt

from exercises import kit
from exercises.kit import Bit, Draw, Exact, Matrix, Mistake, Probability, Steps, exercise, given, size
from solutions.gaussian import density, mean, mean_square, variance
from solutions.probability import Table, transpose

CLASSES = ["class 0", "class 1"]


@exercise("gaussian-naive-bayes", topic="Probabilistic classifiers", title="Gaussian naive Bayes")
class GaussianNaiveBayes:
    """Class means and variances, densities, the posterior, and the prior that would leave it in doubt."""

    inputs: list[list[Exact]] = given("The features of each example.", shape="examples, features")
    labels: list[Bit] = given("The class of each example, 0 or 1.", shape="examples")
    query: list[Exact] = given("The features of the example to classify.", shape="features")
    examples: int = size("The number of examples, where they are drawn.", 7, (6, 10), pinned=(4, 14))
    features: int = size("The number of features, where they are drawn.", 2, (1, 3))

    def draw(self, rng: Draw) -> None:
        self.labels = sorted(rng.sample([0, 1] * (self.examples // 2 + 1), self.examples))
        counts = [self.labels.count(label) for label in (0, 1)]
        kit.require(min(counts) > 1, "each class needs two examples or more")
        columns = []
        for centre in self.query if kit.pinned("query") else rng.integers(self.features, 8, 16):
            values = [_around(rng, centre, counts[0]), _around(rng, centre + rng.nonzero(-4, 4), counts[1])]
            columns.append([values[label].pop() for label in self.labels])
        self.inputs = transpose(columns)
        self.query = [mean(column).floor() + rng.integer(-1, 2) for column in transpose(self.inputs)]
        kit.require(all(map(all, self._each(variance))), "a feature does not vary within a class")
        squares = self._at(lambda x, m, v: (x - m) ** 2 / v, self._each(mean), self._each(variance))
        furthest = max(map(max, squares))
        kit.require(furthest <= 100, "the query is over 10 standard deviations from a class's mean")
        kit.prefer(furthest <= 5, "a density is very near to 0")

    def _columns(self) -> list[Table]:
        rows = list(zip(self.inputs, self.labels, strict=True))
        return [transpose([x for x, y in rows if y == label]) for label in (0, 1)]

    def _each(self, statistic: Callable[..., Expr]) -> Table:
        return [list(map(statistic, columns)) for columns in self._columns()]

    def _at(self, curve: Callable[..., Expr], means: Table, variances: Table) -> Table:
        return [list(map(curve, self.query, *row)) for row in zip(means, variances, strict=True)]

    def solve(self) -> Steps:
        ones, zeros, names = sum(self.labels), self.labels.count(0), kit.numbered("x{n}", len(self.query))
        yield {"columns": self._columns(), "counts": [zeros, ones]}
        table = partial(Matrix, rows=CLASSES, columns=names)
        yield table("means", self._each(mean))
        yield Mistake(self._each(sum), "These are the sums. Divide each by the size of its class.")

        def spread(means: Table) -> Table:
            return [list(map(mean_square, *pair)) for pair in zip(self._columns(), means, strict=True)]

        yield table("variances", spread, within=(0, None))
        unbiased = self._each(lambda xs: variance(xs) * len(xs) / (len(xs) - 1))
        yield Mistake(unbiased, "Maximum likelihood divides by n, not n − 1.", credit="1/2")
        deviations = self._each(lambda xs: sqrt(variance(xs)))
        yield Mistake(deviations, "These are standard deviations.", credit="1/2")

        yield table("densities", partial(self._at, density), marks=2, within=(0, None))
        yield Mistake(partial(self._at, _bell), "The normalising constant is left out. It differs by class.")
        squared = partial(self._at, lambda x, m, v: density(x, m, v**2))
        yield Mistake(squared, "The variance is σ² already. Do not square it again.", credit="1/2")

        def share(densities: Table, weights: tuple[int, int] = (zeros, ones)) -> Expr:
            zero, one = (weight * prod(row) for weight, row in zip(weights, densities, strict=True))
            return one / (zero + one)

        yield Probability("posterior", share, marks=2, exam=True)
        yield Mistake(lambda densities: share(densities, (1, 1)), "The prior is left out.", sometimes=True)
        joint = "This is the joint. Divide by its sum over both classes."
        yield Mistake(lambda densities: prod(densities[1]) * ones / (zeros + ones), joint)
        bare = "The densities' normalising constants do not cancel, as the variances differ."
        yield Mistake(lambda means, variances: share(self._at(_bell, means, variances)), bare, sometimes=True)

        why = "Set prior × likelihood equal for the two classes, whose priors sum to 1."
        yield Probability("tipping", lambda densities: 1 - share(densities, (1, 1)), why=why)
        yield Mistake(lambda tipping: 1 - tipping, "This is the prior of class 0.", credit="1/2")


def _bell(x: Expr, mu: Expr, variance: Expr) -> Expr:
    return density(x, mu, variance) * sqrt(2 * pi * variance)


def _around(rng: Draw, centre: int, count: int) -> list[int]:
    """Whole numbers whose mean is `centre`."""
    offsets = rng.counts(count, total=3 * count, least=0)
    return [centre + offset - 3 for offset in offsets]
