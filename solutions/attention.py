"""The softmax, and one head of attention."""

from collections.abc import Sequence

from sympy import Add, Expr, exp, sqrt

from solutions.linear import dot


def softmax(scores: Sequence[Expr]) -> list[Expr]:
    """
    >>> from sympy import log
    >>> softmax([0, log(3)])
    [1/4, 3/4]
    """
    total = Add(*map(exp, scores))
    return [exp(score) / total for score in scores]


def scaled_scores(query: Sequence[Expr], keys: Sequence[Sequence[Expr]]) -> list[Expr]:
    """q·k / √d for each key.

    >>> scaled_scores([1, 1, 0, 2], [[1, 1, 1, 1], [0, 1, 0, 0]])
    [2, 1/2]
    """
    return [dot(query, key) / sqrt(len(key)) for key in keys]


def blend(weights: Sequence[Expr], values: Sequence[Sequence[Expr]]) -> list[Expr]:
    """The weighted sum of the rows of `values`.

    >>> blend(softmax([0, 0]), [[2, 0], [4, 1]])
    [3, 1/2]
    """
    return [dot(weights, column) for column in zip(*values, strict=True)]
