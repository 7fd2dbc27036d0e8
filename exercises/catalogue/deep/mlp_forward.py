from typing import Annotated, Literal, Self

from pydantic import Field
from sympy import Rational

from exercises.draw import Draw, require
from exercises.exercise import exercise
from exercises.parts.basic import Mistake, Number, Solution, Vector
from exercises.values import Exact, Grid
from solutions.errors import Refused
from solutions.linear import dot
from solutions.neural import ACTIVATIONS, affine

Units = Annotated[list[Exact], Field(min_length=1, max_length=5)]
Width = Annotated[int, Field(ge=1, le=5)]

RANGES = {"relu": (0, None), "sigmoid": (0, 1), "tanh": (-1, 1)}
SKIPPED = "The activation function was skipped."


@exercise("mlp-forward", topic="Neural networks", title="A forward pass")
class MlpForward:
    """The hidden values and the output of a network with one hidden layer, such as the one for XOR."""

    x: list[Exact]
    weights: list[list[Exact]]
    biases: list[Exact]
    output_weights: list[Exact]
    output_bias: Exact
    activation: str

    @classmethod
    def draw(
        cls,
        rng: Draw,
        network: Literal["random", "xor"] = "random",
        activation: Literal["relu", "sigmoid", "tanh"] = "relu",
        shape: tuple[Width, Width] = (2, 3),
        x: Units | None = None,
        weights: Annotated[Grid, Field(max_length=5)] | None = None,
        biases: Units | None = None,
        output_weights: Units | None = None,
        output_bias: Exact | None = None,
    ) -> Self:
        """
        network: random, or xor for the textbook's two ReLU units that compute XOR.
        activation: That of the hidden units: relu, sigmoid or tanh.
        shape: The numbers of inputs and of hidden units, where nothing else fixes them.
        x: The input.
        weights: The hidden layer's weights, with a row for each unit.
        biases: The hidden layer's biases.
        output_weights: The output's weight for each hidden unit.
        output_bias: The output's bias.
        """
        if network == "xor":
            if weights or biases or output_weights or output_bias is not None or activation != "relu":
                raise Refused("the XOR network has its own weights and ReLU units: only x can be pinned")
            return cls(x or rng.integers(2, 0, 1), [[1, 1], [1, 1]], [0, -1], [1, -2], 0, activation)
        inputs = len(x or (weights[0] if weights else range(shape[0])))
        hidden = len(weights or biases or output_weights or range(shape[1]))
        # Smaller weights keep a sigmoid or tanh off its flat ends.
        unit = Rational(1) if activation == "relu" else Rational(1, 10)

        def drawn(count: int, scale: Rational) -> list[Rational]:
            return [scale * rng.nonzero(-4, 4) for _ in range(count)]

        chosen = cls(
            x or [rng.nonzero(-3, 4) for _ in range(inputs)],
            weights or [drawn(inputs, unit) for _ in range(hidden)],
            biases or drawn(hidden, unit),
            output_weights or drawn(hidden, Rational(1)),
            rng.nonzero(-5, 5) if output_bias is None else output_bias,
            activation,
        )
        if activation == "relu" and not (weights or biases):
            signs = sorted(int(bool(z > 0)) - int(bool(z < 0)) for z in chosen._sums())
            require(hidden == 1 or signs == [-1] + [1] * (hidden - 1), "not just one unit is switched off")
        return chosen

    @property
    def units(self) -> list[list[str]]:
        return [
            [f"x_{j + 1}" for j in range(len(self.x))],
            [f"h_{i + 1}" for i in range(len(self.biases))],
            ["y"],
        ]

    def _sums(self) -> list[Rational]:
        if len(self.weights[0]) != len(self.x):
            raise Refused("each row of the weights needs an entry for each input")
        if not len(self.weights) == len(self.biases) == len(self.output_weights):
            raise Refused("each hidden unit needs one row of weights, one bias and one output weight")
        return affine(self.weights, self.biases, self.x)

    def solve(self) -> Solution:
        g, v, c, z = ACTIVATIONS[self.activation], self.output_weights, self.output_bias, self._sums()
        smooth = self.activation != "relu"
        require(
            not smooth or max(map(abs, z)) <= 30, "a weighted sum is beyond ±30, where the units are flat"
        )
        h = [g(total) for total in z]
        unbiased = [total - bias for total, bias in zip(z, self.biases, strict=True)]
        parts = [
            Vector(
                "sums",
                z,
                entries=[f"z{i + 1}" for i in range(len(z))],
                mistakes=[Mistake(unbiased, "The biases are left out.")],
            ),
            Vector(
                "hidden",
                h,
                entries=[f"h{i + 1}" for i in range(len(z))],
                within=RANGES[self.activation],
                follows=lambda sums: [g(total) for total in sums],
                mistakes=[
                    Mistake(z, SKIPPED),
                    Mistake([g(total) for total in unbiased], "The biases are left out."),
                    Mistake([g(-total) for total in z], "The activation was applied to minus each sum."),
                ],
            ),
            Number(
                "output",
                dot(v, h) + c,
                cancels=smooth,
                follows=lambda hidden: dot(v, hidden) + c,
                mistakes=[
                    Mistake(dot(v, z) + c, SKIPPED),
                    Mistake(dot(v, h), "The output's bias is left out.", sometimes=c == 0),
                    Mistake(g(dot(v, h) + c), "The output unit has no activation function.", sometimes=True),
                ],
            ),
        ]
        return Solution(parts)
