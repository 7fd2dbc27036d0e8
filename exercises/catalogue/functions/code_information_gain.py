import math
from typing import Any, Self

import numpy as np
from sympy import Expr

from exercises.catalogue.functions._cases import integers
from exercises.kit import Draw, FunctionExercise, Mistake, exercise
from solutions import information


def information_gain(feature: np.ndarray, labels: np.ndarray) -> float:
    """Return the information gain of splitting some examples on a feature, in bits.

    `feature` and `labels` are one-dimensional arrays with an entry for each example,
    and there is at least one. Both hold non-negative integers, not always consecutive.
    The split has a branch for each value of the feature. The gain is
    H(Y) - H(Y | feature), where Y is the label and probabilities are proportions of
    the examples.
    """

    def entropy(values: np.ndarray) -> float:
        p = np.unique(values, return_counts=True)[1] / len(values)
        return float(-np.sum(p * np.log2(p)))

    branches = [labels[feature == value] for value in np.unique(feature)]
    left = sum(len(branch) / len(labels) * entropy(branch) for branch in branches)
    return entropy(labels) - left


def _solved(feature: list[int], labels: list[int]) -> Expr:
    return information.information_gain(information.split_counts(feature, labels))


def _entropy(counts: list[int]) -> float:
    return -sum(n / sum(counts) * math.log2(n / sum(counts)) for n in counts if n)


def _before(feature: np.ndarray, labels: np.ndarray) -> float:
    return _entropy(np.bincount(labels).tolist())


def _branches(feature: np.ndarray, labels: np.ndarray) -> list[float]:
    return list(map(_entropy, information.split_counts(feature.tolist(), labels.tolist())))


def _log_of_zero(feature: np.ndarray, labels: np.ndarray) -> float:
    counts = information.split_counts(feature.tolist(), labels.tolist())
    return information_gain(feature, labels) if np.all(counts) else math.nan


@exercise("code-information-gain", topic="Functions", title="Information gain in Python")
class CodeInformationGain(FunctionExercise):
    """Write `information_gain(feature, labels)`, in bits."""

    model = information_gain
    exact = _solved
    examples = (
        (np.array([0, 0, 1, 1]), np.array([1, 1, 0, 0])),
        (np.array([2, 5, 5, 2, 5]), np.array([0, 1, 0, 0, 1])),
    )
    tolerance = 1e-5  # Room for the tiny constant that many add to p to avoid log 0.
    forbid_calls = ("sklearn.metrics.mutual_info_score", "sklearn.feature_selection.mutual_info_classif")
    explanation = (
        r"The gain is $H(Y) - \sum_s P(s) \, H(Y \mid s)$: each branch's entropy is weighted by its share of "
        r"the examples. Counting only the labels that occur in a branch avoids $\log_2 0$."
    )
    mistakes = (
        Mistake(
            lambda *case: _before(*case) - np.mean(_branches(*case)),
            "It agrees with a mean over the branches that is not weighted by their sizes.",
        ),
        Mistake(
            lambda *case: _before(*case) - sum(_branches(*case)),
            "It agrees with adding the branches' entropies without weights.",
        ),
        Mistake(
            lambda *case: _before(*case) - information_gain(*case),
            "It agrees with H(Y | feature), which is what remains and not the gain.",
        ),
        Mistake(lambda *case: -information_gain(*case), "It agrees with the sign reversed."),
        Mistake(
            lambda *case: information_gain(*case) * math.log(2),
            "It agrees with natural logarithms. Bits need base 2.",
        ),
        Mistake(_log_of_zero, "It agrees with taking the logarithm of a zero."),
    )

    @classmethod
    def draw(cls, rng: Draw) -> Self:
        def case(split: Any, *, gaps: bool = False) -> tuple[np.ndarray, np.ndarray]:
            """Examples with these counts, which have a row for each branch and a column for each class."""
            values, classes = (rng.sample(range(10 if gaps else n), n) for n in np.shape(split))
            rows = [(values[i], classes[j]) for (i, j), n in np.ndenumerate(split) for _ in range(n)]
            feature, labels = np.transpose(rng.shuffled(rows))
            return feature, labels

        def mixed(values: int, classes: int, most: int = 4) -> np.ndarray:
            return integers(rng, (values, classes), 1, most)

        few, many = rng.integer(1, 2), rng.integer(3, 5)
        return cls.with_cases(
            {
                "two branches and two classes": [
                    case([[1, 2], [many, 1]]),
                    case(mixed(2, 2)),
                    case(mixed(2, 2, most=9)),
                ],
                "more branches or classes": [
                    case([[1, many], [2, 1], [few, few]]),
                    case(mixed(2, 3), gaps=True),
                    case(mixed(4, 3), gaps=True),
                ],
                "a class that is missing from a branch": [
                    case([[few, 0], [1, many]]),
                    case(mixed(3, 3, most=3) * (1 - np.eye(3, dtype=int)), gaps=True),
                ],
                "a feature that tells nothing or everything": [
                    case([[1]]),
                    case([[few, many]]),
                    case([[few], [many]]),
                    case([[few, 0], [0, many]]),
                    case([[1, few], [2, 2 * few]]),
                ],
            }
        )
