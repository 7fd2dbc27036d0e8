from itertools import product
from typing import Annotated, Self

from pydantic import Field
from sympy import Rational

from exercises.draw import Draw, require
from exercises.exercise import exercise
from exercises.parts.basic import Claim, Distribution, Matrix, Mistake, Probability, Solution, YesNo
from exercises.printing import sym
from exercises.values import Exact
from solutions import probability
from solutions.errors import Refused

Side = Annotated[int, Field(ge=2, le=4)]
Row = Annotated[list[Exact], Field(min_length=2, max_length=6)]

# For each story: the row variable with three values, and the column variable with two.
STORIES = {
    "grades": (("G", ["A", "B", "C"]), ("I", ["low", "high"])),
    "trains": (("W", ["sun", "rain", "snow"]), ("T", ["late", "punctual"])),
    "shop": (("D", ["phone", "tablet", "laptop"]), ("V", ["buys", "leaves"])),
    "factory": (("S", ["day", "evening", "night"]), ("Q", ["sound", "faulty"])),
}


@exercise("conditional-table", topic="Probability", title="Joint and conditional probability")
class ConditionalTable:
    """Marginals, conditionals and independence from a joint probability table."""

    story: str
    names: tuple[str, str]
    rows: list[str]
    columns: list[str]
    joint: list[list[Exact]]
    asked: tuple[int, int]

    @classmethod
    def draw(
        cls,
        rng: Draw,
        table: Annotated[list[Row], Field(min_length=2, max_length=6)] | None = None,
        shape: tuple[Side, Side] = (3, 2),
    ) -> Self:
        """
        table: The rows of the joint distribution.
        shape: Rows and columns, where the table is drawn.
        """
        joint = _checked(table) if table else _drawn(rng, *shape)
        height, width = len(joint), len(joint[0])
        asked = rng.integer(0, height - 1), rng.integer(0, width - 1)
        if (height, width) != (3, 2):
            rows, columns = [f"x{i + 1}" for i in range(height)], [f"y{j + 1}" for j in range(width)]
            return cls("plain", ("X", "Y"), rows, columns, joint, asked)
        story = "grades" if table else rng.choice(STORIES)
        (row_name, rows), (column_name, columns) = STORIES[story]
        return cls(story, (row_name, column_name), rows, columns, joint, asked)

    def solve(self) -> Solution:
        joint, (i, j) = self.joint, self.asked
        by_row, by_column = probability.row_marginal(joint), probability.column_marginal(joint)
        given_row, given_column = probability.column_given_row(joint), probability.row_given_column(joint)
        dependent = probability.dependent_cells(joint)
        unnormalised = (
            "This is from the joint table. It must still be divided by the probability of the condition."
        )
        marginal = "This is the marginal, which ignores the condition."
        parts = [
            Distribution("row_marginal", by_row, entries=self.rows),
            Distribution("column_marginal", by_column, entries=self.columns),
            Probability(
                "conditional",
                given_column[i][j],
                exam=True,
                follows=lambda column_marginal: joint[i][j] / column_marginal[j],
                mistakes=[
                    Mistake(joint[i][j], unnormalised),
                    Mistake(
                        given_row[i][j],
                        "The condition is reversed. Divide by the probability of what is given.",
                    ),
                    Mistake(by_row[i], marginal, sometimes=(i, j) not in dependent),
                ],
            ),
            Matrix(
                "table",
                given_row,
                marks=2,
                rows=self.rows,
                columns=self.columns,
                follows=lambda row_marginal: [
                    [p / row_marginal[r] for p in row] for r, row in enumerate(joint)
                ],
                mistakes=[
                    Mistake(joint, unnormalised),
                    Mistake(given_column, "This is normalised the other way. Each row should sum to 1."),
                    Mistake([by_column] * len(joint), marginal, sometimes=not dependent),
                ],
            ),
            YesNo("independent", not dependent, yes=["independent"], no=["dependent"]),
        ]
        return Solution(parts, working={"witness": dependent[0] if dependent else None})

    def claims(self, rng: Draw) -> list[Claim]:
        by_row, by_column = probability.row_marginal(self.joint), probability.column_marginal(self.joint)
        dependent = probability.dependent_cells(self.joint)
        pair = f"${self.names[0]}$ and ${self.names[1]}$"
        claims = [Claim(not dependent, f"{pair} are independent.", f"{pair} are not independent.")]
        for (i, row), (j, column) in product(enumerate(self.rows), enumerate(self.columns)):
            x, y = f"{self.names[0]} = {sym(row)}", f"{self.names[1]} = {sym(column)}"
            events = f"The events ${x}$ and ${y}$"
            claims.append(
                Claim((i, j) not in dependent, f"{events} are independent.", f"{events} are not independent.")
            )
            if self.joint[i][j] and by_row[i] != by_column[j]:
                one, other = rf"P({x} \mid {y})", rf"P({y} \mid {x})"
                claims.append(
                    Claim(bool(by_row[i] > by_column[j]), f"${one} > {other}$.", f"${one} < {other}$.")
                )
        return claims


def _checked(table: list[list[Rational]]) -> list[list[Rational]]:
    if len({len(row) for row in table}) > 1:
        raise Refused("the rows of the table differ in length")
    probability.check_distribution([p for row in table for p in row], "the entries of the table")
    if 0 in probability.row_marginal(table) + probability.column_marginal(table):
        raise Refused("a row or column of the table is all zeros, so nothing can be conditioned on it")
    return table


def _drawn(rng: Draw, height: int, width: int) -> list[list[Rational]]:
    by_row, by_column = rng.distribution(height, parts=20, least=2), rng.distribution(width, parts=10)
    require(len(set(by_row)) == height, "two equal rows would show the independence at a glance")
    joint = [[p * q for q in by_column] for p in by_row]
    if rng.chance():
        # Moving mass round a rectangle keeps the marginals, so the table looks like an independent one.
        (top, bottom), (left, right) = rng.sample(range(height), 2), rng.sample(range(width), 2)
        room = min(joint[top][left], joint[bottom][right]) - Rational("0.01")
        shift = rng.decimal("0.01", str(max(room, Rational("0.01"))), step="0.01")
        for row, column, sign in ((top, left, -1), (top, right, 1), (bottom, left, 1), (bottom, right, -1)):
            joint[row][column] += sign * shift
    require(min(map(min, joint)) > 0, "an entry is not positive")
    return joint
