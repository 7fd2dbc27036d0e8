from typing import Annotated

from pydantic import Field

from exercises import kit
from exercises.kit import Bit, Draw, Matrix, Mistake, Probability, Steps, exercise, given, option, size
from solutions import evaluation
from solutions.probability import transpose

Count = Annotated[int, Field(ge=0, le=20)]
SWAPPED = "False positives and false negatives are swapped."


@exercise("confusion-matrix", topic="Evaluating models")
class ConfusionMatrix:
    """The confusion matrix of some predictions, with accuracy, error rate, precision and recall."""

    actual: list[Bit] = given("The true classes: 1 for positive and 0 for negative.", shape="examples")
    predicted: list[Bit] = given("The predicted classes.", shape="examples")
    matrix: tuple[tuple[Count, Count], tuple[Count, Count]] = option(
        "The counts [[TP, FN], [FP, TN]], in place of the two lists. The examples are then shuffled."
    )
    examples: int = size(
        "The number of examples, where they are drawn. The default is 14 to 19.",
        None,
        (10, 40),
        pinned=(2, 40),
    )

    def draw(self, rng: Draw) -> None:
        if kit.pinned("actual", "predicted"):
            if self.matrix:
                raise kit.Refused("give either matrix, or actual and predicted")
            known = self.actual if kit.pinned("actual") else self.predicted
            self.actual = self.predicted = [label if rng.chance(70) else 1 - label for label in known]
        else:
            n = self.examples or rng.integer(14, 19)
            tp, fn, fp, tn = [*self.matrix[0], *self.matrix[1]] if self.matrix else rng.counts(4, n)
            kit.require(self.matrix or (tp + tn >= 0.6 * n and tp > 1), "it is little better than chance")
            pairs = rng.shuffled([(1, 1)] * tp + [(1, 0)] * fn + [(0, 1)] * fp + [(0, 0)] * tn)
            self.actual, self.predicted = [y for y, _ in pairs], [guess for _, guess in pairs]
        kit.require(1 in self.predicted, "nothing is predicted positive, so precision is undefined")
        kit.require(1 in self.actual, "no example is positive, so recall is undefined")

    def solve(self) -> Steps:
        counts, n = evaluation.confusion_matrix(self.actual, self.predicted, classes=[1, 0]), len(self.actual)
        (tp, fn), (fp, tn) = counts
        yield Matrix(
            "matrix",
            counts,
            marks=2,
            exact=True,
            rows=["actual 1", "actual 0"],
            columns=["predicted 1", "predicted 0"],
            cells=["TP", "FN", "FP", "TN"],
            within=(0, n),
        )
        yield Mistake(transpose(counts), f"{SWAPPED} The rows are the actual classes.", credit="1/2")
        yield Mistake([[tn, fp], [fn, tp]], "This has the negative class first.", credit="1/2")

        out_of_n = [lambda matrix: (matrix[0][0] + matrix[1][1]) / n]  # Their matrix may have another total.
        yield Probability("accuracy", lambda matrix: evaluation.accuracy(matrix), also=out_of_n)
        yield Mistake(lambda accuracy: 1 - accuracy, "This is the share of wrong predictions.")
        yield Mistake(lambda matrix: matrix[0][0] / n, "The true negatives are right predictions too.")

        by_counts = [lambda matrix: (matrix[0][1] + matrix[1][0]) / n]
        yield Probability("error", lambda accuracy: 1 - accuracy, also=by_counts, asks="1 - A")
        yield Mistake(lambda error: 1 - error, "This is the share of right predictions.")
        yield Mistake(lambda error: n * error, "This is the number of errors, not their share.", credit="1/2")

        of_all = Mistake(lambda matrix: matrix[0][0] / n, "This divides by the number of all the examples.")
        yield Probability("precision", lambda matrix: evaluation.precision(matrix), exam=True)
        recalled = f"{SWAPPED} Precision is out of the predicted positives."
        yield Mistake(lambda matrix: evaluation.recall(matrix), recalled)
        yield of_all

        yield Probability("recall", lambda matrix: evaluation.recall(matrix))
        precise = f"{SWAPPED} Recall is out of the actual positives."
        yield Mistake(lambda matrix: evaluation.precision(matrix), precise)
        yield of_all
