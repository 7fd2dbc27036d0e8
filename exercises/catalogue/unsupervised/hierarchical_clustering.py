from functools import partial
from itertools import combinations
from math import isqrt
from string import ascii_uppercase

from exercises import kit
from exercises.kit import Draw, Mistake, Number, Set, Steps, Vector, exercise, given, size
from solutions.hierarchy import agglomerate, check_distances, dendrogram, joining
from solutions.neighbours import squared_euclidean

SWAPPED = "The linkages are swapped: single takes the closest members, and complete the furthest."
Heights = partial(Vector, entries="merge {n}", exact=True, plausible=lambda hs: list(hs) == sorted(hs))


@exercise("hierarchical-clustering", topic="Unsupervised learning")
class HierarchicalClustering:
    """Merges and their heights under single and complete linkage, and how far a distance can change."""

    distances: kit.Grid = given("The distance between each two items, as a full table.", shape="items")
    pair: tuple[int, int]
    items: int = size("The number of items, where they are drawn.", 5, (4, 7), pinned=(3, 8))

    def draw(self, rng: Draw) -> None:
        points = [rng.integers(2, 0, 12 * self.items) for _ in range(self.items)]
        # Rounding up keeps the triangle inequality.
        self.distances = [[isqrt(squared_euclidean(a, b)) + (a is not b) for b in points] for a in points]
        check_distances(table := self.distances)
        pairs, single = list(combinations(range(self.items), 2)), agglomerate(table, min)
        slack = [(i, j) for i, j in pairs if table[i][j] > single[joining(single, i, j)].height]
        self.pair = rng.choice([pair for pair in slack if joining(single, *pair) < self.items - 2] or pairs)
        kit.prefer(not self.has_ties, "two distances are equal")
        kit.prefer(
            single[-1].left != agglomerate(table, max)[-1].left, "the linkages give the same two clusters"
        )

    @property
    def names(self) -> list[str]:
        return list(ascii_uppercase[: len(self.distances)])

    @property
    def has_ties(self) -> bool:
        return len(set(self._ranked())) < len(self._ranked())

    def _ranked(self) -> list[kit.Exact]:
        return sorted(d for i, row in enumerate(self.distances) for d in row[i + 1 :])

    def solve(self) -> Steps:
        trees = {"single": agglomerate(self.distances, min), "complete": agglomerate(self.distances, max)}
        outlines = {name: dendrogram(tree) for name, tree in trees.items()}
        yield {"trees": trees, "outlines": outlines, "step": (step := joining(trees["single"], *self.pair))}
        for name, other in (("single", "complete"), ("complete", "single")):
            heights = [merge.height for merge in trees[name]]
            yield Heights(name, heights, marks=2, alone=True, exam=name == "complete")
            shortest = "These are the table's smallest entries. After a merge, measure between clusters."
            yield Mistake(self._ranked()[: len(heights)], shortest, sometimes=True)
            yield Mistake([merge.height for merge in trees[other]], SWAPPED)

            own, others = ([self.names[i] for i in trees[each][-1].left] for each in (name, other))
            why = "Stop just before the last merge."
            yield Set(f"{name}_cluster", own, universe=self.names, alone=True, why=why)
            yield Mistake(others, SWAPPED)
            yield Mistake(self.names, "This is after the last merge. Stop while two clusters remain.")

        why = "At what height are these two items first in one cluster, by way of others?"
        yield Number("limit", lambda single: single[step], within=(0, None), why=why)
        i, j = self.pair
        yield Mistake(self.distances[i][j], "This is their distance now, which no merge uses.")
