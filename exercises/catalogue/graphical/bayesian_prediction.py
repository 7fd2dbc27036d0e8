from typing import Any

from sympy import Rational

from exercises import kit
from exercises.kit import Choice, Draw, Mistake, Steps, exercise, given, largest, option, prefer, require
from solutions.probability import normalise
from solutions.table_learning import sequence_likelihood, weighted_mean

NO_PRIOR = "The prior is left out."
NO_FAILURES = "Every observation counts: one that is no success has the chance 1 − θ."
ALONE = "This trusts the {} hypothesis alone. Average over all of them."
BY_LIKELIHOOD = "For each hypothesis, multiply the chances of all the outcomes, and compare the products."


@exercise("bayesian-prediction", topic="Bayesian networks", title="Bayesian prediction")
class BayesianPrediction:
    """The maximum-likelihood and MAP hypotheses, the posterior, and the prediction that averages over it."""

    chances: list[kit.Chance] = given(
        "The probability of a success under each hypothesis.", shape="hypotheses"
    )
    priors: kit.Shares = given("The prior probability of each hypothesis.", shape="hypotheses")
    outcomes: list[bool]
    successes: int | None = option("How many successes were seen.", ge=0, le=20)
    failures: int | None = option("How many failures were seen.", ge=0, le=20)
    hypotheses: int = kit.size("How many hypotheses are drawn.", 3, (2, 6), pinned=(2, 8))

    def draw(self, rng: Draw) -> None:
        self.chances = [Rational(n, 10) for n in rng.sample(range(1, 10), self.hypotheses)]
        self.priors = rng.distribution(self.hypotheses, parts=20 if self.hypotheses > 3 else 10)
        trials = rng.integer(3, 4)
        successes = rng.integer(0, trials) if self.successes is None else self.successes
        failures = max(trials - successes, 0) if self.failures is None else self.failures
        require(successes + failures, "there are no observations")
        self.outcomes = rng.shuffled([True] * successes + [False] * failures)
        likelihoods, weights = self.scores(failures)
        require(any(weights), "the observations are impossible under every hypothesis")
        for *_, second, best in (sorted(likelihoods), sorted(weights)):
            require(best > second, "two hypotheses tie for the best")
            prefer(20 * best > 21 * second, "two hypotheses nearly tie for the best")
        # Of two hypotheses, one answer would otherwise give the other away.
        agree = largest(likelihoods, self.names) == largest(weights, self.names)
        prefer(not agree or (self.hypotheses == 2 and rng.chance()), "the prior changes nothing")

    @property
    def names(self) -> list[str]:
        return kit.numbered("h{n}", len(self.priors))

    def scores(self, failures: int) -> tuple[list[Rational], list[Rational]]:
        """Each hypothesis's likelihood, and that times its prior."""
        likelihoods = [sequence_likelihood(p, sum(self.outcomes), failures) for p in self.chances]
        return likelihoods, [p * q for p, q in zip(self.priors, likelihoods, strict=True)]

    def solve(self) -> Steps:
        names, chances, priors = self.names, self.chances, self.priors
        likelihoods, weights = self.scores(self.outcomes.count(False))
        numbers = {f"{word}{name[1:]}": name for name in names for word in ("", "hypothesis ")}
        among: dict[str, Any] = {"options": names, "synonyms": numbers}
        yield {"likelihoods": likelihoods, "weights": weights}

        yield Choice("maximum_likelihood", largest(likelihoods, names), why=BY_LIKELIHOOD, **among)
        yield Mistake(largest(weights, names), "Maximum likelihood takes no notice of the prior.")

        yield kit.Distribution("posterior", normalise(weights), marks=2, entries=names, alone=True)
        yield Mistake(weights, "These must still be divided by their sum.", credit="1/2")
        yield Mistake(normalise(likelihoods), NO_PRIOR)
        yield Mistake(likelihoods, "These are the likelihoods. Weight each by its prior, and normalise.")
        yield Mistake(normalise(self.scores(failures=0)[1]), NO_FAILURES, sometimes=True)

        yield Choice("map", lambda posterior: posterior, why="Compare the posterior probabilities.", **among)
        yield Mistake(largest(likelihoods, names), NO_PRIOR)
        yield Mistake(largest(priors, names), "The data are left out.")

        yield kit.Probability("prediction", lambda posterior: weighted_mean(chances, posterior), exam=True)
        yield Mistake(lambda map: largest(map, chances), ALONE.format("MAP"))
        yield Mistake(largest(likelihoods, chances), ALONE.format("maximum-likelihood"))
        yield Mistake(weighted_mean(chances, priors), "The weights are the priors, not the posteriors.")
