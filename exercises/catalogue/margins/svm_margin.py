from itertools import product

from exercises.catalogue.margins._examples import SIGNS, Example, letters
from exercises.kit import Draw, Exact, Mistake, Number, Set, Steps, Vector, exercise, given, prefer, when
from solutions.margins import functional_margin, length, maximum_margin, street_through

GRID = list(product(range(10), range(10)))
STREETS = [(1, 1, 3), (1, 1, 4), (1, 1, 5), (1, 2, 4), (1, 2, 5), (1, 2, 6), (1, 2, 8), (1, 3, 8), (1, 3, 10)]
"""A direction across the street, and how much the dot product with it differs between the edges."""


@exercise("svm-margin", topic="Support vector machines", title="The widest margin")
class SvmMargin:
    """Support vectors, weights and margin from plotted points, and the hinge loss of a new one."""

    examples: list[Example] = given("Rows of [x1, x2, label], with labels ±1.", min_length=2, max_length=12)
    newcomer: Example = given("[x1, x2, label] of the example whose hinge loss is asked for.")

    def draw(self, rng: Draw) -> None:
        *slope, gap = rng.choice(STREETS)
        a, b = (step * rng.choice(SIGNS) for step in rng.shuffled(slope))
        u, v = rng.integers(2, 2, 6)
        level = {(i, j): a * (i - u) + b * (j - v) for i, j in GRID}
        # One point faces two of the other class, one on each side, so that all three hold the street.
        edge = {(i, j): a * (j - v) - b * (i - u) for i, j in GRID if level[i, j] == gap}
        facing = [rng.choice(p for p in edge if side * edge[p] > 0) for side in SIGNS]
        near = [(u, v), *rng.sample([p for p in GRID if level[p] < -1], 2)]
        far = facing + rng.sample([p for p in GRID if level[p] > gap + 1], 2)
        one, other = rng.shuffled(SIGNS)
        self.examples = rng.shuffled([(*p, one) for p in near] + [(*p, other) for p in far])
        self.newcomer = (*rng.choice(GRID), rng.choice(SIGNS))
        score = functional_margin(maximum_margin(self.examples), self.newcomer)
        prefer(-2 < score < 1 and score != 0, "the new example is not in or near the street")
        prefer(all(row[:2] != self.newcomer[:2] for row in self.examples), "the new example is an old one")

    @property
    def names(self) -> list[str]:
        return letters(len(self.examples))

    @property
    def mover(self) -> int | None:
        """The first example that is no support vector."""
        best = maximum_margin(self.examples)
        return next((i for i, row in enumerate(self.examples) if functional_margin(best, row) > 1), None)

    def solve(self) -> Steps:
        best, mover = maximum_margin(self.examples), self.mover
        scores = [functional_margin(best, row) for row in self.examples]
        support = [name for name, score in zip(self.names, scores, strict=True) if score == 1]
        yield {"scores": scores, "new_score": functional_margin(best, self.newcomer)}
        yield Set("support", support, universe=self.names, why="Look for the widest empty street.")

        def from_support(support: list[Exact]) -> list[Exact]:
            return street_through(self.examples, support)

        yield Vector("weights", best, follows=from_support, marks=2, entries=["w1", "w2", "b"])
        yield Mistake([-w for w in best], "This puts class +1 on the negative side.", credit="1/2")
        scaled = "The line is right, but not the scale: y(w·x + b) is 1 at a support vector."
        for factor in sorted({1 / abs(w) for w in best[:2] if w} | {1 / length(best[:2]), 2}):
            yield Mistake([factor * w for w in best], scaled, credit="1/2", sometimes=True)

        names = ("the margin", "1/||w||")
        yield Number(
            "margin", lambda weights: 1 / length(weights[:2]), within=(0, None), asks=names, exam=True
        )
        yield Mistake(lambda margin: 2 * margin, "This is the street's whole width.", credit="1/2")
        yield Mistake(lambda weights: 1 / length(weights), "The bias is no part of ‖w‖.", sometimes=True)
        yield Mistake(lambda margin: margin**2, "Divide by ‖w‖, not by its square.", sometimes=True)

        def shortfall(weights: list[Exact], example: Example = self.newcomer) -> Exact:
            return 1 - functional_margin(weights, example)

        yield Number("hinge", lambda weights: when(shortfall(weights) > 0, shortfall(weights), 0))
        yield Mistake(lambda weights: 2 - shortfall(weights), "The label's sign is lost.", sometimes=True)
        yield Mistake(0, "The loss is 0 only beyond the street's edge, on the right side.", sometimes=True)

        if mover is not None:
            row, why = self.examples[mover], "The boundary stays until the example enters the street."
            yield Number("room", lambda weights, margin: -shortfall(weights, row) * margin, why=why)
            yield Mistake(lambda room, margin: room + margin, f"This reaches the boundary. {why}")
            yield Mistake(lambda room, margin: room / margin, "Divide by ‖w‖ for a distance.", sometimes=True)
