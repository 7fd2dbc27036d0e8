import math
from collections.abc import Callable
from typing import Self

from exercises.kit import Draw, FunctionExercise, Mistake, exercise
from solutions.conv_shapes import Pair, output_shape


def conv_output_shape(
    input_shape: tuple[int, int],
    kernel_shape: tuple[int, int],
    padding: tuple[int, int],
    stride: tuple[int, int],
) -> tuple[int, int]:
    """Return the shape of a convolution's output, as (rows, columns).

    Each argument is a pair, (rows, columns). `padding` counts the zeros added on
    each side. The filter starts in a corner, moves by `stride`, and stays wholly
    inside the padded input. It always fits at least once.
    """
    sizes = []
    for n, k, p, s in zip(input_shape, kernel_shape, padding, stride, strict=True):
        sizes.append((n + 2 * p - k) // s + 1)
    return sizes[0], sizes[1]


def _along_each_axis(size: Callable[[int, int, int, int], int]) -> Callable[..., list[int]]:
    return lambda *pairs: list(map(size, *pairs))


@exercise("code-conv-shape", topic="Functions", title="A convolution's output shape in Python")
class CodeConvShape(FunctionExercise):
    """Write `conv_output_shape(input_shape, kernel_shape, padding, stride)`."""

    model = conv_output_shape
    exact = output_shape
    examples = (((3, 4), (2, 2), (0, 0), (1, 1)), ((7, 7), (3, 3), (1, 1), (2, 2)))
    explanation = (
        r"Along an axis of length $n$ with padding $p$, a filter of length $k$ can move $n + 2p - k$ places. "
        r"With stride $s$ that is $\lfloor (n + 2p - k) / s \rfloor$ whole steps, and the start adds one."
    )
    mistakes = (
        Mistake(
            _along_each_axis(lambda n, k, p, s: (n + p - k) // s + 1), "It agrees with padding one side only."
        ),
        Mistake(
            _along_each_axis(lambda n, k, p, s: (n + 2 * p - k) // s), "It agrees with the + 1 left out."
        ),
        Mistake(
            _along_each_axis(lambda n, k, p, s: math.ceil((n + 2 * p - k) / s) + 1),
            "It agrees with rounding up, which lets the filter run off the edge.",
        ),
        Mistake(lambda *pairs: output_shape(*pairs)[::-1], "It agrees with rows and columns swapped."),
    )

    @classmethod
    def draw(cls, rng: Draw) -> Self:
        def twice(low: int, high: int) -> Pair:
            return (size := rng.integer(low, high)), size

        def unequal(low: int, high: int) -> Pair:
            rows, columns = rng.sample(range(low, high + 1), 2)
            return rows, columns

        def overhanging(kernel: Pair, padding: Pair, stride: Pair) -> tuple[Pair, ...]:
            """The last step leaves cells over on both axes."""
            steps, over = rng.integer(3, 9), rng.integer(1, min(stride) - 1)
            rows, columns = (
                k - 2 * p + s * steps + over for k, p, s in zip(kernel, padding, stride, strict=True)
            )
            return (rows, columns), kernel, padding, stride

        none, one = (0, 0), (1, 1)
        return cls.with_cases(
            {
                "no padding and stride 1": [
                    (size := twice(2, 5), size, none, one),
                    (twice(6, 9), twice(1, 5), none, one),
                    (twice(20, 64), twice(2, 7), none, one),
                ],
                "padding": [
                    (twice(2, 3), twice(4, 4), one, one),
                    (twice(10, 32), twice(3, 5), twice(2, 3), one),
                ],
                "a stride above 1": [
                    overhanging(twice(2, 3), none, (2, 2)),
                    overhanging(twice(3, 5), twice(1, 2), twice(3, 4)),
                    (twice(100, 256), twice(3, 7), twice(0, 3), (2, 2)),
                ],
                "rows and columns that differ in every argument": [
                    (unequal(8, 12), unequal(1, 5), unequal(0, 2), unequal(1, 3)),
                    overhanging(unequal(3, 7), unequal(0, 3), unequal(2, 4)),
                ],
            }
        )
