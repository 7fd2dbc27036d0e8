"""Learning from distances: k nearest neighbours and k-means."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from typing import TypeAlias, TypeVar

from sympy import Rational

from solutions.errors import Refused

L = TypeVar("L", bound=Hashable)
Point: TypeAlias = Sequence[Rational]
Distance: TypeAlias = Callable[[Point, Point], Rational]


def squared_euclidean(x: Point, y: Point) -> Rational:
    """Σ (xᵢ − yᵢ)², which ranks points as the Euclidean distance does.

    >>> squared_euclidean([1, 2], [4, 6])
    25
    """
    return sum(((a - b) ** 2 for a, b in zip(x, y, strict=True)), Rational(0))


def manhattan(x: Point, y: Point) -> Rational:
    """
    >>> manhattan([1, 2], [4, 6])
    7
    """
    return sum((abs(a - b) for a, b in zip(x, y, strict=True)), Rational(0))


def smallest(distances: Sequence[Rational], k: int) -> list[int]:
    """The positions of the k smallest distances, nearest first. Of equal ones, the earlier comes first."""
    if not 1 <= k <= len(distances):
        raise Refused(f"k is {k}, but there are only {len(distances)} points")
    return sorted(range(len(distances)), key=distances.__getitem__)[:k]


def is_clear_cut(distances: Sequence[Rational], k: int) -> bool:
    """Whether the k smallest distances can be picked without breaking a tie."""
    ranked = sorted(distances)
    return bool(k >= len(ranked) or ranked[k - 1] < ranked[k])


def nearest(
    points: Sequence[Point], query: Point, k: int, distance: Distance = squared_euclidean
) -> list[int]:
    """The positions of the k nearest points, nearest first."""
    return smallest([distance(point, query) for point in points], k)


def commonest(labels: Sequence[L]) -> list[L]:
    """The labels with the most votes, in order of first appearance. More than one is a tie."""
    votes = Counter(labels)
    most = max(votes.values())
    return [label for label, count in votes.items() if count == most]


def mean(values: Sequence[Rational]) -> Rational:
    return sum(values, Rational(0)) / len(values)


def knn_classify(
    points: Sequence[Point], labels: Sequence[L], query: Point, k: int, distance: Distance = squared_euclidean
) -> L:
    """The commonest label among the k nearest. A tied vote goes to the tied label with the nearest point.

    >>> knn_classify([[0], [3], [4]], "abb", [1], k=1), knn_classify([[0], [3], [4]], "abb", [1], k=3)
    ('a', 'b')
    """
    return commonest([labels[i] for i in nearest(points, query, k, distance)])[0]


def knn_regress(
    points: Sequence[Point],
    targets: Sequence[Rational],
    query: Point,
    k: int,
    distance: Distance = squared_euclidean,
) -> Rational:
    """The mean target of the k nearest.

    >>> knn_regress([[0], [3], [9]], [1, 2, 30], [1], k=2)
    3/2
    """
    return mean([targets[i] for i in nearest(points, query, k, distance)])


def assign(
    points: Sequence[Point], centres: Sequence[Point], distance: Distance = squared_euclidean
) -> list[int]:
    """The assignment step of k-means: the position of each point's nearest centre."""
    return [nearest(centres, point, 1, distance)[0] for point in points]


def centroid(points: Sequence[Point]) -> list[Rational]:
    """The update step of k-means, for one cluster.

    >>> centroid([[0, 1], [3, 1]])
    [3/2, 1]
    """
    return [mean(coordinates) for coordinates in zip(*points, strict=True)]
