from collections.abc import Iterable
from itertools import product
from math import prod
from typing import Annotated, Any, TypeAlias

from pydantic import Field
from sympy import Lt, Rational

from exercises import kit
from exercises.kit import Claim, Distribution, Draw, Exact, Mistake, Steps, exercise, given, require
from solutions import probability
from solutions.probability import column_marginal, dependent_cells, row_marginal

Side: TypeAlias = Annotated[int, Field(ge=2, le=4)]
Row: TypeAlias = Annotated[list[Exact], Field(min_length=2, max_length=6)]

# For each story: the two variables, the three values of the first, and the two of the second.
STORIES = {
    "grades": (("G", "I"), ["A", "B", "C"], ["low", "high"]),
    "trains": (("W", "T"), ["sun", "rain", "snow"], ["late", "punctual"]),
    "shop": (("D", "V"), ["phone", "tablet", "laptop"], ["buys", "leaves"]),
    "factory": (("S", "Q"), ["day", "evening", "night"], ["sound", "faulty"]),
}
UNDIVIDED = "This is from the joint table. It must still be divided by the probability of the condition."
REVERSED = "The condition is reversed. Divide by the probability of what is given."
MARGINAL = "This is the marginal, which ignores the condition."


@exercise("conditional-table", topic="Probability", title="Joint and conditional probability")
class ConditionalTable:
    """Marginals, conditionals and independence from a joint probability table."""

    story: str
    names: tuple[str, str]
    rows: list[str]
    columns: list[str]
    joint: list[Row] = given(
        "The rows of the joint distribution.",
        called="table",
        shape="shape[0], shape[1]",
        min_length=2,
        max_length=6,
    )
    asked: tuple[int, int]
    events: tuple[int, int] | None = given("", None, before=None)
    """The row and column whose independence is asked about. With None, it is that of the variables."""
    shape: tuple[Side, Side] = kit.option("Rows and columns, where the table is drawn.", (3, 2))

    def draw(self, rng: Draw) -> None:
        cells = list(product(range(self.shape[0]), range(self.shape[1])))
        if kit.pinned("table"):
            probability.check_distribution([p for row in self.joint for p in row], "the entries of the table")
            totals = row_marginal(self.joint) + column_marginal(self.joint)
            require(all(totals), "a row or column of the table is all zeros, so it cannot be a condition")
            self.asked = rng.choice(dependent_cells(self.joint) or cells)
        else:
            # Independent variables would make each conditional a marginal, so two events are asked about.
            self.joint = _dependent_table(rng, *self.shape)
            dependent, is_dependent = dependent_cells(self.joint), rng.chance()
            self.asked = rng.choice(dependent)
            others = [cell for cell in cells if cell[0] != self.asked[0]]
            self.events = rng.choice(
                [cell for cell in others if (cell in dependent) == is_dependent] or others
            )
        stories = ["grades"] if kit.pinned("table") else STORIES
        self.story = kit.draw_story(rng, stories if self.shape == (3, 2) else ["plain"])
        plain = ("X", "Y"), kit.numbered("x{n}", self.shape[0]), kit.numbered("y{n}", self.shape[1])
        self.names, self.rows, self.columns = STORIES.get(self.story, plain)

    def solve(self) -> Steps:
        joint, (i, j) = self.joint, self.asked
        by_row, by_column = row_marginal(joint), column_marginal(joint)
        yield Distribution("row_marginal", by_row, entries=self.rows, why="Add along each row.")
        yield Distribution(
            "column_marginal", by_column, entries=self.columns, alone=True, why="Add each column."
        )

        yield kit.Probability(
            "conditional", lambda column_marginal: joint[i][j] / column_marginal[j], exam=True
        )
        yield Mistake(joint[i][j], UNDIVIDED)
        yield Mistake(lambda row_marginal: joint[i][j] / row_marginal[i], REVERSED)
        yield Mistake(lambda row_marginal: row_marginal[i], MARGINAL, sometimes=True)

        def given_row(row_marginal: list[Any]) -> list[list[Any]]:
            return [[p / total for p in row] for row, total in zip(joint, row_marginal, strict=True)]

        def given_column(column_marginal: list[Any]) -> list[list[Any]]:
            return [[p / total for p, total in zip(row, column_marginal, strict=True)] for row in joint]

        yield kit.Matrix("table", given_row, marks=2, rows=self.rows, columns=self.columns, within=(0, 1))
        yield Mistake(joint, UNDIVIDED)
        yield Mistake(given_column, "This is normalised the other way. Each row should sum to 1.")
        yield Mistake(lambda column_marginal: [column_marginal] * len(joint), MARGINAL, sometimes=True)

        cells = [self.events] if self.events else list(product(range(len(by_row)), range(len(by_column))))
        gaps = {(r, c): abs(joint[r][c] - by_row[r] * by_column[c]) for r, c in cells}
        room = min(max(gaps.values()) / 2 or 1, Rational(1, 200))  # For a student's rounding.
        yield {"witness": max(gaps, key=gaps.__getitem__), "dependent": dependent_cells(joint)}

        def all_small(differences: Iterable[Any]) -> Any:
            # On symbols, sympy's `abs`, `<` and `And` would take most of a draw's time to simplify nothing.
            small = (kit.indicator(Lt(each**2, room**2, evaluate=False)) for each in differences)
            return 2 * prod(small) - 1

        def by_products(row_marginal: list[Any], column_marginal: list[Any]) -> Any:
            return all_small(joint[r][c] - row_marginal[r] * column_marginal[c] for r, c in cells)

        def by_conditionals(table: list[list[Any]], column_marginal: list[Any]) -> Any:
            return all_small(table[r][c] - column_marginal[c] for r, c in cells)

        why = "Independence means that a joint probability is exactly the product of its two marginals."
        yield kit.YesNo(
            "independent", by_products, also=[by_conditionals], yes=["independent"], no=["dependent"], why=why
        )

    def claims(self, rng: Draw) -> list[Claim]:
        by_row, by_column = row_marginal(self.joint), column_marginal(self.joint)
        dependent, (first, second), sym = dependent_cells(self.joint), self.names, kit.printing.sym

        def independent(holds: bool, pair: str) -> Claim:
            return Claim(holds, f"{pair} are independent.", f"{pair} are not independent.")

        claims = [] if self.events else [independent(not dependent, f"${first}$ and ${second}$")]
        for (i, row), (j, column) in product(enumerate(self.rows), enumerate(self.columns)):
            x, y = f"{first} = {sym(row)}", f"{second} = {sym(column)}"
            claims.append(independent((i, j) not in dependent, f"The events ${x}$ and ${y}$"))
            if self.joint[i][j] and by_row[i] != by_column[j]:
                one, other = rf"P({x} \mid {y})", rf"P({y} \mid {x})"
                claims.append(
                    Claim(bool(by_row[i] > by_column[j]), f"${one} > {other}$.", f"${one} < {other}$.")
                )
        return claims


def _dependent_table(rng: Draw, height: int, width: int) -> list[list[Rational]]:
    """An independent one with mass moved round a rectangle, which keeps the marginals and other entries."""
    by_row, by_column = rng.distribution(height, parts=20, least=2), rng.distribution(width, parts=10)
    require(len(set(by_row)) == height, "two rows are equally likely")
    joint = [[p * q for q in by_column] for p in by_row]
    (top, bottom), (left, right) = rng.sample(range(height), 2), rng.sample(range(width), 2)
    room = int(100 * min(joint[top][left], joint[bottom][right])) - 1
    require(room >= 1, "an entry would not be positive")
    shift = Rational(rng.integer(1, room), 100)
    for row, column, sign in ((top, left, -1), (top, right, 1), (bottom, left, 1), (bottom, right, -1)):
        joint[row][column] += sign * shift
    return joint
