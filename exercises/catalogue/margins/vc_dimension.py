from itertools import combinations, product
from typing import Literal

from exercises import kit
from exercises.kit import Choice, Draw, Integer, Mistake, Set, Steps, YesNo, exercise, given, require, when
from solutions.capacity import Point, half_plane_fits, labellings, rectangle_fits, shatters

FITS = {"rectangles": rectangle_fits, "half-planes": half_plane_fits}
DIMENSION = {"rectangles": 4, "half-planes": 3}
GRID = list(product(range(1, 8), range(1, 8)))


@exercise("vc-dimension", topic="Learning theory", title="Shattering and the VC dimension")
class VcDimension:
    """Whether a class shatters some points, what that proves, and a labelling that it cannot give."""

    family: Literal["rectangles", "half-planes"] = given("The class: rectangles or half-planes.")
    points: list[tuple[int, int]] = given("Four to six points, as [x1, x2].", min_length=4, max_length=6)
    tested: list[int]

    def draw(self, rng: Draw) -> None:
        self.family = "rectangles" if rng.chance(60) else "half-planes"
        fits, wanted = FITS[self.family], rng.chance()
        # Left to chance, both classes would cut off five or six pairs on most sheets.
        least = rng.integer(6, 8) if self.family == "rectangles" else 0
        # A redraw would toss the coin again, and favour the commoner answer.
        for _ in range(1 if kit.pinned("points") else 100):
            self.points = rng.sample(GRID, 5)
            groups = rng.shuffled(combinations(self.points, DIMENSION[self.family]))
            suitable = [group for group in groups if shatters(group, fits) == wanted]
            if suitable and sum(len(names) == 2 for names in self._labellings(self.points, True)) >= least:
                break
        require(len(set(self.points)) == len(self.points), "two points are the same")
        require(not shatters(self.points, fits), "the class gives every labelling of the points: add a point")
        self.tested = [self.points.index(point) for point in (suitable or groups)[0]]

    @property
    def names(self) -> dict[Point, str]:
        return dict(zip(self.points, "PQRSTU", strict=False))

    @property
    def group(self) -> list[str]:
        return [self.names[self.points[i]] for i in self.tested]

    def _labellings(self, points: list[Point], possible: bool) -> list[list[str]]:
        found = labellings(points, FITS[self.family])
        return [[self.names[point] for point in inside] for inside, fits in found if fits == possible]

    def solve(self) -> Steps:
        failures = self._labellings([self.points[i] for i in self.tested], possible=False)
        possible, impossible = self._labellings(self.points, True), self._labellings(self.points, False)
        pairs, n = [names for names in possible if len(names) == 2], len(self.tested)
        yield {"failures": failures, "pairs": pairs, "impossible": impossible}
        why = "To shatter points, the class must give every labelling of them, each by its own hypothesis."
        yield YesNo("shattered", not failures, why=why)

        options = [f"It is {claim} {n}" for claim in ("at least", "exactly", "less than")]
        options.append("None of these follows")
        yield Choice(
            "conclusion",
            lambda shattered: when(shattered, options[0], options[3]),
            options=options,
            lettered=True,
            why="The VC dimension is the size of the largest set, placed anywhere, that is shattered.",
        )
        yield Mistake(options[2], "One set is taken for all. This needs every set of that size to fail.")
        yield Mistake(options[1], "One set cannot show that no larger set is shattered.")

        yield Integer("pairs", len(pairs), marks=2, alone=True, why="Try to cut off each pair from the rest.")
        all_pairs = len(list(combinations(self.points, 2)))
        yield Mistake(all_pairs, "These are all the pairs. Some cannot be cut off.", sometimes=True)

        first, *others = impossible
        yield Set("labelling", first, also=others, universe=list(self.names.values()), marks=2, alone=True)
        for names in possible:
            yield Mistake(names, "Some hypothesis holds just these points. Look for a point that is trapped.")
