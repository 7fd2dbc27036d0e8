"""Hidden Markov models (Rabiner, 1989). States and observations are numbered from 0."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from math import lcm

from sympy import Rational

from solutions.linear import sum_of_products
from solutions.probability import Table, transpose


@dataclass(frozen=True)
class Hmm:
    initial: Sequence[Rational]
    """The distribution of the first state that emits."""
    transition: Table
    emission: Table

    def emit(self, values: Sequence[Rational], seen: int) -> list[Rational]:
        """Each state's value, times its probability of emitting what was seen."""
        return [value * row[seen] for value, row in zip(values, self.emission, strict=True)]

    def arrivals(self, values: Sequence[Rational]) -> list[list[Rational]]:
        """For each state j, the products values(i) Tᵢⱼ."""
        return transpose(
            [[value * p for p in row] for value, row in zip(values, self.transition, strict=True)]
        )

    def step(self, values: Sequence[Rational], seen: int, join: Callable[..., Rational]) -> list[Rational]:
        """The next column of a trellis. `join` is `sum` for the forward algorithm and `max` for Viterbi's."""
        return self.emit([join(ways) for ways in self.arrivals(values)], seen)

    def trellis(self, observations: Sequence[int], join: Callable[..., Rational]) -> list[list[Rational]]:
        """
        >>> UMBRELLA.trellis([0, 0], sum)[-1], UMBRELLA.trellis([0, 0], max)[-1]
        ([621/2000, 41/1000], [567/2000, 27/1000])
        """
        first = self.emit(self.initial, observations[0])
        return list(accumulate(observations[1:], lambda v, seen: self.step(v, seen, join), initial=first))

    def factors(self, path: Sequence[int], observations: Sequence[int]) -> list[Rational]:
        """For each step, the probability of reaching its state, and then that of its observation."""
        moves = [self.initial[path[0]], *(self.transition[i][j] for i, j in pairwise(path))]
        steps = zip(moves, path, observations, strict=True)
        return [p for move, state, seen in steps for p in (move, self.emission[state][seen])]

    def joint(self, path: Sequence[int], observations: Sequence[int]) -> Rational:
        return sum_of_products([self.factors(path, observations)])

    def likeliest_paths(self, observations: Sequence[int], count: int) -> list[tuple[int, ...]]:
        """The best `count` paths, best first, by keeping that many into each state at each step.

        >>> UMBRELLA.likeliest_paths([0, 0, 1, 0, 0], 1)
        [(0, 0, 1, 0, 0)]
        """

        # Paths that are compared have equally many factors, so each table may be scaled to whole numbers.
        (initial,), transition, emission = map(_scaled, ([self.initial], self.transition, self.emission))

        def best(scored: list[tuple[int, tuple[int, ...]]]) -> list[tuple[int, tuple[int, ...]]]:
            return sorted(scored, key=lambda each: -each[0])[:count]

        kept: list[tuple[int, tuple[int, ...]]]
        kept = [(p * emission[state][observations[0]], (state,)) for state, p in enumerate(initial)]
        for seen in observations[1:]:
            into = (
                best([(p * transition[path[-1]][j] * row[seen], (*path, j)) for p, path in kept])
                for j, row in enumerate(emission)
            )
            kept = [scored for paths in into for scored in paths]
        return [path for _, path in best(kept)]


def _scaled(table: Table) -> list[list[int]]:
    rows = [list(map(Rational, row)) for row in table]
    scale = lcm(*(p.q for row in rows for p in row))
    return [[p.p * scale // p.q for p in row] for row in rows]


UMBRELLA = Hmm(
    [Rational(1, 2)] * 2,
    [[Rational(n, 10) for n in row] for row in [(7, 3), (3, 7)]],
    [[Rational(n, 10) for n in row] for row in [(9, 1), (2, 8)]],
)
"""The umbrella world of Russell and Norvig: state 0 is rain, and observation 0 an umbrella."""
