from typing import Annotated, Self

from pydantic import Field
from sympy import Rational

from exercises.draw import Draw
from exercises.exercise import exercise
from exercises.parts.basic import Mistake, Probability, Solution
from exercises.values import Exact, OneOrMore
from solutions.bayes import bayes_rule
from solutions.errors import Refused
from solutions.probability import check_distribution, normalise

TWO_WAY = ["screening", "spam", "fraud", "inspection", "intrusion"]
MANY_WAY = ["machines", "couriers", "authors"]


@exercise("bayes-rule", topic="Probability", title="Bayes' rule")
class BayesRule:
    """The probability of the evidence, and the posterior when it is seen and when it is not."""

    story: str
    prior: list[Exact]
    likelihoods: list[Exact]
    asked: int

    @classmethod
    def draw(
        cls,
        rng: Draw,
        prior: Annotated[OneOrMore[Exact], Field(min_length=1, max_length=6)] | None = None,
        likelihoods: Annotated[list[Exact], Field(min_length=2, max_length=6)] | None = None,
        hypotheses: Annotated[int, Field(ge=2, le=6)] = 2,
    ) -> Self:
        """
        prior: The probability of each hypothesis, or of the first of two.
        likelihoods: The probability of the evidence under each hypothesis.
        hypotheses: How many there are, where nothing is pinned.
        """
        if prior and len(prior) == 1:
            prior = [prior[0], 1 - prior[0]]
        count = len(prior or likelihoods or range(hypotheses))
        if count == 2:
            rare = rng.decimal("0.01", "0.3", step="0.01")
            prior = prior or [rare, 1 - rare]
            likelihoods = likelihoods or [
                rng.decimal("0.7", "0.98", step="0.01"),
                rng.decimal("0.02", "0.25", step="0.01"),
            ]
            return cls(rng.choice(TWO_WAY), prior, likelihoods, 0)
        likelihoods = likelihoods or [Rational(n, 100) for n in rng.sample(range(2, 40), count)]
        prior = prior or rng.distribution(count, least=2)
        return cls(rng.choice(MANY_WAY), prior, likelihoods, rng.integer(0, count - 1))

    @property
    def hypotheses(self) -> list[str]:
        return ["H", r"\neg H"] if len(self.prior) == 2 else [f"H_{i + 1}" for i in range(len(self.prior))]

    def solve(self) -> Solution:
        prior, likelihoods, i = self.prior, self.likelihoods, self.asked
        check_distribution(prior, "the prior probabilities")
        if len(prior) != len(likelihoods):
            raise Refused(f"there are {len(prior)} hypotheses but {len(likelihoods)} likelihoods")
        if not all(0 <= p <= 1 for p in likelihoods):
            raise Refused("a likelihood is a probability, between 0 and 1")
        if min(likelihoods) == 1:
            raise Refused("the evidence is certain, so nothing can be conditioned on its absence")
        misses = [1 - p for p in likelihoods]
        seen, unseen = bayes_rule(prior, likelihoods), bayes_rule(prior, misses)

        def slips(chances: list[Rational]) -> list[Mistake]:
            return [
                Mistake(normalise(chances)[i], "The prior is ignored. Weight each likelihood by it."),
                Mistake(chances[i], "This is the likelihood: the condition is reversed."),
                Mistake(
                    prior[i] * chances[i],
                    "This is the joint. Divide by the probability of what was observed.",
                ),
            ]

        parts = [
            Probability(
                "evidence",
                seen.evidence,
                mistakes=[
                    Mistake(sum(likelihoods), "The prior is ignored. Weight each likelihood by it."),
                    Mistake(seen.joints[i], "This is one term. Add a term for every hypothesis."),
                ],
            ),
            Probability(
                "posterior",
                seen.posterior[i],
                follows=lambda evidence: seen.joints[i] / evidence,
                mistakes=slips(likelihoods),
            ),
            Probability(
                "posterior_without",
                unseen.posterior[i],
                follows=lambda evidence: unseen.joints[i] / (1 - evidence),
                mistakes=[
                    *slips(misses),
                    Mistake(
                        1 - seen.posterior[i],
                        "This negates the hypothesis. It is the evidence that is negated.",
                    ),
                ],
            ),
        ]
        return Solution(parts, {"seen": seen, "unseen": unseen})
