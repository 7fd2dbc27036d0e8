"""Judging a model: the confusion matrix and its rates, and splitting the data."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import TypeAlias

from sympy import Rational

from solutions.errors import Refused

Confusion: TypeAlias = Sequence[Sequence[int]]
"""Counts with a row for each actual class and a column for each predicted class."""


def confusion_matrix(
    actual: Sequence[Hashable], predicted: Sequence[Hashable], classes: Sequence[Hashable]
) -> list[list[int]]:
    """
    >>> confusion_matrix("+++--", "+--+-", classes="+-")
    [[1, 2], [1, 1]]
    """
    counts = Counter(zip(actual, predicted, strict=True))
    return [[counts[row, column] for column in classes] for row in classes]


def _share(part: int, whole: int, otherwise: str) -> Rational:
    if whole == 0:
        raise Refused(otherwise)
    return Rational(1) * part / whole


def accuracy(matrix: Confusion) -> Rational:
    return _share(sum(row[i] for i, row in enumerate(matrix)), sum(map(sum, matrix)), "there are no examples")


def precision(matrix: Confusion, positive: int = 0) -> Rational:
    """TP / (TP + FP).

    >>> precision([[1, 2], [1, 1]])
    1/2
    """
    predicted = sum(row[positive] for row in matrix)
    return _share(
        matrix[positive][positive], predicted, "nothing is predicted positive, so precision is undefined"
    )


def recall(matrix: Confusion, positive: int = 0) -> Rational:
    """TP / (TP + FN).

    >>> recall([[1, 2], [1, 1]])
    1/3
    """
    actual = sum(matrix[positive])
    return _share(matrix[positive][positive], actual, "no example is positive, so recall is undefined")


def stratified(counts: Sequence[int], shares: Sequence[Rational]) -> list[list[Rational]]:
    """For each share of the data, how many examples of each class keep the classes in proportion.

    >>> stratified([60, 40], [Rational(3, 4), Rational(1, 4)])
    [[45, 30], [15, 10]]
    """
    return [[share * count for count in counts] for share in shares]


def patient_stop(errors: Sequence[Rational], patience: int) -> int | None:
    """The position at which `patience` errors in a row have failed to beat the best so far, if any.

    >>> patient_stop([9, 7, 8, 6, 7, 6, 5], patience=2)
    5
    """
    best = 0
    for position, error in enumerate(errors):
        if error < errors[best]:
            best = position
        if position - best == patience:
            return position
    return None
