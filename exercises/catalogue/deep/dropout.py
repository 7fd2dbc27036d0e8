from sympy import Rational

from exercises import kit
from exercises.kit import Bit, Chance, Draw, Exact, Mistake, Number, Steps, Vector, exercise, given, size
from solutions.linear import dot


@exercise("dropout", topic="Neural networks", title="Dropout")
class Dropout:
    """A layer's output under a dropout mask, in training and at test time."""

    activations: list[Exact] = given("Each hidden unit's value, before dropout.", shape="units")
    mask: list[Bit] = given("1 for each unit that is kept, and 0 for each that is dropped.", shape="units")
    weights: list[Exact] = given("The output's weight on each unit.", shape="units")
    bias: Exact = given("The output's bias.")
    rate: Chance = given("The probability that a unit is dropped.")
    inverted: bool = given("Whether rescaling is done in training, or else at test time.", True)
    lost: int
    units: int = size("The number of hidden units, where they are drawn.", 5, (3, 8), pinned=(2, 8))

    def draw(self, rng: Draw) -> None:
        self.rate = Rational(rng.choice(["0.2", "0.25", "0.4", "0.6", "0.75"]))
        if self.rate in (0, 1):
            raise kit.Refused("the rate must be above 0 and below 1")
        unit = Rational(min((1 - self.rate).p, 4), 2)
        self.activations = [unit * n for n in rng.sample(range(1, 10), self.units)]
        self.mask = rng.shuffled([int(i >= self.units // 2) for i in range(self.units)])
        self.weights, self.bias = [rng.nonzero(-3, 4) for _ in self.mask], rng.nonzero(-5, 5)
        self.lost = rng.integer(0, self.units - 1)
        kit.prefer(len(set(self._terms())) == self.units, "two units add the same to the output")

    def _terms(self) -> list[Rational]:
        return [w * h for w, h in zip(self.weights, self.activations, strict=True)]

    def _scales(self) -> tuple[Rational, Rational]:
        """What multiplies a unit in training, and at test time."""
        return (1 / (1 - self.rate), 1) if self.inverted else (1, 1 - self.rate)

    @property
    def other_output(self) -> Rational:
        return self._scales()[0] * (sum(self._terms()) - self._terms()[self.lost]) + self.bias

    def solve(self) -> Steps:
        (training, testing), w, b, terms = self._scales(), self.weights, self.bias, self._terms()
        kept, keep = [h * m for h, m in zip(self.activations, self.mask, strict=True)], 1 - self.rate
        yield {"terms": terms, "scale": training}
        yield Vector("layer", [training * h for h in kept], marks=2, entries="unit {n}")
        if self.inverted:
            yield Mistake(kept, "The kept units are not rescaled.", credit="1/2")
            yield Mistake([h / self.rate for h in kept], "Divide by the chance of being kept.", credit="1/2")
        else:
            yield Mistake([h / keep for h in kept], "This form does not rescale in training.", credit="1/2")
        yield Mistake([h * keep for h in kept], "The kept units are not made smaller in training.")
        flipped = [training * (h - k) for h, k in zip(self.activations, kept, strict=True)]
        yield Mistake(flipped, "The mask is read backwards: 1 keeps a unit.")

        yield Number("training", lambda layer: dot(w, layer) + b, exam=True)
        yield Mistake(lambda layer: dot(w, layer), "The bias is left out.", credit="1/2")
        if self.inverted:
            yield Mistake(dot(w, kept) + b, "The kept units are not rescaled.")
            yield Mistake(training * (dot(w, kept) + b), "The bias is not rescaled.", credit="1/2")

        yield Number("test", testing * sum(terms) + b, alone=True)
        yield Mistake(testing * dot(w, kept) + b, "No unit is dropped at test time.")
        once = "Rescaling is done once: either in training or at test time."
        yield Mistake((keep if self.inverted else 1) * sum(terms) + b, once)
        yield Mistake(sum(terms) / keep + b, "Units are not scaled up at test time.")

        names = kit.numbered("unit {n}", len(w))
        alike = [name for name, term in zip(names, terms, strict=True) if term == terms[self.lost]]
        numbers = {str(i + 1): name for i, name in enumerate(names)}
        why = "Take off the bias, undo any rescaling, and see how much is missing from the full sum."
        yield kit.Choice(
            "lost", alike[0], also=alike[1:], options=names, synonyms=numbers, alone=True, why=why
        )
