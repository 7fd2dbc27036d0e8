from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Self

import numpy as np

from exercises.catalogue.functions._neighbours import draw_points, ranked
from exercises.kit import Draw, FunctionExercise, Mistake, exercise, exposing
from solutions import neighbours


def knn_regress(points: np.ndarray, targets: np.ndarray, query: np.ndarray, k: int) -> float:
    """Return the mean target of the `k` points that are nearest to `query`.

    `points` is a two-dimensional array with a row for each training example, and
    `targets` has a number for each. `query` is one-dimensional, like a row. Use the
    Euclidean distance, with no scaling. `k` is from 1 to the number of rows, and there
    is never a tie over which are the `k` nearest. All `k` count equally, even if one
    of them is at the query itself.
    """
    distances = np.sqrt(((points - query) ** 2).sum(axis=1))
    return float(targets[np.argsort(distances)[:k]].mean())


def _manhattan(points: np.ndarray, targets: np.ndarray, query: np.ndarray, k: int) -> float:
    return float(targets[ranked(points, query, p=1)[:k]].mean())


@exercise("code-knn-regression", topic="Functions", title="Nearest-neighbour regression in Python")
class CodeKnnRegression(FunctionExercise):
    """Write `knn_regress(points, targets, query, k)`."""

    model = knn_regress
    exact = neighbours.knn_regress
    examples = (
        (np.array([[0.0], [3], [9]]), np.array([1.0, 2, 30]), np.array([1.0]), 2),
        (np.array([[0.0, 0], [5, 5], [2, 1], [1, 3]]), np.array([2.0, 9, 3, 7]), np.array([0.0, 1]), 3),
    )
    tolerance = 1e-5  # Room for float32 where targets cancel.
    forbid_calls = ("sklearn.neighbors.KNeighborsRegressor",)
    explanation = "Sort the positions by distance, and average the targets at the first $k$ of them."
    mistakes = (
        Mistake(_manhattan, "It agrees with the Manhattan distance."),
        Mistake(lambda x, y, q, k: y.mean(), "It agrees with the mean of all the targets."),
        Mistake(lambda x, y, q, k: knn_regress(x, y, q, 1), "It agrees with using only the nearest point."),
        Mistake(
            lambda x, y, q, k: y[ranked(x, q)[:k]].sum(),
            "It agrees with a sum in place of the mean.",
            credit="1/2",
        ),
        Mistake(lambda x, y, q, k: np.median(y[ranked(x, q)[:k]]), "It agrees with the median."),
        Mistake(lambda x, y, q, k: y[ranked(x, q)[-k:]].mean(), "It agrees with using the farthest points."),
    )

    @classmethod
    def draw(cls, rng: Draw) -> Self:
        def case(
            size: int, features: int, k: int, *, special: bool = False
        ) -> tuple[np.ndarray, np.ndarray, np.ndarray, int]:
            points, query = draw_points(rng, size, features, k, special=special)
            return points, np.array(rng.sample(range(-50, 200), size)) / 10, query, k

        def group(
            *shapes: tuple[int, int, int], wrong: Sequence[Callable[..., Any]] = (), special: bool = False
        ) -> list[Any]:
            guesses = [lambda x, y, q, k: y[:k].mean(), lambda x, y, q, k: y.mean()]
            draw = partial(case, special=special)
            return exposing(
                lambda shape: draw(*shape), shapes, knn_regress, [*wrong, *guesses], {_manhattan} - {*wrong}
            )

        return cls.with_cases(
            {
                "k = 1": group((1, 2, 1), (4, 2, 1), (8, 2, 1), wrong=[_manhattan]),
                "k above 1": group((3, 2, 3), (5, 2, 2), (10, 2, 5)),
                "one feature or many": group((5, 1, 3), (7, 3, 2), (15, 5, 4), wrong=[_manhattan]),
                "a point at the query and points equally far from it": group(
                    (6, 2, 3), (8, 2, 4), special=True
                ),
            }
        )
