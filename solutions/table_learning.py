"""Learning probabilities: from counts, over hypotheses, with a hidden variable, and to fit marginals."""

from collections.abc import Iterable, Mapping, Sequence
from math import prod

from sympy import Rational

from solutions.networks import Network
from solutions.probability import Table, normalise, transpose


def count_table(
    network: Network, name: str, data: Iterable[tuple[Mapping[str, str], int]]
) -> list[list[int]]:
    """Counts laid out like a variable's table. `data` holds assignments, each with how often it was seen."""
    variable = network.named[name]
    rows = {condition: [0] * len(variable.states) for condition in network.combinations(variable.parents)}
    for case, count in data:
        rows[tuple(case[parent] for parent in variable.parents)][variable.states.index(case[name])] += count
    return list(rows.values())


def learn_table(counts: Sequence[Sequence[int]], prior: Rational | int = 0) -> list[list[Rational]]:
    """(N(x, u) + α) / Σₓ (N(x, u) + α) for each row u. With α = 0 it is the maximum-likelihood table.

    >>> learn_table([[3, 0], [1, 3]]), learn_table([[3, 0]], prior=1)
    ([[1, 0], [1/4, 3/4]], [[4/5, 1/5]])
    """
    return [normalise([count + prior for count in row]) for row in counts]


def sequence_likelihood(chance: Rational, successes: int, failures: int) -> Rational:
    return chance**successes * (1 - chance) ** failures


def weighted_mean(values: Sequence[Rational | int], weights: Sequence[Rational | int]) -> Rational:
    """A Bayesian prediction, where the weights are posteriors; an M step, where they are expected counts.

    >>> weighted_mean([1, 0], [Rational(3, 2), Rational(1, 2)])
    3/4
    """
    return sum(value * weight for value, weight in zip(values, weights, strict=True)) / sum(weights)


def class_weight(prior: Rational, chances: Sequence[Rational], case: Sequence[int]) -> Rational:
    """P(h) Π P(xⱼ | h) for binary xⱼ, where `chances` holds each P(xⱼ = 1 | h).

    >>> class_weight(Rational(3, 5), [Rational(3, 5)] * 2, [1, 0])
    18/125
    """
    return prior * prod(sequence_likelihood(p, x, 1 - x) for p, x in zip(chances, case, strict=True))


def expected_counts(shares: Sequence[Rational], counts: Sequence[int]) -> list[list[Rational]]:
    """How many cases of each kind an E step gives to a class with these shares, and how many to the other.

    >>> expected_counts([Rational(1, 4), Rational(1, 2)], [8, 2])
    [[2, 1], [6, 1]]
    """
    pairs = list(zip(shares, counts, strict=True))
    return [[share * count for share, count in pairs], [(1 - share) * count for share, count in pairs]]


def fit_rows(table: Table, targets: Sequence[Rational]) -> list[list[Rational]]:
    """Half a round of iterative proportional fitting: each row is scaled to its target.

    >>> fit_rows([[Rational(1), Rational(3)]], [Rational(1, 2)])
    [[1/8, 3/8]]
    """
    return [[entry * target / sum(row) for entry in row] for row, target in zip(table, targets, strict=True)]


def fit_columns(table: Table, targets: Sequence[Rational]) -> list[list[Rational]]:
    return transpose(fit_rows(transpose(table), targets))
