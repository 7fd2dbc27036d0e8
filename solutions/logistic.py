"""Logistic regression, with labels 0 and 1. For a bias, give every row a constant 1.

The best weights have no closed form: they are found by gradient ascent.
"""

from sympy import Add, Expr, exp, log

from solutions.regression import Numbers, Rows, predictions


def sigmoid(z: Expr) -> Expr:
    """
    >>> sigmoid(0), sigmoid(log(3))
    (1/2, 3/4)
    """
    return 1 / (1 + exp(-z))


def logit(p: Expr) -> Expr:
    """The log-odds, which is the inverse of the sigmoid.

    >>> logit(sigmoid(log(3)))
    log(3)
    """
    return log(p / (1 - p))


def probabilities(rows: Rows, weights: Numbers) -> list[Expr]:
    """μ = P(y = 1 | x) = σ(wᵀx) for each row."""
    return [sigmoid(score) for score in predictions(rows, weights)]


def log_likelihood(labels: Numbers, mu: Numbers) -> Expr:
    """Σ ln P(y | x), where P(y | x) is μ for y = 1 and 1 − μ for y = 0."""
    return Add(*(log(p if y else 1 - p) for y, p in zip(labels, mu, strict=True)))


def gradient(rows: Rows, labels: Numbers, mu: Numbers) -> list[Expr]:
    """Σ (y − μ) x: the gradient of the log-likelihood with respect to the weights.

    >>> rows = [[1, 2], [1, -1]]
    >>> gradient(rows, [1, 0], probabilities(rows, [0, 0]))
    [0, 3/2]
    """
    return [
        Add(*((y - p) * x for y, p, x in zip(labels, mu, column, strict=True)))
        for column in zip(*rows, strict=True)
    ]
