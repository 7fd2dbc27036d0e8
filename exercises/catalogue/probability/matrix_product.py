from sympy import Rational

from exercises import kit
from exercises.kit import Draw, Grid, Matrix, Mistake, Refused, Steps, exercise, given
from solutions.linear import matrix_product
from solutions.probability import transpose


@exercise("matrix-product", topic="Linear algebra", title="Matrix products")
class MatrixProduct:
    """A small matrix product, a transpose, and a product with that transpose."""

    a: Grid = given("The rows of A.")
    b: Grid = given("The rows of B. It has as many as A has columns.", shape="b_rows")
    c: Grid = given("The rows of C. It has as many as A has.", shape="c_rows")
    size: int = kit.option("The side of the square matrices A and B, where they are drawn.", 2, ge=2, le=4)
    b_rows: int | None = kit.size("", None, (1, 10))
    c_rows: int | None = kit.size("", None, (1, 10))

    def draw(self, rng: Draw) -> None:
        def drawn(rows: int, columns: int) -> list[list[Rational]]:
            return [[rng.nonzero(-4, 7) for _ in range(columns)] for _ in range(rows)]

        self.a = drawn(self.c_rows or self.b_rows or self.size, self.b_rows or self.c_rows or self.size)
        height, width = len(self.a), len(self.a[0])
        self.b, self.c = drawn(width, width), drawn(height, min(height + 1, 10))
        if len(self.c) != height:
            raise Refused("C needs as many rows as A has, for its transpose to multiply A")

    def solve(self) -> Steps:
        a, b, c = self.a, self.b, self.c
        why = "Entry (i, j) is the dot product of row i of the first matrix with column j of the second."
        yield Matrix("product", matrix_product(a, b), marks=2, exact=True, why=why, exam=True)
        if (len(a), len(a[0])) == (len(b), len(b[0])):
            element_wise = [[x * b[i][j] for j, x in enumerate(row)] for i, row in enumerate(a)]
            yield Mistake(element_wise, f"This is the element-wise product. {why}")
            yield Mistake(matrix_product(a, transpose(b)), "This takes the rows of B, not its columns.")
            yield Mistake(matrix_product(transpose(a), b), "This takes the columns of A, not its rows.")
        if len(b[0]) == len(a):
            yield Mistake(matrix_product(b, a), "This is BA. The order of a product matters.")

        yield Matrix("transposed", transpose(c), exact=True, alone=True)
        entries = [entry for row in c for entry in row]
        reshaped = [entries[i : i + len(c)] for i in range(0, len(entries), len(c))]
        yield Mistake(reshaped, "This only reshapes the matrix. Each row should become a column.")
        rotated = "This rotates the matrix. The first row should become the first column, from the top down."
        yield Mistake(transpose(c[::-1]), rotated)
        yield Mistake(transpose(c)[::-1], rotated)

        yield Matrix(
            "transposed_product",
            lambda transposed: matrix_product(transposed, a),
            marks=2,
            exact=True,
            why=why,
        )
        turned = "This is the transpose of the product that is asked for."
        yield Mistake(lambda transposed_product: transpose(transposed_product), turned, credit="1/2")
        if len(a) == len(a[0]):
            by_rows = "This takes the rows of A, not its columns."
            yield Mistake(lambda transposed: matrix_product(transposed, transpose(a)), by_rows)
