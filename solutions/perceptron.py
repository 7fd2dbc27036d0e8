"""A threshold unit, its training rule, and what it can compute. The last weight is the bias."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, product
from typing import TypeAlias

from sympy import Rational

from solutions.errors import Refused
from solutions.linear import dot

Numbers: TypeAlias = Sequence[Rational]
Corner: TypeAlias = tuple[int, ...]

MOST_INPUTS = 4
_LARGEST_WEIGHT = 3
"""Whole weights up to this size compute every separable function of `MOST_INPUTS` inputs."""


def weighted_sum(weights: Numbers, x: Numbers) -> Rational:
    return dot(weights, [*x, 1])


def fires(total: Rational, at_zero: int = 0) -> int:
    return at_zero if total == 0 else int(bool(total > 0))


@dataclass(frozen=True)
class PerceptronStep:
    before: list[Rational]
    total: Rational
    output: int
    after: list[Rational]


def updated(weights: Numbers, x: Numbers, error: Rational | int, rate: Rational) -> list[Rational]:
    """w + η(y − ŷ)x, where the bias has a constant input of 1."""
    return [w + rate * error * value for w, value in zip(weights, [*x, 1], strict=True)]


def train(
    weights: Numbers, examples: Sequence[tuple[Numbers, int]], rate: Rational, at_zero: int = 0
) -> list[PerceptronStep]:
    """One pass over the examples, with an update after each.

    >>> [step.after for step in train([0, 0, 0], [([1, 1], 1), ([0, 1], 0)], 1)]
    [[1, 1, 1], [1, 0, 0]]
    """
    steps = []
    for x, target in examples:
        total = weighted_sum(weights, x)
        output = fires(total, at_zero)
        steps.append(PerceptronStep(list(weights), total, output, updated(weights, x, target - output, rate)))
        weights = steps[-1].after
    return steps


def corners(inputs: int) -> list[Corner]:
    """The rows of a truth table, counting up in binary."""
    return list(product((0, 1), repeat=inputs))


def input_count(outputs: Sequence[int]) -> int:
    inputs = len(outputs).bit_length() - 1
    if len(outputs) != 2**inputs or not 2 <= inputs <= MOST_INPUTS:
        raise Refused(f"a truth table has 4, 8 or 16 outputs, and this one has {len(outputs)}")
    return inputs


@cache
def threshold_functions(inputs: int) -> dict[tuple[int, ...], tuple[Rational, ...]]:
    """Every truth table that one perceptron can compute, with small weights that give no sum of zero.

    >>> [len(threshold_functions(n)) for n in (2, 3)]
    [14, 104]
    """
    found: dict[tuple[int, ...], tuple[Rational, ...]] = {}
    choices = product(range(-_LARGEST_WEIGHT, _LARGEST_WEIGHT + 1), repeat=inputs)
    for weights in sorted(choices, key=lambda w: sum(map(abs, w))):
        sums = [sum(w * x for w, x in zip(weights, row, strict=True)) for row in corners(inputs)]
        for least in range(min(sums), max(sums) + 2):
            found.setdefault(tuple(int(s >= least) for s in sums), (*weights, Rational(1 - 2 * least, 2)))
    return found


def separating_weights(outputs: Sequence[int]) -> tuple[Rational, ...] | None:
    """
    >>> separating_weights([0, 0, 0, 1]), separating_weights([0, 1, 1, 0])
    ((1, 1, -3/2), None)
    """
    return threshold_functions(input_count(outputs)).get(tuple(outputs))


def crossing(outputs: Sequence[int]) -> tuple[tuple[Corner, Corner], tuple[Corner, Corner]] | None:
    """Two inputs with output 1 and two with output 0 that share a midpoint, so that no plane parts them.

    Every table of up to eight inputs that is not separable has such pairs.

    >>> crossing([0, 1, 1, 0])
    (((0, 1), (1, 0)), ((0, 0), (1, 1)))
    """
    rows = list(zip(corners(input_count(outputs)), outputs, strict=True))
    ones, zeros = ([row for row, output in rows if output == wanted] for wanted in (1, 0))
    by_sum = {tuple(map(sum, zip(*pair, strict=True))): pair for pair in combinations(zeros, 2)}
    for pair in combinations(ones, 2):
        if other := by_sum.get(tuple(map(sum, zip(*pair, strict=True)))):
            return pair, other
    return None
