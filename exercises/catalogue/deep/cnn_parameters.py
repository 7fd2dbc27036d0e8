from typing import Annotated

from pydantic import Field

from exercises.kit import Draw, Integer, Mistake, Shape, Steps, exercise, given, require, square
from solutions.conv_shapes import output_shape
from solutions.layers import conv_parameters, receptive_field

Size = Annotated[int, Field(ge=1, le=10_000)]
Sizes = Annotated[tuple[Size, Size], square]


@exercise("cnn-parameters", topic="Convolutional networks", title="The size of a convolutional network")
class CnnParameters:
    """A layer's parameters, and the shape and receptive field after a stack of three layers."""

    channels: Size = given("The channels of the input.")
    kernel: Sizes = given("[rows, columns] of the first layer's filters.")
    filters: Size = given("The number of filters in the first layer.")
    stride: Size = given("The first layer's stride.")
    pool: Size = given("The side of the pooling window, which is also its stride.")
    last_kernel: Size = given("The side of the last layer's filters.")
    last_filters: Size = given("The number of filters in the last layer.")
    input: Sizes = given("[rows, columns] of the input.")

    def draw(self, rng: Draw) -> None:
        self.channels, self.kernel = rng.integer(2, 6), (rng.choice([3, 5, 7]), rng.choice([3, 5, 7]))
        self.filters, self.last_filters = 2 * rng.integer(3, 12), 4 * rng.integer(4, 16)
        self.stride, self.pool, self.last_kernel = rng.integer(1, 2), rng.integer(2, 3), rng.integer(2, 5)
        rows, columns = (side + self.stride * self.pool * rng.integer(3, 14) for side in self._field())
        self.input = rows, columns
        fits = all(side >= field for side, field in zip(self.input, self._field(), strict=True))
        require(fits, "the input is too small for these layers")

    def _field(self) -> list[int]:
        later = [(self.pool, self.pool), (self.last_kernel, 1)]
        return [receptive_field([(side, self.stride), *later]) for side in self.kernel]

    def solve(self) -> Steps:
        count, area = (
            conv_parameters(self.channels, self.kernel, self.filters),
            self.kernel[0] * self.kernel[1],
        )
        yield Integer("parameters", count, marks=2, within=(1, None), exam=True)
        yield Mistake(count - self.filters, "The biases are left out.", credit="1/2")
        yield Mistake((area + 1) * self.filters, "Each filter spans all of the input's channels.")
        yield Mistake(area * self.filters, "The input's channels and the biases are left out.")
        yield Mistake((area + 1) * self.channels * self.filters, "A filter has just one bias.", credit="1/2")

        pool, last = (self.pool, self.pool), (self.last_kernel, self.last_kernel)
        shapes = [self.input]
        for window, stride in ((self.kernel, self.stride), (pool, self.pool), (last, 1)):
            shapes.append(output_shape(shapes[-1], window, (0, 0), (stride, stride)))
        yield {"shapes": shapes}
        yield Shape("output", (*shapes[-1], self.last_filters), marks=2, alone=True)
        stacked = "A filter sums over its input's channels, and gives one channel."
        yield Mistake((*shapes[-1], self.last_filters * self.filters), stacked, credit="1/2")
        yield Mistake((*shapes[2], self.last_filters), "With no padding, the last layer shrinks its input.")

        yield Shape("field", self._field(), alone=True, why="Work back from one unit, a layer at a time.")
        unstrided = [side + self.pool + self.last_kernel - 2 for side in self.kernel]
        yield Mistake(unstrided, "The strides are left out. They spread a later window over more pixels.")
        yield Mistake(last, "This is what it sees of the layer before. Go back to the input.")

        wider = self.filters * self.last_kernel**2 * self.last_filters
        why = "See which layers are affected."
        yield Integer("added", lambda parameters: parameters + wider, sense="increase", why=why)
        yield Mistake(lambda parameters: parameters, "The last layer's input gains channels too.")
        yield Mistake(lambda added: added + self.last_filters, "Layer 3 gains no biases.", credit="1/2")
