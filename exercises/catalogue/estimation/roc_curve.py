from functools import partial
from itertools import pairwise

from sympy import Expr, Rational

from exercises import kit
from exercises.kit import Bit, Draw, Exact, Mistake, Probability, Steps, Vector, exercise, given, size
from solutions import roc


@exercise("roc-curve", topic="Evaluating models", title="The ROC curve")
class RocCurve:
    """Rates and F1 at a threshold, the area under the curve, and what one more example does to it."""

    scores: list[Exact] = given("The classifier's score for each example.", shape="examples")
    labels: list[Bit] = given("1 for a positive example and 0 for a negative one.", shape="examples")
    threshold: Exact = given("The least score that is called positive.")
    newcomer: Exact
    examples: int = size("The number of examples, where they are drawn.", 11, (6, 12), pinned=(2, 20))

    def draw(self, rng: Draw) -> None:
        n = self.examples
        self.scores = [Rational(s, 100) for s in sorted(rng.sample(range(4, 98, 2), n), reverse=True)]
        self.labels = rng.sample([0, 1] * (n // 2 + 2), n)
        ranked = sorted(set(self.scores))
        self.threshold = rng.choice(ranked)
        self.newcomer = rng.choice([(low + high) / 2 for low, high in pairwise(ranked)] or ranked)
        kit.require(len(set(self.labels)) == 2, "the labels need a positive and a negative example")
        kit.prefer(
            Rational(11, 20) < roc.area(self.scores, self.labels) < 1, "the ranking is poor or perfect"
        )
        kit.prefer(
            all(roc.counts_at(self.scores, self.labels, self.threshold)), "one of the four counts is 0"
        )

    def solve(self) -> Steps:
        scores, labels = self.scores, self.labels
        negatives, positives = ([s for s, y in zip(scores, labels, strict=True) if y == c] for c in (0, 1))
        tp, fp, fn, tn = counts = roc.counts_at(scores, labels, self.threshold)
        p, n, above = len(positives), len(negatives), len(positives) - roc.wins(self.newcomer, positives)
        wins = [roc.wins(score, negatives) for score in positives]
        yield {"p": p, "n": n, "wins": wins, "above": above, "curve": roc.curve(scores, labels)}

        yield Vector("counts", counts, entries=["TP", "FP", "FN", "TN"], exact=True, within=(0, len(scores)))
        higher = min((s for s in scores if s > self.threshold), default=self.threshold + 1)
        strict = "A score that equals the threshold is called positive."
        yield Mistake(roc.counts_at(scores, labels, higher), strict, credit="1/2")
        swapped = "A false positive is a negative example that is called positive."
        yield Mistake([tp, fn, fp, tn], swapped, credit="1/2", sometimes=True)

        def rates(counts: list[Expr]) -> list[Expr]:
            return [counts[0] / (counts[0] + counts[2]), counts[1] / (counts[1] + counts[3])]

        yield Vector("rates", rates, entries=["TPR", "FPR"], within=(0, 1))
        second = partial(Mistake, sometimes=True, credit="1/2")
        if tp + fp:
            precision = "The second is the precision. The FPR is a share of the negative examples."
            yield second(lambda counts: [rates(counts)[0], counts[0] / sum(counts[:2])], precision)
            called = "The FPR is a share of the negative examples, not of those called positive."
            yield second(lambda counts: [rates(counts)[0], counts[1] / sum(counts[:2])], called)
        yield second(lambda rates: [rates[0], 1 - rates[1]], "The second is the true-negative rate.")

        yield Probability("f1", lambda counts: roc.f1(*counts[:3]))
        yield Mistake(lambda f1: f1 / 2, "The factor of 2 is left out.", credit="1/2")
        yield Mistake(Rational(tp + tn, p + n), "This is the accuracy.", sometimes=True)
        if tp + fp:
            plain = "This is the plain mean of precision and recall. F1 is their harmonic mean."
            yield Mistake((Rational(tp, tp + fp) + Rational(tp, p)) / 2, plain, sometimes=True)

        yield Probability("area", roc.area(scores, labels), marks=2, alone=True, exam=True)
        yield Mistake(lambda area: 1 - area, "This is the area above the curve.", credit="1/2")
        one_point = "This uses one threshold. The curve passes through the rates at every threshold."
        yield Mistake((Rational(tp, p) + Rational(tn, n)) / 2, one_point, sometimes=True)

        why = "The area is a share of the pairs of a positive and a negative. Which pairs are new?"
        yield Probability("new_area", lambda area: (area * p * n + above) / (p * (n + 1)), why=why)
        yield Mistake(lambda area: area, "The new example makes new pairs, which change the area.")
        yield Mistake(lambda area: area + above / (p * n), "The number of pairs grows too.", credit="1/2")
