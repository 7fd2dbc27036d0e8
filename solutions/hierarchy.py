"""Agglomerative clustering from a table of distances. Items are positions in the table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import TypeAlias

from sympy import Rational

from solutions.errors import Refused
from solutions.probability import Table

Cluster: TypeAlias = tuple[int, ...]
Linkage: TypeAlias = Callable[[list[Rational]], Rational]
"""From the distances between two clusters' members: `min` is single linkage, and `max` complete."""


@dataclass(frozen=True)
class Merge:
    left: Cluster
    right: Cluster
    height: Rational


def check_distances(table: Table) -> None:
    if any(len(row) != len(table) or row[i] for i, row in enumerate(table)):
        raise Refused("the distances must make a square table with 0s on its diagonal")
    for i, j in combinations(range(len(table)), 2):
        if not table[i][j] == table[j][i] > 0:
            raise Refused(
                f"row {i + 1}, column {j + 1} must be above 0 and equal row {j + 1}, column {i + 1}"
            )


def agglomerate(table: Table, linkage: Linkage) -> list[Merge]:
    """The merges in order. Of equally close pairs, the one whose first items come earliest is merged.

    >>> [merge.height for merge in agglomerate([[0, 1, 3], [1, 0, 2], [3, 2, 0]], max)]
    [1, 3]
    """
    clusters: list[Cluster] = [(i,) for i in range(len(table))]
    merges = []
    while len(clusters) > 1:
        pairs = combinations(clusters, 2)
        height, left, right = min((linkage([table[i][j] for i in a for j in b]), a, b) for a, b in pairs)
        merges.append(Merge(left, right, height))
        clusters = sorted({*clusters, tuple(sorted(left + right))} - {left, right})
    return merges


def joining(merges: Sequence[Merge], i: int, j: int) -> int:
    """Which merge first puts two items together.

    >>> joining([Merge((0,), (1,), 1), Merge((0, 1), (2,), 3)], 1, 2)
    1
    """
    return next(place for place, merge in enumerate(merges) if {i, j} <= {*merge.left, *merge.right})


def dendrogram(merges: Sequence[Merge]) -> tuple[list[int], list[tuple[Rational, Rational]]]:
    """The leaves from left to right, and one stroke that draws the tree, with the leaves at x = 1, 2, ….

    >>> dendrogram(agglomerate([[0, 3, 1], [3, 0, 2], [1, 2, 0]], min))[0]
    [0, 2, 1]
    """
    made = {tuple(sorted(merge.left + merge.right)): merge for merge in merges}
    leaves: list[int] = []

    def stroke(cluster: Cluster) -> list[tuple[Rational, Rational]]:
        if not (merge := made.get(cluster)):
            leaves.append(cluster[0])
            return [(Rational(len(leaves)), 0)]
        left, right = stroke(merge.left), stroke(merge.right)
        a, b, top = left[0][0], right[0][0], merge.height
        return [((a + b) / 2, top), (a, top), *left, (a, top), (b, top), *right, (b, top), ((a + b) / 2, top)]

    return leaves, stroke(max(made, key=len))
