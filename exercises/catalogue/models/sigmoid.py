from typing import Self

from sympy import Rational, Symbol, exp, log

from exercises.draw import Draw, require
from exercises.exercise import exercise
from exercises.parts.basic import Expression, Mistake, Number, Probability, Solution
from exercises.values import Exact
from solutions.errors import Refused
from solutions.logistic import logit, sigmoid

X, P = Symbol("x"), Symbol("p")
WEIGHTS = ["0.2", "0.4", "0.5", "0.8", "1.5", "2", "2.5", "3", "4"]
LARGEST_SCORE = 20


@exercise("sigmoid", topic="Linear models", title="The sigmoid and the logit")
class Sigmoid:
    """Values of the sigmoid and the logit in a one-feature model, and their derivatives as expressions."""

    story: str
    weight: Exact
    bias: Exact
    x: Exact
    p: Exact

    @classmethod
    def draw(
        cls,
        rng: Draw,
        weight: Exact | None = None,
        bias: Exact | None = None,
        x: Exact | None = None,
        p: Exact | None = None,
    ) -> Self:
        """
        weight: w in the model p = σ(wx + b).
        bias: b in that model.
        x: The input whose probability is asked for.
        p: The probability whose logit is asked for.
        """
        if weight is not None and not Rational(1, 1000) <= abs(weight) <= 1000:
            raise Refused("the size of the weight must be from 0.001 to 1000, or p hardly depends on x")
        if p is not None and not 0 < p < 1:
            raise Refused("p must lie strictly between 0 and 1 to have a logit")
        w = weight or rng.choice([1, -1]) * Rational(rng.choice(WEIGHTS))
        b = Rational(rng.nonzero(-6, 6), 2) if bias is None else bias
        at = ((rng.decimal(-3, 3) - b) / w).round() if x is None else x
        most = 3 if weight is bias is x is None else LARGEST_SCORE
        require(abs(w * at + b) <= most, f"wx + b is beyond ±{most}, where the sigmoid is flat")
        require(at or x is not None or weight, "x is 0")
        story = rng.choice(["clicks", "germination", "faults", "exam"])
        return cls(story, w, b, at, p or rng.decimal("0.04", "0.96", step="0.02"))

    def solve(self) -> Solution:
        w, b, p = self.weight, self.bias, self.p
        z, score = w * self.x + b, w * X + b
        mu, odds = sigmoid(z), logit(p)
        bell = exp(-score) / (1 + exp(-score)) ** 2
        no_chain = "The chain rule brings out a factor: the derivative of wx + b."
        # Formulas are compared where the curve bends, since far out it is all but flat.
        bend = sorted(float((end - b) / w) for end in (-6, 6))
        parts = [
            Probability(
                "probability",
                mu,
                exam=True,
                log_base="e",
                mistakes=[
                    Mistake(1 - mu, "The exponent has the wrong sign."),
                    Mistake(z, "This is the score wx + b. The sigmoid is still to be applied."),
                    Mistake(sigmoid(z - b), "The bias is left out."),
                ],
            ),
            Number(
                "logit",
                odds,
                log_base="e",
                mistakes=[
                    Mistake(p / (1 - p), "These are the odds. The logit is their logarithm."),
                    Mistake(-odds, "The odds are upside down."),
                    Mistake(odds / log(10), "This uses log base 10. The logit uses the natural logarithm."),
                    Mistake(log(p), "This is the logarithm of the probability, not of the odds."),
                ],
            ),
            Number(
                "input",
                (odds - b) / w,
                log_base="e",
                cancels=True,
                follows=lambda logit: (logit - b) / w,
                mistakes=[
                    Mistake((p - b) / w, "It is the logit of p, not p itself, that equals wx + b."),
                    Mistake((odds + b) / w, "The bias changes sign as it crosses the equation."),
                ],
            ),
            Expression(
                "sigmoid_derivative",
                w * bell,
                domain={"x": (bend[0], bend[1])},
                log_base="e",
                mistakes=[
                    Mistake(bell, no_chain),
                    Mistake(-w * bell, "The sign is wrong: two minus signs cancel."),
                    Mistake(w * score * (1 - score), "The rule is σ(z)(1 − σ(z)), not z(1 − z)."),
                ],
            ),
            Number(
                "slope",
                w * mu * (1 - mu),
                log_base="e",
                # It can be worked from either part, so a slip in each scales it.
                follows=lambda probability, sigmoid_derivative: (
                    sigmoid_derivative(self.x) * probability * (1 - probability) / (mu * (1 - mu))
                ),
                mistakes=[
                    Mistake(mu * (1 - mu), no_chain),
                    Mistake(w * z * (1 - z), "The rule is σ(z)(1 − σ(z)), not z(1 − z)."),
                ],
            ),
            Expression(
                "logit_derivative",
                1 / (w * P * (1 - P)),
                domain={"p": (0, 1)},
                log_base="e",
                mistakes=[
                    Mistake(
                        1 / (P * (1 - P)), "This is the derivative of the logit alone. x is also scaled."
                    ),
                    Mistake(w * P * (1 - P), "This is dp/dx, the derivative the other way round."),
                    Mistake((1 / P - 1 / (1 - P)) / w, "Differentiating ln(1 − p) brings out a minus sign."),
                    Mistake((1 - P) / (w * P), "The chain rule also needs the derivative of the odds."),
                ],
            ),
        ]
        return Solution(parts, working={"z": z})
