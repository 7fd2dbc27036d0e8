from typing import Annotated, Self

from pydantic import Field
from sympy import Rational

from exercises.draw import Draw, require
from exercises.exercise import exercise
from exercises.parts.basic import Choice, Distribution, Mistake, Probability, Solution
from exercises.values import Exact
from solutions.errors import Refused
from solutions.probability import check_distribution, normalise
from solutions.table_learning import sequence_likelihood, weighted_mean

STORIES = ("sweets", "coins", "machines", "seeds")
PerHypothesis = Annotated[list[Exact], Field(min_length=2, max_length=8)]
Count = Annotated[int, Field(ge=0, le=20)]


@exercise("bayesian-prediction", topic="Bayesian networks", title="Bayesian prediction")
class BayesianPrediction:
    """The maximum-likelihood and MAP hypotheses, the posterior, and the prediction that averages over it."""

    story: str
    chances: list[Exact]
    priors: list[Exact]
    outcomes: list[bool]

    @classmethod
    def draw(
        cls,
        rng: Draw,
        chances: PerHypothesis | None = None,
        priors: PerHypothesis | None = None,
        successes: Count | None = None,
        failures: Count | None = None,
        hypotheses: Annotated[int, Field(ge=2, le=6)] = 3,
    ) -> Self:
        """
        chances: The probability of a success under each hypothesis.
        priors: The prior probability of each hypothesis.
        successes: How many successes were seen.
        failures: How many failures were seen.
        hypotheses: How many hypotheses are drawn.
        """
        size, is_free = len(chances or priors or range(hypotheses)), not (chances or priors)
        chances = chances or [Rational(n, 10) for n in rng.sample(range(1, 10), size)]
        priors = priors or rng.distribution(size, parts=20 if size > 3 else 10)
        if len(priors) != size:
            raise Refused(f"there are {size} chances but {len(priors)} priors")
        if not all(0 <= chance <= 1 for chance in chances):
            raise Refused("a chance is not between 0 and 1")
        check_distribution(priors, "the priors")
        trials = rng.integer(3, 4)
        successes = rng.integer(0, trials) if successes is None else successes
        failures = max(trials - successes, 0) if failures is None else failures
        require(successes + failures, "there are no observations")
        drawn = cls(
            rng.choice(STORIES), chances, priors, rng.shuffled([True] * successes + [False] * failures)
        )
        likelihoods, weights = drawn._likelihoods(), drawn._weights()
        require(any(weights), "the observations are impossible under every hypothesis")
        for scores in (likelihoods, weights):
            *_, second, best = sorted(scores)
            require(best > second * (Rational(21, 20) if is_free else 1), "two hypotheses tie for the best")
        if is_free and rng.chance(80):
            require(_best(likelihoods) != _best(weights), "the prior does not change the choice")
        return drawn

    @property
    def names(self) -> list[str]:
        return [f"h{i + 1}" for i in range(len(self.priors))]

    def _likelihoods(self) -> list[Rational]:
        successes, failures = self.outcomes.count(True), self.outcomes.count(False)
        return [sequence_likelihood(chance, successes, failures) for chance in self.chances]

    def _weights(self) -> list[Rational]:
        return [
            prior * likelihood for prior, likelihood in zip(self.priors, self._likelihoods(), strict=True)
        ]

    def solve(self) -> Solution:
        names, chances, likelihoods, weights = self.names, self.chances, self._likelihoods(), self._weights()
        posterior, ml, best = normalise(weights), _best(likelihoods), _best(weights)
        numbered = {f"{word}{name[1:]}": name for name in names for word in ("", "hypothesis ")}
        no_prior = "The prior is left out."
        parts = [
            Choice(
                "maximum_likelihood",
                names[ml],
                options=names,
                synonyms=numbered,
                mistakes=[Mistake(names[best], "Maximum likelihood takes no notice of the prior.")],
            ),
            Distribution(
                "posterior",
                posterior,
                marks=2,
                entries=names,
                mistakes=[
                    Mistake(weights, "These must still be divided by their sum."),
                    Mistake(normalise(likelihoods), no_prior),
                ],
            ),
            Choice(
                "map",
                names[best],
                options=names,
                synonyms=numbered,
                follows=lambda posterior: posterior,
                mistakes=[
                    Mistake(names[ml], no_prior),
                    Mistake(names[_best(self.priors)], "The data are left out."),
                ],
            ),
            Probability(
                "prediction",
                weighted_mean(chances, posterior),
                exam=True,
                follows=lambda posterior: weighted_mean(chances, posterior),
                mistakes=[
                    Mistake(chances[best], "This trusts the MAP hypothesis alone. Average over all of them."),
                    Mistake(
                        chances[ml], "This trusts the maximum-likelihood hypothesis alone. Average over all."
                    ),
                    Mistake(
                        weighted_mean(chances, self.priors), "The weights are the priors, not the posteriors."
                    ),
                ],
            ),
        ]
        return Solution(parts, working={"likelihoods": likelihoods, "weights": weights})


def _best(scores: list[Rational]) -> int:
    return scores.index(max(scores))
