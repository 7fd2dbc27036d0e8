"""Learning from distances: k nearest neighbours and k-means."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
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


@dataclass(frozen=True)
class HeldOut:
    neighbours: list[list[int]]
    misses: list[Rational]
    """Each target, less its prediction."""

    @property
    def squares(self) -> list[Rational]:
        return [miss**2 for miss in self.misses]


def cross_validate(
    points: Sequence[Point], targets: Sequence[Rational], folds: Sequence[int], k: int
) -> HeldOut:
    """Each point's target is predicted from the k nearest that are outside its own fold.

    >>> cross_validate([[0], [1], [5]], [3, 4, 9], folds=[1, 1, 2], k=1)
    HeldOut(neighbours=[[2], [2], [1]], misses=[-6, -5, 5])
    """
    neighbours = [
        [j for j in nearest(points, point, len(points)) if folds[j] != fold][:k]
        for point, fold in zip(points, folds, strict=True)
    ]
    predictions = (mean([targets[j] for j in near]) for near in neighbours)
    return HeldOut(neighbours, [y - guess for y, guess in zip(targets, predictions, strict=True)])
