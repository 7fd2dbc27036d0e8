"""Entropy and information gain.

Logarithms are written over primes, so equal entropies are equal under `==`.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import cache, lru_cache
from typing import TypeAlias

from sympy import Add, Expr, Rational, factorrat, log, multiplicity

from solutions.errors import Refused
from solutions.probability import column_marginal, normalise

Split: TypeAlias = Sequence[Sequence[int]]
"""For each value of a feature, the number of examples in each class."""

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
    return Add(*(power * _log(prime, base) for prime, power in powers.items()))


@cache
def _log(prime: int, base: Expr) -> Expr:
    return log(prime) / log(base)


@lru_cache(maxsize=1024, typed=True)
def log2(value: Expr) -> Expr:
    """sympy's `log(value, 2)`, without its slow search for a fraction's imaginary part.

    >>> log2(Rational(3, 20)), log2(Rational(1, 8))
    (-2 + log(3/5)/log(2), -3)
    """
    if not (isinstance(value, Rational) and value.p > 0):
        return log(value, 2)
    twos = multiplicity(2, value.p) - multiplicity(2, value.q)
    odd = value / Rational(2) ** twos
    return twos + log(odd, evaluate=odd.p == 1) / log(2)


def entropy(p: Sequence[Rational], base: Expr = 2) -> Expr:
    """H = −Σ p log p, where 0 log 0 is 0.

    >>> entropy([Rational(1, 2), Rational(1, 4), Rational(1, 4), 0])
    3/2
    """
    return weighted_logs(((-value, value) for value in p if value), base)


def cross_entropy(p: Sequence[Rational], q: Sequence[Rational], base: Expr = 2) -> Expr:
    """H(p, q) = −Σ p log q.

    >>> cross_entropy([1, 0], [Rational(1, 4), Rational(3, 4)])
    2
    """
    if any(weight and not value for weight, value in zip(p, q, strict=True)):
        raise Refused("q gives probability 0 to an outcome that p allows, so the cross-entropy is infinite")
    return weighted_logs(((-weight, value) for weight, value in zip(p, q, strict=True) if weight), base)


def kl_divergence(p: Sequence[Rational], q: Sequence[Rational], base: Expr = 2) -> Expr:
    """D(p ‖ q) = Σ p log(p / q).

    >>> round(kl_divergence([Rational(1, 2)] * 2, [Rational(3, 4), Rational(1, 4)]), 4)  # Cover and Thomas
    0.2075
    """
    return cross_entropy(p, q, base) - entropy(p, base)


def split_counts(values: Sequence[Hashable], labels: Sequence[Hashable]) -> list[list[int]]:
    """The split that a feature makes, with its values and the classes in order of first appearance.

    >>> split_counts("aabbb", "+-+++")
    [[1, 1], [3, 0]]
    """
    counts = Counter(zip(values, labels, strict=True))
    classes = dict.fromkeys(labels)
    return [[counts[value, label] for label in classes] for value in dict.fromkeys(values)]


def conditional_entropy(split: Split, base: Expr = 2) -> Expr:
    """H(Y | S) = Σ P(s) H(Y | S = s).

    >>> conditional_entropy([[2, 2], [4, 0]])
    1/2
    """
    total = sum(map(sum, split))
    return weighted_logs(
        ((Rational(-n, total), Rational(n, sum(branch))) for branch in split for n in branch if n), base
    )


def information_gain(split: Split, base: Expr = 2) -> Expr:
    """H(Y) − H(Y | S).

    >>> round(information_gain([[6, 2], [3, 3]]), 3)  # Wind, in Mitchell's PlayTennis
    0.048
    """
    return entropy(normalise(column_marginal(split)), base) - conditional_entropy(split, base)
