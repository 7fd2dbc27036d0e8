from typing import Annotated, Any

from pydantic import Field

from exercises import kit
from exercises.kit import Distribution, Draw, Exact, Matrix, Mistake, Refused, Steps, exercise, given, option
from solutions.probability import Table, check_distribution, column_marginal, row_marginal
from solutions.table_learning import fit_columns, fit_rows

Side = Annotated[int, Field(ge=2, le=4)]
Row = Annotated[list[Exact], Field(min_length=2, max_length=5)]

STALE = "The column sums are those of the starting table. Add them up afresh."
UNDIVIDED = "Each {} must also be divided by its present sum."


@exercise("ipf-step", topic="Bayesian networks", title="Iterative proportional fitting")
class IpfStep:
    """One round of iterative proportional fitting: the rows, then the columns, of a joint table."""

    start: Annotated[list[Row], Field(min_length=2, max_length=5)] = given(
        "The rows of the starting joint distribution.", shape="shape[0], shape[1]", called="table"
    )
    row_targets: Row = given("The marginal that the rows should sum to.", shape="shape[0]")
    column_targets: Row = given("The marginal that the columns should sum to.", shape="shape[1]")
    shape: tuple[Side, Side] = option("Rows and columns, where nothing pinned fixes them.", (2, 3))

    def draw(self, rng: Draw) -> None:
        height, width = self.shape
        cells = rng.distribution(height * width, parts=20 if height * width <= 9 else 50)
        self.start = [cells[i * width : (i + 1) * width] for i in range(height)]
        self.row_targets = rng.distribution(height, parts=10)
        self.column_targets = rng.distribution(width, parts=10)
        check_distribution([p for row in self.start for p in row], "the entries of the table")
        check_distribution(self.row_targets, "the row targets")
        check_distribution(self.column_targets, "the column targets")
        targets = self.row_targets + self.column_targets
        if 0 in row_marginal(self.start) + column_marginal(self.start) + targets:
            raise Refused("a target, or a whole row or column of the table, is 0")
        sums = row_marginal(self.start) + column_marginal(fit_rows(self.start, self.row_targets))
        kit.prefer(all(a != b for a, b in zip(sums, targets, strict=True)), "a row or column fits already")

    @property
    def rows(self) -> list[str]:
        return kit.numbered("x{n}", len(self.row_targets))

    @property
    def columns(self) -> list[str]:
        return kit.numbered("y{n}", len(self.column_targets))

    def solve(self) -> Steps:
        start, rows, columns = self.start, self.row_targets, self.column_targets
        half, columns_first = fit_rows(start, rows), fit_columns(start, columns)
        table: dict[str, Any] = {"marks": 2, "rows": self.rows, "columns": self.columns, "within": (0, 1)}
        yield {"sums": [row_marginal(start), column_marginal(half)]}

        yield Matrix("after_rows", half, exam=True, **table)
        undivided = [[p * target for p in row] for row, target in zip(start, rows, strict=True)]
        yield Mistake(undivided, UNDIVIDED.format("row"))
        yield Mistake(fit_rows(start, [1] * len(rows)), "Each row must also be multiplied by its target.")
        yield Mistake(columns_first, "This fits the columns. The rows come first.", credit="1/2")

        def scaled(fitted: Table, sums: list[Any]) -> Table:
            return [[p * t / s for p, t, s in zip(row, columns, sums, strict=True)] for row in fitted]

        yield Matrix("after_columns", lambda after_rows: fit_columns(after_rows, columns), **table)
        yield Mistake(lambda after_rows: scaled(after_rows, column_marginal(start)), STALE, credit="1/2")
        yield Mistake(lambda after_rows: scaled(after_rows, [1] * len(columns)), UNDIVIDED.format("column"))
        yield Mistake(columns_first, "This starts again from the first table.")
        yield Mistake(fit_rows(columns_first, rows), "The columns were fitted before the rows.", credit="1/2")
        independent = [[p * q for q in columns] for p in rows]
        yield Mistake(independent, "The product of the targets ignores the table.")

        yield Distribution("row_sums", lambda after_columns: row_marginal(after_columns), entries=self.rows)
        yield Mistake(rows, "Fitting the columns moves the row sums off their targets again.")
