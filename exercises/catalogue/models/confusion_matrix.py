from collections.abc import Sequence
from typing import Annotated, Any, Self

from pydantic import Field
from sympy import Rational

from exercises.catalogue.models._sizes import agreed, length
from exercises.draw import Draw, require
from exercises.exercise import exercise
from exercises.parts.basic import Matrix, Mistake, Probability, Solution
from solutions.errors import Refused
from solutions.evaluation import accuracy, confusion_matrix, precision, recall
from solutions.probability import transpose

Labels = Annotated[list[Annotated[int, Field(ge=0, le=1)]], Field(min_length=2, max_length=40)]
Count = Annotated[int, Field(ge=0, le=20)]
SWAPPED = "False positives and false negatives are swapped."
_COLUMNS = 20


@exercise("confusion-matrix", topic="Evaluating models")
class ConfusionMatrix:
    """The confusion matrix of some predictions, with accuracy, error rate, precision and recall."""

    story: str
    actual: list[int]
    predicted: list[int]

    @classmethod
    def draw(
        cls,
        rng: Draw,
        actual: Labels | None = None,
        predicted: Labels | None = None,
        matrix: tuple[tuple[Count, Count], tuple[Count, Count]] | None = None,
        examples: Annotated[int, Field(ge=10, le=40)] | None = None,
    ) -> Self:
        """
        actual: The true classes: 1 for positive and 0 for negative.
        predicted: The predicted classes.
        matrix: The counts [[TP, FN], [FP, TN]], in place of the two lists. The examples are then shuffled.
        examples: The number of examples, where they are drawn. The default is 14 to 19.
        """
        story = rng.choice(["spam", "screening", "fraud", "welds", "birdsong"])
        if matrix and (actual or predicted):
            raise Refused("give either matrix, or actual and predicted")
        size = agreed(
            "examples", examples or rng.integer(14, 19), actual=length(actual), predicted=length(predicted)
        )
        if known := actual or predicted:
            other = [label if rng.chance(70) else 1 - label for label in known]
            require((actual and predicted) or 1 in other, "no example is positive")
            return cls(story, actual or other, predicted or other)
        tp, fn, fp, tn = [*matrix[0], *matrix[1]] if matrix else rng.counts(4, size)
        require(matrix or (tp + tn >= 0.6 * size and tp > 1), "the classifier is little better than chance")
        pairs = rng.shuffled([(1, 1)] * tp + [(1, 0)] * fn + [(0, 1)] * fp + [(0, 0)] * tn)
        return cls(story, [y for y, _ in pairs], [guess for _, guess in pairs])

    @property
    def blocks(self) -> list[tuple[list[int], list[int]]]:
        """The examples in tables that fit across a page."""
        starts = range(0, len(self.actual), _COLUMNS)
        return [(self.actual[i : i + _COLUMNS], self.predicted[i : i + _COLUMNS]) for i in starts]

    def solve(self) -> Solution:
        counts = confusion_matrix(self.actual, self.predicted, classes=[1, 0])
        (tp, fn), (fp, tn) = counts
        right, precise, recalled = accuracy(counts), precision(counts), recall(counts)
        of_all = Mistake(Rational(tp, len(self.actual)), "This divides by the number of all the examples.")

        def share(cells: Sequence[Any], rest: Sequence[Any]) -> Any:
            return sum(cells) / (sum(cells) + sum(rest))

        parts = [
            Matrix(
                "matrix",
                counts,
                marks=2,
                exact=True,
                rows=["actual 1", "actual 0"],
                columns=["predicted 1", "predicted 0"],
                cells=["TP", "FN", "FP", "TN"],
                within=(0, len(self.actual)),
                mistakes=[
                    Mistake(transpose(counts), f"{SWAPPED} The rows are the actual classes."),
                    Mistake(
                        [[tn, fp], [fn, tp]], "The negative class comes first here. Put the positive first."
                    ),
                ],
            ),
            Probability(
                "accuracy",
                right,
                follows=lambda matrix: share([matrix[0][0], matrix[1][1]], [matrix[0][1], matrix[1][0]]),
                mistakes=[
                    Mistake(1 - right, "This is the share of wrong predictions."),
                    Mistake(of_all.answer, "The true negatives are right predictions too."),
                ],
            ),
            Probability(
                "error",
                1 - right,
                follows=lambda accuracy: 1 - accuracy,
                mistakes=[
                    Mistake(right, "This is the share of right predictions."),
                    Mistake(fp + fn, "This is the number of errors. Divide by the number of examples."),
                ],
            ),
            Probability(
                "precision",
                precise,
                exam=True,
                follows=lambda matrix: share([matrix[0][0]], [matrix[1][0]]),
                mistakes=[
                    Mistake(recalled, f"{SWAPPED} Precision is out of the predicted positives."),
                    of_all,
                ],
            ),
            Probability(
                "recall",
                recalled,
                follows=lambda matrix: share([matrix[0][0]], [matrix[0][1]]),
                mistakes=[Mistake(precise, f"{SWAPPED} Recall is out of the actual positives."), of_all],
            ),
        ]
        return Solution(parts, working={"tp": tp, "fn": fn, "fp": fp, "tn": tn})
