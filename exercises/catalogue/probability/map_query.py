from collections.abc import Sequence
from itertools import chain, product
from typing import Annotated, TypeAlias

from pydantic import Field
from sympy import Rational

from exercises import kit
from exercises.kit import Choice, Draw, Mistake, Steps, exercise, given, largest, prefer, require
from solutions.bayes import joint_table
from solutions.extremes import argmax
from solutions.probability import Table, column_marginal, row_marginal

Size: TypeAlias = Annotated[int, Field(ge=2, le=4)]
Shares: TypeAlias = Annotated[kit.Shares, Field(min_length=2, max_length=4)]
Rows: TypeAlias = Annotated[list[Shares], Field(min_length=2, max_length=4)]
Chances: TypeAlias = Annotated[list[kit.Chance], Field(min_length=2, max_length=4)]

ALONE = "Each variable was maximised alone. The MAP is the single most probable pair."
FROM_PAIR = "This is read off the most probable pair. Sum the other variable out first."
IGNORED = "This ignores the evidence. Weight each pair by how likely it makes the evidence."


@exercise("map-query", topic="Probability", title="MAP queries")
class MapQuery:
    """The most probable explanation and the marginal MAP, with and without evidence."""

    prior: Shares = given("P(A).", shape="shape[0]")
    conditional: Rows = given("P(B | A), with a row for each value of A.", shape="shape[0], shape[1]")
    likelihoods: Chances = given("The probability of the evidence, for each value of B.", shape="shape[1]")
    shape: tuple[Size, Size] = kit.option("How many values A and B have, where no table is pinned.", (3, 3))

    def draw(self, rng: Draw) -> None:
        height, width = self.shape
        self.prior = rng.distribution(height, parts=20, least=3)
        self.conditional = [rng.distribution(width, parts=10) for _ in range(height)]
        self.likelihoods = [Rational(n, 10) for n in rng.sample(range(1, 10), width)]
        joint, weighted = self._tables()
        require(any(chain(*weighted)), "the evidence has probability 0, so nothing can be conditioned on it")
        prefer(_pair(joint) != _alone(joint), "the MAP and the marginal MAPs agree")
        prefer(_pair(weighted) != _pair(joint), "the evidence leaves the MAP where it was")

    def _tables(self) -> tuple[Table, Table]:
        """P(a, b) and P(a, b, e)."""
        joint = joint_table(self.prior, self.conditional)
        return joint, [[p * q for p, q in zip(row, self.likelihoods, strict=True)] for row in joint]

    def solve(self) -> Steps:
        joint, weighted = self._tables()
        a, b = kit.numbered("a{i}", len(joint)), kit.numbered("b{i}", len(joint[0]))
        pair = {(i, j): f"({a[i]}, {b[j]})" for i, j in product(range(len(a)), range(len(b)))}
        pairs, firsts, seconds = list(pair.values()), [a[i] for i, _ in pair], [b[j] for _, j in pair]
        (best_a, best_b), best, best_given = _alone(joint), _pair(joint), _pair(weighted)
        yield {"joint": joint, "weighted": weighted, "best": best, "best_given": best_given}
        yield {"by_b": column_marginal(joint), "by_a": row_marginal(weighted)}

        yield Choice("map", pair[best], options=pairs, why="Compare P(a) P(b | a) over all the pairs.")
        yield Mistake(pair[best_a, best_b], ALONE)
        for j in argmax(dict(enumerate(self.conditional[best_a]))):
            yield Mistake(pair[best_a, j], "This fixes A first and then picks B. Compare all the pairs.")

        yield kit.Probability("map_probability", lambda map: largest(map, chain(*joint)))
        unweighted = "This is a conditional probability. Multiply it by P(A)."
        yield Mistake(lambda map: largest(map, chain(*self.conditional)), unweighted)
        yield Mistake(self.prior[best_a] * column_marginal(joint)[best_b], ALONE, sometimes=True)

        yield Choice("marginal_a", a[best_a], options=a, alone=True, why="Summing B out leaves P(A).")
        yield Mistake(lambda map: largest(map, firsts), FROM_PAIR)
        why = "Weight each row of P(B | A) by P(a), and then add each column."
        yield Choice("marginal_b", b[best_b], options=b, alone=True, why=why)
        yield Mistake(lambda map: largest(map, seconds), FROM_PAIR)

        why = "Compare P(a) P(b | a) P(e | b) over all the pairs."
        yield Choice("map_given", pair[best_given], options=pairs, alone=True, why=why, exam=True)
        yield Mistake(pair[_alone(weighted)], ALONE)
        yield Mistake(lambda map: map, IGNORED)
        why = "For each a, add P(a, b, e) over every b, and compare the sums."
        yield Choice("marginal_given", a[_alone(weighted)[0]], options=a, alone=True, why=why)
        yield Mistake(lambda map_given: largest(map_given, firsts), FROM_PAIR)
        yield Mistake(lambda marginal_a: marginal_a, IGNORED)


def _best(values: Sequence[Rational]) -> int:
    winners = argmax(dict(enumerate(values)))
    require(len(winners) == 1, "two answers tie for the highest probability")
    return winners[0]


def _pair(table: Table) -> tuple[int, int]:
    return divmod(_best(list(chain(*table))), len(table[0]))


def _alone(table: Table) -> tuple[int, int]:
    return _best(row_marginal(table)), _best(column_marginal(table))
