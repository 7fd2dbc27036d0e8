"""Entropy.

Logarithms are written over primes, so equal entropies are equal under `==`.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from sympy import Add, Expr, Rational, factorrat, log

_LARGEST_PRIME_TRIED = 10**5


def weighted_logs(terms: Iterable[tuple[Rational, Rational]], base: Expr = 2) -> Expr:
    """The sum of weight × log(value) over (weight, value) pairs.

    >>> weighted_logs([(1, Rational(8))])
    3
    """
    powers: dict[int, Rational] = defaultdict(int)
    for weight, value in terms:
        for prime, power in factorrat(Rational(value), limit=_LARGEST_PRIME_TRIED).items():
            powers[prime] += weight * power
    return Add(*(power * log(prime) / log(base) for prime, power in powers.items()))


def entropy(p: Sequence[Rational], base: Expr = 2) -> Expr:
    """H = −Σ p log p, where 0 log 0 is 0.

    >>> entropy([Rational(1, 2), Rational(1, 4), Rational(1, 4), 0])
    3/2
    """
    return weighted_logs(((-value, value) for value in p if value), base)
