from sympy import Rational

from exercises import kit
from exercises.kit import Chance, Draw, Mistake, Probability, Refused, Steps, exercise, given, size
from solutions.bayes import bayes_rule
from solutions.probability import normalise

NO_PRIOR = "The prior is ignored. Weight each likelihood by it."


@exercise("bayes-rule", topic="Probability", title="Bayes' rule")
class BayesRule:
    """The probability of the evidence, and the posterior when it is seen and when it is not."""

    prior: kit.Shares = given(
        "The probability of each hypothesis, or of the first of two.", shape="hypotheses"
    )
    likelihoods: list[Chance] = given(
        "The probability of the evidence under each hypothesis.", shape="hypotheses"
    )
    asked: int
    hypotheses: int = size("How many there are, where nothing is pinned.", 2, (2, 6))

    def draw(self, rng: Draw) -> None:
        if self.hypotheses == 2:
            rare, hit = rng.decimal("0.01", "0.3", step="0.01"), rng.decimal("0.7", "0.98", step="0.01")
            self.prior, self.asked = [rare, 1 - rare], 0
            self.likelihoods = [hit, rng.decimal("0.02", "0.25", step="0.01")]
        else:
            self.prior = rng.distribution(self.hypotheses, least=2)
            self.likelihoods = [Rational(n, 100) for n in rng.sample(range(2, 40), self.hypotheses)]
            self.asked = rng.integer(0, self.hypotheses - 1)
        if min(self.likelihoods) == 1:
            raise Refused("the evidence is certain, so nothing can be conditioned on its absence")

    def solve(self) -> Steps:
        prior, hits, i = self.prior, self.likelihoods, self.asked
        misses = [1 - p for p in hits]
        seen, unseen = bayes_rule(prior, hits), bayes_rule(prior, misses)
        yield {"seen": seen, "unseen": unseen}

        def slips(chances: list[Rational]) -> Steps:
            joint = prior[i] * chances[i]
            yield Mistake(normalise(chances)[i], NO_PRIOR)
            yield Mistake(joint / sum(chances), "Below the line, too, each likelihood needs its prior.")
            yield Mistake(chances[i], "This is the likelihood: the condition is reversed.")
            yield Mistake(joint, "This is the joint. Divide by the probability of what was observed.")

        yield Probability("evidence", seen.evidence, why="Check each hypothesis's term before you add them.")
        yield Mistake(sum(hits), NO_PRIOR)
        yield Mistake(sum(hits) / len(hits), NO_PRIOR)
        yield Mistake(seen.joints[i], "This is one term. Add a term for every hypothesis.")

        yield Probability("posterior", lambda evidence: seen.joints[i] / evidence, exam=True)
        yield from slips(hits)

        yield Probability("posterior_without", lambda evidence: unseen.joints[i] / (1 - evidence))
        yield from slips(misses)
        negated = "This negates the hypothesis. It is the evidence that is negated."
        yield Mistake(lambda posterior: 1 - posterior, negated)
        unnegated = "This divides by P(E), but what was observed is that E did not happen."
        yield Mistake(lambda evidence: unseen.joints[i] / evidence, unnegated, sometimes=True)
