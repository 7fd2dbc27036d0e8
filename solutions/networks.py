"""Bayesian networks over discrete variables."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import prod

from sympy import Rational

from solutions.graphs import Dag


@dataclass(frozen=True)
class Variable:
    name: str
    states: tuple[str, ...]
    parents: tuple[str, ...]
    table: tuple[tuple[Rational, ...], ...]
    """A row for each combination of the parents' states, the last parent's changing fastest."""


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

    def rows(self, name: str) -> dict[tuple[str, ...], tuple[Rational, ...]]:
        """A variable's table, by its parents' states."""
        variable = self.named[name]
        conditions = product(*(self.named[parent].states for parent in variable.parents))
        return dict(zip(conditions, variable.table, strict=True))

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
