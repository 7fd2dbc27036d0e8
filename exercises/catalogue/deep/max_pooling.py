from itertools import chain
from typing import Self

from sympy import Rational

from exercises.draw import Draw
from exercises.exercise import exercise
from exercises.parts.basic import Matrix, Mistake, Shape, Solution
from exercises.values import Exact, Grid, Sides
from solutions.conv_shapes import Pair, output_shape
from solutions.convolution import max_pool, windows

OUTPUT_SHAPES = [(2, 3), (3, 2), (2, 4), (3, 3)]


@exercise("max-pooling", topic="Convolutional networks", title="Max-pooling")
class MaxPooling:
    """The shape and the entries of a max-pooled matrix."""

    story: str
    image: list[list[Exact]]
    window: Pair
    stride: Pair

    @classmethod
    def draw(
        cls,
        rng: Draw,
        image: Grid | None = None,
        window: Sides | None = None,
        stride: Sides | None = None,
        image_shape: Sides | None = None,
    ) -> Self:
        """
        image: The rows of the input.
        window: [rows, columns] of the pooling window.
        stride: [rows, columns]. By default 2.
        image_shape: [rows, columns] of a drawn input.
        """
        shape = (len(image), len(image[0])) if image else image_shape
        side = min(rng.choice([2, 2, 3]), *(shape or (3, 3)))
        window, stride = window or (side, side), stride or (2, 2)
        rows, columns = shape or (
            min(k + (n - 1) * s + rng.chance(25), 10)
            for k, n, s in zip(window, rng.choice(OUTPUT_SHAPES), stride, strict=True)
        )
        top = rng.integer(9, 40)
        image = image or [rng.integers(columns, -top // 3, top) for _ in range(rows)]
        return cls(rng.choice(["map", "spectrogram"]), image, window, stride)

    def solve(self) -> Solution:
        image, window, stride = self.image, self.window, self.stride
        size = len(image), len(image[0])
        cells, shape = windows(image, window, stride), output_shape(size, window, (0, 0), stride)
        stride_message = "This is for another stride. Check how far the window moves each time."
        strides = [other for other in dict.fromkeys([(1, 1), window]) if other != stride]
        overhanging = [-((k - n) // s) + 1 for n, k, s in zip(size, window, stride, strict=True)]
        parts = [
            Shape(
                "shape",
                shape,
                mistakes=[
                    *(
                        Mistake(output_shape(size, window, (0, 0), s), stride_message, sometimes=True)
                        for s in strides
                    ),
                    Mistake(
                        overhanging, "A position where the window overhangs does not count.", sometimes=True
                    ),
                ],
            ),
            Matrix(
                "pooled",
                max_pool(image, window, stride),
                marks=2,
                exact=True,
                plausible=lambda rows: set(chain(*rows)) <= set(chain(*image)),
                mistakes=[
                    Mistake(
                        [[Rational(sum(values), len(values)) for values in row] for row in cells],
                        "This is the mean of each window. Max-pooling takes the largest value.",
                    ),
                    *(Mistake(max_pool(image, window, s), stride_message) for s in strides),
                    Mistake(
                        [[max(values, key=abs) for values in row] for row in cells],
                        "A negative number is smaller than a positive one, whatever their sizes.",
                        sometimes=True,
                    ),
                ],
            ),
        ]
        return Solution(parts, {"first_row": cells[0], "size": size})
