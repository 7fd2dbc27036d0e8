from typing import Any

from exercises import kit
from exercises.catalogue.models._distances import Point, row_numbers
from exercises.kit import Draw, Exact, Matrix, Mistake, Number, Set, Steps, exercise, following, given, size
from solutions.linear import dot
from solutions.neighbours import assign, centroid, is_clear_cut, manhattan, squared_euclidean


@exercise("k-means", topic="Nearest neighbours", title="Clustering with k-means")
class KMeans:
    """One assignment step and one update step of k-means, and the cost that they leave."""

    points: list[Point] = given("The points to cluster.", shape="examples, coordinates")
    centres: list[Point] = given("The starting centres.", shape="k, coordinates")
    examples: int = size("The number of points, where they are drawn.", 7, (4, 12), pinned=(2, 12))
    k: int = size("The number of centres, where they are drawn.", 2, (2, 3), pinned=(2, 4))
    coordinates: int = size("", 2, (1, 5))

    def draw(self, rng: Draw) -> None:
        box = [(0, 10)] * self.coordinates
        if kit.pinned():
            known, margin = (
                (self.points, 1) if kit.pinned("points") else (self.centres, self.examples // len(box))
            )
            box = [(min(c).floor() - margin, max(c).ceiling() + margin) for c in zip(*known, strict=True)]
        self.points = [[rng.integer(*side) for side in box] for _ in range(self.examples)]
        self.centres = [[rng.integer(*side) for side in box] for _ in range(self.k)]
        places = set(map(tuple, self.points + self.centres))
        kit.prefer(len(places) == self.examples + self.k, "one mark on the plot hides another")
        kit.require(len(set(map(tuple, self.centres))) == self.k, "two of the centres are the same")
        for number, distances in enumerate(self._distances(), 1):
            kit.require(is_clear_cut(distances, 1), f"point {number} is equally near to two centres")
        for name, members in zip(self.names, self._clusters(), strict=True):
            least = 1 if kit.pinned() or self.examples < 3 * self.k else 2
            kit.require(len(members) >= least, f"too few points are nearest to centre {name}")

    @property
    def names(self) -> list[str]:
        return list("ABCD"[: len(self.centres)])

    def _distances(self) -> list[list[Exact]]:
        return [[squared_euclidean(point, centre) for centre in self.centres] for point in self.points]

    def _clusters(self, distance: Any = squared_euclidean) -> list[list[int]]:
        nearest = assign(self.points, self.centres, distance)
        return [[i for i, own in enumerate(nearest) if own == j] for j in range(len(self.centres))]

    def solve(self) -> Steps:
        points, numbers, clusters = self.points, kit.numbered("{n}", len(self.points)), self._clusters()
        asked = [f"cluster_{name.lower()}" for name in self.names[:-1]]
        for name, cluster, slip in zip(asked, clusters, self._clusters(manhattan), strict=False):
            yield Set(name, row_numbers(cluster), marks=2, universe=numbers, alone=True)
            by_manhattan = "Manhattan distance would give this. Compare the Euclidean distances."
            yield Mistake(row_numbers(slip), by_manhattan, sometimes=True, credit="1/2")
            yield Mistake(
                [n for n in numbers if n not in row_numbers(cluster)], "These are the other points."
            )

        def sums(*sets: list[Exact]) -> list[Point]:
            return [[dot(held, column) for column in zip(*points, strict=True)] for held in _with_last(sets)]

        def means(*sets: list[Exact]) -> list[Point]:
            return [
                [x / sum(held) for x in row] for held, row in zip(_with_last(sets), sums(*sets), strict=True)
            ]

        members = [[points[i] for i in cluster] for cluster in clusters]
        yield Matrix("centres", following(asked, means), marks=2, rows=self.names, columns="x{n}")
        yield Mistake(following(asked, sums), "These are sums. Divide each by the size of its cluster.")
        with_old = [centroid([*xs, old]) for xs, old in zip(members, self.centres, strict=True)]
        yield Mistake(with_old, "The old centre is not a point of the data, so it has no place in the mean.")

        def total(centres: list[Point], *sets: list[Exact]) -> Exact:
            pairs = zip(_with_last(sets), centres, strict=True)
            return sum(dot(held, [squared_euclidean(x, centre) for x in points]) for held, centre in pairs)

        yield Number("cost", following(["centres", *asked], total), within=(0, None), asks="d^2")
        unmoved = "This measures to the starting centres, not the updated ones."
        yield Mistake(following(asked, lambda *sets: total(self.centres, *sets)), unmoved)
        yield Mistake(
            lambda cost: cost / len(points), "This is the mean. The sum is asked for.", credit="1/2"
        )

        nearest = assign(points, self.centres)
        yield {"distances": self._distances(), "nearest": nearest, "members": members}
        yield {"costs": [[squared_euclidean(x, centroid(xs)) for x in xs] for xs in members]}
        yield {"is_settled": assign(points, list(map(centroid, members))) == nearest}


def _with_last(sets: tuple[list[Exact], ...]) -> list[list[Exact]]:
    """Each cluster, as 1 or 0 for every point. The last holds what the others leave."""
    return [*sets, [1 - sum(taken) for taken in zip(*sets, strict=True)]]
