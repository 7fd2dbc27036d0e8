from typing import Annotated, Self

from pydantic import Field
from sympy import Rational, log

from exercises.catalogue.models._sizes import agreed, length, width
from exercises.draw import Draw, require
from exercises.exercise import exercise
from exercises.parts.basic import Mistake, Number, Solution, Vector
from exercises.values import Exact
from solutions.calculus import step
from solutions.errors import Refused
from solutions.logistic import gradient, log_likelihood, probabilities
from solutions.regression import predictions, with_constant

Row = Annotated[list[Exact], Field(min_length=1, max_length=4)]
OneToSix = Field(min_length=1, max_length=6)
LARGEST_SCORE = 20


@exercise("logistic-regression", topic="Linear models")
class LogisticRegression:
    """Class probabilities, the conditional log-likelihood, its gradient and one step of gradient ascent."""

    story: str
    inputs: list[list[Exact]]
    labels: list[int]
    weights: list[Exact]
    rate: Exact

    @classmethod
    def draw(
        cls,
        rng: Draw,
        inputs: Annotated[list[Row], OneToSix] | None = None,
        labels: Annotated[list[Annotated[int, Field(ge=0, le=1)]], OneToSix] | None = None,
        weights: Annotated[list[Exact], Field(min_length=2, max_length=5)] | None = None,
        rate: Exact | None = None,
        examples: Annotated[int, Field(ge=2, le=6)] = 3,
        features: Annotated[int, Field(ge=1, le=4)] = 2,
    ) -> Self:
        """
        inputs: The features of each example, without the constant 1.
        labels: The class of each example, 0 or 1.
        weights: The bias, then a weight for each feature.
        rate: The learning rate.
        examples: The number of examples, where they are drawn.
        features: The number of features, where they are drawn.
        """
        examples = agreed("examples", examples, inputs=length(inputs), labels=length(labels))
        features = agreed(
            "features", features, inputs=width(inputs, "inputs"), weights=length(weights, less=1)
        )
        if rate is not None and rate <= 0:
            raise Refused("the learning rate must be above 0")
        most = LARGEST_SCORE if inputs or weights else 3
        columns = [rng.sample(range(-3, 4), examples) for _ in range(features)]
        inputs = inputs or [list(row) for row in zip(*columns, strict=True)]
        weights = weights or [Rational(rng.nonzero(-8, 8), 10) for _ in range(features + 1)]
        scores = predictions(with_constant(inputs), weights)
        require(max(map(abs, scores)) <= most, f"a score wᵀx is beyond ±{most}, where the sigmoid is flat")
        return cls(
            rng.choice(["loans", "clicks", "relapse", "rain"]),
            inputs,
            labels or rng.shuffled([0, 1, *rng.integers(examples, 0, 1)][:examples]),
            weights,
            rate or Rational(rng.choice(["0.1", "0.2", "0.5"])),
        )

    def solve(self) -> Solution:
        rows, y, w, rate = with_constant(self.inputs), self.labels, self.weights, self.rate
        scores, mu = predictions(rows, w), probabilities(rows, w)
        fit, slope = log_likelihood(y, mu), gradient(rows, y, mu)
        names = [f"w{i}" for i in range(len(w))]
        parts = [
            Vector(
                "probabilities",
                mu,
                marks=2,
                entries=[f"row {i + 1}" for i in range(len(y))],
                log_base="e",
                within=(0, 1),
                mistakes=[
                    Mistake([1 - p for p in mu], "These are for class 0: the exponent has the wrong sign."),
                    Mistake(scores, "These are the scores. The sigmoid is still to be applied."),
                    Mistake(probabilities(self.inputs, w[1:]), "The bias is left out."),
                ],
            ),
            Number(
                "log_likelihood",
                fit,
                log_base="e",
                follows=lambda probabilities: log_likelihood(y, probabilities),
                mistakes=[
                    Mistake(log_likelihood([1] * len(y), mu), "An example of class 0 has probability 1 − μ."),
                    Mistake(-fit, "This is the negative log-likelihood."),
                    Mistake(fit / log(10), "This uses log base 10, not the natural logarithm."),
                    Mistake(fit / len(y), "This is the mean over the examples. The sum is asked for."),
                ],
            ),
            Vector(
                "gradient",
                slope,
                marks=2,
                entries=names,
                log_base="e",
                cancels=True,
                follows=lambda probabilities: gradient(rows, y, probabilities),
                mistakes=[
                    Mistake(
                        [-g for g in slope], "The sign is reversed. The log-likelihood's gradient has y − μ."
                    ),
                    Mistake(
                        [g / len(y) for g in slope],
                        "This is the mean over the examples. The sum is asked for.",
                    ),
                    Mistake(gradient(rows, y, scores), "This uses the scores in place of the probabilities."),
                ],
            ),
            Vector(
                "weights",
                step(w, slope, rate),
                entries=names,
                log_base="e",
                cancels=True,
                follows=lambda gradient: step(w, gradient, rate),
                mistakes=[
                    Mistake(step(w, slope, -rate), "This steps downhill. Ascent adds the gradient."),
                    Mistake(step(w, slope, 1), "The learning rate is left out."),
                ],
            ),
        ]
        own = [p if label else 1 - p for label, p in zip(y, mu, strict=True)]
        errors = [label - p for label, p in zip(y, mu, strict=True)]
        return Solution(parts, working={"scores": scores, "own": own, "errors": errors, "rows": rows})
