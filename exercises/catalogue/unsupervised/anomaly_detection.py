from statistics import NormalDist

from sympy import Rational, pi, sqrt

from exercises import kit
from exercises.kit import Draw, Exact, Mistake, Number, Positive, Steps, YesNo, exercise, given, size
from solutions import gaussian

DEVIATION = "The standard deviation is used where the variance belongs."
FLAGGED = ["flagged", "anomaly", "anomalous"]
ACCEPTED = ["not flagged", "normal"]


@exercise("anomaly-detection", topic="Unsupervised learning", title="Anomaly detection with a Gaussian")
class AnomalyDetection:
    """A Gaussian fitted to normal readings, a new reading's density, and what a threshold accepts."""

    readings: list[Exact] = given("The readings that are known to be normal.", shape="examples")
    query: Exact = given("The new reading.")
    threshold: Positive = given("The density below which a reading is flagged.")
    examples: int = size("The number of readings, where they are drawn.", 5, (3, 10), pinned=(2, 12))

    def draw(self, rng: Draw) -> None:
        base = self.query.floor() + rng.integer(-12, 4) if kit.pinned("query") else rng.integer(20, 70)
        self.readings = [base + n for n in rng.counts(self.examples, self.examples * rng.integer(3, 6))]
        mu, variance = gaussian.mean(self.readings), gaussian.variance(self.readings)
        kit.require(variance, "the readings are all the same, so their variance is 0")
        kit.prefer(2 <= variance <= 20, "the readings are very close, or far apart")
        away = rng.choice([-1, 1]) * rng.decimal("1.5", 3) * sqrt(variance)
        self.query = Rational(f"{float(mu + away):.0f}" if variance >= 1 else f"{float(mu + away):.4g}")
        self.threshold = Rational(rng.choice([2, 5, 10, 20, 30]), 100 * 10 ** len(str(int(sqrt(variance)))))
        kit.require((self.query - mu) ** 2 <= 100 * variance, "the new reading is over 10 deviations away")
        peak, density = (gaussian.density(x, mu, variance) for x in (mu, self.query))
        kit.require(self.threshold < peak, "the threshold is above the density's peak, so all is flagged")
        kit.require(abs(density / self.threshold - 1) > 0.02, "the density is too near the threshold to call")

    def solve(self) -> Steps:
        xs, x, n, threshold = self.readings, self.query, len(self.readings), self.threshold
        mu, spread = gaussian.mean(xs), gaussian.variance(xs)
        yield Number("mean", mu)
        yield Mistake(gaussian.mean([*xs, x]), "Fit to the normal readings alone.", sometimes=True)

        yield Number("variance", lambda mean: gaussian.mean_square(xs, mean), within=(0, None), asks="σ^2")
        yield Mistake(lambda variance: variance * n / (n - 1), "Divide by n, not by n − 1.", credit="1/2")
        yield Mistake(lambda variance: sqrt(variance), "This is the standard deviation.", credit="1/2")
        yield Mistake(lambda variance: variance * n, "Divide this sum by the number of readings.")

        def density(mean: Exact, variance: Exact) -> Exact:
            return gaussian.density(x, mean, variance)

        yield Number("density", density, marks=2, within=(0, None), exam=True)
        yield Mistake(lambda mean, variance: density(mean, sqrt(variance)), DEVIATION)
        yield Mistake(lambda mean, variance: density(mean, variance**2), "The variance is squared again.")
        yield Mistake(
            lambda density, variance: density * sqrt(2 * pi * variance), "The constant is left out."
        )
        yield Mistake(lambda density, variance: density / sqrt(variance), "The constant has σ, not σ².")

        why = "A reading is flagged where its density is low: compare it with the threshold."
        yield YesNo("flagged", lambda density: density < threshold, yes=FLAGGED, no=ACCEPTED, why=why)

        why = "Set the density equal to the threshold, and solve for the distance from the mean."
        yield Number("reach", lambda variance: gaussian.distance_at(threshold, variance), why=why)
        yield Mistake(lambda reach: reach**2, "This is the square of the distance.", credit="1/2")
        yield Mistake(lambda reach, variance: reach / sqrt(variance), "This counts deviations.", credit="1/2")
        yield Mistake(lambda reach, mean: mean + reach, "Give the distance from the mean.", credit="1/2")

        bell = NormalDist(float(mu), float(spread) ** 0.5)
        grid = [bell.mean + bell.stdev * i / 8 for i in range(-32, 33)]
        yield {"curve": [(at, bell.pdf(at)) for at in grid]}
