"""Markov networks of binary variables, with a potential on each edge (Koller and Friedman, section 4.2)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod

from sympy import Rational

from solutions.graphs import Edge
from solutions.probability import Table


@dataclass(frozen=True)
class MarkovNetwork:
    edges: Sequence[Edge]
    potentials: Sequence[Table]
    """For each edge, a row for each value of its first variable."""

    @property
    def nodes(self) -> list[str]:
        return sorted({node for edge in self.edges for node in edge})

    def assignments(self, fixed: Mapping[str, int]) -> list[dict[str, int]]:
        """Those that agree with `fixed`."""
        choices = ([fixed[node]] if node in fixed else [0, 1] for node in self.nodes)
        return [dict(zip(self.nodes, values, strict=True)) for values in product(*choices)]

    def factors(self, at: Mapping[str, int]) -> list[Rational]:
        return [table[at[a]][at[b]] for (a, b), table in zip(self.edges, self.potentials, strict=True)]

    def weights(self, fixed: Mapping[str, int]) -> list[Rational]:
        """The product of the potentials, for each assignment that agrees with `fixed`."""
        return [prod(self.factors(at)) for at in self.assignments(fixed)]

    def weight(self, fixed: Mapping[str, int]) -> Rational:
        """Their sum. With nothing fixed, it is the partition function.

        >>> pair = MarkovNetwork([("A", "B")], [[[30, 5], [1, 10]]])
        >>> pair.weight({}), pair.weight({"A": 1})
        (46, 11)
        """
        return Rational(sum(self.weights(fixed)))
