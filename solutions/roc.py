"""Scores against labels of 1 (positive) and 0. A score at or above the threshold is called positive."""

from collections.abc import Sequence

from sympy import Expr, Rational

from solutions.evaluation import confusion_matrix


def counts_at(scores: Sequence[Rational], labels: Sequence[int], threshold: Rational) -> list[int]:
    """TP, FP, FN and TN.

    >>> counts_at([4, 3, 2, 1], [1, 0, 0, 0], 3)
    [1, 1, 0, 2]
    """
    (tp, fn), (fp, tn) = confusion_matrix(labels, [1 if s >= threshold else 0 for s in scores], [1, 0])
    return [tp, fp, fn, tn]


def f1(tp: Expr, fp: Expr, fn: Expr) -> Expr:
    """The harmonic mean of precision and recall.

    >>> f1(1, 1, 0)
    2/3
    """
    return Rational(2) * tp / (2 * tp + fp + fn)


def curve(scores: Sequence[Rational], labels: Sequence[int]) -> list[tuple[Rational, Rational]]:
    """(FPR, TPR) as the threshold falls past each score.

    >>> curve([3, 2, 2], [1, 1, 0])
    [(0, 0), (0, 1/2), (1, 1)]
    """
    counts = (counts_at(scores, labels, t) for t in [max(scores) + 1, *sorted(set(scores), reverse=True)])
    return [(Rational(fp, fp + tn), Rational(tp, tp + fn)) for tp, fp, fn, tn in counts]


def wins(score: Rational, rivals: Sequence[Rational]) -> Rational:
    """How many rivals a score beats, where a tie counts as half.

    >>> wins(2, [1, 2, 3])
    3/2
    """
    return Rational(sum(2 if score > rival else 1 for rival in rivals if score >= rival), 2)


def area(scores: Sequence[Rational], labels: Sequence[int]) -> Rational:
    """The area under the curve: the share of pairs in which the positive beats the negative.

    >>> area([10, 40, 35, 80], [0, 0, 1, 1])
    3/4
    """
    negatives, positives = ([s for s, y in zip(scores, labels, strict=True) if y == c] for c in (0, 1))
    return sum(wins(score, negatives) for score in positives) / (len(positives) * len(negatives))
