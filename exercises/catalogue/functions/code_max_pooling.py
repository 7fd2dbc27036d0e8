from typing import Self

import numpy as np

from exercises.kit import Draw, FunctionExercise, Mistake, exercise
from solutions import convolution
from solutions.convolution import Grid


def max_pool(image: np.ndarray, size: int, stride: int) -> np.ndarray:
    """Return the result of max-pooling an image, as a two-dimensional array.

    `image` is a two-dimensional array of floats of either sign, not always square.
    The window is `size` by `size`, and no larger than the image. It starts at the top
    left, moves by `stride` across and down, and stays wholly inside the image: there is
    no padding, and rows or columns that are left over are dropped. Each output is the
    largest value in its window.
    """
    tops = range(0, image.shape[0] - size + 1, stride)
    lefts = range(0, image.shape[1] - size + 1, stride)
    output = np.zeros((len(tops), len(lefts)))
    for i, top in enumerate(tops):
        for j, left in enumerate(lefts):
            output[i, j] = image[top : top + size, left : left + size].max()
    return output


def _solved(image: Grid, size: int, stride: int) -> np.ndarray:
    return np.array(convolution.max_pool(image, (size, size), (stride, stride)), dtype=float)


def _mean(image: np.ndarray, size: int, stride: int) -> list[list[float]]:
    rows = convolution.windows(image.tolist(), (size, size), (stride, stride))
    return [[sum(window) / len(window) for window in row] for row in rows]


def _overhanging(image: np.ndarray, size: int, stride: int) -> np.ndarray:
    return max_pool(np.pad(image, (0, size - 1), constant_values=-np.inf), size, stride)


@exercise("code-max-pooling", topic="Functions", title="Max-pooling in Python")
class CodeMaxPooling(FunctionExercise):
    """Write `max_pool(image, size, stride)`, with no padding."""

    model = max_pool
    exact = _solved
    examples = (
        (np.array([[1.0, 3, 2, 4], [5, 0, 7, 1]]), 2, 2),
        (np.array([[1.0, 3, 2], [5, 0, -4], [-2, -1, -3]]), 2, 1),
    )
    forbid_calls = ("scipy.ndimage.maximum_filter", "torch.nn.functional.max_pool2d", "torch.nn.MaxPool2d")
    explanation = (
        "Visit each place where the window fits, a stride apart, and keep the largest value under it."
    )
    mistakes = (
        Mistake(_mean, "It agrees with the mean of each window."),
        Mistake(lambda x, size, _: max_pool(x, size, size), "It agrees with moving by the window's size."),
        Mistake(lambda x, size, _: max_pool(x, size, 1), "It agrees with the stride left out."),
        Mistake(_overhanging, "It agrees with windows that overhang the image."),
        Mistake(lambda *case: np.maximum(max_pool(*case), 0), "It agrees with a maximum that starts at 0."),
        Mistake(
            lambda *case: np.trunc(max_pool(*case)),
            "It agrees with an output array of integers.",
            credit="1/2",
        ),
    )

    @classmethod
    def draw(cls, rng: Draw) -> Self:
        def case(
            rows: int, columns: int, size: int, stride: int, low: int = 1
        ) -> tuple[np.ndarray, int, int]:
            pixels = rng.sample(range(low, low + 99), rows * columns)
            return np.reshape(pixels, (rows, columns)) / 2, size, stride

        return cls.with_cases(
            {
                "windows that tile the image": [case(2, 2, 2, 2), case(4, 4, 2, 2), case(6, 6, 3, 3)],
                "windows that overlap, leave gaps or leave rows over": [
                    case(3, 3, 2, 1),
                    case(3, 3, 1, 2),
                    case(5, 5, 2, 2),
                    case(6, 6, 3, 2),
                ],
                "negative values": [case(2, 2, 2, 2, low=-99), case(6, 6, 2, 2, low=-80)],
                "an image that is not square": [case(2, 4, 2, 2), case(6, 3, 3, 3), case(4, 6, 2, 2)],
            }
        )
