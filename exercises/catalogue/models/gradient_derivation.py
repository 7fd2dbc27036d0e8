from collections.abc import Callable
from typing import Literal

from sympy import Expr, Rational, symbols

from exercises import kit
from exercises.kit import Draw, Exact, Expression, Mistake, Number, Positive, Refused, Steps, exercise, given
from solutions.linear import dot
from solutions.logistic import sigmoid

Z, W1, W2 = symbols("z w1 w2")


@exercise("gradient-derivation", topic="Optimisation", title="Deriving a gradient")
class GradientDerivation:
    """The derivative of a squared or logistic loss by a weight, as an expression, one link at a time."""

    loss: Literal["squared", "logistic"] = given("The loss.", "squared")
    inputs: tuple[Exact, Exact] = given("The example's two features.")
    target: Exact = given("Its true value, which is 0 or 1 for the logistic loss.")
    factor: Positive = given("The constant that multiplies the loss, such as 1 or 1/2.")
    penalty: Exact = given("The strength of the penalty on the squared weights, or 0 for none.")
    point: tuple[int, int]

    def draw(self, rng: Draw) -> None:
        self.inputs = rng.choice([-4, -3, -2, 2, 3, 4, 5]), rng.nonzero(-4, 5)
        self.target = rng.integer(0, 1) if self.loss == "logistic" else rng.nonzero(-9, 9)
        self.factor, self.penalty = rng.integer(2, 6), rng.decimal("0.5", 4, step="0.5")
        self.point = rng.nonzero(-3, 3), rng.integer(-3, 3)
        if self.loss == "logistic" and self.target not in (0, 1):
            raise Refused("the logistic loss needs a target of 0 or 1")
        if self.penalty < 0 or not self.inputs[0]:
            raise Refused("the penalty cannot be negative, and the first feature cannot be 0")
        score = dot(self.inputs, self.point)
        pull = -self._outer().subs(Z, score) * self.inputs[0] / self.point[0]
        kit.require(pull > 0, "no small weights were found that a penalty could hold still")
        kit.prefer(abs(score) <= (3 if self.loss == "logistic" else 12), "the score is large")

    def _outer(self) -> Expr:
        return self.factor * (2 * (Z - self.target) if self.loss == "squared" else sigmoid(Z) - self.target)

    def solve(self) -> Steps:
        (x1, x2), score, decay = self.inputs, dot(self.inputs, [W1, W2]), 2 * self.penalty * W1
        yield Expression("outer", self._outer(), marks=2, domain={"z": (-4, 4)}, log_base="e")
        yield Mistake(
            -self._outer(), "The sign is reversed. Where z is subtracted, −1 comes out.", credit="1/2"
        )
        if self.factor != 1:
            yield Mistake(self._outer() / self.factor, "The constant in front stays.", credit="1/2")
        if self.loss == "squared":
            yield Mistake(self._outer() / 2, "Differentiating a square brings down a 2.", credit="1/2")
        else:
            by_mu = self.factor / (1 - sigmoid(Z) - self.target)
            yield Mistake(by_mu, "This is the derivative by σ. Multiply by that of σ by z.")

        yield Number("inner", x1, alone=True, why="Treat the other weight as a constant.")
        yield Mistake(x2, "This is the derivative by the other weight.")

        def chained(outer: Callable[[Expr], Expr], inner: Expr) -> Expr:
            return outer(score) * inner + decay

        domain = {"w1": (-1, 1), "w2": (-1, 1)}
        yield Expression("derivative", chained, marks=2, domain=domain, log_base="e", exam=True)
        yield Mistake(lambda outer: chained(outer, 1), "The inner derivative is left out.", sometimes=x1 == 1)
        reversed_sign = "The loss's term has the wrong sign."
        yield Mistake(lambda outer, inner: chained(outer, -inner), reversed_sign, credit="1/2")
        if self.penalty:
            for share, words in ((1, "is left out"), (Rational(1, 2), "lacks the 2 from the square")):
                slip = self._outer().subs(Z, score) * x1 + (1 - share) * decay
                yield Mistake(slip, f"The penalty's derivative {words}.", credit="1/2")

        z, w = dot(self.inputs, self.point), self.point[0]
        yield {"z": z, "slope": self._outer().subs(Z, z) * x1}
        yield Number(
            "balance",
            lambda outer, inner: -outer(z) * inner / (2 * w),
            also=[lambda derivative: self.penalty - derivative(*self.point) / (2 * w)],
            within=(0, None),
            why="A weight stays where it is when the whole derivative by it is 0.",
        )
        yield Mistake(lambda balance: 2 * balance, "The derivative of w² is 2w.", credit="1/2")
