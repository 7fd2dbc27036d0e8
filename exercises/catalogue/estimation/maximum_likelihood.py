from sympy import Expr, Rational, exp, log, sqrt

from exercises import kit
from exercises.kit import Draw, Exact, Expression, Mistake, Number, Refused, Steps, exercise, given
from solutions.maximum_likelihood import THETA, Family, estimate, log_likelihood, maximiser
from solutions.neighbours import mean

WAITS = {"shop": "minutes", "server": "seconds", "garden": "minutes"}
"""The unit of an exponential observation, by story."""


@exercise("maximum-likelihood", topic="Estimation")
class MaximumLikelihood:
    """A log-likelihood as an expression, its maximum, and the further data that would move it."""

    family: Family = given("The distribution. Of a Gaussian, the variance is estimated.", "exponential")
    data: list[Exact] = given("The observations. Set `family` with them.", min_length=2, max_length=24)
    extra: int
    story: str

    def draw(self, rng: Draw) -> None:
        if self.family == "bernoulli":
            ones, zeros = rng.counts(2, total=(11, 20), least=2)
            self.data = rng.shuffled([1] * ones + [0] * zeros)
        elif self.family == "exponential":
            self.data = [Rational(tenths, 10) for tenths in rng.integers(rng.integer(4, 6), 2, 60)]
        else:
            self.data = rng.integers(rng.integer(5, 7), *((0, 5) if self.family == "poisson" else (8, 25)))
        self.extra = rng.integer(2, 12)
        if kit.pinned("data") and not kit.pinned("family"):
            raise Refused("say which `family` the data come from")
        kit.prefer(len(set(self.data)) > 1, "the observations are all equal")
        kit.prefer(self.family != "gaussian" or mean(self.data).is_Integer, "the mean is not whole")
        kit.prefer(self.target != estimate(self.family, self.data), "the estimate does not move")
        self.story = "plain" if kit.pinned("data") else kit.draw_story(rng, WAITS)

    @property
    def target(self) -> Rational:
        repeated = {"bernoulli": [1] * self.extra, "gaussian": [mean(self.data)] * self.extra}
        return estimate(self.family, self.data + repeated.get(self.family, [self.extra]))

    def solve(self) -> Steps:
        family, n, target = self.family, len(self.data), self.target
        terms, best = log_likelihood(family, self.data), estimate(family, self.data)
        yield {"terms": terms, "n": n, "mean": mean(self.data)}
        domain = {"theta": (0.05, 0.95) if family == "bernoulli" else (0.2, 5)}
        # A calculator's value of the constant is right too.
        constants = (Rational(str(kit.printing.rounded(terms.constant, figures))) for figures in (3, 4, 5))
        also = [terms.formula - terms.constant + constant for constant in constants if constant]
        yield Expression("log_likelihood", terms.formula, also=also, marks=2, domain=domain, log_base="e")
        yield Mistake(-terms.formula, "This is the negative log-likelihood.", credit="1/2")
        yield Mistake(terms.formula / n, "This is the mean over the observations, not the sum.", credit="1/2")
        yield Mistake(exp(terms.formula), "This is the likelihood. Take its logarithm.", credit="1/2")
        if terms.constant:
            yield Mistake(terms.formula - terms.constant, "Keep the terms without θ too.", credit="1/2")
        once = "Every observation brings its own term in ln θ."
        yield Mistake(terms.formula + (1 - terms.a) * log(THETA), once, sometimes=True)

        most = 1 if family == "bernoulli" else None
        peak = kit.following(["log_likelihood"], lambda own: maximiser(family, terms.g, own))
        asks = "σ^2" if family == "gaussian" else None
        yield Number("estimate", best, follows=peak, marks=2, within=(0, most), asks=asks, exam=True)
        yield Mistake(1 / best, "This is the reciprocal. Solve dℓ/dθ = 0 for θ itself.")
        if family == "gaussian":
            yield Mistake(best * n / (n - 1), "Maximum likelihood divides by n, not n − 1.", credit="1/2")
            yield Mistake(sqrt(best), "This is the standard deviation, and θ is the variance.", credit="1/2")

        def needed(estimate: Expr) -> Expr:
            if family == "bernoulli":
                return n * (target - estimate) / (1 - target)
            if family == "gaussian":
                return n * estimate / target - n
            return (n + 1) * target - n * estimate if family == "poisson" else (n + 1) / target - n / estimate

        why = "Write the new estimate in terms of the unknown. The number of observations grows too."
        unit = WAITS.get(self.story) if family == "exponential" else None
        yield Number("extra", needed, within=(0, None), unit=unit, why=why)
