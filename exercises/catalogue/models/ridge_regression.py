from sympy import Rational, sqrt

from exercises import kit
from exercises.catalogue.models._lines import Line
from exercises.kit import Draw, Exact, Mistake, Number, Positive, Steps, exercise, given, size
from solutions import regression
from solutions.gaussian import mean, variance


@exercise("ridge-regression", topic="Linear models", title="Ridge regression as a MAP estimate")
class RidgeRegression:
    """The penalty that a Gaussian prior gives, the ML and MAP lines, and what a larger penalty does."""

    xs: list[Exact] = given("The feature of each example.", shape="examples")
    ys: list[Exact] = given("The target of each example.", shape="examples")
    noise_variance: Positive = given("The variance of the noise in the targets.")
    prior_variance: Positive = given("The variance of the prior on the slope.")
    shrink: int
    examples: int = size("The number of examples, where they are drawn.", 4, (3, 8), pinned=(2, 8))

    def draw(self, rng: Draw) -> None:
        self.xs = sorted(rng.sample(range(9), self.examples))
        slope, start = rng.choice([(1, 3), (2, 3), (3, 3), (-1, 14), (-2, 20)])
        self.ys = [start + slope * x + rng.integer(-2, 4) for x in self.xs]
        self.noise_variance = rng.choice([2, 3, 4, 5, 6, 8, 9])
        self.prior_variance = Rational(rng.choice(["0.2", "0.25", "0.5", "2"]))
        self.shrink = rng.integer(3, 6)
        kit.require(variance(self.xs), "every x is the same, so the data give no slope")
        slope = regression.least_squares(regression.with_constant([[x] for x in self.xs]), self.ys)[1]
        kit.require(slope, "the best line is flat, so there is no slope to shrink")
        kit.prefer(mean(self.xs).is_Integer and mean(self.ys).q <= 2, "the means are awkward")
        kit.prefer(self.noise_variance > self.prior_variance * variance(self.xs), "the prior hardly matters")

    def solve(self) -> Steps:
        rows, y, n = regression.with_constant([[x] for x in self.xs]), self.ys, len(self.ys)
        mean_x, mean_y, spread = mean(self.xs), mean(y), n * variance(self.xs)
        strength, best = self.noise_variance / self.prior_variance, regression.least_squares(rows, y)
        yield {"mean_x": mean_x, "mean_y": mean_y, "spread": spread}
        yield Number("penalty", strength, within=(0, None))
        yield Mistake(1 / strength, "This is upside down. A narrower prior gives a larger penalty.")
        yield Mistake(
            1 / (2 * self.prior_variance), "Scale the objective, until the errors have the factor 1."
        )
        yield Mistake(strength / 2, "Both Gaussians have a factor of ½, so it cancels.", credit="1/2")
        yield Mistake(strength**2, "The numbers given are variances already.")
        yield Mistake(sqrt(strength), "This uses standard deviations in place of variances.")

        yield Line("ml", best, alone=True)
        yield Mistake(regression.ridge(rows, y, [0, strength]), "Maximum likelihood ignores the prior.")
        yield Mistake([mean_y, best[1]], "The bias is the line's height at x = 0.", credit="1/2")

        def shrunk(ml: list[Exact], penalty: Exact) -> list[Exact]:
            slope = ml[1] * spread / (spread + penalty)
            return [mean_y - slope * mean_x, slope]

        afresh = [lambda penalty: shrunk(best, penalty)]
        yield Line("map", shrunk, also=afresh, exam=True)
        yield Mistake(regression.ridge(rows, y, [strength] * 2), "The bias is not penalised.", credit="1/2")
        yield Mistake(lambda ml: ml, "The prior is ignored.")
        yield Mistake(lambda ml, map: [ml[0], map[1]], "The bias changes with the slope.", credit="1/2")
        yield Mistake(lambda ml, penalty: shrunk(ml, n * penalty), "The errors are summed, not averaged.")

        why = "Write the MAP slope as the ML slope times a factor that depends on λ."
        yield Number("needed", (self.shrink - 1) * spread, alone=True, why=why)
        yield Mistake(self.shrink * spread, "This is the slope's whole denominator, not λ.", credit="1/2")

        yield Number("limit", mean_y, alone=True, why="Ask what the slope becomes, and then the best bias.")
        yield Mistake(0, "Only the slope is penalised. The bias is still free.")
        yield Mistake(best[0], "The bias changes with the slope.")
