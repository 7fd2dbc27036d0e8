import numpy as np
from pydantic import PositiveInt
from sympy import Rational

from workings import Distribution, Draw, FunctionExercise, Mistake, Number, exercise, given, prefer, size


@exercise("gini", topic="Decision trees", title="Gini impurity")
class Gini:
    """The Gini impurity of a node."""

    counts: list[PositiveInt] = given("How many examples fall in each class.", shape="classes")
    classes: int = size("The number of classes, where the counts are drawn.", 3, (2, 6))

    def draw(self, rng: Draw):
        self.counts = rng.counts(self.classes, total=(10, 40))
        prefer(len(set(self.counts)) > 1, "the classes are equally common")

    def solve(self):
        yield Distribution("shares", [Rational(count, sum(self.counts)) for count in self.counts])
        yield Mistake(self.counts, "These are the counts. Divide each by their total.")

        yield Number("impurity", lambda shares: 1 - sum(share**2 for share in shares), marks=2)
        yield Mistake(lambda impurity: 1 - impurity, "Subtract the sum of squares from 1.", credit="1/2")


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
