from collections.abc import Sequence
from typing import Annotated, Any, Self

from pydantic import Field
from sympy import Add, Expr, Rational

from exercises.catalogue.models._distances import Point, Points, row_numbers
from exercises.catalogue.models._sizes import agreed, width
from exercises.draw import Draw, require
from exercises.exercise import exercise
from exercises.parts.basic import Matrix, Mistake, Number, Set, Solution, SolvedPart, following
from solutions.errors import Refused
from solutions.linear import dot
from solutions.neighbours import assign, centroid, is_clear_cut, manhattan, squared_euclidean

NAMES = "ABCD"


@exercise("k-means", topic="Nearest neighbours", title="Clustering with k-means")
class KMeans:
    """One assignment step and one update step of k-means, and the cost that they leave."""

    story: str
    points: list[Point]
    centres: list[Point]

    @classmethod
    def draw(
        cls,
        rng: Draw,
        points: Points | None = None,
        centres: Annotated[list[Point], Field(min_length=2, max_length=len(NAMES))] | None = None,
        examples: Annotated[int, Field(ge=4, le=12)] = 7,
        k: Annotated[int, Field(ge=2, le=3)] = 2,
    ) -> Self:
        """
        points: The points to cluster.
        centres: The starting centres.
        examples: The number of points, where they are drawn.
        k: The number of centres, where they are drawn.
        """
        size = agreed("coordinates", 2, points=width(points, "points"), centres=width(centres, "centres"))
        known = points or centres
        story = "plain" if known else rng.choice(["shops", "customers", "sensors", "documents"])
        if centres and len(set(map(tuple, centres))) < len(centres):
            raise Refused("two of the centres are the same")
        margin = 1 if points else examples // size
        box = (
            [(min(c).floor() - margin, max(c).ceiling() + margin) for c in zip(*known, strict=True)]
            if known
            else [(0, 10)] * size
        )

        def scattered(count: int) -> list[list[Rational]]:
            drawn = [[rng.integer(low, high) for low, high in box] for _ in range(count)]
            require(len(set(map(tuple, drawn))) == count, "two drawn points coincide")
            return drawn

        givens = cls(story, points or scattered(examples), centres or scattered(k))
        for number, distances in enumerate(givens._distances(), 1):
            require(is_clear_cut(distances, 1), f"point {number} is equally near to two centres")
        least = 1 if known or examples < 3 * k else 2
        for name, members in zip(NAMES, givens._clusters(), strict=False):
            require(len(members) >= least, f"too few points are nearest to centre {name}")
        require(known or not any(c in givens.points for c in givens.centres), "a centre hides a point")
        return givens

    @property
    def names(self) -> list[str]:
        return list(NAMES[: len(self.centres)])

    def _distances(self) -> list[list[Rational]]:
        return [[squared_euclidean(point, centre) for centre in self.centres] for point in self.points]

    def _clusters(self, **metric: Any) -> list[list[int]]:
        nearest = assign(self.points, self.centres, **metric)
        return [[i for i, own in enumerate(nearest) if own == j] for j in range(len(self.centres))]

    def _own_centres(self, *asked: list[Expr]) -> list[list[Expr]]:
        columns = list(zip(*self.points, strict=True))
        return [[dot(held, column) / Add(*held) for column in columns] for held in _with_last(asked)]

    def _own_cost(self, centres: list[list[Expr]], *asked: list[Expr]) -> Expr:
        return Add(
            *(
                dot(held, [squared_euclidean(point, centre) for point in self.points])
                for held, centre in zip(_with_last(asked), centres, strict=True)
            )
        )

    def solve(self) -> Solution:
        clusters = self._clusters()
        members = [[self.points[i] for i in cluster] for cluster in clusters]
        moved = list(map(centroid, members))

        def costs(centres: Sequence[Sequence[Expr]]) -> list[list[Expr]]:
            return [[squared_euclidean(x, c) for x in xs] for xs, c in zip(members, centres, strict=True)]

        def cost(centres: Sequence[Sequence[Expr]]) -> Expr:
            return Add(*(term for terms in costs(centres) for term in terms))

        asked = [f"cluster_{name.lower()}" for name in self.names[:-1]]
        numbers = row_numbers(range(len(self.points)))
        # The last cluster is what the others leave.
        parts: list[SolvedPart] = [
            Set(
                name,
                row_numbers(cluster),
                marks=2,
                universe=numbers,
                mistakes=[
                    Mistake(
                        row_numbers(slip), "This uses Manhattan distance, not Euclidean.", sometimes=True
                    ),
                    Mistake(
                        [n for n in numbers if n not in row_numbers(cluster)], "These are the other points."
                    ),
                ],
            )
            for name, cluster, slip in zip(asked, clusters, self._clusters(distance=manhattan), strict=False)
        ]
        parts += [
            Matrix(
                "centres",
                moved,
                marks=2,
                rows=self.names,
                columns=[f"x{i + 1}" for i in range(len(moved[0]))],
                follows=following(asked, self._own_centres),
                mistakes=[
                    Mistake(
                        [list(map(sum, zip(*xs, strict=True))) for xs in members],
                        "These are sums. Divide each by the number of points in its cluster.",
                    ),
                    Mistake(
                        [centroid([*xs, old]) for xs, old in zip(members, self.centres, strict=True)],
                        "The old centre is not a point of the data, so it has no place in the mean.",
                    ),
                ],
            ),
            Number(
                "cost",
                cost(moved),
                follows=following(["centres", *asked], self._own_cost),
                mistakes=[
                    Mistake(
                        cost(self.centres), "This measures to the starting centres, not the updated ones."
                    ),
                    Mistake(cost(moved) / len(self.points), "This is the mean. The sum is asked for."),
                ],
            ),
        ]
        working = {
            "distances": self._distances(),
            "nearest": [self.names[j] for j in assign(self.points, self.centres)],
            "members": members,
            "costs": costs(moved),
        }
        return Solution(parts, working)


def _with_last(asked: Sequence[list[Expr]]) -> list[list[Expr]]:
    """For follow-through: each cluster as 1 or 0 for every point. The last holds what the others leave."""
    return [*asked, [1 - Add(*taken) for taken in zip(*asked, strict=True)]]
