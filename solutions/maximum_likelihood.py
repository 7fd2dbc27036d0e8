"""Log-likelihoods of one parameter θ, and the values that maximise them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import factorial, prod
from typing import Literal, TypeAlias

from sympy import Expr, Rational, Symbol, log, pi

from solutions.errors import Refused
from solutions.gaussian import variance
from solutions.linear import cramer

Family: TypeAlias = Literal["bernoulli", "poisson", "exponential", "gaussian"]
"""θ is the chance of a 1, the mean count, the rate, or the variance about the sample's mean."""

THETA = Symbol("theta")


@dataclass(frozen=True)
class LogLikelihood:
    """a ln θ + b g(θ) + constant, where g depends on the family alone."""

    a: Expr
    b: Expr
    g: Expr
    constant: Expr = 0

    @property
    def formula(self) -> Expr:
        return self.a * log(THETA) + self.b * self.g + self.constant


def log_likelihood(family: Family, data: Sequence[Rational]) -> LogLikelihood:
    """
    >>> log_likelihood("bernoulli", [1, 0, 1]).formula
    2*log(theta) + log(1 - theta)
    """
    n, total = Rational(len(data)), Rational(sum(data))
    if family == "bernoulli":
        if set(data) != {0, 1}:
            raise Refused("Bernoulli data are 0s and 1s, and need both for the derivative to reach zero")
        return LogLikelihood(total, n - total, log(1 - THETA))
    if family == "poisson":
        if not total or any(x not in range(21) for x in data):
            raise Refused("Poisson data are whole numbers from 0 to 20, and not all 0")
        return LogLikelihood(total, -n, THETA, -log(prod(factorial(int(x)) for x in data)))
    if family == "exponential":
        if min(data) <= 0:
            raise Refused("exponential data are all above 0")
        return LogLikelihood(n, -total, THETA)
    if not variance(data):
        raise Refused("the data are all equal, so the likelihood grows without limit as the variance shrinks")
    return LogLikelihood(-n / 2, -n * variance(data) / 2, 1 / THETA, -n / 2 * log(2 * pi))


def stationary_point(family: Family, a: Expr, b: Expr) -> Expr:
    """Where a / θ + b g′(θ) is zero.

    >>> stationary_point("bernoulli", Rational(2), 1)
    2/3
    """
    if family == "bernoulli":
        return a / (a + b)
    return b / a if family == "gaussian" else -a / b


def maximiser(family: Family, g: Expr, function: Callable[[Rational], Expr]) -> Expr:
    """The same for any function of the family's form, whose a and b are found from three of its values.

    >>> maximiser("poisson", THETA, lambda theta: 6 * log(theta) - 2 * theta + 1).simplify()
    3
    """
    start, *others = (Rational(quarters, 4) for quarters in (2, 1, 3))
    rises = [[f.subs(THETA, t) - f.subs(THETA, start) for f in (log(THETA), g)] for t in others]
    return stationary_point(family, *cramer(rises, [function(t) - function(start) for t in others]))


def estimate(family: Family, data: Sequence[Rational]) -> Rational:
    """
    >>> [estimate(family, [1, 2, 6]) for family in ("poisson", "exponential", "gaussian")]
    [3, 1/3, 14/3]
    """
    terms = log_likelihood(family, data)
    return stationary_point(family, terms.a, terms.b)
