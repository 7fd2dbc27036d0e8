from collections.abc import Sequence
from itertools import chain
from typing import Annotated, Self

from pydantic import Field
from sympy import Rational

from exercises.draw import Draw, require
from exercises.exercise import exercise
from exercises.parts.basic import Choice, Mistake, Probability, Solution, SolvedPart, following
from exercises.printing import sym
from exercises.values import Exact, Grid
from solutions.bayes import joint_table
from solutions.errors import Refused
from solutions.extremes import argmax
from solutions.linear import dot
from solutions.probability import Table, check_distribution, column_marginal, row_marginal

Size = Annotated[int, Field(ge=2, le=4)]
Chances = Annotated[list[Exact], Field(min_length=2, max_length=4)]

ALONE = "Each variable was maximised alone. The MAP is the single most probable pair."
FROM_PAIR = "This is read off the most probable pair. Sum the other variable out first."
IGNORED = "This ignores the evidence. Weight each pair by how likely it makes the evidence."


@exercise("map-query", topic="Probability", title="MAP queries")
class MapQuery:
    """The most probable explanation and the marginal MAP, with and without evidence."""

    story: str
    prior: list[Exact]
    conditional: list[list[Exact]]
    likelihoods: list[Exact]

    @classmethod
    def draw(
        cls,
        rng: Draw,
        prior: Chances | None = None,
        conditional: Annotated[Grid, Field(min_length=2, max_length=4)] | None = None,
        likelihoods: Chances | None = None,
        shape: tuple[Size, Size] = (3, 3),
    ) -> Self:
        """
        prior: P(A).
        conditional: P(B | A), with a row for each value of A.
        likelihoods: The probability of the evidence, for each value of B.
        shape: How many values A and B have, where no table is pinned.
        """
        height = len(prior or conditional or range(shape[0]))
        width = len(conditional[0] if conditional else likelihoods or range(shape[1]))
        if not 2 <= width <= 4:
            raise Refused("B must have two to four values")
        drawn = cls(
            rng.choice(["weather", "machine", "speech", "plain"]),
            prior or rng.distribution(height, parts=20, least=3),
            conditional or [rng.distribution(width, parts=10) for _ in range(height)],
            likelihoods or [Rational(n, 10) for n in rng.sample(range(1, 10), width)],
        )
        drawn._check()
        joint = joint_table(drawn.prior, drawn.conditional)
        require(_pair(joint) != _alone(joint) or rng.chance(40), "the MAP and the marginal MAPs agree")
        if not likelihoods:
            moved = _pair(_weighted(joint, drawn.likelihoods)) != _pair(joint)
            require(moved or rng.chance(20), "the evidence leaves the MAP where it was")
        return drawn

    @property
    def a(self) -> list[str]:
        return [f"a{i}" for i in range(len(self.prior))]

    @property
    def b(self) -> list[str]:
        return [f"b{j}" for j in range(len(self.likelihoods))]

    @property
    def headings(self) -> list[str]:
        return ["$A$", "$P(A)$", *(rf"$P({sym(b)} \mid A)$" for b in self.b)]

    @property
    def rows(self) -> list[list[Rational]]:
        return [[p, *row] for p, row in zip(self.prior, self.conditional, strict=True)]

    def _check(self) -> None:
        if len(self.conditional) != len(self.prior) or len(self.conditional[0]) != len(self.likelihoods):
            raise Refused(
                "P(B | A) needs a row for each entry of the prior, and a column for each likelihood"
            )
        check_distribution(self.prior, "the entries of P(A)")
        for name, row in zip(self.a, self.conditional, strict=True):
            check_distribution(row, f"the entries of P(B | {name})")
        if not all(0 <= p <= 1 for p in self.likelihoods):
            raise Refused("a likelihood is a probability, between 0 and 1")
        if not any(self.likelihoods):
            raise Refused("the evidence has probability 0, so nothing can be conditioned on it")

    def solve(self) -> Solution:
        joint = joint_table(self.prior, self.conditional)
        weighted = _weighted(joint, self.likelihoods)
        pairs = [f"({a}, {b})" for a in self.a for b in self.b]
        (i, j), (k, m) = _pair(joint), _pair(weighted)
        (best_a, best_b), (given_a, given_b) = _alone(joint), _alone(weighted)

        def pair(row: int, column: int) -> str:
            return pairs[row * len(self.b) + column]

        greedy = [pair(best_a, column) for column in argmax(dict(enumerate(self.conditional[best_a])))]
        parts: list[SolvedPart] = [
            Choice(
                "map",
                pair(i, j),
                options=pairs,
                mistakes=[
                    Mistake(pair(best_a, best_b), ALONE),
                    *(
                        Mistake(wrong, "This fixes A first and then picks B. Compare all the pairs.")
                        for wrong in greedy
                    ),
                ],
            ),
            Probability(
                "map_probability",
                joint[i][j],
                follows=following(["map"], lambda chosen: dot(chosen, list(chain(*joint)))),
                mistakes=[
                    Mistake(
                        self.conditional[i][j], "This is a conditional probability. Multiply it by P(A)."
                    ),
                    Mistake(self.prior[best_a] * column_marginal(joint)[best_b], ALONE, sometimes=True),
                ],
            ),
            Choice("marginal_a", self.a[best_a], options=self.a, mistakes=[Mistake(self.a[i], FROM_PAIR)]),
            Choice("marginal_b", self.b[best_b], options=self.b, mistakes=[Mistake(self.b[j], FROM_PAIR)]),
            Choice(
                "map_given",
                pair(k, m),
                exam=True,
                options=pairs,
                mistakes=[Mistake(pair(given_a, given_b), ALONE), Mistake(pair(i, j), IGNORED)],
            ),
            Choice(
                "marginal_given",
                self.a[given_a],
                options=self.a,
                mistakes=[Mistake(self.a[k], FROM_PAIR), Mistake(self.a[best_a], IGNORED)],
            ),
        ]
        working = {"joint": joint, "weighted": weighted, "best": (i, j), "best_given": (k, m)}
        return Solution(parts, working | {"by_b": column_marginal(joint), "by_a": row_marginal(weighted)})


def _weighted(joint: Table, likelihoods: Sequence[Rational]) -> Table:
    return [[p * q for p, q in zip(row, likelihoods, strict=True)] for row in joint]


def _best(values: Sequence[Rational]) -> int:
    winners = argmax(dict(enumerate(values)))
    require(len(winners) == 1, "two answers tie for the highest probability")
    return winners[0]


def _pair(table: Table) -> tuple[int, int]:
    return divmod(_best(list(chain(*table))), len(table[0]))


def _alone(table: Table) -> tuple[int, int]:
    return _best(row_marginal(table)), _best(column_marginal(table))
