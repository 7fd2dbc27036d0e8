from collections.abc import Sequence
from typing import Annotated, Self

from pydantic import Field
from sympy import Rational

from exercises.draw import Draw
from exercises.exercise import exercise
from exercises.parts.basic import Matrix, Mistake, Probability, Solution, Vector
from exercises.values import Exact
from solutions.errors import Refused
from solutions.table_learning import class_weight, weighted_mean

STORIES = ("sweets", "mail", "patients", "customers")
CASES = ((1, 1), (1, 0), (0, 1), (0, 0))
HARD = "Each case is given wholly to its likelier class. EM shares it out by its probabilities."
UNCOUNTED = "Each kind of case is counted once. Weight it by how often it was seen."

Pair = tuple[Exact, Exact]
Count = Annotated[int, Field(ge=0, le=10**6)]


@exercise("em-step", topic="Bayesian networks", title="One step of EM")
class EmStep:
    """One E step and one M step, for a hidden binary variable with two observed children."""

    story: str
    prior: Exact
    chances: tuple[Pair, Pair]
    counts: list[int]

    @classmethod
    def draw(
        cls,
        rng: Draw,
        prior: Exact | None = None,
        chances: tuple[Pair, Pair] | None = None,
        counts: tuple[Count, Count, Count, Count] | None = None,
        cases: Annotated[int, Field(ge=8, le=1000)] = 20,
    ) -> Self:
        """
        prior: The starting P(H = 1).
        chances: The starting [P(X = 1 | H), P(Y = 1 | H)], for H = 1 and then for H = 0.
        counts: How often (X, Y) was (1, 1), (1, 0), (0, 1) and (0, 0).
        cases: The total of drawn counts.
        """
        if chances is None:
            x, y = ([Rational(n, 10) for n in rng.sample(range(2, 9), 2)] for _ in range(2))
            chances = (x[0], y[0]), (x[1], y[1])
        prior = rng.decimal("0.2", "0.8") if prior is None else prior
        if not all(0 < p < 1 for p in (prior, *chances[0], *chances[1])):
            raise Refused("every starting probability must be above 0 and below 1")
        if counts and not sum(counts):
            raise Refused("the counts are all 0")
        return cls(rng.choice(STORIES), prior, chances, list(counts or rng.counts(len(CASES), cases)))

    def solve(self) -> Solution:
        counts = self.counts
        on = [class_weight(self.prior, self.chances[0], case) for case in CASES]
        off = [class_weight(1 - self.prior, self.chances[1], case) for case in CASES]
        shares = [p / (p + q) for p, q in zip(on, off, strict=True)]
        flat = [
            p * (1 - self.prior) / (p * (1 - self.prior) + q * self.prior)
            for p, q in zip(on, off, strict=True)
        ]
        hard = [Rational(int(bool(p > q))) for p, q in zip(on, off, strict=True)]
        expected, table = _expected(shares, counts), _chances(shares, counts)
        table_slips = [
            Mistake(_chances(shares, [1] * len(CASES)), UNCOUNTED),
            Mistake(
                [
                    [p * sum(row) / sum(counts) for p in chances]
                    for chances, row in zip(table, expected, strict=True)
                ],
                "This is divided by the number of cases. Divide by the expected count of the class.",
            ),
        ]
        if all(map(sum, _expected(hard, counts))):
            table_slips.append(Mistake(_chances(hard, counts), HARD))
        parts = [
            Vector(
                "responsibilities",
                shares,
                exam=True,
                marks=2,
                entries=[f"X={x} Y={y}" for x, y in CASES],
                within=(0, 1),
                mistakes=[
                    Mistake(hard, HARD),
                    Mistake(on, "These are joint probabilities. Divide each by the probability of its case."),
                    Mistake(flat, "The prior of the hidden variable is left out."),
                ],
            ),
            Probability(
                "prior",
                weighted_mean(shares, counts),
                follows=lambda responsibilities: weighted_mean(responsibilities, counts),
                mistakes=[
                    Mistake(weighted_mean(hard, counts), HARD),
                    Mistake(sum(shares) / len(CASES), UNCOUNTED),
                ],
            ),
            Matrix(
                "chances",
                table,
                marks=2,
                rows=["H=1", "H=0"],
                columns=["X=1", "Y=1"],
                follows=lambda responsibilities: _chances(responsibilities, counts),
                mistakes=table_slips,
            ),
        ]
        return Solution(parts, working={"on": on, "off": off, "expected": expected})


def _expected(shares: Sequence[Rational], counts: Sequence[int]) -> list[list[Rational]]:
    """How many of each kind of case are expected to have H = 1, and how many H = 0."""
    pairs = list(zip(shares, counts, strict=True))
    return [[share * count for share, count in pairs], [(1 - share) * count for share, count in pairs]]


def _chances(shares: Sequence[Rational], counts: Sequence[int]) -> list[list[Rational]]:
    return [
        [weighted_mean(seen, row) for seen in zip(*CASES, strict=True)] for row in _expected(shares, counts)
    ]
