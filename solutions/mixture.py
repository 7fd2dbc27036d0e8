"""EM for a mixture of Gaussians in one dimension."""

import math
from collections.abc import Sequence

from sympy import Expr, Rational, pi, sqrt

from solutions.gaussian import density


def responsibilities(
    x: Rational, weights: Sequence[Rational], means: Sequence[Rational], variances: Sequence[Rational]
) -> list[Expr]:
    """The E step: the posterior of each component, given x.

    >>> responsibilities(Rational(1), [Rational(1, 4), Rational(3, 4)], [0, 2], [1, 1])
    [1/4, 3/4]
    """
    # The common factor of √(2π) is taken out, to keep the exact answers short.
    joints = [w * density(x, m, v) * sqrt(2 * pi) for w, m, v in zip(weights, means, variances, strict=True)]
    return [joint / sum(joints) for joint in joints]


def weighted_mean(values: Sequence[Rational], weights: Sequence[Expr]) -> Expr:
    """The M step for one component's mean, where the weights are its responsibilities.

    >>> weighted_mean([0, 4], [Rational(1, 2), Rational(1, 6)])
    1
    """
    return sum(w * x for w, x in zip(weights, values, strict=True)) / sum(weights)


def outline(weight: Rational, mean: Rational, variance: Rational) -> list[tuple[float, float]]:
    """Points on weight × density, out to three standard deviations. They are floats, for drawing only.

    >>> [round(value, 4) for value in outline(1, 5, 1)[18]]
    [5.0, 0.3989]
    """
    deviation, top = math.sqrt(variance), float(weight) / math.sqrt(math.tau * variance)
    return [(float(mean) + i / 6 * deviation, top * math.exp(-((i / 6) ** 2) / 2)) for i in range(-18, 19)]
