from math import prod
from typing import Self

from sympy import Rational

from exercises.draw import Draw, require
from exercises.exercise import exercise
from exercises.parts.basic import Mistake, Probability, Solution
from exercises.values import Exact
from solutions.errors import Refused

MARGINALS = "This multiplies marginal probabilities, which is right only for independent events."


@exercise("chain-rule", topic="Probability", title="The chain rule of probability")
class ChainRule:
    """Joint probabilities from conditionals, and a missing conditional from a joint."""

    story: str
    conditionals: tuple[Exact, Exact, Exact]
    marginals: tuple[Exact, Exact]
    joint: Exact

    @classmethod
    def draw(
        cls,
        rng: Draw,
        conditionals: tuple[Exact, Exact, Exact] | None = None,
        marginals: tuple[Exact, Exact] | None = None,
        joint: Exact | None = None,
    ) -> Self:
        """
        conditionals: [P(A), P(B | A), P(C | A, B)].
        marginals: [P(B), P(C)], which are printed but not needed.
        joint: P(A, B, C, D).
        """
        if not all(
            0 < p <= 1 for p in (*(conditionals or ()), *(marginals or ()), 1 if joint is None else joint)
        ):
            raise Refused("every probability must be above 0 and at most 1")
        a, b, c = conditionals or (
            rng.decimal("0.2", "0.9", step="0.05"),
            rng.decimal("0.2", "0.9", step="0.05"),
            rng.decimal("0.2", "0.9"),
        )
        ranges = [(a * b, a * b + 1 - a), (a * b * c, a * b * c + 1 - a * b)]
        p_b, p_c = marginals or (_between(rng, *limits, unit=Rational(1, 20)) for limits in ranges)
        for name, p, (low, high) in zip("BC", (p_b, p_c), ranges, strict=True):
            require(
                low <= p <= high, f"the conditionals put P({name}) between {float(low):g} and {float(high):g}"
            )
        joint = joint or _between(rng, a * b * c / 10, a * b * c * 9 / 10, unit=Rational(1, 1000))
        require(joint <= a * b * c, f"P(A, B, C, D) cannot exceed P(A, B, C), which is {float(a * b * c):g}")
        return cls(
            rng.choice(["basket", "email", "clinic", "commute", "streaming"]), (a, b, c), (p_b, p_c), joint
        )

    def solve(self) -> Solution:
        (a, b, c), (p_b, p_c), joint = self.conditionals, self.marginals, self.joint
        three = prod(self.conditionals)
        parts = [
            Probability("two", a * b, mistakes=[Mistake(a * p_b, MARGINALS)]),
            Probability(
                "three",
                three,
                follows=lambda two: two * c,
                mistakes=[
                    Mistake(a * p_b * p_c, MARGINALS),
                    Mistake(a * b * p_c, "The last factor must be conditioned on both earlier events."),
                    Mistake(b * c, "The first factor, P(A), is left out."),
                ],
            ),
            Probability(
                "conditional",
                joint / three,
                follows=lambda three: joint / three,
                mistakes=[
                    Mistake(joint / (a * p_b * p_c), "The divisor is a product of marginals, not the joint."),
                    Mistake(joint / c, "Divide by the joint probability of everything that is given."),
                    Mistake(
                        joint,
                        "This is the joint. It must still be divided by the probability of the condition.",
                    ),
                ],
            ),
        ]
        return Solution(parts)


def _between(rng: Draw, low: Rational, high: Rational, unit: Rational) -> Rational:
    """A multiple of `unit` strictly between the limits, or else their midpoint."""
    first, last = low // unit + 1, -(-high // unit) - 1
    return unit * rng.integer(first, last) if first <= last else (low + high) / 2
