from sympy import Rational, log

from exercises import kit
from exercises.kit import Bit, Draw, Exact, Mistake, Number, Positive, Steps, Vector, exercise, given, size
from solutions import logistic
from solutions.calculus import step
from solutions.regression import predictions, with_constant

MEAN = "This is the mean over the examples. The sum is asked for."


@exercise("logistic-regression", topic="Linear models")
class LogisticRegression:
    """Class probabilities, the conditional log-likelihood, its gradient and one step of gradient ascent."""

    inputs: list[list[Exact]] = given(
        "The features of each example, without the constant 1.", shape="examples, features"
    )
    labels: list[Bit] = given("The class of each example, 0 or 1.", shape="examples")
    weights: list[Exact] = given("The bias, then a weight for each feature.", shape="features + 1")
    rate: Positive = given("The learning rate.")
    examples: int = size("The number of examples, where they are drawn.", 3, (2, 6), pinned=(1, 6))
    features: int = size("The number of features, where they are drawn.", 2, (1, 4))

    def draw(self, rng: Draw) -> None:
        columns = [rng.sample(range(-3, 4), self.examples) for _ in range(self.features)]
        self.inputs = [list(row) for row in zip(*columns, strict=True)]
        self.labels = rng.shuffled([0, 1, *rng.integers(self.examples, 0, 1)][: self.examples])
        self.weights = [Rational(rng.nonzero(-8, 8), 10) for _ in range(self.features + 1)]
        self.rate = Rational(rng.choice(["0.1", "0.2", "0.5"]))
        furthest = max(map(abs, predictions(with_constant(self.inputs), self.weights)))
        kit.require(furthest <= 20, "a score wᵀx is beyond ±20, where the sigmoid is flat")
        kit.prefer(furthest <= 3, "a probability is very near to 0 or 1")

    def solve(self) -> Steps:
        rows, y, w, rate = with_constant(self.inputs), self.labels, self.weights, self.rate
        scores, mu, n = predictions(rows, w), logistic.probabilities(rows, w), len(y)
        yield {"scores": scores, "rows": rows}
        yield Vector("probabilities", mu, marks=2, entries="row {n}", log_base="e", within=(0, 1))
        yield Mistake([1 - p for p in mu], "These are for class 0: the exponent has the wrong sign.")
        yield Mistake(scores, "These are the scores. The sigmoid is still to be applied.")
        yield Mistake(logistic.probabilities(self.inputs, w[1:]), "The bias is left out.", credit="1/2")

        def total(probabilities: list[Exact]) -> Exact:
            return logistic.log_likelihood(y, probabilities)

        yield Number("log_likelihood", total, log_base="e", asks="ln P")
        all_ones = "An example of class 0 has probability 1 − μ."
        yield Mistake(lambda probabilities: logistic.log_likelihood([1] * n, probabilities), all_ones)
        yield Mistake(
            lambda log_likelihood: -log_likelihood, "This is the negative log-likelihood.", credit="1/2"
        )
        base_10 = "This uses log base 10, not the natural logarithm."
        yield Mistake(lambda log_likelihood: log_likelihood / log(10), base_10, credit="1/2")
        yield Mistake(lambda log_likelihood: log_likelihood / n, MEAN, credit="1/2")

        def slope(probabilities: list[Exact]) -> list[Exact]:
            return logistic.gradient(rows, y, probabilities)

        yield Vector("gradient", slope, marks=2, entries="w{i}", log_base="e", cancels=True, exam=True)
        downhill = "The sign is reversed. The log-likelihood's gradient has y − μ."
        yield Mistake(lambda gradient: [-g for g in gradient], downhill, credit="1/2")
        yield Mistake(lambda gradient: [g / n for g in gradient], MEAN, credit="1/2")
        yield Mistake(slope(scores), "This uses the scores in place of the probabilities.")

        yield Vector(
            "weights", lambda gradient: step(w, gradient, rate), entries="w{i}", log_base="e", cancels=True
        )
        yield Mistake(
            lambda gradient: step(w, gradient, -rate), "This steps downhill. Ascent adds the gradient."
        )
        yield Mistake(lambda gradient: step(w, gradient, 1), "The learning rate is left out.")
