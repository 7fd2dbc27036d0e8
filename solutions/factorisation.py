"""Matrix factorisation: a rating is predicted by the dot product of a user's vector and an item's."""

from collections.abc import Sequence
from typing import TypeAlias

from sympy import Expr, Rational

from solutions.linear import dot
from solutions.probability import Table

Cell: TypeAlias = tuple[int, int]


def errors(ratings: Sequence[Sequence[Rational | None]], users: Table, items: Table) -> dict[Cell, Rational]:
    """Rating − prediction for each (user, item) that has a rating, row by row.

    >>> errors([[5, None]], [[1, 2]], [[1, 1], [0, 1]])
    {(0, 0): 2}
    """
    cells = ((i, j, rating) for i, row in enumerate(ratings) for j, rating in enumerate(row))
    return {(i, j): rating - dot(users[i], items[j]) for i, j, rating in cells if rating is not None}


def user_gradient(errors: dict[Cell, Expr], items: Table, user: int) -> list[Expr]:
    """The gradient of Σ error² by one user's vector: −2 Σ error × item, over the items that they rated.

    >>> user_gradient({(0, 0): 2, (1, 1): 7}, [[1, 3], [0, 1]], user=0)
    [-4, -12]
    """
    own = [(error, items[j]) for (i, j), error in errors.items() if i == user]
    return [-2 * sum(error * item[k] for error, item in own) for k in range(len(items[0]))]
