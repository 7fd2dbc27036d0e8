from sympy import Add, Rational, exp, log

from exercises import kit
from exercises.catalogue.margins._examples import SIGNS, Sign
from exercises.kit import Draw, Exact, Mistake, Number, Probability, Shares, Steps, exercise, given
from solutions.ensembles import boosted, vote_weight, weighted_error


@exercise("adaboost", topic="Ensembles", title="A round of AdaBoost")
class AdaBoost:
    """A weak classifier's weighted error and vote, and the examples' weights for the next round."""

    labels: list[Sign] = given("The label of each example, +1 or -1.", shape="examples")
    predictions: list[Sign] = given("The weak classifier's prediction for each.", shape="examples")
    weights: Shares = given("The examples' weights before the round.", shape="examples")
    so_far: Exact = given("The earlier rounds' weighted vote on a new case.")
    says: Sign = given("The weak classifier's prediction for that case.")
    mended: int
    examples: int = kit.size("The number of examples, where they are drawn.", 6, (4, 10), pinned=(3, 10))

    def draw(self, rng: Draw) -> None:
        self.labels = rng.shuffled(SIGNS[i % 2] for i in range(self.examples))
        wrong = rng.sample(range(self.examples), 2 if self.examples > 4 else 1)

        def flipped(signs: list[Sign]) -> list[Sign]:
            return [SIGNS[y < 0] if i in wrong else y for i, y in enumerate(signs)]

        self.predictions = flipped(self.labels)
        self.labels = flipped(self.predictions)
        self.weights = rng.distribution(self.examples, parts=50, least=2)
        error = weighted_error(self.weights, self.labels, self.predictions)
        kit.require(0 < 2 * error < 1, "the weighted error is not above 0 and below 1/2")
        kit.prefer(error <= Rational(2, 5), "the classifier is hardly better than chance")
        self.mended = rng.choice(i for i, y in enumerate(self.labels) if y != self.predictions[i])
        self.says = rng.choice(SIGNS)
        self.so_far = -self.says * rng.decimal("0.1", "1.2")
        kit.prefer(10 * abs(self.so_far + self.says * vote_weight(error)) > 1, "the vote is nearly tied")

    def solve(self) -> Steps:
        y, h, old, k = self.labels, self.predictions, self.weights, self.mended
        error = weighted_error(old, y, h)
        yield Probability("error", error)
        yield Mistake(weighted_error([1] * len(y), y, h) / len(y), "The mistakes are counted, not weighted.")
        yield Mistake(1 - error, "This is the weight of the examples that it gets right.")

        yield Number("alpha", lambda error: vote_weight(error), log_base="e")
        yield Mistake(lambda alpha: 2 * alpha, "The ½ is left out.", credit="1/2")
        yield Mistake(lambda alpha: alpha / log(10), "This uses log base 10, not ln.", credit="1/2")

        def updated(alpha: Exact) -> list[Exact]:
            raw = boosted(old, y, h, alpha)
            total = Add(*raw)
            return [w / total for w in raw]

        new = [w / (2 * (1 - error if a == b else error)) for w, a, b in zip(old, y, h, strict=True)]
        yield kit.Distribution("new_weights", new, follows=updated, marks=2, entries="example {n}", exam=True)
        yield Mistake(lambda alpha: boosted(old, y, h, alpha), "These are not normalised.", credit="1/2")
        yield Mistake(lambda alpha: updated(-alpha), "The sign is reversed: mistakes must gain weight.")
        yield Mistake(lambda alpha: updated(alpha / 2), "Both the right and the wrong examples change by α.")
        yield {"raw": boosted(old, y, h, vote_weight(error)), "growth": exp(vote_weight(error))}

        yield Number("vote", lambda alpha: self.so_far + alpha * self.says, log_base="e", cancels=True)
        yield Mistake(self.so_far + self.says, "The new prediction must be weighted by α.")
        yield Mistake(lambda alpha: self.so_far - alpha * self.says, "The prediction has the wrong sign.")

        rival = [*h[:k], y[k], *h[k + 1 :]]
        summed = kit.following(["new_weights"], lambda weights: weighted_error(weights, y, rival))
        yield Probability("next_error", summed, also=[lambda new_weights: Rational(1, 2) - new_weights[k]])
        yield Mistake(error - old[k], "The next round uses the new weights.", sometimes=True)
        yield Mistake(Rational(1, 2), "This is the error of h itself, under the new weights.")
