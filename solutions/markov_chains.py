"""Markov chains. A transition matrix has a row for each state that is left."""

from collections.abc import Sequence

from sympy import Matrix, Rational, eye

from solutions.errors import Refused
from solutions.linear import matrix_product
from solutions.probability import Table, normalise


def advance(distribution: Sequence[Rational], transition: Table) -> list[Rational]:
    """One step: p′(j) = Σᵢ p(i) Tᵢⱼ.

    >>> advance([Rational(1, 2), Rational(1, 2)], [[0, 1], [0, 1]])
    [0, 1]
    """
    return matrix_product([distribution], transition)[0]


def stationary(transition: Table) -> list[Rational]:
    """The distribution π with πT = π.

    >>> stationary([[Rational("0.9"), Rational("0.1")], [Rational("0.5"), Rational("0.5")]])
    [5/6, 1/6]
    """
    solution, *others = (Matrix(transition).T - eye(len(transition))).nullspace()
    if others:
        raise Refused("the chain has several stationary distributions, as two parts of it are never left")
    return normalise(list(solution))
