from itertools import chain
from typing import Any

from sympy import Eq, Rational

from exercises import kit
from exercises.kit import Draw, Grid, Matrix, Mistake, Shape, Sides, Steps, exercise, given, option, pinned
from solutions.conv_shapes import output_shape
from solutions.convolution import max_pool, windows

OUTPUT_SHAPES = {2: [(2, 4), (4, 2), (3, 3)], 3: [(2, 2), (2, 3), (3, 2)]}
"""By the window's side, so that everybody compares about as many values."""
OTHER_STRIDE = "This is for another stride. Check how far the window moves each time."


@exercise("max-pooling", topic="Convolutional networks", title="Max-pooling")
class MaxPooling:
    """The shape and the entries of a max-pooled matrix."""

    image: Grid = given("The rows of the input.")
    window: Sides = given("[rows, columns] of the pooling window.")
    stride: Sides = given("[rows, columns]. By default 2.")
    image_shape: Sides | None = option("[rows, columns] of a drawn input.")

    def draw(self, rng: Draw) -> None:
        shape = (len(self.image), len(self.image[0])) if pinned("image") else self.image_shape
        side = min(rng.choice([2, 2, 3]), *(shape or (3, 3)))
        self.window, self.stride = (side, side), (2, 2)
        outputs = rng.choice(OUTPUT_SHAPES[2 if max(self.window) < 3 else 3])
        rows, columns = shape or (
            min(k + (n - 1) * s + rng.chance(25), 10)
            for k, n, s in zip(self.window, outputs, self.stride, strict=True)
        )
        top = rng.integer(9, 40)
        self.image = [rng.integers(columns, -top // 3, top) for _ in range(rows)]

    def solve(self) -> Steps:
        image, window, stride = self.image, self.window, self.stride
        size, cells = (len(image), len(image[0])), windows(image, window, stride)
        pooled = max_pool(image, window, stride)
        strides = [other for other in dict.fromkeys([(1, 1), window]) if other != stride]
        yield Shape("shape", output_shape(size, window, (0, 0), stride))
        yield from (
            Mistake(output_shape(size, window, (0, 0), s), OTHER_STRIDE, sometimes=True) for s in strides
        )
        overhanging = [-((k - n) // s) + 1 for n, k, s in zip(size, window, stride, strict=True)]
        yield Mistake(overhanging, "A position where the window overhangs does not count.", sometimes=True)

        # A shape that only another stride or an overhang gives shows what the student went on with.
        down, across = (
            (n - 1) * s + k - had for n, s, k, had in zip(overhanging, stride, window, size, strict=True)
        )
        extended = [[*row, *[row[-1]] * across] for row in [*image, *[image[-1]] * down]]
        ways = [max_pool(extended, window, stride), *(max_pool(image, window, s) for s in [*strides, stride])]
        by_shape = {(len(rows), len(rows[0])): rows for rows in ways}

        def of_shape(shape: list[Any]) -> Any:
            outputs = sorted(by_shape.values(), key=lambda rows: rows != pooled)
            fits = [Eq(shape[0], len(rows)) & Eq(shape[1], len(rows[0])) for rows in outputs]
            return kit.largest(list(map(kit.indicator, fits)), outputs)

        yield Matrix(
            "pooled",
            pooled,
            follows=of_shape,
            marks=2,
            exact=True,
            alone=len(by_shape) == 1,
            plausible=lambda rows: set(chain(*rows)) <= set(chain(*image)),
        )
        means = [[Rational(sum(values), len(values)) for values in row] for row in cells]
        yield Mistake(means, "This is the mean of each window. Max-pooling takes the largest value.")
        yield from (Mistake(max_pool(image, window, s), OTHER_STRIDE, credit="1/2") for s in strides)
        by_size = [[max(values, key=abs) for values in row] for row in cells]
        negative = "A negative number is smaller than a positive one, whatever their sizes."
        yield Mistake(by_size, negative, credit=None, sometimes=True)
        yield {"first_row": cells[0], "size": size}
