from typing import Self

import numpy as np

from exercises.kit import Draw, FunctionExercise, Mistake, exercise
from solutions.probability import Table, normalise


def conditional_table(joint: np.ndarray) -> np.ndarray:
    """Return the table of P(B | A), from the joint distribution of A and B.

    `joint` is a two-dimensional array that sums to 1, where `joint[a, b]` is
    P(A = a, B = b). The result has the same shape, and its entry `[a, b]` is
    P(B = b | A = a). Where P(A = a) is 0, that row of the result is all zeros.
    """
    marginal = joint.sum(axis=1, keepdims=True)
    return joint / np.where(marginal > 0, marginal, 1)


def _solved(joint: Table) -> np.ndarray:
    return np.array([normalise(row) if any(row) else row for row in joint], dtype=float)


@exercise("code-conditional-table", topic="Functions", title="A conditional table in Python")
class CodeConditionalTable(FunctionExercise):
    """Write `conditional_table(joint)`, which turns P(A, B) into P(B | A)."""

    model = conditional_table
    exact = _solved
    examples = ((np.array([[0.1, 0.3], [0.12, 0.48]]),), (np.array([[0.1, 0.1, 0.2], [0.3, 0.0, 0.3]]),))
    tolerance = 1e-6  # Room for the tiny constant that many add to a divisor.
    explanation = (
        r"$P(b \mid a) = P(a, b) / P(a)$, and $P(a)$ is the sum of row $a$. `keepdims` makes those sums a "
        "column, so that each divides its own row."
    )
    mistakes = (
        Mistake(lambda joint: joint, "It agrees with the joint table, not normalised."),
        Mistake(
            lambda joint: conditional_table(joint.T).T,
            "It agrees with P(A | B): columns normalised.",
            credit="1/2",
        ),
        Mistake(lambda joint: conditional_table(joint).T, "It agrees with rows and columns swapped."),
        Mistake(
            lambda joint: joint / joint.sum(axis=1),
            "It agrees with row sums that are broadcast across the columns. Try `keepdims=True`.",
        ),
        Mistake(
            lambda joint: joint / joint.sum(axis=1, keepdims=True),
            "It agrees with dividing a row of zeros by its sum.",
        ),
    )

    @classmethod
    def draw(cls, rng: Draw) -> Self:
        def table(rows: int, columns: int) -> np.ndarray:
            return np.reshape([n / 100 for n in rng.counts(rows * columns, 100)], (rows, columns))

        def with_zeros(rows: int, columns: int) -> np.ndarray:
            places = rng.sample(range(columns), rows)
            return np.array([np.insert(*at, 0) for at in zip(table(rows, columns - 1), places, strict=True)])

        def with_empty_row(rows: int, columns: int) -> np.ndarray:
            return np.insert(table(rows - 1, columns), rng.integer(0, rows - 1), 0, axis=0)

        groups = {
            "a square table": [table(2, 2), table(3, 3), table(5, 5)],
            "a table that is not square": [table(1, 3), table(3, 1), table(3, 2), table(4, 6)],
            "some entries that are zero": [with_zeros(2, 2), with_zeros(3, 3), with_zeros(4, 4)],
            "a row of zeros": [with_empty_row(2, 2), with_empty_row(3, 3), with_empty_row(4, 4)],
        }
        return cls.with_cases({name: zip(tables) for name, tables in groups.items()})
