"""What the exercises on nearest neighbours share."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from pydantic import Field
from sympy import Add, Expr, Rational, sqrt

from exercises.catalogue.models._following import sign
from exercises.draw import Draw
from exercises.parts.basic import Mistake, Set, Vector, following
from exercises.values import Exact
from solutions.neighbours import is_clear_cut, manhattan, smallest, squared_euclidean

Metric: TypeAlias = Literal["euclidean", "manhattan"]
Point: TypeAlias = Annotated[list[Exact], Field(min_length=1, max_length=5)]
Points: TypeAlias = Annotated[list[Point], Field(min_length=2, max_length=12)]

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


def margins(distances: Sequence[Expr], k: int) -> list[Expr]:
    """For follow-through: a formula for each distance that is positive if it is among the k smallest."""
    return [
        Add(2 * k - len(distances), *(sign(other - own) for other in distances if other != own))
        for own in distances
    ]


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

    def distances_part(self, name: str) -> Vector:
        if self.metric == "euclidean":
            slip = Mistake(
                list(map(sqrt, self.distances)), "These are the distances. Their squares are asked for."
            )
        else:
            signed = [sum(point) - sum(self.query) for point in self.points]
            slip = Mistake(signed, "The signs were kept. Add the absolute differences.", sometimes=True)
        return Vector(
            name,
            self.distances,
            marks=2,
            entries=[f"row {number}" for number in row_numbers(range(len(self.points)))],
            within=(0, None),
            mistakes=[slip, Mistake(self.other.distances, WRONG_METRIC)],
        )

    def neighbours_part(self, name: str, after: str) -> Set:
        """`after` names the part that asks for the distances."""
        farthest = smallest([-distance for distance in self.distances], self.k)
        return Set(
            name,
            row_numbers(self.nearest),
            universe=row_numbers(range(len(self.points))),
            total=self.k,
            exam=name == "euclidean_neighbours",
            follows=following([after], lambda distances: margins(distances, self.k)),
            mistakes=[
                Mistake(row_numbers(self.other.nearest), WRONG_METRIC, sometimes=True),
                Mistake(
                    row_numbers(farthest), "These are the farthest rows, not the nearest.", sometimes=True
                ),
            ],
        )
