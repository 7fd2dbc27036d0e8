from collections.abc import Callable
from typing import Any, Self

import numpy as np

from exercises.catalogue.functions._cases import distributions, halves
from exercises.kit import Draw, FunctionExercise, Mistake, exercise


def em_step(
    x: np.ndarray, weights: np.ndarray, means: np.ndarray, variances: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the new `(weights, means, variances)` of a Gaussian mixture after one EM step.

    `x` holds n numbers. The other arrays hold a number for each component, and the weights
    sum to 1. A component's responsibility for a point is its weight times its density
    there, divided by the sum of those over the components.

    Its new weight is its mean responsibility. Its new mean and variance are those of the
    points, weighted by its responsibilities. Take the variance about the new mean, and
    divide by the sum of the responsibilities. Keep the components in their order.
    """
    gaps = x[:, None] - means
    joint = weights * np.exp(-(gaps**2) / (2 * variances)) / np.sqrt(variances)
    shares = joint / joint.sum(axis=1, keepdims=True)
    totals = shares.sum(axis=0)
    means = x @ shares / totals
    variances = (shares * (x[:, None] - means) ** 2).sum(axis=0) / totals
    return totals / len(x), means, variances


def _hard(x: np.ndarray, weights: np.ndarray, means: np.ndarray, variances: np.ndarray) -> Any:
    best = (np.log(weights**2 / variances) - (x[:, None] - means) ** 2 / variances).argmax(axis=1)
    clusters = [x[best == component] for component in range(len(means))]
    return tuple(np.transpose([(len(its) / len(x), its.mean(), its.var()) for its in clusters]))


def _with_variances(change: Callable[[np.ndarray, np.ndarray], np.ndarray]) -> Callable[..., Any]:
    """The step where `change` is made to the new variances, given how far the means moved."""

    def wrong(x: np.ndarray, weights: np.ndarray, before: np.ndarray, variances: np.ndarray) -> Any:
        weights, means, variances = em_step(x, weights, before, variances)
        return weights, means, change(variances, means - before)

    return wrong


@exercise("code-gaussian-mixture", topic="Functions", title="An EM step in Python")
class CodeGaussianMixture(FunctionExercise):
    """Write `em_step(x, weights, means, variances)` for a mixture of Gaussians."""

    model = em_step
    examples = (
        (np.array([1.0, 3]), np.array([1.0]), np.array([0.0]), np.array([4.0])),
        (np.array([0.0, 1, 3]), np.array([0.5, 0.5]), np.array([0.0, 2]), np.array([1.0, 4])),
    )
    tolerance = 1e-5  # Room for the tiny constant that many add to a variance.
    forbid_calls = ("sklearn.mixture.GaussianMixture",)
    explanation = (
        r"The E step is Bayes' rule for each point. The density's $\sqrt{2\pi}$ cancels there, but its "
        r"$\sqrt{\sigma^2}$ does not. The M step is maximum likelihood with each point counted by its share."
    )
    mistakes = (
        Mistake(_hard, "It agrees with giving each point wholly to its likeliest component."),
        Mistake(
            lambda x, w, m, v: em_step(x, w**0, m, v), "It agrees with the weights left out of the E step."
        ),
        Mistake(
            lambda x, w, m, v: em_step(x, w * v**0.5, m, v),
            "It agrees with the density's normalising constant left out.",
        ),
        Mistake(lambda x, w, m, v: em_step(x, w, m, v**2), "It agrees with taking variances for deviations."),
        Mistake(
            _with_variances(lambda v, moved: v + moved**2),
            "It agrees with variances about the old means.",
            credit="1/2",
        ),
        Mistake(_with_variances(lambda v, _: v**0.5), "It agrees with returning deviations.", credit="1/2"),
    )

    @classmethod
    def draw(cls, rng: Draw) -> Self:
        def case(size: int, weights: Any, variances: list[float]) -> tuple[np.ndarray, ...]:
            """Every component has points near it."""
            means = np.array(rng.shuffled(2.0 * np.arange(len(weights)))) + rng.integer(-4, 2)
            x = rng.shuffled(np.resize(means, size) + halves(rng, size) / 2)
            return np.array(x), np.array(weights), means, np.array(variances)

        def unequal(count: int) -> list[float]:
            return rng.sample([0.5, 1.5, 2.0, 4.0], count)

        rare, even, ones = rng.integer(2, 7), [0.5, 0.5], [1.0, 1.0]
        return cls.with_cases(
            {
                "equal weights and unit variances": [case(3, even, ones), case(6, even, ones)],
                "unequal weights": [case(4, [rare / 20, (20 - rare) / 20], ones), case(7, [0.8, 0.2], ones)],
                "unequal variances": [case(4, even, unequal(2)), case(7, even, unequal(2))],
                "more than two components": [case(3 * k, distributions(rng, k), unequal(k)) for k in (3, 4)],
            }
        )
