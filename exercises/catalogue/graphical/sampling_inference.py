from math import prod

from exercises import kit
from exercises.kit import Bit, Chance, Draw, Exact, Mistake, Probability, Steps, exercise, given, prefer
from solutions.sampling import weighted_mean

CASES = {f"X = {x}, Y = {y}": (x, y) for x in (0, 1) for y in (0, 1)}
PULL = "A sample pulls the estimate towards its own X. Weigh how far that is against how heavy the sample is."


@exercise("sampling-inference", topic="Bayesian networks", title="Inference by sampling")
class SamplingInference:
    """Rejection sampling and likelihood weighting on printed samples, and a Gibbs sampler's conditional."""

    prior: Chance = given("P(X = 1).")
    middle: tuple[Chance, Chance] = given("P(Y = 1), given X = 0 and given X = 1.")
    evidence: tuple[Chance, Chance, Chance, Chance] = given("P(E = 1), given (X, Y) = 00, 01, 10 and 11.")
    samples: list[tuple[Bit, Bit, Bit]] = given(
        "Samples [X, Y, E], for rejection.", min_length=2, max_length=15
    )
    clamped: list[tuple[Bit, Bit]] = given("Samples [X, Y], to be weighted.", min_length=2, max_length=10)
    current: Bit = given("The value of Y when the Gibbs sampler resamples X.")

    def factors(self, x: int, y: int) -> list[Exact]:
        """P(x), P(y | x) and P(E = 1 | x, y)."""
        return [abs(1 - x - self.prior), abs(1 - y - self.middle[x]), self.evidence[2 * x + y]]

    def draw(self, rng: Draw) -> None:
        def sample() -> tuple[int, int, int]:
            x = int(bool(rng.chance(100 * self.prior)))
            y = int(bool(rng.chance(100 * self.middle[x])))
            return x, y, int(bool(rng.chance(100 * self.evidence[2 * x + y])))

        low, high, *chances = (rng.decimal("0.1", "0.9") for _ in range(6))
        self.prior, self.middle = (
            rng.choice([rng.decimal("0.2", "0.4"), rng.decimal("0.6", "0.7")]),
            (low, high),
        )
        self.evidence, self.current = tuple(chances), rng.integer(0, 1)
        prefer(low != high and len(set(chances)) > 2, "a parent makes no difference")
        self.samples, self.clamped = [sample() for _ in range(12)], [sample()[:2] for _ in range(5)]
        kept = [x for x, _, e in self.samples if e]
        kit.require(kept, "no sample has E = 1, so rejection sampling keeps none")
        kit.require(
            any(self.factors(*each)[2] for each in self.clamped), "every weighted sample has weight 0"
        )
        kit.require(any(prod(self.factors(x, self.current)) for x in (0, 1)), "`current` rules out E = 1")
        kit.bound_work(len(kept), (5, 8), "samples kept")
        prefer(len(set(kept)) > 1 and len(set(self.clamped)) > 2, "the samples are too alike")
        weighted = weighted_mean([x for x, _ in self.clamped], [self.factors(*c)[2] for c in self.clamped])
        prefer(50 * abs(weighted - weighted_mean(kept, [1] * len(kept))) > 1, "the two estimates agree")

    def solve(self) -> Steps:
        xs, _, es = zip(*self.samples, strict=True)
        yield Probability("rejection", weighted_mean(xs, es))
        yield Mistake(
            weighted_mean(xs, [1] * len(xs)), "This estimates P(X = 1). Reject the samples with E = 0."
        )
        yield Mistake(
            lambda rejection: rejection * sum(es) / len(es), "Divide by the number of samples kept."
        )

        hits, tables = [x for x, _ in self.clamped], [self.factors(*each) for each in self.clamped]
        yield kit.Vector(
            "weights", [row[2] for row in tables], entries="sample {n}", within=(0, 1), alone=True
        )
        yield Mistake([prod(row) for row in tables], "X and Y were sampled, so only the evidence is weighed.")

        yield Probability("weighted", lambda weights: weighted_mean(hits, weights), exam=True)
        yield Mistake(
            weighted_mean(hits, [1] * len(hits)), "The weights are ignored. Add weights, not samples."
        )
        by_count = "Divide by the sum of the weights, not by the number of samples."
        yield Mistake(lambda weights, weighted: weighted * sum(weights) / len(hits), by_count)

        rows = [self.factors(x, self.current) for x in (0, 1)]
        yield Probability("gibbs", weighted_mean([0, 1], [prod(row) for row in rows]), alone=True)
        yield Mistake(prod(rows[1]), "This is the joint. Normalise over both values of X.", credit="1/2")
        yield Mistake(self.prior, "This is the prior. The children of X are evidence about it.")
        for child, name in enumerate("YE", 1):
            partial = weighted_mean([0, 1], [prod(row[:child] + row[child + 1 :]) for row in rows])
            yield Mistake(partial, f"{name} is a child of X, so its table counts too.", sometimes=True)

        def shifts(weights: list[Exact]) -> dict[str, Exact]:
            now, extra = weighted_mean(hits, weights), zip(CASES.items(), self.evidence, strict=True)
            return {case: w * abs(x - now) / (sum(weights) + w) for (case, (x, _)), w in extra}

        moved = shifts([row[2] for row in tables])
        tied = [case for case in CASES if moved[case] == max(moved.values())][1:]
        yield kit.Choice("furthest", shifts, options=list(CASES), lettered=True, also=tied, why=PULL)
        joint = [prod(self.factors(*case)) for case in CASES.values()]
        yield {"posterior": weighted_mean([x for x, _ in CASES.values()], joint)}
        yield {"rows": rows, "moved": moved, "kept": [x for x, _, e in self.samples if e]}
