"""Boosting and bagging, with labels and predictions of +1 and −1."""

from collections.abc import Sequence

from sympy import Expr, exp, log

from solutions.linear import dot


def weighted_error(weights: Sequence[Expr], labels: Sequence[int], predictions: Sequence[int]) -> Expr:
    """
    >>> weighted_error([1, 2, 4], [1, 1, -1], [1, -1, 1])
    6
    """
    return dot(weights, [int(y != h) for y, h in zip(labels, predictions, strict=True)])


def vote_weight(error: Expr) -> Expr:
    """AdaBoost's α = ½ ln((1 − ε) / ε).

    >>> from sympy import Rational
    >>> vote_weight(Rational(1, 4))
    log(3)/2
    """
    return log((1 - error) / error) / 2


def boosted(
    weights: Sequence[Expr], labels: Sequence[int], predictions: Sequence[int], alpha: Expr
) -> list[Expr]:
    """Each weight times exp(−α y h), before they are normalised.

    >>> boosted([1, 1], [1, 1], [1, -1], log(2))
    [1/2, 2]
    """
    return [w * exp(-alpha * y * h) for w, y, h in zip(weights, labels, predictions, strict=True)]


def out_of_bag_votes(
    samples: Sequence[Sequence[int]], predictions: Sequence[Sequence[int]]
) -> list[list[int]]:
    """For each example, the predictions of the models whose samples lack it. Examples count from 1.

    >>> out_of_bag_votes([[1, 1], [2, 2], [1, 1]], [[1, 1], [-1, 1], [1, -1]])
    [[-1], [1, -1]]
    """
    return [
        [vote for vote, sample in zip(votes, samples, strict=True) if example not in sample]
        for example, votes in enumerate(zip(*predictions, strict=True), 1)
    ]
