from typing import Annotated, Self

from pydantic import Field

from exercises.draw import Draw
from exercises.exercise import exercise
from exercises.parts.basic import Mistake, Shape, Solution, SolvedPart, Vector
from exercises.values import square
from solutions.conv_shapes import PaddingName, Pair, named_padding, output_shape
from solutions.errors import Refused

_Size = Annotated[int, Field(ge=1, le=100_000)]
_Zeros = Annotated[int, Field(ge=0, le=100_000)]
Sizes = Annotated[tuple[_Size, _Size], square]
Padding = Annotated[tuple[_Zeros, _Zeros], square]


@exercise("conv-shape", topic="Convolutional networks", title="The shape of a convolution")
class ConvShape:
    """The output shape under zero padding and stride, and the padding that keeps the size."""

    story: str
    input: Pair
    kernel: Pair
    stride: Pair
    padding: PaddingName | Pair

    @classmethod
    def draw(
        cls,
        rng: Draw,
        input: Sizes | None = None,
        kernel: Sizes | None = None,
        stride: Sizes | None = None,
        padding: PaddingName | Padding | None = None,
    ) -> Self:
        """
        input: [rows, columns] of the input.
        kernel: [rows, columns] of the filter. The size-keeping padding is asked only if both are odd.
        stride: [rows, columns]. It is 1 for `same`, and where input, kernel and padding are all pinned.
        padding: valid, same, full, or [rows, columns] of zeros on each side.
        """
        if padding == "same" and stride not in (None, (1, 1)):
            raise Refused("'same' padding is for stride 1")
        if padding == "same" or (input and kernel and padding):
            stride = stride or (1, 1)
        if kernel is None:
            rows, columns = (
                rng.choice([k for k in (3, 5, 7, 9, 11) if k <= n] or [1]) for n in input or (11, 11)
            )
            kernel = rows, columns
        if padding is None:
            # Neither is the padding that keeps the size, or the question would print its own answer.
            down, across = (rng.choice([p for p in range(1, 5) if p != k // 2]) for k in kernel)
            padding = down, across
        return cls(
            rng.choice(["image", "map", "spectrogram", "scan"]),
            input or (kernel[0] + rng.integer(8, 60), kernel[1] + rng.integer(8, 60)),
            kernel,
            stride or (rng.integer(2, 4), rng.integer(1, 3)),
            padding,
        )

    def solve(self) -> Solution:
        padding = named_padding(self.padding, self.kernel) if isinstance(self.padding, str) else self.padding
        shape = output_shape(self.input, self.kernel, padding, self.stride)
        axes = list(zip(self.input, self.kernel, padding, self.stride, strict=True))
        mistakes = [
            Mistake(
                [(n + p - k) // s + 1 for n, k, p, s in axes],
                "The padding was counted on one side only. It is added on both.",
                sometimes=padding == (0, 0),
            ),
            Mistake([size - 1 for size in shape], "The filter's first position was not counted: add 1."),
            Mistake(
                [-((k - n - 2 * p) // s) + 1 for n, k, p, s in axes],
                "This rounds up. A position where the filter would overhang does not count.",
                sometimes=self.stride == (1, 1),
            ),
        ]
        parts: list[SolvedPart] = [
            Shape("output", shape, marks=2, mistakes=[m for m in mistakes if min(m.answer) > 0])
        ]
        if all(size % 2 for size in self.kernel):
            both = Mistake(
                [size - 1 for size in self.kernel], "This is the total. Half of it goes on each side."
            )
            same = named_padding("same", self.kernel)
            # `factors` lets it be typed like a shape, as 4 x 2.
            parts.append(
                Vector(
                    "same_padding",
                    same,
                    exact=True,
                    factors=True,
                    entries=["rows", "columns"],
                    mistakes=[both],
                )
            )
        return Solution(parts, working={"axes": axes})
