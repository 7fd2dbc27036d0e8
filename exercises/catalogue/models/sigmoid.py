from sympy import Rational, Symbol, exp, log

from exercises import kit
from exercises.kit import Draw, Exact, Expression, Mistake, Number, Probability, Steps, exercise, given
from solutions import logistic

X, P = Symbol("x"), Symbol("p")
WEIGHTS = ["0.2", "0.4", "0.5", "0.8", "1.5", "2", "2.5", "3", "4"]
NO_CHAIN = "The chain rule brings out a factor: the derivative of wx + b."
NO_SIGMOID = "The rule is σ(z)(1 − σ(z)), not z(1 − z)."


@exercise("sigmoid", topic="Linear models", title="The sigmoid and the logit")
class Sigmoid:
    """Values of the sigmoid and the logit in a one-feature model, and their derivatives as expressions."""

    weight: Exact = given("w in the model p = σ(wx + b).")
    bias: Exact = given("b in that model.")
    x: Exact = given("The input whose probability is asked for.")
    p: Exact = given("The probability whose logit is asked for.")

    def draw(self, rng: Draw) -> None:
        self.weight = rng.choice([1, -1]) * Rational(rng.choice(WEIGHTS))
        if not Rational(1, 1000) <= abs(self.weight) <= 1000:
            raise kit.Refused("the size of the weight must be from 0.001 to 1000, or p hardly depends on x")
        self.bias = Rational(rng.nonzero(-6, 6), 2)
        self.x = ((rng.decimal(-3, 3) - self.bias) / self.weight).round()
        self.p = rng.decimal("0.04", "0.96", step="0.02")
        kit.require(0 < self.p < 1, "p must lie strictly between 0 and 1 to have a logit")
        kit.prefer(abs(logistic.logit(self.p) - self.bias) > 0.2, "the logit all but cancels the bias")
        score = abs(self.weight * self.x + self.bias)
        kit.prefer(score <= 3 and self.x, "the probability is near 0 or 1, or x is 0")
        kit.require(score <= 20, "wx + b is beyond ±20, where the sigmoid is flat")

    def solve(self) -> Steps:
        w, b, x, p = self.weight, self.bias, self.x, self.p
        z, score, mu = w * x + b, w * X + b, logistic.sigmoid(w * x + b)
        yield {"z": z}
        yield Probability("probability", mu, exam=True, log_base="e")
        yield Mistake(1 - mu, "The exponent has the wrong sign.", credit="1/2")
        yield Mistake(z, "This is the score wx + b. The sigmoid is still to be applied.")
        yield Mistake(logistic.sigmoid(w * x), "The bias is left out.", credit="1/2")

        yield Number("logit", logistic.logit(p), log_base="e", alone=True)
        yield Mistake(p / (1 - p), "These are the odds. The logit is their logarithm.")
        yield Mistake(lambda logit: -logit, "The odds are upside down.", credit="1/2")
        yield Mistake(lambda logit: logit / log(10), "This uses log base 10, not ln.", credit="1/2")
        yield Mistake(log(p), "This is the logarithm of the probability, not of the odds.")

        yield Number("input", lambda logit: (logit - b) / w, log_base="e", cancels=True)
        yield Mistake((p - b) / w, "It is the logit of p, not p itself, that equals wx + b.")
        yield Mistake(lambda logit: (logit + b) / w, "The bias changes sign as it moves.", credit="1/2")

        bell = exp(-score) / (1 + exp(-score)) ** 2
        low, high = sorted(
            float((end - b) / w) for end in (-6, 6)
        )  # Beyond these, the curve is all but flat.
        written = rf"{kit.printing.num(w)} \, \sigma({self.score}) \left(1 - \sigma({self.score})\right)"
        yield Expression(
            "sigmoid_derivative",
            w * bell,
            domain={"x": (low, high)},
            log_base="e",
            alone=True,
            written=written,
        )
        yield Mistake(bell, NO_CHAIN, credit="1/2")
        yield Mistake(-w * bell, "The sign is wrong: two minus signs cancel.", credit="1/2")
        yield Mistake(w * score * (1 - score), NO_SIGMOID)

        def by_both(probability: Exact, sigmoid_derivative: Exact) -> Exact:
            """Their own probability, put into their own formula in σ."""
            return sigmoid_derivative(x) * probability * (1 - probability) / (mu * (1 - mu))

        routes = [lambda sigmoid_derivative: sigmoid_derivative(x), by_both]
        yield Number(
            "slope", lambda probability: w * probability * (1 - probability), also=routes, log_base="e"
        )
        yield Mistake(lambda slope: slope / w, NO_CHAIN, credit="1/2")
        yield Mistake(w * z * (1 - z), NO_SIGMOID)

        yield Expression(
            "logit_derivative", 1 / (w * P * (1 - P)), domain={"p": (0, 1)}, log_base="e", alone=True
        )
        yield Mistake(1 / (P * (1 - P)), "This is the logit's derivative. x is also scaled.", credit="1/2")
        yield Mistake(w * P * (1 - P), "This is dp/dx, the derivative the other way round.")
        yield Mistake(
            (1 / P - 1 / (1 - P)) / w, "Differentiating ln(1 − p) gives a minus sign.", credit="1/2"
        )
        yield Mistake((1 - P) / (w * P), "The chain rule also needs the derivative of the odds.")

    @property
    def score(self) -> str:
        term = {1: "", -1: "-"}.get(self.weight, kit.printing.num(self.weight)) + "x"
        return kit.printing.added([term, self.bias]) if self.bias else term
