from math import exp, lgamma, log

from sympy import Rational, floor

from exercises import kit
from exercises.kit import Draw, Exact, Integer, Mistake, Positive, Probability, Steps, Vector, exercise, given
from solutions import beta

NO_PRIOR = "The prior is ignored."
NO_DATA = "This is from the prior alone. Use the posterior."


def curve(a: float, b: float) -> list[tuple[float, float]]:
    """The density, for a picture."""
    area, grid = lgamma(a) + lgamma(b) - lgamma(a + b), [n / 100 for n in range(1, 100)]
    return [(x, exp((a - 1) * log(x) + (b - 1) * log(1 - x) - area)) for x in grid]


GREEK = {"alpha": "a", "α": "a", "beta": "b", "β": "b"}


@exercise("beta-posterior", topic="Estimation", title="A Beta prior and its posterior")
class BetaPosterior:
    """The posterior over an unknown chance, and its maximum-likelihood, MAP and predictive estimates."""

    prior: tuple[Positive, Positive] = given("The parameters [a, b] of the Beta prior.")
    heads: int = given("The number of successes.", ge=0, le=1000)
    tails: int = given("The number of failures.", ge=0, le=1000)
    target: Exact

    def draw(self, rng: Draw) -> None:
        self.prior = tuple(map(Rational, rng.integers(2, 2, 9)))
        self.heads, self.tails = rng.integers(2, 1, 15)
        a, b = beta.posterior(*self.prior, self.heads, self.tails)
        if max(self.prior) > 1000:
            raise kit.Refused("the prior's parameters can be at most 1000")
        kit.require(self.heads + self.tails, "with no trials there is no maximum-likelihood estimate")
        kit.require(min(a, b) >= 1, "the posterior has no MAP estimate, as a parameter of it is below 1")
        gap = abs(beta.mean(*self.prior) - Rational(self.heads, self.heads + self.tails))
        kit.prefer(gap > Rational(1, 8), "the prior and the data agree")
        higher = [Rational(n, 20) for n in range(10, 20) if Rational(n - 1, 20) > beta.mean(a, b)]
        self.target = rng.choice(higher[:5] or [beta.mean(2 * a + b, b)])

    def solve(self) -> Steps:
        (a, b), h, t = self.prior, self.heads, self.tails
        yield {"curves": {"posterior": curve(float(a + h), float(b + t)), "prior": curve(float(a), float(b))}}
        updated = beta.posterior(a, b, h, t)
        yield Vector(
            "posterior",
            updated,
            entries=["a", "b"],
            family="Beta",
            synonyms=GREEK,
            exact=True,
            within=(0, None),
        )
        yield Mistake([h, t], NO_PRIOR)
        yield Mistake([a + t, b + h], "Successes add to the first parameter, and failures to the second.")
        yield Mistake([a + h - 1, b + t - 1], "These are the exponents, not the parameters.", credit="1/2")
        yield Mistake([a + h, b + h + t], "Only the failures add to the second parameter.")

        yield Probability("ml", Rational(h, h + t), alone=True)
        yield Mistake(beta.mean(a + h, b + t), "Maximum likelihood takes no notice of the prior.")

        yield Probability("map", lambda posterior: beta.mode(*posterior), exam=True)
        yield Mistake(lambda posterior: beta.mean(*posterior), "This is the posterior's mean, not its mode.")
        yield Mistake(Rational(h, h + t), NO_PRIOR)
        yield Mistake(beta.mode(a, b) if min(a, b) > 1 else None, NO_DATA)

        yield Probability("predictive", lambda posterior: beta.mean(*posterior))
        yield Mistake(lambda posterior: beta.mode(*posterior), "This is the mode. Average over every θ.")
        yield Mistake(Rational(h, h + t), NO_PRIOR)
        yield Mistake(beta.mean(a, b), NO_DATA)

        def run(a: Exact, b: Exact) -> Exact:
            return floor(beta.successes_to_reach(self.target, a, b)) + 1

        yield {"exactly": beta.successes_to_reach(self.target, a + h, b + t)}
        why = "Each further success adds 1 to the first parameter, and so to the total as well."
        yield Integer("run", lambda posterior: run(*posterior), within=(1, None), why=why)
        yield Mistake(lambda run: run - 1, "With this many, it is not yet above the target.", credit="1/2")
        yield Mistake(lambda run: run + h, "Count only the further successes.", credit="1/2")
        yield Mistake(run(h, t), NO_PRIOR, sometimes=True)
