from collections.abc import Callable, Sequence
from typing import Any, Self

import numpy as np

from exercises.kit import Draw, FunctionExercise, Mistake, exercise, exposing
from solutions import evaluation


def confusion_matrix(actual: np.ndarray, predicted: np.ndarray, classes: list[int]) -> np.ndarray:
    """Return the confusion matrix, with a row for each actual class.

    `actual` and `predicted` are one-dimensional arrays of integers, with an entry for
    each example. `classes` lists every class once, in the order to use for both rows
    and columns, and may include some that never occur. Entry `[i, j]` of the result
    counts the examples of class `classes[i]` that were predicted to be `classes[j]`.
    """
    matrix = np.zeros((len(classes), len(classes)), dtype=int)
    for truth, guess in zip(actual, predicted, strict=True):
        matrix[classes.index(truth), classes.index(guess)] += 1
    return matrix


def _solved(actual: list[int], predicted: list[int], classes: list[int]) -> np.ndarray:
    return np.array(evaluation.confusion_matrix(actual, predicted, classes))


def _swapped(actual: np.ndarray, predicted: np.ndarray, classes: list[int]) -> np.ndarray:
    return confusion_matrix(predicted, actual, classes)


def _sorted(actual: np.ndarray, predicted: np.ndarray, classes: list[int]) -> np.ndarray:
    return confusion_matrix(actual, predicted, sorted(classes))


def _labels_as_positions(actual: np.ndarray, predicted: np.ndarray, classes: list[int]) -> np.ndarray:
    matrix = np.zeros((len(classes), len(classes)))
    np.add.at(matrix, (actual, predicted), 1)
    return matrix


@exercise("code-confusion-matrix", topic="Functions", title="A confusion matrix in Python")
class CodeConfusionMatrix(FunctionExercise):
    """Write `confusion_matrix(actual, predicted, classes)`, for any number of classes."""

    model = confusion_matrix
    exact = _solved
    examples = (
        (np.array([0, 1, 2, 2, 1]), np.array([0, 2, 2, 2, 0]), [0, 1, 2]),
        (np.array([1, 1, 1, 0, 0]), np.array([1, 0, 0, 0, 0]), [1, 0]),
    )
    forbid_calls = ("sklearn.metrics.confusion_matrix", "scipy.stats.contingency.crosstab", "pandas.crosstab")
    explanation = "Each example adds 1 to one entry, whose row and column are positions in `classes`."
    mistakes = (
        Mistake(_swapped, "It agrees with actual and predicted classes swapped."),
        Mistake(_sorted, "It agrees with sorting the classes."),
        Mistake(_labels_as_positions, "It agrees with using a class itself as its position."),
        Mistake(
            lambda a, p, classes: confusion_matrix(a, p, [c for c in classes if c in a or c in p]),
            "It agrees with leaving out a class that never occurs.",
        ),
        Mistake(
            lambda a, p, c: confusion_matrix(a, p, c) / len(a),
            "It agrees with proportions, not counts.",
            credit="1/2",
        ),
        Mistake(
            lambda *case: np.minimum(confusion_matrix(*case), 1),
            "It agrees with counting each pair of classes at most once, as `+=` does with arrays as indices.",
        ),
    )

    @classmethod
    def draw(cls, rng: Draw) -> Self:
        def case(
            size: int, classes: Sequence[int], actual: Sequence[int] = (), predicted: Sequence[int] = ()
        ) -> tuple[np.ndarray, np.ndarray, list[int]]:
            def labels(among: Sequence[int]) -> np.ndarray:
                return np.array(
                    rng.shuffled([*among, *(rng.choice(among) for _ in range(size - len(among)))])
                )

            return labels(actual or classes), labels(predicted or classes), list(classes)

        def group(*shapes: tuple[Any, ...], wrong: Callable[..., Any] = _swapped) -> list[Any]:
            return exposing(lambda shape: case(*shape), shapes, confusion_matrix, [_swapped, wrong])

        low, middle, high = sorted(rng.sample(range(1, 10), 3))
        return cls.with_cases(
            {
                "two classes": group((5, range(2)), (12, range(2))),
                "more than two classes": group((8, range(3)), (30, range(5))),
                "a class that is never actual or never predicted": group(
                    (1, range(2), [0], [1]), (5, range(2), [0, 1], [0]), (7, range(4), [0, 2], [0, 2])
                ),
                "classes that are not 0, 1, 2 and so on in order": group(
                    (7, [1, 0]), (6, [-1, 1]), (14, [middle, high, low]), wrong=_sorted
                ),
            }
        )
