from typing import Annotated, Self

from pydantic import Field

from exercises.catalogue.models._distances import (
    OTHER,
    WRONG_METRIC,
    Metric,
    Point,
    Points,
    Search,
    draw_points,
    draw_query,
)
from exercises.catalogue.models._sizes import agreed, length, width
from exercises.draw import Draw, require
from exercises.exercise import exercise
from exercises.parts.basic import Mistake, Number, Solution
from exercises.values import Exact
from solutions.linear import dot
from solutions.neighbours import mean

TARGET_RANGES = {"flats": (45, 160), "crops": (12, 70), "deliveries": (8, 60), "batteries": (5, 48)}


@exercise("knn-regression", topic="Nearest neighbours", title="Regression by nearest neighbours")
class KnnRegression:
    """The k nearest neighbours of a query and the mean of their targets."""

    story: str
    points: list[Point]
    targets: list[Exact]
    query: Point
    k: int
    metric: Metric

    @classmethod
    def draw(
        cls,
        rng: Draw,
        points: Points | None = None,
        targets: Annotated[list[Exact], Field(min_length=2, max_length=12)] | None = None,
        query: Point | None = None,
        k: Annotated[int, Field(ge=1, le=9)] = 3,
        metric: Metric | None = None,
        examples: Annotated[int, Field(ge=4, le=12)] = 6,
    ) -> Self:
        """
        points: The features of each training example.
        targets: The target value of each.
        query: The point to predict for.
        k: How many neighbours are averaged.
        metric: The distance. It is drawn, or Euclidean where the points are pinned.
        examples: The number of training examples, where they are drawn.
        """
        count = agreed("examples", examples, points=length(points), targets=length(targets))
        agreed("features", 2, points=width(points, "points"), query=length(query))
        story, at = rng.choice(TARGET_RANGES), query or draw_query(rng, points)
        low, high = TARGET_RANGES[story]
        givens = cls(
            "plain" if points or targets or query else story,
            points or draw_points(rng, count, at),
            targets or rng.sample(range(low, high + 1), count),
            at,
            k,
            metric or ("euclidean" if points else rng.choice(OTHER)),
        )
        search = Search(givens.points, at, k, givens.metric)
        require(search.is_clear, f"the last place among the neighbours is tied for k = {k}")
        return givens

    def solve(self) -> Solution:
        k, search = self.k, Search(self.points, self.query, self.k, self.metric)
        chosen = [self.targets[i] for i in search.nearest]
        parts = [
            search.distances_part("distances"),
            search.neighbours_part("neighbours", after="distances"),
            Number(
                "prediction",
                mean(chosen),
                exam=True,
                follows=lambda neighbours: dot(neighbours, self.targets) / k,
                mistakes=[
                    Mistake(
                        mean(self.targets),
                        "This is the mean of all the rows. Only the k nearest count.",
                        sometimes=k == len(self.points),
                    ),
                    Mistake(
                        sum(chosen),
                        "This is the sum of the neighbours' targets, not their mean.",
                        sometimes=k == 1,
                    ),
                    Mistake(
                        chosen[0],
                        "This is the nearest row's target alone. Average over all k.",
                        sometimes=k == 1,
                    ),
                    Mistake(
                        mean([self.targets[i] for i in search.other.nearest]), WRONG_METRIC, sometimes=True
                    ),
                ],
            ),
        ]
        return Solution(parts, working={"search": search, "chosen": chosen})
