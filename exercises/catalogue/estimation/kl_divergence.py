from functools import partial

from sympy import E

from exercises import kit
from exercises.kit import Draw, Mistake, Number, Shares, Steps, exercise, given, size
from solutions.information import cross_entropy, entropy, kl_divergence
from solutions.neighbours import smallest

NATS = "This uses natural logarithms. For bits, use base 2."
SWAPPED = "The arguments are swapped. The first distribution gives the weights."
Bits = partial(Number, log_base=2, unit="bits", within=(0, None))


@exercise("kl-divergence", topic="Information theory", title="Cross-entropy and KL divergence")
class KlDivergence:
    """Cross-entropy, the divergence both ways round, and the order of a model's values that fits best."""

    p: Shares = given("The true distribution.", shape="outcomes")
    q: Shares = given("The model's distribution.", shape="outcomes")
    outcomes: int = size("The number of outcomes, where they are drawn.", 3, (2, 6), pinned=(2, 8))

    def draw(self, rng: Draw) -> None:
        self.p, self.q = rng.distribution(self.outcomes), rng.distribution(self.outcomes)
        kit.prefer(len(set(self.q)) == self.outcomes, "two of the model's probabilities are equal")
        kit.prefer(sorted(self.p) != sorted(self.q), "q is only p in another order")
        kit.prefer(self._matched() != self.q and len(set(self.p)) > 1, "q is in the best order already")

    def _matched(self) -> Shares:
        order = smallest(self.p, len(self.p))
        return [sorted(self.q)[order.index(i)] for i in range(len(order))]

    @property
    def is_reversible(self) -> bool:
        return all(p or not q for p, q in zip(self.p, self.q, strict=True))

    def solve(self) -> Steps:
        p, q, matched = self.p, self.q, self._matched()
        yield {"matched": matched, "entropy": entropy(p)}
        yield Bits("cross_entropy", cross_entropy(p, q))
        yield Mistake(cross_entropy(q, p) if self.is_reversible else None, SWAPPED)
        yield Mistake(cross_entropy(p, q, E), NATS, credit="1/2")
        yield Mistake(entropy(p), "This is the entropy of p. The logarithms should be those of q.")

        yield Bits("divergence", lambda cross_entropy: cross_entropy - entropy(p), cancels=True, exam=True)
        yield Mistake(kl_divergence(q, p) if self.is_reversible else None, SWAPPED)
        yield Mistake(kl_divergence(p, q, E), NATS, credit="1/2")
        yield Mistake(lambda divergence: -divergence, "The ratio is upside down.", credit="1/2")
        yield Mistake(
            lambda cross_entropy: cross_entropy - entropy(q), "Take away the entropy of p, not of q."
        )

        if self.is_reversible:
            yield Bits("reverse", kl_divergence(q, p), cancels=True, alone=True)
            yield Mistake(
                lambda divergence: divergence, "The divergence is not symmetric. Now q gives the weights."
            )
            yield Mistake(lambda divergence: -divergence, "The weights change too, and not only the ratio.")
            yield Mistake(kl_divergence(q, p, E), NATS, credit="1/2")

        why = "Which outcome should get the largest of the model's probabilities?"
        yield Bits("least", kl_divergence(p, matched), cancels=True, alone=True, why=why)
        yield Mistake(0, "The divergence is 0 only if the model equals p. Its values can only be moved.")
        yield Mistake(cross_entropy(p, matched), "This is the least cross-entropy.", credit="1/2")
