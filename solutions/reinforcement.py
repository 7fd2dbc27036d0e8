"""Value iteration and temporal-difference updates (Sutton and Barto, sections 4.4 and 6.5)."""

from collections.abc import Sequence

from sympy import Rational

from solutions.linear import dot
from solutions.probability import Table


def action_values(
    rewards: Table, transitions: Sequence[Table], discount: Rational, values: Sequence[Rational]
) -> list[list[Rational]]:
    """Q(s, a) = R(s, a) + γ Σ P(s′ | s, a) V(s′). Both tables go by state and then by action.

    >>> action_values([[1, 0], [4, 0]], [[[1, 0], [0, 1]], [[0, 1], [1, 0]]], Rational(1, 2), [2, 8])
    [[2, 4], [8, 1]]
    """
    return [
        [reward + discount * dot(chances, values) for reward, chances in zip(*state, strict=True)]
        for state in zip(rewards, transitions, strict=True)
    ]


def sweep_in_place(
    rewards: Table, transitions: Sequence[Table], discount: Rational, values: Sequence[Rational]
) -> list[Rational]:
    """A sweep in which each state sees the new values of those before it.

    >>> sweep_in_place([[4], [0]], [[[1, 0]], [[1, 0]]], Rational(1, 2), [0, 0])
    [4, 2]
    """
    values = list(values)
    for state in range(len(values)):
        values[state] = max(action_values(rewards, transitions, discount, values)[state])
    return values


def td_update(
    old: Rational, reward: Rational, onward: Rational, rate: Rational, discount: Rational
) -> Rational:
    """Q + α(r + γ onward − Q). In Q-learning, `onward` is the next state's largest value.

    >>> td_update(2, 1, 10, Rational(1, 2), Rational(9, 10))
    6
    """
    return old + rate * (reward + discount * onward - old)
