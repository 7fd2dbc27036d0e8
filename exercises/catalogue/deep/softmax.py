from sympy import Rational, exp, log

from exercises import kit
from exercises.kit import Chance, Distribution, Draw, Exact, Mistake, Number, Steps, Vector, exercise, given
from solutions.attention import softmax
from solutions.logistic import logit


@exercise("softmax", topic="Neural networks", title="Softmax and cross-entropy")
class Softmax:
    """Probabilities from logits, the cross-entropy loss and its gradient."""

    logits: list[Exact] = given("The score of each class.", shape="classes")
    label: int = given("The true class, counting from 1.", ge=1, le=8)
    target: Chance = given("The probability that the true class is to reach in the last part.")
    classes: int = kit.size("The number of classes, where the logits are drawn.", 3, (3, 8), pinned=(2, 8))

    def draw(self, rng: Draw) -> None:
        if kit.pinned("label"):
            self.classes = max(self.classes, self.label)
        self.logits = [Rational(n, 10) for n in rng.sample(range(-15, 26), self.classes)]
        self.label, self.target = rng.integer(1, self.classes), rng.decimal("0.6", "0.95", step="0.05")
        kit.require(self.label <= self.classes, "the label is past the last class")
        kit.require(0 < self.target < 1, "no logit gives a probability of exactly 0 or 1")
        kit.require(max(map(abs, self.logits)) <= 20, "a logit is beyond ±20")
        chances = softmax([float(each) for each in self.logits])
        kit.prefer(25 * min(chances) > 1, "a class is very unlikely")
        kit.prefer(10 * (self.target - chances[self.label - 1]) > 1, "the target is nearly met already")

    def solve(self) -> Steps:
        z, k = self.logits, self.label - 1
        yield {"powers": [exp(each) for each in z]}
        yield Distribution("probabilities", softmax(z), marks=2, entries="class {n}", log_base="e")
        if sum(z):
            yield Mistake([each / sum(z) for each in z], "The logits are not exponentiated.")
        yield Mistake([exp(each) for each in z], "These are not normalised: divide by their sum.")
        yield Mistake([1 / (1 + exp(-each)) for each in z], "This is a sigmoid of each logit on its own.")

        yield Number("loss", lambda probabilities: -log(probabilities[k]), log_base="e", within=(0, None))
        yield Mistake(lambda loss: -loss, "The loss is minus the logarithm.", credit="1/2")
        yield Mistake(lambda loss: loss / log(10), "This uses log base 10, not ln.", credit="1/2")
        yield Mistake(lambda loss: loss / log(2), "This is in bits. Use ln.", credit="1/2")
        yield Mistake(lambda probabilities: -sum(map(log, probabilities)), "Only the true class counts.")

        def slope(probabilities: list[Exact]) -> list[Exact]:
            return [p - int(i == k) for i, p in enumerate(probabilities)]

        yield Vector("gradient", slope, marks=2, entries="class {n}", cancels=True, exam=True)
        yield Mistake(lambda gradient: [-g for g in gradient], "The sign is reversed.", credit="1/2")
        yield Mistake(lambda probabilities: probabilities, "The label is left out.")
        yield Mistake(lambda probabilities: [p - 1 for p in probabilities], "Only the true class has y = 1.")

        why = "Find what adding to a logit does to the odds of its class against the rest."
        rise = kit.following(["probabilities"], lambda p: logit(self.target) - logit(p[k]))
        yield Number("rise", rise, log_base="e", cancels=True, sense="increase", why=why)
        yield Mistake(lambda rise: z[k] + rise, "This is the new logit, not the change.", credit="1/2")
        fixed_sum = "The sum in the denominator changes too."
        yield Mistake(lambda probabilities: log(self.target / probabilities[k]), fixed_sum)
