from exercises.catalogue.sequences._hidden import OnAnHmm, most, shares
from exercises.kit import Distribution, Draw, Mistake, Probability, Steps, exercise, following
from solutions.markov_chains import advance

ONE_WAY = "This keeps only the best way into each state, as Viterbi does. Add all the ways."
STILL = "The state moves on even when nothing is seen. Apply the transitions."


@exercise(
    "hmm-filtering",
    topic="Markov chains and hidden Markov models",
    title="Filtering in a hidden Markov model",
)
class HmmFiltering(OnAnHmm):
    """Forward values, the likelihood, the filtered distribution, and the effect of a lost observation."""

    def draw(self, rng: Draw) -> None:
        self.set_model(rng)

    def solve(self) -> Steps:
        steps, emitted = len(self.observations), [row[self.observations[-1]] for row in self.emission]
        last, before = [f"forward_{steps}"], [f"forward_{steps - 1}"]
        yield from self.columns("forward", sum, most, ONE_WAY)

        yield Probability("likelihood", following(last, sum))
        yield Mistake(following(last, most), "The observations could end in any state. Add over them all.")

        yield Distribution("filtered", following(last, shares), entries="state {n}", exam=True)
        yield Mistake(following(last, list), "These are joint probabilities. Divide by their sum.")
        yield Mistake(shares(emitted), "This uses the last observation alone. The earlier ones count too.")

        if steps > 1:
            predicted = following(before, lambda values: advance(shares(values), self.transition))
            yield Distribution("lost", predicted, entries="state {n}")
            yield Mistake(following(before, shares), STILL)
            unscaled = following(before, lambda values: advance(values, self.transition))
            yield Mistake(unscaled, "These are joint probabilities. Divide by their sum.", credit="1/2")
            yield Mistake(lambda filtered: filtered, "This still uses the observation that was lost.")
