from sympy import Rational

from exercises import kit
from exercises.catalogue.margins._examples import SIGNS, Example
from exercises.kit import Draw, Exact, Mistake, Number, Positive, Steps, Vector, exercise, given, prefer, size
from solutions.linear import dot
from solutions.margins import polynomial_kernel, quadratic_features


@exercise("kernel-trick", topic="Support vector machines", title="The kernel trick")
class KernelTrick:
    """A quadratic kernel's values and feature map, and a prediction from dual weights."""

    examples: list[Example] = given("Rows of [x1, x2, label], with labels ±1.", shape="vectors")
    alphas: list[Positive] = given("The dual weight of each example.", shape="vectors")
    bias: Exact = given("The bias b.")
    offset: Exact = given("The c in the kernel (x·z + c)².")
    query: tuple[Exact, Exact] = given("The point to classify.")
    vectors: int = size("The number of support vectors, where they are drawn.", 3, (2, 6))

    def draw(self, rng: Draw) -> None:
        labels = rng.shuffled([*SIGNS, *(rng.choice(SIGNS) for _ in range(self.vectors - 2))])
        self.examples = [(rng.nonzero(-3, 3), rng.nonzero(-3, 3), y) for y in labels]
        # The classes get the same total weight, as in a support vector machine.
        signs, total = [row[2] for row in self.examples], rng.integer(6, 12)
        tenths = {y: rng.counts(signs.count(y), total) for y in SIGNS if y in signs}
        self.alphas = [Rational(tenths[y].pop(), 10) for y in signs]
        self.bias, self.offset = rng.nonzero(-5, 5), rng.integer(1, 4)
        self.query = rng.nonzero(-3, 3), rng.nonzero(-3, 3)
        kit.require(self.offset >= 0, "with a negative offset, this is not a kernel")
        points = {self.query, *(row[:2] for row in self.examples)}
        prefer(len(points) > self.vectors, "two points are the same")
        prefer(all(abs(dot(x, self.query)) <= 8 for *x, _ in self.examples), "a kernel value is large")

    def solve(self) -> Steps:
        points, z, c, b = [row[:2] for row in self.examples], self.query, self.offset, self.bias
        signed = [alpha * row[2] for alpha, row in zip(self.alphas, self.examples, strict=True)]
        yield {"products": [dot(x, z) for x in points], "signed": signed}
        yield Vector("kernels", [polynomial_kernel(x, z, c) for x in points], entries="row {n}", marks=2)
        yield Mistake([polynomial_kernel(x, z, c, 1) for x in points], "The square is left out.")
        yield Mistake([polynomial_kernel(x, z, 0) for x in points], "The kernel's constant is left out.")
        yield Mistake([dot(x, z) ** 2 + c for x in points], "Add the constant before squaring.")

        yield Number("score", lambda kernels: dot(signed, kernels) + b, marks=2, exam=True)
        yield Mistake(lambda kernels: dot(self.alphas, kernels) + b, "The labels are left out.")
        yield Mistake(lambda score: score - b, "The bias is left out.", credit="1/2")

        yield Vector("features", quadratic_features(z, c), entries="entry {n}", marks=2, alone=True)
        u, v = z
        halved = "A constant appears in both φ(x) and φ(z), so it gets squared."
        yield Mistake([u**2, v**2, 2 * u * v, 2 * c * u, 2 * c * v, c**2], halved, credit="1/2")
        yield Mistake([u**2, v**2, u * v, u, v, 1], "The constants are not all 1. Expand the kernel.")

        crossed = [2 * x1 * x2 for x1, x2 in points]
        yield Number("coefficient", dot(signed, crossed), alone=True, why="Expand each kernel's square.")
        yield Mistake(lambda coefficient: coefficient / 2, "A square's cross term has a 2.", credit="1/2")
        yield Mistake(dot(self.alphas, crossed), "The labels are left out.")
