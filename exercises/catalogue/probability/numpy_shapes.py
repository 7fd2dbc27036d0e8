import re
from collections.abc import Callable
from typing import Annotated

from pydantic import Field

from exercises.catalogue.probability._numpy_code import RULES, tidied, trace
from exercises.kit import Draw, Mistake, OneOrMore, Shape, Steps, exercise, option
from solutions.numpy_rules import Axes, Mismatch, broadcast, matmul

Code = Annotated[str, Field(max_length=120)]

# For each skill, patterns that work and patterns that fail. A stands for np.zeros or np.ones.
PATTERNS = {
    "transpose": (["A((m, n)).T", "A((m, n)).T", "A(m).T", "A((m, 1)).T", "A((1, m)).T"], []),
    "diag": (["np.diag(A(m))", "np.diag(A((m, m)))", "np.diag(A((m, n)))", "np.diag(np.diag(A(m)))"], []),
    "product": (
        ["A((m, n)) @ A((n, k))", "A((m, n)) @ A(n)", "A(m) @ A((m, n))", "A((m, 1)) @ A((1, n))"],
        ["A((m, n)) @ A((k, n))", "A((m, n)) @ A(m)", "A((m, n)) @ A((m, n))", "A(n) @ A((m, n))"],
    ),
    "broadcast": (
        ["A((m, n)) + A(n)", "A((m, 1)) * A((1, n))", "A((m, 1)) - A(n)", "A((m, n)) * A((m, 1))",
         "A((k, 1, n)) + A((m, 1))"],
        ["A((m, n)) + A(m)", "A((m, n)) * A((n, k))", "A((m, n)) - A((n, 1))", "A((k, m, n)) + A((k, m))"],
    ),
    "mixed": (
        ["A((m, n)).T @ A((m, k))", "A((m, n)) @ A((k, n)).T + A(k)", "np.diag(A(m)) @ A((m, n))",
         "A((m, n)).T * A(m)", "A((m, n)) @ A(n) + A((m, 1))"],
        ["A((m, n)).T @ A((n, k))", "A((m, n)) @ A((k, n)).T + A(m)", "np.diag(A(n)) @ A((m, n))",
         "A((m, n)).T * A(n)"],
    ),
}  # fmt: skip


class _Tuple(Shape):
    def show(self, value: Axes | str) -> str:
        return value if isinstance(value, str) else f"`{tuple(value)}`"


def _from_the_left(left: Axes, right: Axes) -> Axes:
    return broadcast(left[::-1], right[::-1])[::-1]


def _only_equal(left: Axes, right: Axes) -> Axes:
    if left != right:
        raise Mismatch
    return left


SLIPS: list[tuple[str, Callable[..., Axes], str]] = [
    ("transpose", lambda shape: shape, "A transpose reverses the order of the axes."),
    ("transpose", lambda shape: (*shape, 1) if len(shape) == 1 else shape[::-1], "A transpose adds no axis."),
    ("diag", lambda shape: shape, "np.diag turns a vector into a matrix, and a matrix into a vector."),
    ("matmul", broadcast, "@ is the matrix product. It does not work element by element."),
    ("matmul", lambda a, b: matmul(a, (*b, 1) if len(b) == 1 else b), "A one-axis array is not a column."),
    ("matmul", lambda a, b: matmul((1, *a) if len(a) == 1 else a, b), "A one-axis array is not a row."),
    ("matmul", lambda a, b: a[:-1] + b[1:], "Check the inner sizes of the matrix product."),
    ("broadcast", _only_equal, "Element-wise operations broadcast their operands."),
    ("broadcast", _from_the_left, "Broadcasting lines shapes up from the last axis, not the first."),
    ("broadcast", matmul, "Only @ is the matrix product. The other operators work element by element."),
]
REMINDERS = {
    "transpose": ".T reverses the order of the axes, and adds none.",
    "diag": "np.diag puts a vector on a diagonal, or takes the diagonal out of a matrix.",
    "matmul": "@ needs equal inner sizes, and sums over them.",
    "broadcast": "To broadcast, line shapes up from the last axis: sizes must be equal, or one of them 1.",
}


@exercise("numpy-shapes", topic="Linear algebra", title="Shapes in numpy")
class NumpyShapes:
    """The shape after `zeros`, `ones`, `diag`, a transpose, `@` or broadcasting, or that the line fails."""

    expressions: list[str]
    lines: OneOrMore[Code] = option(
        "Lines made of np.zeros, np.ones, np.eye, np.diag, .T, @, +, - and *.",
        called="expressions",
        min_length=1,
        max_length=12,
    )
    count: int = option("How many lines, where they are drawn.", 5, ge=1, le=12)

    def draw(self, rng: Draw) -> None:
        count = self.count
        skills = (list(PATTERNS) * count)[:count] if count >= len(PATTERNS) else list(PATTERNS)[-count:]
        self.expressions = list(map(tidied, self.lines or [_line(rng, *PATTERNS[skill]) for skill in skills]))

    def solve(self) -> Steps:
        traces = list(map(trace, self.expressions))
        yield {"traces": traces}
        for number, (code, traced) in enumerate(zip(self.expressions, traces, strict=True), 1):
            why = " ".join(dict.fromkeys(REMINDERS[step.rule] for step in traced.steps))
            yield _Tuple(f"shape_{number}", traced.result, may_fail=True, alone=True, why=why)
            yield from _mistakes(code)


def _line(rng: Draw, working: list[str], failing: list[str]) -> str:
    pattern = rng.choice(failing if failing and rng.chance(30) else working)
    sizes = dict(zip("mnk", map(str, rng.sample(range(2, 10), 3)), strict=True))
    words = re.split(r"\b([Amnk])\b", pattern)
    return "".join(rng.choice(["np.zeros", "np.ones"]) if w == "A" else sizes.get(w, w) for w in words)


def _mistakes(code: str) -> list[Mistake]:
    # Slips in different steps can end alike, most often in "error". Then each step's rule is given.
    found: dict[Axes | str, dict[str, str]] = {}
    for rule, wrong, message in SLIPS:
        found.setdefault(trace(code, RULES | {rule: wrong}).result, {}).setdefault(rule, message)
    return [Mistake(result, " ".join(rules.values()), sometimes=True) for result, rules in found.items()]
