from itertools import product

from exercises.catalogue.margins._examples import Example, letters
from exercises.kit import Draw, Exact, Mistake, Number, Set, Steps, exercise, given, pinned, prefer, require
from solutions import margins
from solutions.linear import dot

GRID = [point for point in product(range(-6, 7), range(-6, 7)) if any(point)]


@exercise("perceptron-bound", topic="Learning theory", title="The perceptron's mistake bound")
class PerceptronBound:
    """The radius and margin of some examples, and the most mistakes that a perceptron can make on them."""

    examples: list[Example] = given("Rows of [x1, x2, label], with labels ±1.", min_length=2, max_length=10)
    separator: tuple[Exact, Exact] = given("A vector u for which y(u·x) is positive on every example.")

    def draw(self, rng: Draw) -> None:
        self.separator = rng.nonzero(-4, 4), rng.nonzero(-4, 4)
        if pinned("examples") and not pinned("separator"):
            fitting = [u for u in GRID if all(y * dot(u, x) > 0 for *x, y in self.examples)]
            require(fitting, "no simple line through the origin separates the examples: set `separator`")
            self.separator = rng.choice(fitting)
        self.examples = [(*x, 1 if dot(x, self.separator) > 0 else -1) for x in rng.sample(GRID, 5)]
        margin = margins.geometric_margin(self.separator, self.examples) if any(self.separator) else 0
        require(margin > 0, "y(u·x) is not positive for every example")
        prefer(2 * margin > 1 and abs(sum(row[2] for row in self.examples)) == 1, "the classes are lopsided")
        prefer(len(self._decisive()) == 2, "one example does not set the radius and another the margin")

    @property
    def names(self) -> list[str]:
        return letters(len(self.examples))

    def _decisive(self) -> list[str]:
        rows, u = self.examples, self.separator
        bound = margins.mistake_bound(u, rows)
        rest = {name: rows[:i] + rows[i + 1 :] for i, name in enumerate(self.names)}
        return [name for name in rest if margins.mistake_bound(u, rest[name]) < bound]

    def solve(self) -> Steps:
        rows, u = self.examples, self.separator
        squares, scores = [dot(x, x) for *x, _ in rows], [y * dot(u, x) for *x, y in rows]
        yield {"squares": squares, "scores": scores}
        yield Number("radius", margins.radius(rows), within=(0, None))
        yield Mistake(max(squares), "This is R². Take its root.", credit="1/2")
        largest = max(abs(entry) for *x, _ in rows for entry in x)
        yield Mistake(largest, "This is the largest coordinate, not the greatest length.", sometimes=True)

        yield Number("margin", margins.geometric_margin(u, rows), marks=2, within=(0, None), alone=True)
        yield Mistake(min(scores), "Divide by the length of u to get a distance.", credit="1/2")
        yield Mistake(min(scores) / dot(u, u), "Divide by the length of u, not its square.", credit="1/2")
        yield Mistake(max(scores) / margins.length(u), "The nearest example sets the margin.")

        yield Number(
            "bound",
            lambda radius, margin: (radius / margin) ** 2,
            within=(1, None),
            sense="at most",
            exam=True,
        )
        yield Mistake(lambda radius, margin: radius / margin, "The ratio is not squared.")
        yield Mistake(lambda radius, margin: radius**2 / margin, "Square the margin too.", sometimes=True)
        yield Mistake(lambda bound: 1 / bound, "The ratio is upside down: a wide margin means few mistakes.")

        why = "The bound depends on the examples only through R and γ. See which examples set those."
        yield Set("decisive", self._decisive(), universe=self.names, alone=True, why=why)
