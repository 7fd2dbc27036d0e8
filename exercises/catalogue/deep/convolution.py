from exercises import kit
from exercises.kit import Border, Draw, Grid, Matrix, Mistake, Sides, Steps, exercise, given, option
from solutions.conv_shapes import PaddingName, Pair, named_padding
from solutions.convolution import cross_correlate, padded, windows

FLIPPED = "This is with the filter flipped. Here it is used as printed."


@exercise("convolution", topic="Convolutional networks")
class Convolution:
    """The output of a filter that is not flipped, with and without zero padding."""

    image: Grid = given("The rows of the input.")
    kernel: Grid = given("The rows of the filter.")
    padding: Pair
    zeros: PaddingName | Border | None = option(
        "For the second part: valid, same, full, or [rows, columns] of zeros per side (default 1).",
        called="padding",
    )
    stride: Sides = given("For the second part: [rows, columns]. It is 2, or 1 where the padding is pinned.")
    image_shape: Sides | None = option("[rows, columns] of a drawn input.")
    kernel_shape: Sides | None = option(
        "[rows, columns] of a drawn filter. It is 2, or 3 for `same` padding."
    )

    def draw(self, rng: Draw) -> None:
        height, width = self.kernel_shape or ((3, 3) if self.zeros == "same" else (2, 2))
        self.kernel = [[rng.nonzero(-3, 3) for _ in range(width)] for _ in range(height)]
        size = len(self.kernel), len(self.kernel[0])
        down, across = rng.shuffled([1, 2])
        rows, columns = self.image_shape or (size[0] + down, size[1] + across)
        self.image = [rng.integers(columns, 0, 7) for _ in range(rows)]
        self.padding = (
            named_padding(self.zeros, size) if isinstance(self.zeros, str) else self.zeros or (1, 1)
        )
        self.stride = (1, 1) if self.zeros else (2, 2)
        if self.zeros == "same" and self.stride != (1, 1):
            raise kit.Refused("'same' padding is for stride 1")
        if not kit.pinned("image", "image_shape"):
            kit.prefer(sum(row.count(0) for row in self.image) <= rows * columns // 6, "zeros save much work")

    @property
    def has_second_part(self) -> bool:
        """With no padding and stride 1, it would repeat the first."""
        return any(self.padding) or self.stride != (1, 1)

    def solve(self) -> Steps:
        image, kernel, padding, stride = self.image, self.kernel, self.padding, self.stride
        size, bordered = (len(kernel), len(kernel[0])), padded(image, padding)
        flipped = [row[::-1] for row in kernel[::-1]]
        yield Matrix("valid", cross_correlate(image, kernel), exam=True, marks=2, exact=True)
        yield Mistake(cross_correlate(image, flipped), FLIPPED, credit="1/2")
        tiled = cross_correlate(image, kernel, stride=size)
        yield Mistake(tiled, "The filter moves one place at a time here.", sometimes=True)

        if self.has_second_part:
            yield Matrix(
                "padded", cross_correlate(image, kernel, padding, stride), marks=2, exact=True, alone=True
            )
            yield Mistake(cross_correlate(image, flipped, padding, stride), FLIPPED, credit="1/2")
            if any(padding):
                one_sided = [row[padding[1] :] for row in bordered[padding[0] :]]
                yield Mistake(
                    cross_correlate(one_sided, kernel, stride=stride), "The zeros go on all four sides."
                )
                yield Mistake(cross_correlate(image, kernel, stride=stride), "The padding is left out.")
            if stride != (1, 1):
                yield Mistake(cross_correlate(bordered, kernel), "The stride is left out.", credit="1/2")
        patches = {"valid": windows(image, size, (1, 1))[0], "padded": windows(bordered, size, stride)[0]}
        yield {"bordered": bordered, "patches": patches}
