from typing import Annotated, Self

from pydantic import Field

from exercises.draw import Draw, require
from exercises.exercise import exercise
from exercises.parts.basic import Distribution, Matrix, Mistake, Solution
from exercises.values import Exact
from solutions.errors import Refused
from solutions.probability import check_distribution, column_marginal, row_marginal
from solutions.table_learning import fit_columns, fit_rows

STORIES = ("survey", "travel", "potential", "shop")
Side = Annotated[int, Field(ge=2, le=4)]
Row = Annotated[list[Exact], Field(min_length=2, max_length=5)]


@exercise("ipf-step", topic="Bayesian networks", title="Iterative proportional fitting")
class IpfStep:
    """One round of iterative proportional fitting: the rows, then the columns, of a joint table."""

    story: str
    start: list[list[Exact]]
    row_targets: list[Exact]
    column_targets: list[Exact]

    @classmethod
    def draw(
        cls,
        rng: Draw,
        table: Annotated[list[Row], Field(min_length=2, max_length=5)] | None = None,
        row_targets: Row | None = None,
        column_targets: Row | None = None,
        shape: tuple[Side, Side] = (2, 3),
    ) -> Self:
        """
        table: The rows of the starting joint distribution.
        row_targets: The marginal that the rows should sum to.
        column_targets: The marginal that the columns should sum to.
        shape: Rows and columns, where nothing pinned fixes them.
        """
        height = len(table or row_targets or range(shape[0]))
        width = len(table[0] if table else column_targets or range(shape[1]))
        cells = rng.distribution(height * width, parts=20 if height * width <= 9 else 50)
        start = table or [cells[i * width : (i + 1) * width] for i in range(height)]
        rows = row_targets or rng.distribution(height, parts=10)
        columns = column_targets or rng.distribution(width, parts=10)
        if any(len(row) != width for row in start) or (len(rows), len(columns)) != (height, width):
            raise Refused(f"the table and the targets do not all fit {height} rows and {width} columns")
        check_distribution([p for row in start for p in row], "the entries of the table")
        check_distribution(rows, "the row targets")
        check_distribution(columns, "the column targets")
        if 0 in row_marginal(start) + column_marginal(start) + rows + columns:
            raise Refused("a target, or a whole row or column of the table, is 0")
        require((table and row_targets) or row_marginal(start) != rows, "the rows fit already")
        return cls(rng.choice(STORIES), start, rows, columns)

    @property
    def rows(self) -> list[str]:
        return [f"x{i + 1}" for i in range(len(self.row_targets))]

    @property
    def columns(self) -> list[str]:
        return [f"y{j + 1}" for j in range(len(self.column_targets))]

    def solve(self) -> Solution:
        start, rows, columns = self.start, self.row_targets, self.column_targets
        half = fit_rows(start, rows)
        whole = fit_columns(half, columns)
        columns_first = fit_columns(start, columns)
        undivided = [[p * target for p in row] for row, target in zip(start, rows, strict=True)]
        stale = [
            [p * t / s for p, t, s in zip(row, columns, column_marginal(start), strict=True)] for row in half
        ]
        parts = [
            Matrix(
                "after_rows",
                half,
                exam=True,
                marks=2,
                rows=self.rows,
                columns=self.columns,
                within=(0, 1),
                total=1,
                mistakes=[
                    Mistake(undivided, "Each row must also be divided by its present sum."),
                    Mistake(columns_first, "This fits the columns. The rows come first."),
                ],
            ),
            Matrix(
                "after_columns",
                whole,
                marks=2,
                rows=self.rows,
                columns=self.columns,
                within=(0, 1),
                total=1,
                follows=lambda after_rows: fit_columns(after_rows, columns),
                mistakes=[
                    Mistake(stale, "The column sums are those of the starting table. Add them up afresh."),
                    Mistake(columns_first, "This starts again from the first table."),
                    Mistake(fit_rows(columns_first, rows), "The columns were fitted before the rows."),
                    Mistake(
                        [[p * q for q in columns] for p in rows],
                        "The product of the targets ignores the table.",
                    ),
                ],
            ),
            Distribution(
                "row_sums",
                row_marginal(whole),
                entries=self.rows,
                follows=lambda after_columns: row_marginal(after_columns),
                mistakes=[Mistake(rows, "Fitting the columns moves the row sums off their targets again.")],
            ),
        ]
        return Solution(parts, working={"sums": [row_marginal(start), column_marginal(half)]})
