from typing import Self

from sympy import Rational

from exercises.draw import Draw
from exercises.exercise import exercise
from exercises.parts.basic import Matrix, Mistake, Solution
from exercises.values import Border, Exact, Grid, Sides
from solutions.conv_shapes import PaddingName, Pair, named_padding
from solutions.convolution import cross_correlate, padded, windows
from solutions.errors import Refused

FLIPPED = "This is with the filter flipped. Here it is used as printed."


@exercise("convolution", topic="Convolutional networks")
class Convolution:
    """The output of a filter that is not flipped, with and without zero padding."""

    story: str
    image: list[list[Exact]]
    kernel: list[list[Exact]]
    padding: Pair
    stride: Pair

    @classmethod
    def draw(
        cls,
        rng: Draw,
        image: Grid | None = None,
        kernel: Grid | None = None,
        padding: PaddingName | Border | None = None,
        stride: Sides | None = None,
        image_shape: Sides | None = None,
        kernel_shape: Sides | None = None,
    ) -> Self:
        """
        image: The rows of the input.
        kernel: The rows of the filter.
        padding: For the second part: valid, same, full, or [rows, columns] of zeros per side (default 1).
        stride: For the second part: [rows, columns]. It is 2, or 1 where the padding is pinned.
        image_shape: [rows, columns] of a drawn input.
        kernel_shape: [rows, columns] of a drawn filter. It is 2, or 3 for `same` padding.
        """
        if padding == "same" and stride not in (None, (1, 1)):
            raise Refused("'same' padding is for stride 1")
        height, width = kernel_shape or ((3, 3) if padding == "same" else (2, 2))
        kernel = kernel or [[rng.nonzero(-3, 3) for _ in range(width)] for _ in range(height)]
        size = len(kernel), len(kernel[0])
        down, across = rng.shuffled([1, 2])
        rows, columns = image_shape or (size[0] + down, size[1] + across)
        return cls(
            rng.choice(["image", "map", "spectrogram"]),
            image or [rng.integers(columns, 0, 7) for _ in range(rows)],
            kernel,
            named_padding(padding, size) if isinstance(padding, str) else padding or (1, 1),
            stride or ((1, 1) if padding else (2, 2)),
        )

    @property
    def has_second_part(self) -> bool:
        """With no padding and stride 1, it would repeat the first."""
        return any(self.padding) or self.stride != (1, 1)

    def solve(self) -> Solution:
        image, kernel, padding, stride = self.image, self.kernel, self.padding, self.stride
        size, bordered = (len(kernel), len(kernel[0])), padded(image, padding)
        flipped = [row[::-1] for row in kernel[::-1]]
        one_sided = [row[padding[1] :] for row in bordered[padding[0] :]]

        def slid(over: list[list[Rational]], step: Pair = stride) -> list[list[Rational]]:
            return cross_correlate(over, kernel, stride=step)

        parts = [
            Matrix(
                "valid",
                slid(image, (1, 1)),
                exam=True,
                marks=2,
                exact=True,
                mistakes=[
                    Mistake(cross_correlate(image, flipped), FLIPPED),
                    Mistake(slid(image, size), "The filter moves one place at a time here.", sometimes=True),
                ],
            ),
            Matrix(
                "padded",
                slid(bordered),
                marks=2,
                exact=True,
                mistakes=[
                    Mistake(cross_correlate(image, flipped, padding, stride), FLIPPED),
                    Mistake(slid(one_sided), "The zeros go on all four sides.", sometimes=not any(padding)),
                    Mistake(slid(image), "The padding is left out.", sometimes=not any(padding)),
                    Mistake(slid(bordered, (1, 1)), "The stride is left out.", sometimes=stride == (1, 1)),
                ],
            ),
        ]
        patches = {"valid": windows(image, size, (1, 1))[0], "padded": windows(bordered, size, stride)[0]}
        return Solution(
            parts if self.has_second_part else parts[:1], {"bordered": bordered, "patches": patches}
        )
