from sympy import Rational

from exercises.kit import Chance, Draw, Mistake, Probability, Steps, exercise, given, require

MARGINALS = "This multiplies marginal probabilities, which is right only for independent events."


@exercise("chain-rule", topic="Probability", title="The chain rule of probability")
class ChainRule:
    """Joint probabilities from conditionals, and a missing conditional from a joint."""

    conditionals: tuple[Chance, Chance, Chance] = given("[P(A), P(B | A), P(C | A, B)].")
    marginals: tuple[Chance, Chance] = given("[P(B), P(C)], which are printed but not needed.")
    joint: Chance = given("P(A, B, C, D).")

    def draw(self, rng: Draw) -> None:
        a, b = (rng.decimal("0.2", "0.9", step="0.05") for _ in range(2))
        self.conditionals = a, b, rng.decimal("0.2", "0.9")
        a, b, c = self.conditionals
        two, three = a * b, a * b * c
        limits = (two, two + 1 - a), (three, three + 1 - two)
        self.marginals = _between(rng, *limits[0], parts=20), _between(rng, *limits[1], parts=20)
        self.joint = _between(rng, three / 10, three * 9 / 10, parts=1000)
        require(min(a, b, c, *self.marginals, self.joint) > 0, "every probability must be above 0")
        for name, p, (low, high) in zip("BC", self.marginals, limits, strict=True):
            span = f"between {float(low):g} and {float(high):g}"
            require(low <= p <= high, f"the conditionals put P({name}) {span}")
        require(self.joint <= three, f"P(A, B, C, D) cannot exceed P(A, B, C), which is {float(three):g}")

    def solve(self) -> Steps:
        (a, b, c), (p_b, p_c), joint = self.conditionals, self.marginals, self.joint
        yield Probability("two", a * b)
        yield Mistake(a * p_b, MARGINALS)
        yield Mistake(b, "This is the conditional. Weight it by the probability of its condition.")
        yield Mistake(p_b * b, "P(B | A) goes with the probability of its condition, which is not B.")

        yield Probability("three", lambda two: two * c)
        yield Mistake(a * p_b * p_c, MARGINALS)
        yield Mistake(lambda two: two * p_c, "The last factor must be conditioned on both earlier events.")
        yield Mistake(b * c, "The first factor, P(A), is left out.")

        yield Probability("conditional", lambda three: joint / three)
        yield Mistake(joint / (a * p_b * p_c), "The divisor is a product of marginals, not the joint.")
        everything = "Divide by the joint probability of everything that is given."
        yield Mistake(joint / c, everything)
        yield Mistake(lambda two: joint / two, everything)
        yield Mistake(joint, "This is the joint. Divide it by the probability of the condition.")
        yield Mistake(lambda three: joint * three, "This multiplies. To condition on an event, divide.")


def _between(rng: Draw, low: Rational, high: Rational, parts: int) -> Rational:
    """A multiple of 1/`parts` strictly between the limits, or else their midpoint."""
    first, last = (low * parts).floor() + 1, (high * parts).ceiling() - 1
    return Rational(rng.integer(first, last), parts) if first <= last else (low + high) / 2
