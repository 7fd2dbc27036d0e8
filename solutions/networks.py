"""Bayesian networks over discrete variables."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from math import prod

from sympy import Rational

from solutions.graphs import Dag, open_paths


@dataclass(frozen=True)
class Variable:
    name: str
    states: tuple[str, ...]
    parents: tuple[str, ...]
    table: tuple[tuple[Rational, ...], ...]
    """A row for each combination of the parents' states, the last parent's changing fastest.

    There are no rows where the table is not known or not needed.
    """


@dataclass(frozen=True)
class Lookup:
    """One entry of a table: P(variable = state | its parents' states)."""

    variable: str
    state: str
    given: Mapping[str, str]
    value: Rational


@dataclass(frozen=True)
class Network:
    variables: tuple[Variable, ...]

    @cached_property
    def named(self) -> dict[str, Variable]:
        return {variable.name: variable for variable in self.variables}

    @cached_property
    def dag(self) -> Dag:
        return Dag([(parent, v.name) for v in self.variables for parent in v.parents], self.named)

    def combinations(self, names: Iterable[str]) -> list[tuple[str, ...]]:
        """Every assignment to these variables, the last one's state changing fastest."""
        return list(product(*(self.named[name].states for name in names)))

    def size(self, names: Iterable[str]) -> int:
        return prod(len(self.named[name].states) for name in names)

    @property
    def entries(self) -> int:
        return sum(len(variable.table) * len(variable.states) for variable in self.variables)

    def with_ancestors(self, names: Iterable[str]) -> "Network":
        """The least network that has the same distribution over these variables."""
        return Network(tuple(self.named[name] for name in self.dag.with_ancestors(names)))

    def needed_for(self, names: Collection[str], observed: Collection[str]) -> "Network":
        """What P(names | observed) depends on. An observed variable whose table cancels is left without one.

        >>> [(v.name, bool(v.table)) for v in STUDENT.needed_for(["L"], observed=["G"]).variables]
        [('G', False), ('L', True)]
        """
        ancestral = self.with_ancestors([*names, *observed])
        linked = {node for name in names for node in open_paths(ancestral.dag.moral_edges(), name, observed)}
        tabled = {v.name for v in ancestral.variables if not linked.isdisjoint([v.name, *v.parents])}
        return Network(
            tuple(
                v if v.name in tabled else replace(v, parents=(), table=())
                for v in ancestral.variables
                if v.name in tabled or v.name in observed
            )
        )

    def rows(self, name: str) -> dict[tuple[str, ...], tuple[Rational, ...]]:
        """A variable's table, by its parents' states."""
        variable = self.named[name]
        return dict(zip(self.combinations(variable.parents), variable.table, strict=True))

    def look_up(self, name: str, assignment: Mapping[str, str]) -> Lookup:
        variable = self.named[name]
        given = {parent: assignment[parent] for parent in variable.parents}
        row = self.rows(name)[tuple(given.values())]
        return Lookup(name, assignment[name], given, row[variable.states.index(assignment[name])])

    def factors(self, assignment: Mapping[str, str]) -> list[Lookup]:
        return [self.look_up(name, assignment) for name in self.named]

    def joint(self, assignment: Mapping[str, str]) -> Rational:
        """The chain rule for Bayesian networks: Π P(xᵢ | parents of xᵢ).

        >>> STUDENT.joint({"I": "i1", "D": "d0", "G": "g2", "S": "s1", "L": "l0"})
        72/15625
        """
        return prod(factor.value for factor in self.factors(assignment))


def free_parameters(states: int, parents_states: Iterable[int] = ()) -> int:
    """Each row of a table sums to 1, which fixes its last entry.

    >>> free_parameters(3, [2, 2])
    8
    """
    return (states - 1) * prod(parents_states)


def _variable(name: str, states: str, parents: str, *rows: str) -> Variable:
    table = tuple(tuple(map(Rational, row.split())) for row in rows)
    return Variable(name, tuple(states.split()), tuple(parents.split()), table)


STUDENT = Network(
    (
        _variable("D", "d0 d1", "", "0.6 0.4"),
        _variable("I", "i0 i1", "", "0.7 0.3"),
        _variable("G", "g1 g2 g3", "I D", "0.3 0.4 0.3", "0.05 0.25 0.7", "0.9 0.08 0.02", "0.5 0.3 0.2"),
        _variable("S", "s0 s1", "I", "0.95 0.05", "0.2 0.8"),
        _variable("L", "l0 l1", "G", "0.1 0.9", "0.4 0.6", "0.99 0.01"),
    )
)
"""The student network of Koller and Friedman, Probabilistic Graphical Models (2009)."""
