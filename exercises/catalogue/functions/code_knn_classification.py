from collections.abc import Callable
from typing import Any, Self

import numpy as np

from exercises.catalogue.functions._neighbours import draw_points, ranked
from exercises.kit import Draw, FunctionExercise, Mistake, exercise, exposing
from solutions.neighbours import Point, commonest, nearest


def knn_classify(points: np.ndarray, labels: np.ndarray, query: np.ndarray, k: int) -> int:
    """Return the commonest label among the `k` points that are nearest to `query`.

    `points` is a two-dimensional array with a row for each training example, and
    `labels` has their classes, as non-negative integers that are not always consecutive.
    `query` is one-dimensional, like a row. Use the Euclidean distance, with no scaling.
    `k` is from 1 to the number of rows, and there is never a tie over which are the `k`
    nearest. Each has one vote. If labels tie for the most votes, return the smallest
    of those labels.
    """
    distances = np.sqrt(((points - query) ** 2).sum(axis=1))
    neighbours = np.argsort(distances)[:k]
    return int(np.bincount(labels[neighbours]).argmax())


def _solved(points: list[Point], labels: list[int], query: Point, k: int) -> int:
    return min(commonest([labels[i] for i in nearest(points, query, k)]))


def _winners(points: np.ndarray, labels: np.ndarray, query: np.ndarray, k: int, p: int = 2) -> list[int]:
    """The labels with the most votes, the one with the nearest point first."""
    return commonest(labels[ranked(points, query, p)[:k]].tolist())


def _manhattan(points: np.ndarray, labels: np.ndarray, query: np.ndarray, k: int) -> int:
    return min(_winners(points, labels, query, k, p=1))


def _nearest_only(points: np.ndarray, labels: np.ndarray, query: np.ndarray, _: int) -> int:
    return knn_classify(points, labels, query, 1)


def _all_vote(points: np.ndarray, labels: np.ndarray, query: np.ndarray, _: int) -> int:
    return knn_classify(points, labels, query, len(points))


def _farthest(points: np.ndarray, labels: np.ndarray, query: np.ndarray, k: int) -> int:
    return int(min(commonest(labels[ranked(points, query)[-k:]].tolist())))


def _median(points: np.ndarray, labels: np.ndarray, query: np.ndarray, k: int) -> int:
    return int(np.median(labels[ranked(points, query)[:k]]))


def _two_features(points: np.ndarray, labels: np.ndarray, query: np.ndarray, k: int) -> int:
    return min(_winners(points[:, :2], labels, query[:2], k))


def _tie_to_nearest(*case: Any) -> int:
    return _winners(*case)[0]


def _tie_to_largest(*case: Any) -> int:
    return max(_winners(*case))


_GUESSES: list[Callable[..., int]] = [
    _all_vote,
    _farthest,
    lambda points, labels, query, k: labels[0],
    lambda points, labels, query, k: labels.min(),
    lambda points, labels, query, k: labels.max(),
]


@exercise("code-knn-classification", topic="Functions", title="Nearest-neighbour classification in Python")
class CodeKnnClassification(FunctionExercise):
    """Write `knn_classify(points, labels, query, k)`, with a stated rule for a tied vote."""

    model = knn_classify
    exact = _solved
    examples = tuple(
        (np.array([[0.0, 0], [2, 1], [1, 3], [5, 5]]), np.array([4, 1, 1, 4]), np.array([0.0, 1]), k)
        for k in (1, 3)
    )
    forbid_calls = ("sklearn.neighbors.KNeighborsClassifier",)
    explanation = (
        "Sort the positions by distance and count the labels of the first $k$. `argmax` returns the first of "
        "equal counts, which is the smallest label."
    )
    mistakes = (
        Mistake(_manhattan, "It agrees with the Manhattan distance."),
        Mistake(_nearest_only, "It agrees with using only the nearest point."),
        Mistake(_all_vote, "It agrees with letting every point vote."),
        Mistake(_farthest, "It agrees with using the farthest points."),
        Mistake(_median, "It agrees with the median label, which need not be the commonest."),
        Mistake(_tie_to_nearest, "It agrees with giving a tied vote to the nearest point's label."),
        Mistake(_tie_to_largest, "It agrees with giving a tied vote to the largest label."),
    )

    @classmethod
    def draw(cls, rng: Draw) -> Self:
        def group(
            *shapes: tuple[int, int, int], classes: int, wrong: list[Callable[..., int]], tied: bool = False
        ) -> list[Any]:
            """Each shape is the number of points, the number of features and k."""

            def case(shape: tuple[int, int, int]) -> tuple[np.ndarray, np.ndarray, np.ndarray, int]:
                size, _, k = shape
                points, query = draw_points(rng, *shape)
                names = np.array(rng.sample(range(7), classes))
                while True:
                    labels = names[rng.integers(size, 0, classes - 1)]
                    if (len(_winners(points, labels, query, k)) > 1) == tied:
                        return points, labels, query, k

            return exposing(case, shapes, knn_classify, [*wrong, *_GUESSES], {_manhattan} - {*wrong})

        return cls.with_cases(
            {
                "k = 1": group((3, 2, 1), (5, 2, 1), (8, 2, 1), classes=4, wrong=[_manhattan]),
                "two classes and an odd k": group(
                    (3, 2, 3), (6, 2, 3), (9, 2, 5), classes=2, wrong=[_nearest_only]
                ),
                "more than two classes": group(
                    (6, 2, 3), (7, 2, 4), (12, 2, 7), classes=4, wrong=[_nearest_only, _median]
                ),
                "a tied vote": group(
                    (4, 2, 2),
                    (6, 2, 3),
                    (8, 2, 4),
                    classes=3,
                    wrong=[_tie_to_nearest, _tie_to_largest],
                    tied=True,
                ),
                "one feature or many": group(
                    (5, 1, 3),
                    (7, 4, 3),
                    (12, 5, 3),
                    classes=3,
                    wrong=[_nearest_only, _two_features, _manhattan],
                ),
            }
        )
