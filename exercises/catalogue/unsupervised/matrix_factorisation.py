from sympy import Expr, Rational

from exercises import kit
from exercises.kit import Draw, Exact, Mistake, Number, Positive, Steps, Vector, exercise, given, size
from solutions import factorisation
from solutions.calculus import step
from solutions.linear import dot

ZEROS = "A missing rating is not a rating of 0. Leave it out."


@exercise("matrix-factorisation", topic="Unsupervised learning")
class MatrixFactorisation:
    """A predicted rating, the loss, one update, and other factors that predict just the same."""

    ratings: list[list[Exact | None]] = given("A row for each user; null if missing.", shape="rows, columns")
    users: list[list[Exact]] = given("Each user's vector.", shape="rows, rank")
    items: list[list[Exact]] = given("Each item's vector.", shape="columns, rank")
    rate: Positive = given("The learning rate.")
    asked: tuple[int, int]
    mix: int
    rows: int = size("The number of users, where they are drawn.", 2, (2, 4))
    columns: int = size("The number of items, where they are drawn.", 3, (3, 5), pinned=(2, 5))
    rank: int = size("The length of each vector, where they are drawn.", 2, (2, 3))

    def draw(self, rng: Draw) -> None:
        rows, columns = range(self.rows), range(self.columns)
        self.users = [[Rational(n, 2) for n in rng.sample(range(1, 5), self.rank)] for _ in rows]
        self.items = [[Rational(n, 5) for n in rng.sample(range(1, 11), self.rank)] for _ in columns]
        gaps = rng.shuffled(columns)
        self.ratings = [
            [None if j == gaps[i % len(gaps)] else rng.integer(1, 5) for j in columns] for i in rows
        ]
        self.rate, self.mix = Rational(rng.choice(["0.05", "0.1"])), rng.integer(2, 5)
        errors = factorisation.errors(self.ratings, self.users, self.items)
        missing = [(i, j) for i, _ in errors for j in columns if (i, j) not in errors]
        kit.require(missing, "some user needs both a rating and a missing one, which is written null")
        self.asked = rng.choice(missing)
        kit.prefer(all(0 < abs(error) <= 2 for error in errors.values()), "a prediction is exact or far out")
        kit.prefer(
            all(1 <= dot(u, v) <= 5 for u in self.users for v in self.items), "a prediction is off the scale"
        )

    def solve(self) -> Steps:
        user, item = self.asked
        u, v = self.users[user], self.items[item]
        known = factorisation.errors(self.ratings, self.users, self.items)
        filled = factorisation.errors([[r or 0 for r in row] for row in self.ratings], self.users, self.items)
        yield {"known": known, "gradient": factorisation.user_gradient(known, self.items, user)}
        yield Number("prediction", dot(u, v))
        yield Mistake(sum(u) + sum(v), "Multiply the matching entries, and add the products.", sometimes=True)

        cells = [f"user {i + 1} item {j + 1}" for i, j in known]
        yield Vector("errors", list(known.values()), marks=2, entries=cells, in_rows=True, alone=True)
        yield Mistake([-e for e in known.values()], "Take the prediction from the rating.", credit="1/2")

        yield Number("loss", lambda errors: dot(errors, errors), within=(0, None))
        yield Mistake(sum(e**2 for e in filled.values()), ZEROS)
        yield Mistake(lambda loss: loss / len(known), "This is the mean. The loss is a sum.", credit="1/2")
        yield Mistake(lambda loss: loss / 2, "This loss has no factor of ½.", credit="1/2")

        def moved(errors: list[Expr], rate: Rational = self.rate) -> list[Expr]:
            return step(
                u, factorisation.user_gradient(dict(zip(known, errors, strict=True)), self.items, user), -rate
            )

        yield Vector("update", moved, marks=2, entries="entry {n}", exam=True)
        yield Mistake(step(u, factorisation.user_gradient(filled, self.items, user), -self.rate), ZEROS)
        yield Mistake(
            lambda errors: moved(errors, -self.rate), "This steps uphill. Check the gradient's sign."
        )
        halved = "Differentiating a square gives a factor of 2."
        yield Mistake(lambda errors: moved(errors, self.rate / 2), halved, credit="1/2")

        why = "Write out the new dot product. Which entry of the item's vector can cancel the extra term?"
        yield Vector("same", [v[0], v[1] - self.mix * v[0], *v[2:]], entries="entry {n}", alone=True, why=why)
        first = "The extra term is a multiple of the user's second entry, so the first cannot cancel it."
        yield Mistake([v[0] - self.mix * v[1], *v[1:]], first)
        yield Mistake([v[0], v[1] + self.mix * v[0], *v[2:]], "This doubles the extra term.", credit="1/2")
