from collections.abc import Sequence

from sympy import Expr, symbols

from exercises import kit
from exercises.kit import Draw, Exact, Grid, Matrix, Mistake, Number, Steps, Vector, exercise, given, size
from solutions.calculus import jacobian
from solutions.linear import dot, matrix_product
from solutions.probability import transpose

TRANSPOSED = "This is transposed. Each output has a row, and each input a column."
REVERSED = "The order is reversed. The outer function's Jacobian goes on the left."


def layer(rows: Sequence[Sequence[Expr]], v: Sequence[Expr]) -> list[Expr]:
    return [dot(row, [*v, v[0] * v[-1]]) for row in rows]


def slopes(rows: Sequence[Sequence[Expr]], at: Sequence[Expr]) -> list[list[Expr]]:
    names = symbols(f"t:{len(at)}")
    return jacobian(layer(rows, names), names, at)


@exercise("jacobian-chain-rule", topic="Neural networks", title="The chain rule with Jacobians")
class JacobianChainRule:
    """The Jacobians of two layers, their product and its shape, and what the product says."""

    point: tuple[Exact, Exact] = given("The input x.")
    first: Grid = given("For each hidden value, its coefficients of x1, x2 and x1·x2.", shape="hidden")
    second: Grid = given(
        "For each output, its coefficient of each hidden value, then of the first times the last.",
        shape="outputs, hidden + 1",
    )
    larger: list[int]
    hidden: int = size("The number of hidden values.", 3, (2, 4))
    outputs: int = size("The number of outputs.", 2, (1, 3))

    def draw(self, rng: Draw) -> None:
        def rows(count: int, inputs: int) -> list[list[int]]:
            kept = [rng.sample(range(inputs + 1), 2) for _ in range(count)]
            return [[rng.nonzero(-2, 3) * (i in pair) for i in range(inputs + 1)] for pair in kept]

        self.point, self.larger = (rng.nonzero(-2, 3), rng.nonzero(-2, 3)), rng.sample(range(4, 13), 3)
        self.first, self.second = rows(self.hidden, 2), rows(self.outputs, self.hidden)
        if len(self.first[0]) != 3:
            raise kit.Refused("each row of first needs 3 coefficients: those of x1, x2 and x1·x2")
        u = layer(self.first, self.point)
        kit.prefer(all(0 < abs(value) <= 6 for value in u), "a hidden value is 0 or large")
        kit.prefer(any(transpose(self.first)[-1]) and self.second[0][-1], "a layer is linear")
        outer = slopes(self.second, u)
        top = matrix_product(outer, slopes(self.first, self.point))[0]
        kit.require(top[1], "the first output does not depend on x2 at this point")
        kit.prefer(all(map(any, transpose(outer))), "a hidden value has no effect")
        kit.prefer(all(0 < abs(entry) <= 50 for entry in top), "an entry is 0 or large")

    @property
    def formulas(self) -> list[list[Expr]]:
        return [layer(self.first, symbols("x1:3")), layer(self.second, symbols(f"u1:{len(self.first) + 1}"))]

    def solve(self) -> Steps:
        inner = slopes(self.first, self.point)
        yield {"by_x": slopes(self.first, symbols("x1:3"))}
        yield {"by_u": slopes(self.second, symbols(f"u1:{len(inner) + 1}"))}
        yield Vector("hidden", layer(self.first, self.point), entries="u{n}")
        yield Mistake(layer(self.first, self.point[::-1]), "The two inputs are swapped.")

        yield Matrix("inner", inner, marks=2, alone=True)
        yield Mistake(transpose(inner), TRANSPOSED, credit="1/2")
        yield Mistake(slopes(self.first, self.point[::-1]), "By one factor, a product's slope is the other.")

        yield Matrix("outer", lambda hidden: slopes(self.second, hidden), marks=2)
        yield Mistake(lambda outer: transpose(outer), TRANSPOSED, credit="1/2")
        yield Mistake([row[:-1] for row in self.second], "The product of two hidden values is left out.")

        yield Matrix("product", lambda outer, inner: matrix_product(outer, inner), marks=2, exam=True)
        yield Mistake(lambda product: transpose(product), TRANSPOSED, credit="1/2")
        if len(self.second) == 2:
            yield Mistake(lambda outer, inner: matrix_product(inner, outer), REVERSED)

        why = "The changes that the two inputs make in the first output must cancel."
        yield Number("trade", lambda product: -product[0][0] / product[0][1], why=why)
        yield Mistake(lambda trade: -trade, "With this sign the two changes add up.", credit="1/2")
        yield Mistake(lambda trade: 1 / trade if trade else None, "The ratio is upside down.")

        n, m, k = self.larger
        yield kit.Shape("shape", (k, n), alone=True)
        yield Mistake((n, k), TRANSPOSED)
        yield Mistake((k, m), "This is the shape of the outer Jacobian alone.")
        yield Mistake((m, n), "This is the shape of the inner Jacobian alone.")
