from typing import Annotated

from pydantic import Field

from exercises.kit import Draw, Mistake, Refused, Shape, Steps, Vector, exercise, given, pinned, square
from solutions.conv_shapes import PaddingName, named_padding, output_shape

Size = Annotated[int, Field(ge=1, le=100_000)]
Zeros = Annotated[int, Field(ge=0, le=100_000)]
Sizes = Annotated[tuple[Size, Size], square]
Padding = Annotated[tuple[Zeros, Zeros], square]


@exercise("conv-shape", topic="Convolutional networks", title="The shape of a convolution")
class ConvShape:
    """The output shape under zero padding and stride, and the padding that keeps the size."""

    input: Sizes = given("[rows, columns] of the input.")
    kernel: Sizes = given(
        "[rows, columns] of the filter. The size-keeping padding is asked only if both are odd."
    )
    stride: Sizes = given(
        "[rows, columns]. It is 1 for `same`, and where input, kernel and padding are all pinned."
    )
    padding: PaddingName | Padding = given("valid, same, full, or [rows, columns] of zeros on each side.")

    def draw(self, rng: Draw) -> None:
        is_same = pinned("padding") and self.padding == "same"
        room = self.input if pinned("input") else (11, 11)
        rows, columns = (rng.choice([k for k in (3, 5, 7, 9, 11) if k <= n] or [1]) for n in room)
        self.kernel = rows, columns
        # Neither is the padding that keeps the size, or the question would print its own answer.
        down, across = (rng.choice([p for p in range(1, 5) if p != k // 2]) for k in self.kernel)
        self.padding = down, across
        self.input = self.kernel[0] + rng.integer(8, 60), self.kernel[1] + rng.integer(8, 60)
        is_plain = is_same or all(map(pinned, ("input", "kernel", "padding")))
        self.stride = (1, 1) if is_plain else (rng.integer(2, 4), rng.integer(1, 3))
        if is_same and self.stride != (1, 1):
            raise Refused("'same' padding is for stride 1")

    def solve(self) -> Steps:
        padding = named_padding(self.padding, self.kernel) if isinstance(self.padding, str) else self.padding
        shape = output_shape(self.input, self.kernel, padding, self.stride)
        axes = list(zip(self.input, self.kernel, padding, self.stride, strict=True))
        yield Shape("output", shape, marks=2)
        if min(one_sided := [(n + p - k) // s + 1 for n, k, p, s in axes]) > 0:
            once = "The padding was counted on one side only. It is added on both."
            yield Mistake(one_sided, once, credit="1/2", sometimes=padding == (0, 0))
        if min(shape) > 1:
            uncounted = "The filter's first position was not counted: add 1."
            yield Mistake([size - 1 for size in shape], uncounted, credit="1/2")
        overhang = "This rounds up. A position where the filter would overhang does not count."
        rounded_up = [-((k - n - 2 * p) // s) + 1 for n, k, p, s in axes]
        yield Mistake(rounded_up, overhang, credit="1/2", sometimes=self.stride == (1, 1))

        if all(size % 2 for size in self.kernel):
            same = named_padding("same", self.kernel)
            # `factors` lets it be typed like a shape, as 4 x 2.
            yield Vector(
                "same_padding", same, exact=True, factors=True, entries=["rows", "columns"], alone=True
            )
            yield Mistake(
                [2 * p for p in same], "This is the total. Half of it goes on each side.", credit="1/2"
            )
        yield {"axes": axes}
