"""What the exercises on nearest neighbours share."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from sympy import Rational, sqrt

from exercises.kit import Draw, Exact, Mistake, Set, Steps, Vector, following, numbered, ranks
from solutions.neighbours import is_clear_cut, manhattan, smallest, squared_euclidean

Metric: TypeAlias = Literal["euclidean", "manhattan"]
Point: TypeAlias = list[Exact]

DISTANCES = {"euclidean": squared_euclidean, "manhattan": manhattan}
OTHER: dict[Metric, Metric] = {"euclidean": "manhattan", "manhattan": "euclidean"}
WRONG_METRIC = "This comes from the other distance. Euclidean squares the differences; Manhattan does not."


def draw_points(rng: Draw, count: int, around: Sequence[Rational]) -> list[list[Rational]]:
    """Different points within 5 of `around` along each axis, and not on it."""
    points = {tuple(around): None}
    reach = 5 if len(around) > 1 else 9
    while len(points) <= count:
        points[tuple(entry + rng.integer(-reach, reach) for entry in around)] = None
    return [list(point) for point in points][1:]


def draw_query(rng: Draw, points: Sequence[Sequence[Rational]] | None) -> list[Rational]:
    """A point amid the given ones, or one that leaves room for drawn points to be positive."""
    if not points:
        return rng.integers(2, 5, 9)
    columns = zip(*points, strict=True)
    return [rng.integer(min(column).floor(), max(column).ceiling()) for column in columns]


def row_numbers(positions: Sequence[int]) -> list[str]:
    return [str(position + 1) for position in positions]


@dataclass(frozen=True)
class Search:
    """Looking for the k points nearest to a query."""

    points: Sequence[Sequence[Rational]]
    query: Sequence[Rational]
    k: int
    metric: Metric

    @property
    def distances(self) -> list[Rational]:
        return [DISTANCES[self.metric](point, self.query) for point in self.points]

    @property
    def gaps(self) -> list[list[Rational]]:
        return [[abs(a - b) for a, b in zip(point, self.query, strict=True)] for point in self.points]

    @property
    def nearest(self) -> list[int]:
        return smallest(self.distances, self.k)

    @property
    def is_clear(self) -> bool:
        return is_clear_cut(self.distances, self.k)

    @property
    def other(self) -> "Search":
        return Search(self.points, self.query, self.k, OTHER[self.metric])

    def ask_distances(self, name: str) -> Steps:
        yield Vector(name, self.distances, marks=2, entries="row {n}", within=(0, None), alone=True)
        if self.metric == "euclidean":
            roots = "These are the distances. Their squares are asked for."
            yield Mistake(list(map(sqrt, self.distances)), roots, credit="1/2")
        else:
            signed = [sum(point) - sum(self.query) for point in self.points]
            kept = "Make each difference positive before you add them."
            yield Mistake(signed, kept, sometimes=True)
            yield Mistake(list(map(abs, signed)), kept, sometimes=True)
        yield Mistake(self.other.distances, WRONG_METRIC)

    def ask_neighbours(self, name: str, after: str, exam: bool = False) -> Steps:
        """`after` names the part that asks for the distances."""
        rows = numbered("{n}", len(self.points))

        def nearest(distances: list[Exact], way: int = 1) -> dict[str, Exact]:
            return {
                row: rank < self.k for row, rank in zip(rows[::way], ranks(distances[::way]), strict=True)
            }

        # A student's own distances may tie, and they may break the tie either way.
        later_first = following([after], lambda distances: nearest(distances, -1))
        yield Set(
            name, following([after], nearest), also=[later_first], universe=rows, total=self.k, exam=exam
        )
        yield Mistake(row_numbers(self.other.nearest), WRONG_METRIC, sometimes=True)
        farthest = row_numbers(smallest([-distance for distance in self.distances], self.k))
        yield Mistake(farthest, "These are the farthest rows, not the nearest.", sometimes=True)
