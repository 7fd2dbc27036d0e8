from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Self

import numpy as np

from exercises.catalogue.functions._cases import integers
from exercises.kit import Draw, FunctionExercise, Mistake, exercise, exposing

_MOST_ROUNDS = 30


def k_means(points: np.ndarray, centres: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Run Lloyd's algorithm from `centres`, and return the final `(centres, labels)`.

    `points` has shape (n, d) and `centres` has shape (k, d). Both hold floats. Give each
    point the number of its nearest centre by Euclidean distance, counted from 0. There is
    never a tie. Then move each centre to the mean of its points. A centre with no points
    stays where it is. Repeat until no label changes, and keep the centres in their order.
    """
    centres, labels = centres.copy(), np.full(len(points), -1)
    while True:
        nearest = ((points[:, None] - centres) ** 2).sum(axis=2).argmin(axis=1)
        if (nearest == labels).all():
            return centres, labels
        labels = nearest
        for cluster in np.unique(labels):
            centres[cluster] = points[labels == cluster].mean(axis=0)


def _rounds(
    points: np.ndarray, centres: np.ndarray, p: int = 2, middle: Any = np.mean, empty: float = 1
) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
    """Each round's distances, new centres and labels. A centre with no points is multiplied by `empty`."""
    for _ in range(_MOST_ROUNDS):
        distances = (abs(points[:, None] - centres) ** p).sum(axis=2)
        labels, before = distances.argmin(axis=1), centres
        clusters = [points[labels == cluster] for cluster in range(len(centres))]
        centres = np.array(
            [middle(its, 0) if len(its) else empty * before[i] for i, its in enumerate(clusters)]
        )
        yield distances, centres, labels
        if np.isnan(centres).any() or (centres == before).all():
            return


def _with(**slip: Any) -> Callable[..., Any]:
    return lambda *case: list(_rounds(*case, **slip))[-1][1:]


def _one_round(points: np.ndarray, centres: np.ndarray) -> Any:
    return next(_rounds(points, centres))[1:]


_manhattan = _with(p=1)


@exercise("code-k-means", topic="Functions", title="k-means in Python")
class CodeKMeans(FunctionExercise):
    """Write `k_means(points, centres)`: Lloyd's algorithm from given centres."""

    model = k_means
    examples = (
        (np.array([[0.0, 0], [0, 2], [6, 1]]), np.array([[1.0, 1], [4, 4]])),
        (np.array([[0.0], [2], [7], [9]]), np.array([[0.0], [3], [50]])),
    )
    tolerance = 1e-6
    forbid_calls = (
        "sklearn.cluster.KMeans",
        "sklearn.cluster.k_means",
        "scipy.cluster.vq.kmeans",
        "scipy.cluster.vq.kmeans2",
    )
    explanation = (
        "Neither step can raise the sum of squared distances, and there are only so many ways to label the "
        "points, so the loop ends. Moving only the centres that have points avoids the mean of nothing."
    )
    mistakes = (
        Mistake(_one_round, "It agrees with stopping after one round."),
        Mistake(_manhattan, "It agrees with the Manhattan distance."),
        Mistake(_with(middle=np.median), "It agrees with moving each centre to the median."),
        Mistake(_with(empty=np.nan), "It agrees with taking the mean of a cluster that has no points."),
        Mistake(_with(empty=0), "It agrees with moving a centre that has no points to zero."),
        Mistake(lambda *case: k_means(*case)[::-1], "It agrees with labels before centres.", credit="1/2"),
    )

    @classmethod
    def draw(cls, rng: Draw) -> Self:
        def case(shape: tuple[int, int, int], *, stranded: bool = False) -> tuple[np.ndarray, np.ndarray]:
            """The shape is the number of points, of features and of centres."""
            size, features, k = shape
            while True:
                points, centres = (integers(rng, (n, features), -40, 40) / 4 for n in (size, k))
                centres[rng.integer(0, k - 1)] += 90 * stranded
                rounds = list(_rounds(points, centres))
                clear = all(np.diff(np.sort(distances)[:, :2]).min() > 0.01 for distances, _, _ in rounds)
                if clear and all(len(set(labels)) == k - stranded for _, _, labels in rounds):
                    return points, centres

        return cls.with_cases(
            {
                "clusters that one round finds": exposing(
                    case, [(3, 2, 2), (6, 2, 2)], k_means, [], [_one_round, _manhattan]
                ),
                "several rounds": exposing(case, [(8, 2, 2), (20, 2, 4)], k_means, [_one_round, _manhattan]),
                "one feature or many": exposing(
                    case, [(7, 1, 3), (12, 4, 3)], k_means, [_one_round, _manhattan]
                ),
                "a centre that has no points": exposing(
                    partial(case, stranded=True),
                    [(3, 2, 2), (6, 2, 3)],
                    k_means,
                    [],
                    [_one_round, _manhattan],
                ),
            }
        )
