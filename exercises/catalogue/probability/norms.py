from typing import Annotated, Self

from pydantic import Field
from sympy import oo, real_root

from exercises.draw import Draw
from exercises.exercise import exercise
from exercises.parts.basic import Mistake, Number, Solution
from exercises.values import Exact
from solutions.linear import dot, lp_norm, power_sum

SIGNS_KEPT = "The signs were kept. A norm takes the absolute value of each entry."
ROOT_FORGOTTEN = "This is the sum of the powers. The root is still to be taken."


@exercise("norms", topic="Linear algebra")
class Norms:
    """The L1, L2, L∞ and one other Lp norm of a vector, and its squared length."""

    story: str
    vector: list[Exact]
    p: int

    @classmethod
    def draw(
        cls,
        rng: Draw,
        vector: Annotated[list[Exact], Field(min_length=1, max_length=12)] | None = None,
        size: Annotated[int, Field(ge=2, le=8)] = 4,
        p: Annotated[int, Field(ge=3, le=6)] | None = None,
    ) -> Self:
        """
        vector: The vector's entries.
        size: The number of entries, where they are drawn.
        p: The order of the further norm.
        """
        if vector is None:
            signs = rng.shuffled([1, -1] + [rng.choice([1, -1]) for _ in range(size - 2)])
            sizes = rng.sample(range(1, rng.integer(9, 18) + 1), size)
            vector = [sign * entry for sign, entry in zip(signs, sizes, strict=True)]
        return cls(
            rng.choice(["weights", "residuals", "difference", "gradient"]), vector, p or rng.integer(3, 4)
        )

    def solve(self) -> Solution:
        x, p = self.vector, self.p
        squares, powers, largest = dot(x, x), power_sum(x, p), lp_norm(x, oo)
        lp_mistakes = [
            Mistake(powers, ROOT_FORGOTTEN),
            Mistake(real_root(sum(entry**p for entry in x), p), SIGNS_KEPT, sometimes=p % 2 == 0),
            Mistake(largest, "This is the largest absolute value. Every entry counts in this norm."),
        ]
        parts = [
            Number("l1", lp_norm(x, 1), mistakes=[Mistake(sum(x), SIGNS_KEPT)]),
            Number(
                "l2", lp_norm(x, 2), exam=True, mistakes=[Mistake(squares, ROOT_FORGOTTEN)], within=(0, None)
            ),
            Number(
                "linf",
                largest,
                mistakes=[
                    Mistake(max(x, key=abs), SIGNS_KEPT, sometimes=True),
                    Mistake(max(x), SIGNS_KEPT, sometimes=True),
                ],
            ),
            Number("lp", lp_norm(x, p), mistakes=lp_mistakes),
            Number(
                "squared",
                squares,
                follows=lambda l2: l2**2,
                mistakes=[
                    Mistake(lp_norm(x, 2), "This is the norm itself, not its square."),
                    Mistake(
                        sum(entry * abs(entry) for entry in x), "The square of a negative entry is positive."
                    ),
                ],
            ),
        ]
        return Solution(parts, working={"sizes": [abs(entry) for entry in x], "powers": powers})
