from typing import Self

import numpy as np

from exercises.catalogue.functions._cases import integers
from exercises.kit import Draw, FunctionExercise, Mistake, exercise
from solutions.convolution import Grid, cross_correlate


def conv2d(image: np.ndarray, kernel: np.ndarray, padding: int, stride: int) -> np.ndarray:
    """Return the convolution of an image with a filter, as a two-dimensional array.

    `image` and `kernel` are two-dimensional arrays of floats, not always square.
    Add `padding` zeros on all four sides. The filter starts at the top left, moves
    by `stride` across and down, and stays wholly inside the padded image. It is not
    flipped: each output is the sum of the filter times the patch under it.
    """
    padded = np.pad(image, padding)
    rows, columns = kernel.shape
    tops = range(0, padded.shape[0] - rows + 1, stride)
    lefts = range(0, padded.shape[1] - columns + 1, stride)
    output = np.zeros((len(tops), len(lefts)))
    for i, top in enumerate(tops):
        for j, left in enumerate(lefts):
            patch = padded[top : top + rows, left : left + columns]
            output[i, j] = (patch * kernel).sum()
    return output


def _solved(image: Grid, kernel: Grid, padding: int, stride: int) -> np.ndarray:
    return np.array(cross_correlate(image, kernel, (padding, padding), (stride, stride)), dtype=float)


@exercise("code-conv2d", topic="Functions", title="Convolution in Python")
class CodeConv2d(FunctionExercise):
    """Write `conv2d(image, kernel, padding, stride)`, with the filter not flipped."""

    model = conv2d
    exact = _solved
    examples = (
        (np.array([[1.0, 2, 0], [0, 1, 3]]), np.array([[1.0, 0], [0, -1]]), 0, 1),
        (np.array([[1.0, 2], [3, 4]]), np.array([[1.0, 0], [2, 5]]), 1, 2),
    )
    forbid_calls = (
        "scipy.signal.correlate",
        "scipy.signal.correlate2d",
        "scipy.signal.convolve",
        "scipy.signal.convolve2d",
        "scipy.signal.fftconvolve",
        "scipy.signal.oaconvolve",
        "scipy.ndimage.correlate",
        "scipy.ndimage.convolve",
        "torch.nn.functional.conv2d",
        "torch.nn.Conv2d",
    )
    explanation = (
        "Pad first. Then visit each place where the filter fits, a stride apart, and sum the products."
    )
    mistakes = (
        Mistake(
            lambda x, k, p, s: conv2d(x, k[::-1, ::-1], p, s),
            "It agrees with a flipped filter.",
            credit="1/2",
        ),
        Mistake(lambda x, k, p, s: conv2d(x, k, 0, s), "It agrees with the padding left out."),
        Mistake(
            lambda x, k, p, s: conv2d(np.pad(x, (0, p)), k, 0, s), "It agrees with padding two sides only."
        ),
        Mistake(lambda x, k, p, s: conv2d(x, k, p, 1), "It agrees with the stride left out."),
    )

    @classmethod
    def draw(cls, rng: Draw) -> Self:
        def case(
            image: tuple[int, int], kernel: tuple[int, int], padding: int = 0, stride: int = 1
        ) -> tuple[np.ndarray, np.ndarray, int, int]:
            pixels = integers(rng, image, 1, 9).astype(float)
            weights = np.reshape(rng.sample(range(-5, 7), kernel[0] * kernel[1]), kernel) / 2
            return pixels, weights, padding, stride

        return cls.with_cases(
            {
                "no padding and stride 1": [case((2, 2), (2, 2)), case((3, 3), (2, 2)), case((5, 5), (3, 3))],
                "padding": [case((2, 2), (3, 3), padding=1), case((1, 1), (3, 3), padding=2)],
                "a stride above 1": [
                    case((5, 5), (2, 2), stride=2),
                    case((6, 6), (2, 2), stride=3),
                    case((4, 4), (3, 3), padding=1, stride=2),
                ],
                "an image or a filter that is not square": [
                    case((2, 4), (1, 3)),
                    case((4, 3), (2, 2)),
                    case((4, 4), (3, 2)),
                ],
            }
        )
