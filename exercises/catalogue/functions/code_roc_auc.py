from typing import Any, Self

import numpy as np

from exercises.kit import Draw, FunctionExercise, Mistake, exercise, exposing


def roc_auc(labels: np.ndarray, scores: np.ndarray) -> float:
    """Return the area under the ROC curve.

    `labels` holds a 1 for each positive example and a 0 for each negative one, and both
    occur. `scores` holds a number of any size for each, in no order. A threshold calls
    positive the examples that score at least as much. The curve joins the points
    (false-positive rate, true-positive rate) of all thresholds with straight lines, from
    (0, 0) to (1, 1). So examples with equal scores make one step together.
    """
    gaps = scores[labels == 1][:, None] - scores[labels == 0]
    return float(np.mean(gaps > 0) + np.mean(gaps == 0) / 2)


def _ties_lost(labels: np.ndarray, scores: np.ndarray) -> float:
    return float(np.mean(scores[labels == 1][:, None] > scores[labels == 0]))


def _ties_won(labels: np.ndarray, scores: np.ndarray) -> float:
    return 1 - _ties_lost(labels, -scores)


def _earlier_is_higher(labels: np.ndarray, scores: np.ndarray) -> float:
    return roc_auc(labels, scores - 1e-6 * np.arange(len(scores)))


def _later_is_higher(labels: np.ndarray, scores: np.ndarray) -> float:
    return _earlier_is_higher(labels[::-1], scores[::-1])


def _one_threshold(labels: np.ndarray, scores: np.ndarray) -> float:
    return roc_auc(labels, 1.0 * (scores >= 0.5))


@exercise("code-roc-auc", topic="Functions", title="The area under the ROC curve in Python")
class CodeRocAuc(FunctionExercise):
    """Write `roc_auc(labels, scores)`, where scores may tie."""

    model = roc_auc
    examples = (
        (np.array([1, 0, 1, 0]), np.array([0.9, 0.6, 0.4, 0.1])),
        (np.array([0, 1, 0]), np.array([0.5, 0.5, 0.8])),
    )
    forbid_calls = ("sklearn.metrics.roc_auc_score", "sklearn.metrics.roc_curve", "scipy.stats.mannwhitneyu")
    explanation = (
        "The area is the chance that a positive example outscores a negative one. A tie makes a diagonal "
        "step, which has half of its rectangle beneath it, so a tied pair counts for a half."
    )
    mistakes = (
        Mistake(_ties_lost, "It agrees with a tied pair counting for nothing."),
        Mistake(_ties_won, "It agrees with a tied pair counting in full."),
        Mistake(_earlier_is_higher, "It agrees with a step for each example, even where scores tie."),
        Mistake(_later_is_higher, "It agrees with a step for each example, even where scores tie."),
        Mistake(_one_threshold, "It agrees with using only the threshold 0.5."),
        Mistake(lambda y, s: roc_auc(y, -s), "It agrees with the area above the curve.", credit="1/2"),
    )

    @classmethod
    def draw(cls, rng: Draw) -> Self:
        def group(levels: range, *sizes: tuple[int, int], tied: bool = False) -> list[Any]:
            """Each size is the number of positive examples and of negative ones."""

            def case(size: tuple[int, int]) -> tuple[np.ndarray, np.ndarray]:
                labels = rng.shuffled([1] * size[0] + [0] * size[1])
                scores = [rng.choice(levels) for _ in labels] if tied else rng.sample(levels, len(labels))
                return np.array(labels), np.array(scores) / 100

            by_ties = [_ties_lost, _ties_won, _earlier_is_higher, _later_is_higher] if tied else []
            return exposing(case, sizes, roc_auc, [_one_threshold, *by_ties])

        return cls.with_cases(
            {
                "classes of equal size": group(range(1, 100), (1, 1), (3, 3), (6, 6)),
                "classes of unequal size": group(range(1, 100), (1, 4), (5, 2), (4, 15)),
                "scores that are not probabilities": group(range(-900, 900, 7), (3, 3), (7, 7)),
                "tied scores": group(range(20, 100, 20), (2, 2), (4, 4), (8, 8), tied=True),
            }
        )
