from sympy import Expr, Rational

from exercises import kit
from exercises.kit import Draw, Exact, Mistake, Positive, Steps, Vector, exercise, given, size
from solutions import gaussian, mixture

HARD = "This gives each point wholly to one component. EM shares it between them."
UNMOVED = "These are the starting means. The M step moves them."


@exercise("gaussian-mixture", topic="Unsupervised learning", title="EM for a Gaussian mixture")
class GaussianMixture:
    """Responsibilities, the updated weights and means, and the limit in which EM becomes k-means."""

    data: list[Exact] = given("The observations.", shape="points")
    weights: kit.Shares = given("The weights of the two components.", shape="components")
    means: list[Exact] = given("Their means.", shape="components")
    variances: list[Positive] = given("Their variances.", shape="components")
    points: int = size("The number of observations, where they are drawn.", 4, (3, 6), pinned=(2, 8))
    components: int = size("", 2, (2, 2))

    def draw(self, rng: Draw) -> None:
        low = min(self.means) - 2 if kit.pinned("means") else rng.integer(1, 6)
        self.data = sorted(low + offset for offset in rng.sample(range(9), self.points))
        self.means = [min(self.data) + rng.integer(0, 2), max(self.data) - rng.integer(0, 2)]
        self.variances = rng.sample([2, 4, 5, 8, 10], 2)
        self.weights = [first := Rational(rng.choice([3, 4, 6, 7]), 10), 1 - first]
        kit.require(all(self.weights), "a component has no weight")
        kit.require(len(set(self._nearest())) > 1, "each mean must be the nearer one to some point")
        furthest = max((x - self.means[k]) ** 2 / self.variances[k] for x in self.data for k in (0, 1))
        kit.require(furthest <= 400, "a point is over 20 standard deviations from a mean")
        kit.prefer(furthest <= 8, "a responsibility is very near to 0 or 1")
        kit.prefer({*self._nearest()} == {0, 1}, "a point is midway between the means")
        kit.prefer(self.means[1] > self.means[0] + 1, "the means are close together")

    def _nearest(self) -> list[Rational]:
        """The first component's responsibilities as a shared variance tends to 0."""
        leads = (abs(x - self.means[1]) - abs(x - self.means[0]) for x in self.data)
        return [kit.indicator(lead > 0) if lead else self.weights[0] for lead in leads]

    def solve(self) -> Steps:
        xs, n, hard = self.data, len(self.data), self._nearest()

        def shares(weights: list[Rational], variances: list[Rational]) -> list[Expr]:
            return [mixture.responsibilities(x, weights, self.means, variances)[0] for x in xs]

        def centres(responsibilities: list[Expr]) -> list[Expr]:
            rest = [1 - r for r in responsibilities]
            return [mixture.weighted_mean(xs, responsibilities), mixture.weighted_mean(xs, rest)]

        parts = list(zip(self.weights, self.means, self.variances, strict=True))
        joints = [[w * gaussian.density(x, m, v) for x in xs] for w, m, v in parts]
        yield {"joints": joints, "hard": hard, "curves": [mixture.outline(*part) for part in parts]}
        soft = shares(self.weights, self.variances)
        yield Vector("responsibilities", soft, marks=3, entries="point {n}", within=(0, 1))
        yield Mistake(hard, HARD)
        yield Mistake(joints[0], "These are weight × density. Divide each by the sum over both components.")
        yield Mistake(shares([1, 1], self.variances), "The mixing weights are left out.", credit="1/3")
        squared = shares(self.weights, [v**2 for v in self.variances])
        yield Mistake(squared, "The variance is σ² already. Do not square it again.", credit="1/3")

        def mixing(responsibilities: list[Expr]) -> list[Expr]:
            return [sum(responsibilities) / n, 1 - sum(responsibilities) / n]

        yield kit.Distribution("weights", mixing, entries="component {n}")
        yield Mistake(mixing(hard), HARD)
        yield Mistake(
            lambda weights: [n * w for w in weights], "Divide by the number of points.", credit="1/2"
        )

        yield Vector("means", centres, marks=2, entries="component {n}", within=(min(xs), max(xs)), exam=True)
        yield Mistake(centres(hard), HARD)
        yield Mistake(self.means, UNMOVED)
        by_n = "Divide by the component's total responsibility, not by the number of points."
        yield Mistake(lambda means, weights: [means[k] * weights[k] for k in (0, 1)], by_n)

        why = "As the variance shrinks, what does each responsibility tend to?"
        yield Vector("limit", centres(hard), entries="component {n}", alone=True, why=why)
        yield Mistake(self.means, UNMOVED)
