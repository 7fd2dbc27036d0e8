from typing import Annotated, Literal

from pydantic import Field
from sympy import Rational

from exercises import kit
from exercises.kit import Draw, Exact, Mistake, Number, Steps, Vector, exercise, given
from solutions.linear import dot
from solutions.neural import ACTIVATIONS, affine

Width = Annotated[int, Field(ge=1, le=5)]
RANGES = {"relu": (0, None), "sigmoid": (0, 1), "tanh": (-1, 1)}
SKIPPED, UNBIASED = "The activation function was skipped.", "The biases are left out."


@exercise("mlp-forward", topic="Neural networks", title="A forward pass")
class MlpForward:
    """The hidden values and the output of a network with one hidden layer, such as the one for XOR."""

    network: Literal["random", "xor"] = kit.option(
        "random, or xor for the textbook's two ReLU units that compute XOR.", "random"
    )
    activation: Literal["relu", "sigmoid", "tanh"] = given(
        "That of the hidden units: relu, sigmoid or tanh.", "relu"
    )
    shape: tuple[Width, Width] = kit.option(
        "The numbers of inputs and of hidden units, where nothing else fixes them.", (2, 3)
    )
    inputs: int | None = kit.size("", None, (1, 5))
    neurons: int | None = kit.size("", None, (1, 5))
    x: list[Exact] = given("The input.", shape="inputs")
    weights: list[list[Exact]] = given(
        "The hidden layer's weights, with a row for each unit.", shape="neurons, inputs"
    )
    biases: list[Exact] = given("The hidden layer's biases.", shape="neurons")
    output_weights: list[Exact] = given("The output's weight for each hidden unit.", shape="neurons")
    output_bias: Exact = given("The output's bias.")

    def draw(self, rng: Draw) -> None:
        inputs, hidden = self.inputs or self.shape[0], self.neurons or self.shape[1]
        if self.network == "xor":
            if kit.pinned("weights", "biases", "output_weights", "output_bias") or self.activation != "relu":
                raise kit.Refused("the XOR network has its own weights and ReLU units: only x can be pinned")
            self.x, self.weights, self.biases = rng.integers(2, 0, 1), [[1, 1], [1, 1]], [0, -1]
            self.output_weights, self.output_bias = [1, -2], 0
            if len(self.x) != 2:
                raise kit.Refused("the XOR network has two inputs")
            return
        # Smaller weights keep a sigmoid or tanh off its flat ends.
        unit = Rational(1) if self.activation == "relu" else Rational(1, 10)
        self.x = [rng.nonzero(-3, 4) for _ in range(inputs)]
        self.weights = [[unit * rng.nonzero(-4, 4) for _ in range(inputs)] for _ in range(hidden)]
        self.biases = [unit * rng.nonzero(-4, 4) for _ in range(hidden)]
        self.output_weights, self.output_bias = (
            [rng.nonzero(-4, 4) for _ in range(hidden)],
            rng.nonzero(-5, 5),
        )
        lowest, *others = sorted(affine(self.weights, self.biases, self.x))
        if self.activation == "relu" and others:
            kit.prefer(lowest < 0 < others[0], "not just one unit is switched off")

    @property
    def units(self) -> list[list[str]]:
        return [kit.numbered("x_{n}", len(self.x)), kit.numbered("h_{n}", len(self.biases)), ["y"]]

    def solve(self) -> Steps:
        g, v, c, b = ACTIVATIONS[self.activation], self.output_weights, self.output_bias, self.biases
        z, smooth = affine(self.weights, b, self.x), self.activation != "relu"
        kit.require(
            not smooth or max(map(abs, z)) <= 30, "a weighted sum is beyond ±30, where the units are flat"
        )
        unbiased = [total - bias for total, bias in zip(z, b, strict=True)]
        yield Vector("sums", z, entries="z{n}")
        yield Mistake(unbiased, UNBIASED, credit="1/2")

        yield Vector(
            "hidden", lambda sums: list(map(g, sums)), entries="h{n}", within=RANGES[self.activation]
        )
        yield Mistake(lambda sums: sums, SKIPPED)
        yield Mistake(list(map(g, unbiased)), UNBIASED)
        yield Mistake(lambda sums: [g(-s) for s in sums], "The activation was applied to minus each sum.")

        yield Number("output", lambda hidden: dot(v, hidden) + c, cancels=smooth)
        yield Mistake(lambda sums: dot(v, sums) + c, SKIPPED)
        yield Mistake(
            lambda output: output - c, "The output's bias is left out.", credit="1/2", sometimes=c == 0
        )
        yield Mistake(lambda output: g(output), "The output unit has no activation function.", sometimes=True)
