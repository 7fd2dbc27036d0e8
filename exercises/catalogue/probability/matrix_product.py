from typing import Annotated, Self

from pydantic import Field
from sympy import Rational

from exercises.draw import Draw
from exercises.exercise import exercise
from exercises.parts.basic import Matrix, Mistake, Solution
from exercises.printing import added, bracketed
from exercises.values import Exact, Grid
from solutions.errors import Refused
from solutions.linear import matrix_product
from solutions.probability import Table, transpose


@exercise("matrix-product", topic="Linear algebra", title="Matrix products")
class MatrixProduct:
    """A small matrix product, a transpose, and a product with that transpose."""

    a: list[list[Exact]]
    b: list[list[Exact]]
    c: list[list[Exact]]

    @classmethod
    def draw(
        cls,
        rng: Draw,
        a: Grid | None = None,
        b: Grid | None = None,
        c: Grid | None = None,
        size: Annotated[int, Field(ge=2, le=4)] = 2,
    ) -> Self:
        """
        a: The rows of A.
        b: The rows of B. It has as many as A has columns.
        c: The rows of C. It has as many as A has.
        size: The side of the square matrices A and B, where they are drawn.
        """

        def drawn(rows: int, columns: int) -> list[list[Rational]]:
            return [[rng.nonzero(-4, 7) for _ in range(columns)] for _ in range(rows)]

        a = a or drawn(len(c or b or range(size)), len(b or c or range(size)))
        return cls(a, b or drawn(len(a[0]), len(a[0])), c or drawn(len(a), len(a) + 1))

    def solve(self) -> Solution:
        a, b, c = self.a, self.b, self.c
        if len(c) != len(a):
            raise Refused("C needs as many rows as A has, for its transpose to multiply A")
        mistakes = []
        if (len(a), len(a[0])) == (len(b), len(b[0])):
            pairs = [zip(*rows, strict=True) for rows in zip(a, b, strict=True)]
            mistakes += [
                Mistake(
                    [[x * y for x, y in row] for row in pairs],
                    "This is the element-wise product. Each entry is a row of A times a column of B.",
                ),
                Mistake(matrix_product(a, transpose(b)), "This takes rows of B. It should take its columns."),
            ]
        if len(b[0]) == len(a):
            mistakes.append(Mistake(matrix_product(b, a), "This is BA. The order of a product matters."))
        entries = [entry for row in c for entry in row]
        reshaped = [entries[i : i + len(c)] for i in range(0, len(entries), len(c))]
        turned = transpose(c[::-1])
        both = matrix_product(transpose(c), a)
        parts = [
            Matrix("product", matrix_product(a, b), exam=True, marks=2, exact=True, mistakes=mistakes),
            Matrix(
                "transposed",
                transpose(c),
                exact=True,
                mistakes=[
                    Mistake(reshaped, "This only reshapes the matrix. Each row should become a column."),
                    Mistake(turned, "This rotates the matrix. The first row should become the first column."),
                ],
            ),
            Matrix(
                "transposed_product",
                both,
                marks=2,
                exact=True,
                follows=lambda transposed: matrix_product(transposed, a),
                mistakes=[
                    Mistake(transpose(both), "This is the transpose of the product that is asked for.")
                ],
            ),
        ]
        return Solution(parts, {"ab": _sums(a, b), "ca": _sums(transpose(c), a)})


def _sums(left: Table, right: Table) -> list[list[str]]:
    """A product with each entry written out."""
    return [
        [
            added(rf"{bracketed(x)} \cdot {bracketed(y)}" for x, y in zip(row, column, strict=True))
            for column in transpose(right)
        ]
        for row in left
    ]
