import csv
from typing import Any, Self

import numpy as np

from exercises.catalogue.functions._cases import halves
from exercises.kit import Draw, FunctionExercise, Instance, Mistake, exercise

_DATA = "plums.csv"
_FEATURES = ("colour", "firmness", "sugar", "weight")
"""In the file's order."""


class LogisticClassifier:
    """Logistic regression that learns from `plums.csv` whether a plum is ripe.

    The file has a header and a row for each of 60 made-up plums. The column `ripe` is 1 or
    0, and the others are features, already standardised. For the features `x`,
    P(ripe) is `1 / (1 + exp(-z))`, where `z = w[0] + x @ w[1:]`.
    """

    def __init__(self, rate: float, steps: int):
        """Keep the learning rate, and the number of steps that `fit` takes."""
        self.rate, self.steps = rate, steps

    def fit(self, path: str, features: list[str]) -> None:
        """Learn from the file at `path`, using the columns named in `features`, in that order.

        Each call starts from weights of zero. In each step, subtract `rate` times the gradient
        of the mean log loss over all the rows, with no regularisation. Keep the weights, the
        bias first, as `self.w`.
        """
        with open(path, newline="") as file:
            rows = list(csv.DictReader(file))
        X = np.array([[float(row[name]) for name in features] for row in rows])
        y = np.array([int(row["ripe"]) for row in rows])
        self.w = np.zeros(len(features) + 1)
        for _ in range(self.steps):
            errors = self.predict_proba(X) - y
            self.w = self.w - self.rate * np.append(errors.sum(), errors @ X) / len(y)

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        """Return P(ripe) for each row of `X`, whose columns are the features given to `fit`."""
        return 1 / (1 + np.exp(-(self.w[0] + X @ self.w[1:])))

    def predict(self, X: np.ndarray) -> np.ndarray:
        """Return a label for each row of `X`: 1 where P(ripe) is above 0.5, and 0 otherwise."""
        return (self.predict_proba(X) > 0.5).astype(int)


def _at_rate(factor: float) -> Any:
    return lambda rate, steps: LogisticClassifier(factor * rate, steps)


class _FileOrder(LogisticClassifier):
    def fit(self, path: str, features: list[str]) -> None:
        super().fit(path, sorted(features, key=_FEATURES.index))


class _NoBias(LogisticClassifier):
    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        self.w[0] = 0
        return super().predict_proba(X)

    def fit(self, path: str, features: list[str]) -> None:
        super().fit(path, features)
        self.w[0] = 0


class _ThresholdOnZ(LogisticClassifier):
    def predict(self, X: np.ndarray) -> Any:
        return self.w[0] + X @ self.w[1:] > 0.5


class _NoThreshold(LogisticClassifier):
    predict = LogisticClassifier.predict_proba


@exercise("code-logistic-classifier", topic="Functions", title="A logistic classifier in Python")
class CodeLogisticClassifier(FunctionExercise):
    """Write the class `LogisticClassifier`, with `fit` and `predict`, on a data file."""

    model = LogisticClassifier
    data = (_DATA,)
    examples = (
        Instance(1.0, 1).fit(_DATA, ["sugar"]).w,
        Instance(0.5, 20)
        .fit(_DATA, ["sugar", "colour"])
        .predict_proba(np.array([[1.0, 0], [-1, -1]]))
        .predict(np.array([[1.0, 0], [-1, -1]])),
    )
    tolerance = 1e-6
    forbid_calls = ("sklearn.linear_model.LogisticRegression", "sklearn.linear_model.SGDClassifier")
    explanation = (
        r"With $\mu = P(\text{ripe} \mid x)$, the gradient of one row's log loss is $(\mu - y) \, x$, where "
        "$x$ starts with a constant 1 for the bias. Each step averages that over the rows."
    )
    mistakes = (
        Mistake(_at_rate(60), "It agrees with the gradient of the total loss, not the mean.", credit="1/2"),
        Mistake(_at_rate(-1), "It agrees with climbing the loss: the step's sign is reversed.", credit="1/4"),
        Mistake(lambda rate, _: LogisticClassifier(rate, 1), "It agrees with taking only one step."),
        Mistake(_NoBias, "It agrees with a bias that is never updated.", credit="1/2"),
        Mistake(_FileOrder, "It agrees with features in the file's order, not the order asked for."),
        Mistake(_ThresholdOnZ, "It agrees with comparing z, not the probability, with 0.5."),
        Mistake(_NoThreshold, "It agrees with `predict` giving probabilities, not labels."),
    )

    @classmethod
    def draw(cls, rng: Draw) -> Self:
        def fitted(features: list[str], steps: int) -> Instance:
            return Instance(rng.choice([0.02, 0.05, 0.1]), steps).fit(_DATA, features)

        def some(count: int) -> list[str]:
            return sorted(rng.sample(_FEATURES, count), key=_FEATURES.index)

        return cls.with_cases(
            {
                "one step": [fitted(some(count), 1).w for count in (1, 3)],
                "many steps": [fitted(some(count), rng.integer(10, 40)).w for count in (2, 4)],
                "a second fit on features in another order": [
                    fitted(some(count), 3).fit(_DATA, some(count)[::-1]).w for count in (2, 3)
                ],
                "probabilities": [fitted(some(n), 30).predict_proba(halves(rng, 4, n)) for n in (1, 3)],
                "labels": [fitted(some(n), 30).predict(halves(rng, 12, n)) for n in (2, 3)],
            }
        )
