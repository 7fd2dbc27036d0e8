from typing import Annotated

import numpy as np
from pydantic import Field
from sympy import Rational

from workings import (
    Distribution,
    Draw,
    FunctionExercise,
    Mistake,
    Number,
    Refused,
    Solution,
    exercise,
    require,
)


@exercise("gini", topic="Decision trees", title="Gini impurity")
class Gini:
    """The Gini impurity of a node."""

    counts: list[int]

    @classmethod
    def draw(cls, rng: Draw, counts: Annotated[list[int], Field(min_length=2)] | None = None):
        """counts: How many examples fall in each class."""
        if counts is None:
            counts = rng.counts(outcomes=3, total=(10, 40))
            require(len(set(counts)) > 1, "the classes are equally common")
        if min(counts) < 1:
            raise Refused("every class needs an example")
        return cls(counts)

    def solve(self):
        shares = [Rational(count, sum(self.counts)) for count in self.counts]
        purity = sum(share**2 for share in shares)
        return Solution(
            [
                Distribution("shares", shares),
                Number(
                    "impurity",
                    1 - purity,
                    marks=2,
                    follows=lambda shares: 1 - sum(share**2 for share in shares),
                    mistakes=[Mistake(purity, "This is the sum of squares. Subtract it from 1.")],
                ),
            ],
            working={"purity": purity},
        )


def gini(counts: np.ndarray) -> float:
    """Return the Gini impurity of a node, given the count of each class."""
    shares = counts / counts.sum()
    return float(1 - np.sum(shares**2))


@exercise("code-gini", topic="Decision trees", title="Gini impurity in Python")
class CodeGini(FunctionExercise):
    """Write `gini(counts)`."""

    model = gini
    examples = ((np.array([5, 5]),), (np.array([1, 1, 2]),))
    mistakes = (Mistake(lambda counts: 1 - gini(counts), "It agrees with the sum of squares alone."),)

    @classmethod
    def draw(cls, rng: Draw):
        def case(classes, empty=0):
            return (np.array(rng.counts(classes, total=(10, 99)) + [0] * empty),)

        return cls.with_cases(
            {
                "several classes": [case(2), case(3), case(6)],
                "an empty class": [case(1, empty=1), case(3, empty=1)],
            }
        )
