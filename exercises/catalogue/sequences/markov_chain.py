from math import lcm

from sympy import Rational

from exercises import kit
from exercises.kit import Distribution, Draw, Mistake, Shares, Steps, exercise, given, prefer, size
from solutions import markov_chains
from solutions.markov_chains import advance
from solutions.probability import column_marginal, normalise, transpose

TRANSPOSED = "The matrix is transposed. A row is the state that is left, so add down each column."
UNIFORM = "Equal shares solve Tπ = π for any chain. With a row for each state that is left, solve πT = π."


@exercise("markov-chain", topic="Markov chains and hidden Markov models", title="A Markov chain")
class MarkovChain:
    """The distribution after two steps, the stationary one, and the effect of slowing a state's exits."""

    initial: Shares = given("The distribution at step 0.", shape="states")
    transition: list[Shares] = given("A row for each state that is left.", shape="states, states")
    sticky: int
    slowing: int
    states: int = size("The number of states.", 3, (2, 4), pinned=(2, 5))

    @property
    def arrows(self) -> dict[tuple[int, int], Rational]:
        return {(i, j): p for i, row in enumerate(self.transition, 1) for j, p in enumerate(row, 1) if p}

    def draw(self, rng: Draw) -> None:
        rows = [rng.distribution(self.states, parts=10) for _ in range(self.states)]
        if self.states > 2:  # A missing arrow gives the balance equations an easy start.
            source, target = rng.sample(range(self.states), 2)
            rows[source] = rng.distribution(self.states - 1, parts=10)
            rows[source].insert(target, Rational(0))
        self.initial, self.transition = rng.distribution(self.states, parts=10), rows
        self.sticky, self.slowing = rng.integer(0, self.states - 1), rng.integer(2, 4)
        shares = markov_chains.stationary(self.transition)
        prefer(max(share.q for share in shares) <= 4**self.states, "the stationary shares are awkward")
        prefer(len(set(map(tuple, self.transition))) == self.states, "two states have the same row")

    def solve(self) -> Steps:
        start, matrix, k, slowing = self.initial, self.transition, self.sticky, self.slowing
        backwards = transpose(matrix)

        yield Distribution("after_1", advance(start, matrix), entries="state {n}")
        yield Mistake(advance(start, backwards), TRANSPOSED)

        yield Distribution("after_2", lambda after_1: advance(after_1, matrix), entries="state {n}")
        yield Mistake(lambda after_1: advance(after_1, backwards), TRANSPOSED)
        yield Mistake(advance(advance(start, backwards), backwards), TRANSPOSED)
        yield Mistake(lambda after_1: after_1, "This is one step. Apply the matrix again.")
        squared = [[p**2 for p in row] for row in matrix]
        yield Mistake(advance(start, squared), "Two steps take the matrix's square, not each entry's.")

        shares = markov_chains.stationary(matrix)
        yield {"ratios": [share * lcm(*(each.q for each in shares)) for share in shares]}
        yield Distribution("stationary", shares, entries="state {n}", marks=2, alone=True, exam=True)
        yield Mistake(normalise([1] * len(matrix)), UNIFORM)
        yield Mistake(
            normalise(column_marginal(matrix)), "Averaging the rows takes the states as equally likely."
        )
        yield Mistake(
            advance(advance(start, matrix), matrix), "Two steps are not the long run. Solve πT = π."
        )

        def slowed(stationary: list[Rational]) -> Rational:
            return slowing * stationary[k] / (1 + (slowing - 1) * stationary[k])

        yield kit.Probability("slowed", slowed)
        yield Mistake(
            lambda stationary: slowing * stationary[k], "The shares must still sum to 1.", credit="1/2"
        )
        yield Mistake(lambda stationary: stationary[k], "Each visit now lasts longer, so the share changes.")
