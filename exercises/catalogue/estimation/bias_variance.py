from typing import Literal

from sympy import Expr, Rational, sqrt

from exercises import kit
from exercises.kit import Draw, Exact, Mistake, Number, Positive, Steps, Vector, exercise, given, size
from solutions.gaussian import mean, mean_square

AMOUNTS = {"average": "2 4 5 8 10", "scale": "0.5 0.6 0.8 0.9", "shift": "-3 -2 -1 1 2 3"}


@exercise("bias-variance", topic="Evaluating models", title="Bias and variance")
class BiasVariance:
    """Squared bias, variance and noise from several models' predictions, and what a change does to each."""

    predictions: list[Exact] = given("What each model predicts at the one input.", shape="models")
    truth: Exact = given("The true function's value there.")
    deviation: Positive = given("The standard deviation of the noise.")
    change: Literal["average", "scale", "shift"] = given("What is done to the models in the last part.")
    amount: Exact
    models: int = size("The number of models, where they are drawn.", 5, (3, 8), pinned=(2, 10))

    def draw(self, rng: Draw) -> None:
        self.truth = rng.integer(12, 40)
        centre = self.truth + rng.nonzero(-5, 5)
        self.predictions = [centre + offset for offset in rng.integers(self.models, -5, 5)]
        self.deviation = rng.choice([Rational(halves, 2) for halves in (1, 3, 4, 5, 6)])
        self.change = rng.choice(["average", "scale", "shift"])
        self.amount = Rational(rng.choice(AMOUNTS[self.change].split()))
        kit.prefer(len(set(self.predictions)) > 2, "the models hardly differ")
        kit.prefer(abs(mean(self.predictions) - self.truth) > 1, "there is hardly any bias")

    def solve(self) -> Steps:
        ys, f, c, noise = self.predictions, self.truth, self.amount, self.deviation**2
        n, about_truth = len(ys), mean_square(ys, f)
        yield {"centre": (centre := mean(ys))}
        yield Number("bias", (centre - f) ** 2, within=(0, None), asks="bias^2")
        for unsquared in (centre - f, f - centre):
            yield Mistake(unsquared, "The bias is still to be squared.", credit="1/2")
        yield Mistake(about_truth, "Take the mean of the predictions first, and then square its error.")

        yield Number("variance", mean_square(ys, centre), within=(0, None), asks="σ^2", alone=True)
        yield Mistake(about_truth, "Variance is measured from the mean prediction, not from the truth.")
        yield Mistake(lambda variance: variance * n / (n - 1), "Divide by n, not n − 1.", credit="1/2")
        yield Mistake(lambda variance: variance * n, "This is the sum, not the mean.", credit="1/2")
        yield Mistake(lambda variance: sqrt(variance), "This is the standard deviation.", credit="1/2")

        yield Number("error", lambda bias, variance: bias + variance + noise, within=(0, None), exam=True)
        yield Mistake(lambda error: error - noise, "The noise is left out. A new observation has it too.")
        deviation = "The noise adds its variance, not its standard deviation."
        yield Mistake(lambda error: error - noise + self.deviation, deviation, credit="1/2")
        yield Mistake(lambda bias, variance: bias**2 + variance + noise, "The bias is squared twice.")

        def changed(bias: Expr, variance: Expr) -> list[Expr]:
            if self.change == "average":
                return [bias, variance / c, noise]
            if self.change == "scale":
                return [(c * centre - f) ** 2, c**2 * variance, noise]
            return [(centre + c - f) ** 2, variance, noise]

        why = "Ask what happens to the predictions' mean, and to their spread. No model affects the noise."
        terms = ["squared bias", "variance", "noise"]
        yield Vector("changed", changed, marks=2, entries=terms, within=(0, None), why=why)
        if self.change == "average":
            shared = "The models share their bias, so averaging cannot cancel it."
            yield Mistake(lambda bias, variance: [bias / c, variance / c, noise], shared, credit="1/3")
        if self.change == "scale":
            linear = "Variance is in squared units, so the factor is squared too."
            yield Mistake(lambda changed: [changed[0], changed[1] / c, noise], linear, credit="1/2")
