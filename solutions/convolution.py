"""Convolution as neural networks do it, which is cross-correlation: the filter is not flipped."""

from collections.abc import Sequence

from sympy import Rational

from solutions.conv_shapes import Pair, output_shape

Grid = Sequence[Sequence[Rational]]


def padded(image: Grid, padding: Pair) -> list[list[Rational]]:
    """
    >>> padded([[7]], (0, 1))
    [[0, 7, 0]]
    """
    above, beside = padding
    rows = [[0] * beside + list(row) + [0] * beside for row in image]
    zeros = [[0] * len(rows[0])] * above
    return [list(row) for row in zeros + rows + zeros]


def cross_correlate(
    image: Grid, kernel: Grid, padding: Pair = (0, 0), stride: Pair = (1, 1)
) -> list[list[Rational]]:
    """S(i, j) = Σₘ Σₙ I(si + m, sj + n) K(m, n), over the image with its zero padding.

    >>> cross_correlate([[1, 2, 3], [4, 5, 6]], [[1, 0], [0, -1]])
    [[-4, -4]]
    """
    weights = [weight for row in kernel for weight in row]
    return [
        [sum(pixel * weight for pixel, weight in zip(pixels, weights, strict=True)) for pixels in row]
        for row in windows(padded(image, padding), (len(kernel), len(kernel[0])), stride)
    ]


def windows(image: Grid, window: Pair, stride: Pair) -> list[list[list[Rational]]]:
    """The values under the window at each place where it fits wholly inside the image."""
    rows, columns = output_shape((len(image), len(image[0])), window, (0, 0), stride)
    cells = [(m, n) for m in range(window[0]) for n in range(window[1])]
    return [
        [[image[stride[0] * i + m][stride[1] * j + n] for m, n in cells] for j in range(columns)]
        for i in range(rows)
    ]


def max_pool(image: Grid, window: Pair, stride: Pair) -> list[list[Rational]]:
    """
    >>> max_pool([[1, 1, 2, 4], [5, 6, 7, 8], [3, 2, 1, 0], [1, 2, 3, 4]], (2, 2), (2, 2))
    [[6, 8], [3, 4]]
    """
    return [[max(values) for values in row] for row in windows(image, window, stride)]
