from math import prod
from typing import Self

import numpy as np
from sympy import Rational

from exercises.catalogue.functions._cases import distributions, ruling_out
from exercises.kit import Draw, FunctionExercise, Mistake, exercise
from solutions import naive_bayes as solver
from solutions.probability import Table


def naive_bayes(prior: np.ndarray, tables: list[np.ndarray], x: list[int]) -> np.ndarray:
    """Return the posterior probability of each class, given the features `x`.

    Classes, features and their values are counted from 0. `prior[c]` is P(class = c).
    `tables` is a list with a two-dimensional array for each feature, where
    `tables[i][c, v]` is P(feature i = v | class = c). Features may have different
    numbers of values, and are independent given the class. `x[i]` is the observed value
    of feature i. Use the probabilities as they are, with no smoothing: some may be 0,
    but at least one class is possible. The result has the same shape as `prior`.
    """
    weights = prior.copy()
    for table, value in zip(tables, x, strict=True):
        weights *= table[:, value]
    weights /= weights.sum()
    return weights


def _solved(prior: list[Rational], tables: list[Table], x: list[int]) -> np.ndarray:
    return np.array(solver.posterior(prior, tables, x), dtype=float)


def _columns(tables: list[np.ndarray], x: list[int]) -> list[np.ndarray]:
    return [table[:, value] for table, value in zip(tables, x, strict=True)]


def _added(prior: np.ndarray, tables: list[np.ndarray], x: list[int]) -> np.ndarray:
    return naive_bayes(prior, [np.sum(_columns(tables, x), axis=0)[:, None]], [0])


@exercise("code-naive-bayes", topic="Functions", title="Naive Bayes in Python")
class CodeNaiveBayes(FunctionExercise):
    """Write `naive_bayes(prior, tables, x)`, which gives the posterior over the classes."""

    model = naive_bayes
    exact = _solved
    examples = (
        (np.array([0.25, 0.75]), [np.array([[0.4, 0.6], [0.7, 0.3]])], [1]),
        (
            np.array([0.6, 0.4]),
            [np.array([[0.9, 0.1], [0.2, 0.8]]), np.array([[0.2, 0.3, 0.5], [0.7, 0.2, 0.1]])],
            [1, 2],
        ),
    )
    tolerance = 1e-6  # Room for the tiny constant that many add to avoid log 0.
    explanation = (
        r"$P(c, x) = P(c) \prod_i P(x_i \mid c)$. Each feature gives a column of its table. Dividing by "
        r"the sum over the classes gives $P(c \mid x)$."
    )
    mistakes = (
        Mistake(lambda p, t, x: naive_bayes(np.ones(len(p)), t, x), "It agrees with the prior left out."),
        Mistake(
            lambda p, t, x: p * prod(_columns(t, x)),
            "It agrees with P(class, x), not normalised.",
            credit="1/2",
        ),
        Mistake(
            lambda p, t, x: naive_bayes(p ** len(x), t, x),
            "It agrees with using the prior for every feature.",
        ),
        Mistake(_added, "It agrees with adding the features' probabilities."),
        Mistake(
            lambda p, t, x: naive_bayes(p, t[-1:], x[-1:]), "It agrees with using only the last feature."
        ),
        Mistake(
            lambda p, t, x: naive_bayes(p, [np.where(table > 0, table, 1) for table in t], x),
            "It agrees with skipping a probability that is zero.",
        ),
        Mistake(
            lambda *case: naive_bayes(*case).argmax(), "It agrees with the best class, not the posterior."
        ),
    )

    @classmethod
    def draw(cls, rng: Draw) -> Self:
        def case(classes: int, *values: int) -> tuple[np.ndarray, list[np.ndarray], list[int]]:
            tables = [distributions(rng, classes, count) for count in values]
            return distributions(rng, classes), tables, [rng.integer(0, count - 1) for count in values]

        def with_zero(classes: int, *values: int) -> tuple[np.ndarray, list[np.ndarray], list[int]]:
            prior, tables, x = case(classes, *values)
            feature, impossible = rng.integer(0, len(x) - 1), rng.integer(0, classes - 1)
            tables[feature][impossible] = ruling_out(tables[feature][impossible], x[feature])
            return prior, tables, x

        prior, tables, x = case(3, 2, 2)
        return cls.with_cases(
            {
                "one feature": [case(2, 2), case(2, 3), case(3, 2)],
                "several binary features and two classes": [
                    case(2, 2, 2),
                    case(2, 2, 2, 2),
                    case(2, *[2] * 6),
                ],
                "more classes and more values": [case(3, 2, 3), case(4, 3, 5, 2)],
                "a zero probability": [
                    with_zero(2, 2, 2),
                    with_zero(3, 3, 2),
                    (ruling_out(prior, rng.integer(0, 2)), tables, x),
                ],
            }
        )
